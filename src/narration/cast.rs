//! Who fights, and how it ended.

use super::line::{Kind, Line, Role};
use crate::domain::battle::{Battle, Cast, Figure};
use crate::domain::creature::Creature;
use crate::domain::engine::{Action, Id, Outcome, WeaponPosition};
use crate::domain::player::Player;
use crate::domain::scenario::Side;
use crate::domain::text::counted;
use crate::domain::traits::Traits;

/// The title, a line for each combatant, and who leads.
pub fn opening(battle: &Battle) -> Vec<Line> {
    let (cast, start) = (battle.cast(), battle.state_at(0));
    let line = || Line::new(Kind::Opening, None);
    let title = match cast.scenario().name() {
        "" => "A battle",
        name => name,
    };
    let mut lines = vec![line().say(title).because(&[format!("seed {}", battle.seed())])];
    lines.extend(cast.lineup().ids().map(|id| {
        let mut facts = match &cast[id].figure {
            Figure::Hero(hero) => hero_facts(hero),
            Figure::Creature(creature) => creature_facts(creature, start[id].weapon),
        };
        facts.extend(trait_notes(cast[id].traits()));
        line().name(cast, id).with(Role::Reason, format!(": {}.", facts.join(", ")))
    }));
    lines.push(match start.leader() {
        Side::Party => line().with(Role::Name(Side::Party), "The party").say(" leads."),
        Side::Foes => line().with(Role::Name(Side::Foes), "The foes").say(" lead."),
    });
    lines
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

/// `Attack Zombie`, `Guard`.
pub fn action_label(cast: &Cast, action: Action) -> String {
    let aimed = |verb: &str, target: Id| format!("{verb} {}", cast[target].name);
    match action {
        Action::Attack(target) => aimed("Attack", target),
        Action::Expose(target) => aimed("Expose", target),
        Action::Prepare => "Prepare a spell".into(),
        Action::Guard => "Guard".into(),
        Action::Drink => "Drink a potion".into(),
    }
}

/// `Parasite Zombie`, `Dragon`.
pub fn creature_title(creature: &Creature) -> String {
    let kind = creature.stats().map(|stats| stats.kind);
    creature.family().map_or_else(|| "Creature".into(), |family| family.title(kind))
}

/// The traits that differ from the defaults.
pub fn trait_notes(traits: &Traits) -> Vec<String> {
    let numbers = [
        ("dodge", traits.dodge, 0),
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
        facts.push(format!("{kind} {} (cover {})", armor.durability(), armor.cover()));
    }
    facts.extend(armor.properties().iter().map(|property| property.name().to_owned()));
    facts.extend((hero.potions() > 0).then(|| counted(hero.potions(), "potion")));
    facts
}

fn creature_facts(creature: &Creature, weapon: WeaponPosition) -> Vec<String> {
    let boss = if creature.is_boss() { " boss" } else { "" };
    let title = format!("{}{boss}", creature_title(creature));
    let mut facts = vec![title, format!("{} health", creature.health())];
    facts.extend(creature.weakness().map(|weakness| format!("weak to {weakness}")));
    let raised = creature.weapon().filter(|_| weapon == WeaponPosition::Raised);
    facts.extend(raised.map(|weapon| format!("{} raised", weapon.name())));
    facts
}
