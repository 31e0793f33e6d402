//! What is known of a hunt's creatures before they are met.

use crate::domain::hunt::{Quarry, Quirk, Rulebook};
use crate::domain::model::creature::Creature;
use crate::narration::cast::creature_title;

pub fn foe_name(creature: &Creature) -> String {
    creature.own_name().map_or_else(|| creature_title(creature), str::to_owned)
}

/// What it does, and what to do about it.
pub fn foe_notes<'a>(rules: &'a Rulebook, creature: &Creature) -> Option<(&'a str, &'a str)> {
    let row = rules.foe(&foe_name(creature)).map(|foe| (&*foe.about, &*foe.counter));
    row.or(rules.content.signature(creature).map(|it| (&*it.about, &*it.counter)))
}

/// That of its leader.
pub fn elite_power<'a>(rules: &'a Rulebook, quarry: &Quarry) -> Option<&'a Quirk> {
    rules.elites.iter().find(|it| Some(&it.name) == quarry.elite.as_ref())
}

pub fn weakness_of(creature: &Creature) -> Option<&str> {
    creature.weakness().or(creature.traits().vulnerable_to.first().map(String::as_str))
}

/// `takes double from visual attacks`.
pub fn weak_to(weakness: &str) -> String {
    format!("takes double from {} attacks", weakness.to_lowercase())
}
