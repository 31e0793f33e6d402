//! The keys of a move.

use super::act;
use super::words::*;
use crate::domain::model::moves::{Act, Growth, MoveKind, MoveSpec, PoolPoints, Step, Trigger};

pub static MOVE: LazyLock<Keys<MoveSpec>> = LazyLock::new(|| {
    let acting = act::all().map(|key| {
        key.lifted(("", OWN_EFFECT), MoveSpec::act, |it| match &mut it.kind {
            MoveKind::Act(act) => Some(act),
            _ => None,
        })
    });
    let all = naming().into_iter().chain(acting).chain(limiting()).chain(growing());
    Keys::new("a move", &MoveSpec::of("", Act::default().into()), all.collect())
});

/// What a basic move, and one that is made of steps, lacks.
pub const OWN_EFFECT: &str = "an effect of its own, which a basic move or one with steps has not";

fn parry(spec: &MoveSpec) -> Option<u32> {
    if let Some(Trigger::Parry(bonus)) = spec.trigger { Some(bonus) } else { None }
}

fn steps(spec: &MoveSpec) -> Option<Vec<Step>> {
    if let MoveKind::Steps(steps) = &spec.kind { Some(steps.clone()) } else { None }
}

fn naming() -> Vec<Key<MoveSpec>> {
    keys! { MoveSpec:
        "name" (name): Shape::Name(Naming::Own), "Up to 64 characters, in any script.",
            on(Topic::Apart);
        "like" []: Shape::Leading("a move's name"),
            "A move to start from. Each other key replaces what that has.";
        "quick" (quick): FLAG, "It is made before the turn's main move, not instead.",
            one_of("timing"), on(Topic::Apart);
        "trigger" {
            |it| it.trigger.filter(|_| parry(it).is_none()),
            |it, trigger| it.trigger = trigger.or(parry(it).map(Trigger::Parry))
        }: choice::<Trigger>(), "It is never chosen, and is made by itself whenever this happens.",
            one_of("timing"), on(Topic::Apart), worded(&[
                "at the start", "each turn", "after an enemy", "when attacked", "when hit",
                "when missed", "on a kill", "as it falls",
            ]);
        "parry" {
            parry,
            |it, bonus| it.trigger = bonus.map(Trigger::Parry).or(it.trigger.filter(|_| parry(it).is_none()))
        }: d20(PARRY), "The armor class that it adds, where that turns a d20 hit into a miss.",
            one_of("timing"), on(Topic::Apart);
        "steps" { steps, |it, steps| steps.into_iter().for_each(|own| it.kind = MoveKind::Steps(own)) }:
            list(Shape::Step, STEPS),
            "The moves that it makes one after another, in place of an effect of its own. Each \
             pays its own limits.", on(Topic::Apart);
    }
}

fn limiting() -> impl Iterator<Item = Key<MoveSpec>> {
    let all = keys! { MoveSpec:
        "when" (when): tests(), "What must all hold for automatic play to make it.",
            or_else("always");
        "needs" (needs): tests(), "What must all hold for it to be made at all, by hand too.";
        "uses" (limits.uses): count(COUNTER), "How often it can be made until a rest refills it.",
            or_else("no limit");
        "spends" {
            |it| it.limits.spends.as_ref().map(|own| own.pool.clone()),
            |it, pool| {
                let points = it.limits.spends.as_ref().map_or(1, |old| old.points);
                it.limits.spends = pool.map(|pool| PoolPoints { pool, points });
            }
        }: Shape::Name(Naming::Pool), "A pool of points that its maker's moves share.";
        "cost" {
            |it| it.limits.spends.as_ref().map(|own| own.points),
            |it, cost| it.limits.spends.iter_mut().for_each(|own| own.points = cost.unwrap_or(1))
        }: count(COUNTER), "The points that it takes.", usually(1_u32),
            needs("spends", |it| it.limits.spends.is_some()), called("  cost");
        "cooldown" (limits.cooldown): count(COUNTER),
            "The turns for which it is not ready after it is made.";
        "ready_in" (limits.ready_in): count(COUNTER),
            "The turns for which it is not ready when a battle starts.";
        "recharge" (limits.recharge): Shape::Whole(RECHARGE, Unit::Face),
            "Once made, it is not ready until a d6 shows at least this.";
        "spell_level" (spell_level): count(SPELL_LEVEL),
            "It is a spell. Above 0 it takes a slot of that level or higher, unless it has another \
             limit.";
        "at_will" (at_will): FLAG, "The spell takes no slot.",
            idle_without("spell_level", |it| it.spell_level.is_some());
    };
    all.into_iter().map(|key| key.on(Topic::Timing))
}

fn growing() -> impl Iterator<Item = Key<MoveSpec>> {
    let is_paid = |it: &MoveSpec| it.slot_level().is_some() || it.limits.spends.is_some();
    let table = keys! { MoveSpec:
        "grows" { |it| it.grows.is_some(), |it, has| it.grows = has.then(Growth::default) }:
            Shape::Table("grows"),
            "It gains for each level of a higher slot, or each further cost that is paid.",
            idle_without("a slot or a pool to pay from", is_paid);
    };
    let gains = keys! { Growth:
        "damage" (damage): DICE, "Dice for the first part of its damage.", called("  more damage");
        "heal" (heal): DICE, "Dice for its healing.", called("  more healing");
        "ward" (ward): DICE, "Dice for its ward.", called("  more ward");
        "targets" (targets): count(COUNTER), "Further targets.", called("  more targets");
        "steps" (steps): count(0..=STEPS as i64), "Repeats of its last step.", called("  more steps");
    };
    let gains = gains.into_iter().map(|key| {
        let key = key.defaulting_to(&Growth::default());
        key.lifted(("grows", "grows"), |it: &MoveSpec| it.grows.as_ref(), |it| it.grows.as_mut())
    });
    let rules = keys! { MoveSpec:
        "tags" (tags): names(Naming::MoveTag), "Words for rules to ask about, such as weapon.";
        "rules" (rules): rules(), "What holds while it is made.";
    };
    table
        .into_iter()
        .chain(gains)
        .map(|key| key.on(Topic::Timing))
        .chain(rules.into_iter().map(|key| key.on(Topic::Further)))
}
