//! What the rules, a saved hunt and a score have in common.

use std::ops::RangeInclusive;

use toml_edit::DocumentMut;

use super::VERSION;
use crate::domain::chance::SEED_LIMIT;
use crate::domain::hunt::Grade;
use crate::domain::model::player::Player;
use crate::storage::read::Reader;
use crate::storage::toml::{Fault, Table, Value};

/// No list in these files is longer.
pub const LIST_LIMIT: usize = 100;
pub const AMOUNTS: RangeInclusive<i64> = 0..=10_000;

pub fn amount(table: &Table<'_>, key: &str) -> Result<u32, Fault> {
    table.require(key)?.amount(AMOUNTS)
}

pub fn amount_or_0(table: &Table<'_>, key: &str) -> Result<u32, Fault> {
    Ok(table.optional(key, |value| value.amount(AMOUNTS))?.unwrap_or(0))
}

pub fn flag(table: &Table<'_>, key: &str) -> Result<bool, Fault> {
    Ok(table.optional(key, Value::flag)?.unwrap_or(false))
}

pub fn optional_name(table: &Table<'_>, key: &str) -> Result<Option<String>, Fault> {
    Ok(table.optional(key, Value::name)?.map(str::to_owned))
}

/// The names in the list at `key`, which may be absent.
pub fn names(table: &Table<'_>, key: &str) -> Result<Vec<String>, Fault> {
    each(table, key, |value| value.name().map(str::to_owned))
}

pub fn name(table: &Table<'_>, key: &str) -> Result<String, Fault> {
    Ok(table.require(key)?.name()?.to_owned())
}

/// A place in a list, which the file counts from 1.
pub fn place(value: Value<'_>) -> Result<usize, Fault> {
    Ok(value.amount(1..=LIST_LIMIT as i64)? as usize - 1)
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

pub fn grade(value: Value<'_>) -> Result<Grade, Fault> {
    value.choice(&Grade::ALL, Grade::key)
}

pub fn hero(reader: &mut Reader, value: Value<'_>) -> Result<Player, Fault> {
    reader.member(value)?.hero().cloned().ok_or_else(|| value.fault("this must be a hero"))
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
