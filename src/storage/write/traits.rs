//! The traits that version 1 of the files had no keys for.

use toml_edit::{InlineTable, Value};

use super::moves;
use super::portrait;
use super::values::{flag, numbers_by_name, table, unless, words};
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::traits::{Targeting, Traits};

pub fn later(it: &Traits, known: &Content) -> InlineTable {
    let saves = it.saves.iter().map(|(name, bonus)| (name.as_str(), i64::from(*bonus)));
    let pools = it.pools.iter().map(|pool| (pool.pool.as_str(), i64::from(pool.points)));
    let challenge = it.challenge.map(|challenge| match challenge.whole() {
        Some(whole) => i64::from(whole).into(),
        None => challenge.to_string().into(),
    });
    let mut entry = table([
        ("kind", it.kind.as_ref().map(Value::from)),
        ("challenge", challenge),
        ("initiative", unless(0, it.initiative)),
        ("saves", numbers_by_name(saves)),
        ("save_advantage", flag(it.save_advantage)),
        ("legendary_resistance", unless(0, it.legendary_resistance)),
        ("pack_tactics", flag(it.pack_tactics)),
        ("magic_weapons", flag(it.magic_weapons)),
        ("death_saves", flag(it.death_saves)),
        ("regeneration", unless(0, it.regeneration)),
        ("fortitude", flag(it.fortitude)),
        ("relentless", unless(0, it.relentless)),
        ("pools", numbers_by_name(pools)),
    ]);
    entry.extend(table(it.lists().map(|(key, list)| (key, words(list)))));
    entry.extend(table([
        ("portrait", it.portrait.as_ref().map(|own| portrait::picture(own, known))),
        ("palette", it.palette.as_ref().map(Value::from)),
        ("left_out", words(&it.left_out)),
        ("moves", it.moves.as_ref().map(|own| moves::list(own, known))),
    ]));
    entry
}

/// Whether a file of version 1 could hold it.
pub fn fits_version_1(member: &Member) -> bool {
    let traits = member.traits();
    let health = member.creature().and_then(|spec| spec.health.as_ref());
    traits.moves.is_none()
        && later(traits, &Content::default()).is_empty()
        && !matches!(traits.target, Some(Targeting::Strongest | Targeting::Last))
        && health.is_none_or(|dice| dice.fixed().is_some())
}
