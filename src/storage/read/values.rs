//! The kinds of value that moves, conditions and their owners share.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::domain::model::moves::{PhraseError, PoolPoints, limits};
use crate::domain::text::check_name;
use crate::storage::error::excerpt;
use crate::storage::toml::{Fault, Table, Value};

/// Replaces `place` with the value of `key`, if that is stated.
pub fn set<'a, T>(
    place: &mut T,
    table: &Table<'a>,
    key: &str,
    read: impl FnOnce(Value<'a>) -> Result<T, Fault>,
) -> Result<(), Fault> {
    if let Some(value) = table.get(key) {
        *place = read(value)?;
    }
    Ok(())
}

/// Refuses `key`, for a table that lacks what it `needs`.
pub fn only_with(table: &Table<'_>, key: &str, needs: &str) -> Result<(), Fault> {
    let refuse =
        |value: Value<'_>| Err(value.fault(format!("{key} has no meaning without {needs}")));
    table.get(key).map_or(Ok(()), refuse)
}

/// Refuses the second of two keys that exclude each other.
pub fn at_most_one<'a>(stated: impl IntoIterator<Item = Value<'a>>) -> Result<(), Fault> {
    let mut stated = Vec::from_iter(stated);
    stated.sort_by_key(|value| value.at());
    match stated[..] {
        [first, second, ..] => Err(second.fault(format!(
            "{} and {} cannot both be stated: keep one of them",
            first.key(),
            second.key()
        ))),
        _ => Ok(()),
    }
}

pub fn phrase<T: FromStr<Err = PhraseError>>(value: Value<'_>) -> Result<T, Fault> {
    let number = value.as_whole().map(|number| number.to_string());
    let text = number.as_deref().or(value.text().ok()).unwrap_or_default();
    text.parse().map_err(|error| match error {
        PhraseError::NearClause(meant) => {
            value.fault(format!("\"{}\" is not a clause; did you mean \"{meant}\"?", excerpt(text)))
        }
        error => value.wrong(error),
    })
}

pub fn signed(value: Value<'_>, range: RangeInclusive<i64>) -> Result<i32, Fault> {
    value.whole(range).map(|number| number as i32)
}

/// One name, or a list of them.
pub fn words(value: Value<'_>) -> Result<Vec<String>, Fault> {
    let names = value.one_or_more(limits::WORDS)?.into_iter();
    names.map(|name| name.name().map(str::to_owned)).collect()
}

/// A table of numbers by any names, such as `example`.
pub fn numbers_by_name(
    value: Value<'_>,
    range: RangeInclusive<i64>,
    example: &str,
) -> Result<Vec<(String, i32)>, Fault> {
    let entries = value
        .entries()
        .ok_or_else(|| value.wrong(format!("must be a table, such as {example}")))?;
    let entry = |(name, number): (&str, Value<'_>)| {
        check_name(name)
            .map_err(|error| number.fault(format!("a name in {} {error}", value.key())))?;
        Ok((name.trim().to_owned(), signed(number, range.clone())?))
    };
    entries.into_iter().map(entry).collect()
}

pub fn pools(value: Value<'_>) -> Result<Vec<PoolPoints>, Fault> {
    let pools = numbers_by_name(value, limits::COUNTER, "{ slots = 3 }")?.into_iter();
    Ok(pools.map(|(pool, points)| PoolPoints { pool, points: points.unsigned_abs() }).collect())
}
