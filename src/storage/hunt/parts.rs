//! What the rules, a saved hunt and a score have in common.

use std::ops::RangeInclusive;

use toml_edit::DocumentMut;

use super::VERSION;
use crate::domain::armor::{Armor, Property};
use crate::domain::chance::SEED_LIMIT;
use crate::domain::field::Field;
use crate::domain::hunt::{Boon, Rank, Reward, Terms};
use crate::domain::player::Player;
use crate::domain::scenario::ROUND_LIMITS;
use crate::storage::read::{Reader, armor_table};
use crate::storage::toml::{Fault, Table, Value};

/// No list in these files is longer.
pub const LIST_LIMIT: usize = 32;
pub const AMOUNTS: RangeInclusive<i64> = 0..=10_000;
pub const TERMS_KEYS: &[&str] = &["dawn", "points_per_night", "points_per_hit_point"];

pub fn amount(table: &Table<'_>, key: &str) -> Result<u32, Fault> {
    table.require(key)?.amount(AMOUNTS)
}

/// Reads each item of the list at `key`, which may be absent.
pub fn each<'a, T>(
    table: &Table<'a>,
    key: &str,
    read: impl FnMut(Value<'a>) -> Result<T, Fault>,
) -> Result<Vec<T>, Fault> {
    table.list(key, LIST_LIMIT)?.into_iter().map(read).collect()
}

/// Reads each item of the list at `key`, which must have one.
pub fn at_least_one<'a, T>(
    table: &Table<'a>,
    key: &str,
    read: impl FnMut(Value<'a>) -> Result<T, Fault>,
) -> Result<Vec<T>, Fault> {
    let (list, items) = (table.require(key)?, each(table, key, read)?);
    if items.is_empty() { Err(list.fault(format!("{key} cannot be empty"))) } else { Ok(items) }
}

pub fn terms(root: &Table<'_>) -> Result<Terms, Fault> {
    Ok(Terms {
        dawn: root.require("dawn")?.amount(ROUND_LIMITS)?,
        points_per_night: amount(root, "points_per_night")?,
        points_per_hit_point: amount(root, "points_per_hit_point")?,
    })
}

pub fn rank(value: Value<'_>) -> Result<Rank, Fault> {
    value.choice(&Rank::ALL, Rank::key)
}

pub fn hero(reader: &mut Reader, value: Value<'_>) -> Result<Player, Fault> {
    reader.member(value)?.hero().cloned().ok_or_else(|| value.fault("this must be a hero"))
}

/// `{ rest = 30 }`, `{ charm = "Salt" }` or `{ armor = { ... } }`.
pub fn reward(value: Value<'_>) -> Result<Reward, Fault> {
    let table = value.table("a reward", &[&Boon::ALL.map(Boon::key), &["armor", "charm"]])?;
    let &[only] = table.values() else { return Err(table.fault("a reward has exactly one key")) };
    if let Some(boon) = Boon::ALL.into_iter().find(|boon| boon.key() == only.key()) {
        return Ok(Reward::Boon(boon, only.amount(AMOUNTS)?));
    }
    if only.key() == "charm" {
        return Ok(Reward::Charm(only.name()?.to_owned()));
    }
    let armor = armor_table(only)?;
    if let Some(properties) = armor.get("properties") {
        return Err(properties.fault("armor that is a reward has no properties of its own"));
    }
    Ok(Reward::Armor(Armor::new(
        armor.require("type")?.name()?,
        armor.require("armor_class")?.amount(Field::ArmorClass.range())?,
        amount(&armor, "durability")?,
        Vec::<Property>::new(),
    )))
}

pub fn seed(table: &Table<'_>) -> Result<u64, Fault> {
    Ok(table.require("seed")?.whole(0..=SEED_LIMIT as i64 - 1)?.unsigned_abs())
}

/// A new file with these keys after its version.
pub fn document<'k>(pairs: impl IntoIterator<Item = (&'k str, toml_edit::Value)>) -> DocumentMut {
    let pairs = [("version", VERSION.into())].into_iter().chain(pairs);
    toml_edit::Table::from_iter(pairs).into()
}

pub fn number(number: u32) -> toml_edit::Value {
    i64::from(number).into()
}
