//! Values as people would type them. `None` leaves a key out.

use std::fmt::Display;

use toml_edit::{Array, ArrayOfTables, InlineTable, Item, Key, Value};

use crate::domain::dice::Dice;
use crate::domain::model::moves::DamagePart;

/// A table of those keys that have a value.
pub fn table<'k>(pairs: impl IntoIterator<Item = (&'k str, Option<Value>)>) -> InlineTable {
    pairs.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

pub fn rows(rows: impl Iterator<Item = InlineTable>) -> Item {
    Item::ArrayOfTables(rows.map(InlineTable::into_table).collect::<ArrayOfTables>())
}

pub fn some(value: impl Into<Value>) -> Option<Value> {
    Some(value.into())
}

pub fn number(number: impl Into<i64>) -> Value {
    number.into().into()
}

pub fn dice(dice: &Dice) -> Value {
    match dice.fixed() {
        Some(_) => number(dice.constant()),
        None => dice.to_string().into(),
    }
}

pub fn part(part: &DamagePart) -> Value {
    if part.element.is_some() { text(part) } else { dice(&part.dice) }
}

pub fn text(phrase: &impl Display) -> Value {
    phrase.to_string().into()
}

pub fn one_or_list<T>(items: &[T], write: impl Fn(&T) -> Value) -> Value {
    match items {
        [one] => write(one),
        _ => items.iter().map(write).collect(),
    }
}

/// A list with each item on a line of its own, unless it has only a few names.
pub fn lines(items: impl Iterator<Item = Value>) -> Value {
    let mut list = Array::from_iter(items);
    if list.len() > 5 || list.iter().any(Value::is_inline_table) {
        list.iter_mut().for_each(|item| item.decor_mut().set_prefix("\n  "));
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
    list.into()
}

/// A table within a line, whose lists have no lines of their own.
pub fn on_one_line(mut table: InlineTable) -> Value {
    table.iter_mut().filter_map(|(_, value)| value.as_array_mut()).for_each(Array::fmt);
    table.into()
}

/// Numbers by names of the user's. A bare key is read in lower case, so capitals get quotes.
pub fn numbers_by_name(entries: &[(String, i64)]) -> Value {
    let mut table = InlineTable::new();
    for (name, number) in entries {
        let key = Key::new(name);
        let loses_case = key.display_repr() == *name && *name != name.to_ascii_lowercase();
        let quoted = loses_case.then(|| format!("\"{name}\"").parse().ok()).flatten();
        table.insert_formatted(&quoted.unwrap_or(key), (*number).into());
    }
    table.into()
}
