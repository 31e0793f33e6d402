//! The fields for what a move does to its targets.

use super::blow::{OF_THE_MOVE, OF_THE_RIDER, SAVE_GUIDE, damage, infliction, on_save};
use super::known::Known;
use crate::app::form::field_walk::{FieldWalk, parsed, row, whole};
use crate::app::form::inputs::Slot;
use crate::app::form::tabletop::name;
use crate::domain::model::moves::{
    Act, Aim, Check, Exploit, OnSave, PoolPoints, Rider, Save, Targets, Withers, limits,
};

pub const DAMAGE: Slot = Slot::Labelled(OF_THE_MOVE.damage);
pub const CURES: Slot = Slot::Labelled("Cures");
pub const EXPLOITS: Slot = Slot::Labelled("Exploits");
pub const GAINS: Slot = Slot::Labelled("Gains");

fn targets(field_walk: &mut FieldWalk<'_>, targets: &mut Targets) {
    let shown = match targets {
        Targets::UpTo(count) => count.to_string(),
        Targets::All => "all".into(),
    };
    let guide = "A number, or all: the one picked, and then the next in listed order.";
    field_walk.text(row("Targets", guide).or_empty(""), shown, targets, |text| match text {
        all if all.eq_ignore_ascii_case("all") => Ok(Targets::All),
        count => {
            whole(count, &limits::TARGETS).map(Targets::UpTo).map_err(|rule| rule + ", or all")
        }
    });
}

fn check(field_walk: &mut FieldWalk<'_>, check: &mut Check) {
    let save = Save { name: "dex".into(), difficulty: 13, on_save: OnSave::None };
    let kinds =
        [Check::Avoid, Check::ToHit { bonus: 5, crit_on: 20 }, Check::Save(save), Check::Sure];
    let is_own = |kind: &Check| std::mem::discriminant(kind) == std::mem::discriminant(check);
    let own = kinds.iter().position(is_own).unwrap_or(0);
    let words = ["unless avoided", "on a d20 attack", "on a failed save", "always"];
    let guide = "Unless avoided is the rule of Attack. A d20 attack rolls against armor class. \
                 A save is rolled by the target.";
    let chosen = field_walk.place(row("Lands", guide), &words, own);
    if chosen != own {
        check.clone_from(&kinds[chosen]);
    }
    match check {
        Check::ToHit { bonus, crit_on } => {
            field_walk.number(row("To hit", "Added to its d20."), bonus, limits::BONUS);
            let guide = "The lowest die that rolls the damage dice twice; at 21 none does.";
            field_walk.number(row("Critical on", guide), crit_on, limits::CRIT_ON);
        }
        Check::Save(save) => {
            let mut kept = save.on_save;
            field_walk.text(
                row(OF_THE_MOVE.save, SAVE_GUIDE).or_empty(""),
                save.to_string(),
                save,
                parsed,
            );
            on_save(field_walk, &OF_THE_MOVE, &mut kept);
            save.on_save = kept;
        }
        Check::Avoid | Check::Sure => {}
    }
}

/// Those that most moves need.
pub fn main(field_walk: &mut FieldWalk<'_>, known: &Known, act: &mut Act) {
    let aims = [("an enemy", Aim::Enemy), ("an ally", Aim::Ally), ("itself", Aim::Itself)];
    let guide = "An ally may be itself. A move at an ally or at itself always lands.";
    let was = act.aim;
    field_walk.choice(row("Aims at", guide), &mut act.aim, &aims);
    match act.aim {
        Aim::Itself if was == Aim::Itself => {}
        Aim::Itself => act.targets = Targets::default(),
        _ => targets(field_walk, &mut act.targets),
    }
    if act.aim == Aim::Enemy {
        check(field_walk, &mut act.check);
    } else if was == Aim::Enemy {
        act.check = Check::default();
    }
    damage(field_walk, &OF_THE_MOVE, &mut act.damage);
    let guide = "Dice of hit points, up to the target's maximum. It brings the down to their feet.";
    field_walk.optional(row("Heals", guide), &mut act.heal, parsed);
    let has_save = matches!(act.check, Check::Save(_));
    infliction(field_walk, &OF_THE_MOVE, known, has_save, &mut act.inflicts);
}

fn rider(field_walk: &mut FieldWalk<'_>, known: &Known, value: &mut Option<Rider>) {
    let mut has_one = value.is_some();
    let guide = "A second effect on each target that the move lands on, such as a bite's poison.";
    field_walk.flag(row("Rider", guide), &mut has_one);
    if !has_one {
        return *value = None;
    }
    let rider = value.get_or_insert_default();
    let mut kept = rider.save.as_ref().map(|save| save.on_save).unwrap_or_default();
    field_walk.optional(row(OF_THE_RIDER.save, SAVE_GUIDE), &mut rider.save, parsed);
    if let Some(save) = &mut rider.save {
        on_save(field_walk, &OF_THE_RIDER, &mut kept);
        save.on_save = kept;
    }
    damage(field_walk, &OF_THE_RIDER, &mut rider.damage);
    infliction(field_walk, &OF_THE_RIDER, known, rider.save.is_some(), &mut rider.inflicts);
    value.take_if(|rider| *rider == Rider::default());
}

/// A pool by name, and then how many of its points.
pub fn pool_points(
    field_walk: &mut FieldWalk<'_>,
    [pool, points]: [(&'static str, &str); 2],
    value: &mut Option<PoolPoints>,
) {
    let mut named = value.as_ref().map(|own| own.pool.clone());
    field_walk.optional(row(pool.0, pool.1), &mut named, name);
    *value =
        named.map(|pool| PoolPoints { pool, points: value.as_ref().map_or(1, |own| own.points) });
    if let Some(own) = value {
        field_walk.number(row(points.0, points.1), &mut own.points, limits::COUNTER);
    }
}

pub fn further(field_walk: &mut FieldWalk<'_>, known: &Known, act: &mut Act) {
    rider(field_walk, known, &mut act.rider);
    let guide = "Dice of points that take damage before armor does. Of two wards the higher stays.";
    field_walk.optional(row("Ward", guide), &mut act.ward, parsed);
    let cures = row("Cures", "Conditions that end, with commas between.");
    field_walk.list(cures, &mut act.cures, limits::WORDS, |name| known.condition_name(name));
    let guide = "The percent of the hit points lost to its damage that its maker regains.";
    field_walk.number(row("Drain", guide), &mut act.drain, limits::PERCENT);

    if !act.damage.is_empty() || act.withers.is_some() {
        let mut withers = act.withers.is_some();
        let guide = "The hit points lost to its damage cannot be regained until a long rest.";
        field_walk.flag(row("Withers", guide), &mut withers);
        act.withers = withers.then(|| act.withers.take().unwrap_or_default());
    }
    if let Some(Withers { save }) = &mut act.withers {
        field_walk.optional(
            row("  unless", "A save that spares the target that: con 13."),
            save,
            parsed,
        );
    }

    let mut exploited = act.exploits.as_ref().map(|own| own.condition.clone());
    let guide = "A condition whose bearers take more of its damage.";
    field_walk.optional(row("Exploits", guide), &mut exploited, |name| known.condition_name(name));
    let percent = act.exploits.as_ref().map_or(200, |own| own.percent);
    act.exploits = exploited.map(|condition| Exploit { condition, percent });
    if let Some(exploit) = &mut act.exploits {
        let guide = "The percent of its damage that they take.";
        field_walk.number(row("  percent", guide), &mut exploit.percent, limits::PERCENT);
    }
    let gains = ("Gains", "A pool of which its maker regains points, whatever comes of the move.");
    pool_points(
        field_walk,
        [gains, ("  points", "How many, up to the pool's size.")],
        &mut act.gains,
    );
    if act.concentration || act.inflictions().next().is_some() {
        let guide = "What it inflicts ends when its maker falls, makes another such move, or is \
                     hurt and fails a con save.";
        field_walk.flag(row("Concentration", guide), &mut act.concentration);
    }
}
