//! Who fights, and how it ended.

use super::explain::trait_facts;
use super::line::{Kind, Line, Role};
use crate::domain::battle::{Cast, Change, Figure};
use crate::domain::engine::{Action, CompiledMove, Effect, Id, Outcome, WeaponPosition};
use crate::domain::model::creature::Creature;
use crate::domain::model::moves::{Aim, BasicMove, Check, MoveSpec};
use crate::domain::model::player::Player;
use crate::domain::model::scenario::Side;
use crate::domain::model::traits::Traits;
use crate::domain::sorting::Order as _;
use crate::domain::text::counted;

/// The party and the first foes, without those whom they may summon.
pub fn starters(cast: &Cast) -> impl Iterator<Item = Id> + '_ {
    let first = (0..cast.lineup().present(Side::Foes, 0).end).map(Id);
    first.filter(|id| cast.lineup()[*id].footing.reserve.is_none())
}

/// A line for each of `ids`, as `changes` leave their weapons.
pub(super) fn arrivals<'a>(
    cast: &'a Cast,
    ids: impl Iterator<Item = Id> + 'a,
    changes: &'a [Change],
) -> impl Iterator<Item = Line> + 'a {
    let is_d20 = cast.combatants().iter().any(|it| knows_d20s(it.traits()));
    ids.map(move |id| {
        let raised = Effect::WeaponTossed { who: id, weapon: WeaponPosition::Raised };
        let mut facts = match &cast[id].figure {
            Figure::Hero(hero) => hero_facts(hero),
            Figure::Creature(creature) => {
                creature_facts(creature, changes.iter().any(|it| it.effect == raised))
            }
        };
        let borne = &cast[id].traits().so_far.conditions;
        facts.extend(borne.iter().map(|it| it.condition.name().to_owned()));
        facts.extend(defence(cast[id].traits(), is_d20));
        facts.extend(trait_notes(cast[id].traits()));
        facts.extend(trait_facts(cast[id].traits()));
        Line::new(Kind::Opening, None)
            .name(cast, id)
            .with(Role::Reason, format!(": {}.", facts.join(", ")))
    })
}

/// The stated order, who leads, or the initiative among `changes`.
pub(super) fn order_of_turns(cast: &Cast, wave: u8, leader: Side, changes: &[Change]) -> Line {
    let line = Line::new(Kind::Opening, None);
    let rolls = changes.iter().filter_map(|change| match change.effect {
        Effect::Initiative { who, die } => {
            Some((who, i32::from(die), cast.lineup()[who].kit.initiative))
        }
        _ => None,
    });
    let mut rolls: Vec<_> = rolls.collect();
    rolls.order_by_key(|(_, die, bonus)| -(die + bonus));
    let stated = &cast.scenario().start().order;
    match leader {
        _ if wave == 0 && !stated.is_empty() => line.say(format!("Order: {}.", stated.join(", "))),
        _ if !rolls.is_empty() => {
            let add = |line: Line, (place, (who, die, bonus)): (usize, (Id, i32, i32))| {
                let line = line.say(if place == 0 { "Initiative: " } else { ", " }).name(cast, who);
                line.say(format!(" {}", die + bonus)).because(&[format!("d20 {die}{bonus:+}")])
            };
            rolls.into_iter().enumerate().fold(line, add).say(".")
        }
        Side::Party => line.with(Role::Name(Side::Party), "The party").say(" leads."),
        Side::Foes => line.with(Role::Name(Side::Foes), "The foes").say(" lead."),
    }
}

pub fn ending(outcome: Outcome) -> Line {
    let (line, rounds) = (Line::new(Kind::Ending, None), outcome.rounds);
    match outcome.winner {
        Some(side @ Side::Party) => {
            line.with(Role::Name(side), "The party").say(format!(" wins in round {rounds}."))
        }
        Some(side @ Side::Foes) => {
            line.with(Role::Name(side), "The foes").say(format!(" win in round {rounds}."))
        }
        None => line.say(format!("A draw: both sides stand after {}.", counted(rounds, "round"))),
    }
}

/// The name of the move that `actor` makes.
pub fn action_name(cast: &Cast, actor: Id, action: Action) -> &str {
    match action {
        Action::Own { index: slot, .. } => &cast.lineup()[actor].own_move(slot).name,
        Action::FallBack => "Fall back",
        Action::BreakThrough => "Break through",
        _ => action.basic().map_or("Wait", BasicMove::name),
    }
}

/// Its name, with the level of a spell that is cast from a higher slot than its own.
pub(super) fn move_title(own: &CompiledMove) -> String {
    match own.nature.spell_level.filter(|_| own.variant.is_some() && own.takes_slot) {
        Some(level) => format!("{} at level {level}", own.name),
        None => own.name.clone(),
    }
}

/// `Attack Zombie`, `Guard`, `Mace on Ghoul`.
pub fn action_label(cast: &Cast, actor: Id, action: Action) -> String {
    let aimed = |verb: &str, target: Id| format!("{verb} {}", cast[target].name);
    match action {
        Action::Attack(target) => aimed("Attack", target),
        Action::Expose(target) => aimed("Expose", target),
        Action::Prepare => "Prepare a spell".into(),
        Action::Guard => "Guard".into(),
        Action::FallBack | Action::BreakThrough => action_name(cast, actor, action).into(),
        Action::Drink => "Drink a potion".into(),
        Action::Wait => "Wait".into(),
        Action::Own { index: slot, target } => {
            let own = cast.lineup()[actor].own_move(slot);
            let name = move_title(own);
            match own.reach {
                _ if own.aim == Aim::Itself => name,
                u8::MAX => format!("{name} on all"),
                reach @ 2.. => {
                    format!("{name} on {} and up to {} more", cast[target].name, reach - 1)
                }
                _ => aimed(&format!("{name} on"), target),
            }
        }
    }
}

/// `Parasite Zombie`, `Dragon`.
pub fn creature_title(creature: &Creature) -> String {
    let kind = creature.stats().map(|stats| stats.kind);
    creature.family().map_or_else(|| "Creature".into(), |family| family.title(kind))
}

fn knows_d20s(traits: &Traits) -> bool {
    let mut acts =
        traits.moves.iter().flatten().flat_map(MoveSpec::with_rows).filter_map(MoveSpec::act);
    !traits.saves.is_empty()
        || acts.any(|act| matches!(act.check, Check::ToHit { .. } | Check::Save(_)))
}

/// `dodge 20`, or among d20s `ac 15`. A dodge that is high enough to have been written as an armor
/// class is told as both.
pub fn defence(traits: &Traits, is_among_d20s: bool) -> Option<String> {
    let dodge = Some(traits.dodge).filter(|dodge| *dodge > 0)?;
    Some(match traits.ac() {
        Some(ac) if is_among_d20s || knows_d20s(traits) => format!("ac {ac}"),
        Some(ac @ 10..) => format!("ac {ac} (dodge {dodge})"),
        _ => format!("dodge {dodge}"),
    })
}

/// The traits that differ from the defaults, but for its [`defence`].
pub fn trait_notes(traits: &Traits) -> Vec<String> {
    let numbers = [
        ("accuracy", traits.accuracy, 0),
        ("critical", traits.critical, 0),
        ("soak", traits.soak, 0),
        ("actions", traits.actions, 1),
    ];
    let numbers = numbers.into_iter().filter(|(_, value, default)| value != default);
    let damage = traits.damage.iter().map(|dice| format!("damage {dice}"));
    damage.chain(numbers.map(|(name, value, _)| format!("{name} {value}"))).collect()
}

fn hero_facts(hero: &Player) -> Vec<String> {
    let armor = hero.armor();
    let mut facts = vec![hero.class_name().to_owned(), counted(hero.hit_points(), "hit point")];
    if armor.durability() > 0 {
        let kind = if armor.kind().is_empty() { "armor" } else { armor.kind() };
        facts.push(format!("{kind} {} (avoid {}%)", armor.durability(), armor.cover()));
    }
    facts.extend(armor.properties().iter().map(|property| property.name().to_owned()));
    facts.extend((hero.potions() > 0).then(|| counted(hero.potions(), "potion")));
    facts
}

fn creature_facts(creature: &Creature, is_raised: bool) -> Vec<String> {
    let boss = if creature.is_boss() { " boss" } else { "" };
    let title = format!("{}{boss}", creature_title(creature));
    let left = creature.traits().so_far.hit_points_left.unwrap_or(creature.health());
    let mut facts = vec![title, counted(left, "hit point")];
    facts.extend(creature.weakness().map(|weakness| format!("weak to {weakness}")));
    let raised = creature.weapon().filter(|_| is_raised);
    facts.extend(raised.map(|weapon| format!("{} raised", weapon.name())));
    facts
}
