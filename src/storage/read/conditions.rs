//! Rows of conditions, and the names that refer to them.

use super::hints;
use super::reader::Reader;
use super::values::{phrase, set, signed, words};
use crate::domain::model::moves::{Condition, Edge, EndsOn, limits, save_name};
use crate::storage::toml::{Fault, Value, unknown};

const KEYS: &[&str] = &[
    "name",
    "attacks",
    "attacked",
    "loses_turn",
    "crits",
    "fails_saves",
    "bonus",
    "harm",
    "deals",
    "takes",
    "power",
    "dodge",
    "accuracy",
    "soak",
    "vulnerable",
    "taunts",
    "no_healing",
    "stacks",
    "ends_on",
];

pub fn condition(row: Value<'_>) -> Result<Condition, Fault> {
    let table = &hints::open(row, "a condition", &[KEYS], hints::for_condition)?;
    let mut it = Condition::new(table.require("name")?.name()?);
    let edge = |value: Value<'_>| value.choice(&Edge::ALL, Edge::key).map(Some);
    set(&mut it.attacks, table, "attacks", edge)?;
    set(&mut it.attacked, table, "attacked", edge)?;
    set(&mut it.loses_turn, table, "loses_turn", Value::flag)?;
    set(&mut it.crits, table, "crits", Value::flag)?;
    set(&mut it.fails_saves, table, "fails_saves", |value| {
        Ok(words(value)?.iter().map(|name| save_name(name)).collect())
    })?;
    set(&mut it.bonus, table, "bonus", |value| value.dice().map(Some))?;
    set(&mut it.harm, table, "harm", |value| phrase(value).map(Some))?;
    set(&mut it.deals, table, "deals", |value| value.amount(limits::PERCENT))?;
    set(&mut it.takes, table, "takes", |value| value.amount(limits::PERCENT))?;
    set(&mut it.power, table, "power", |value| signed(value, limits::ADDED_POINTS))?;
    set(&mut it.dodge, table, "dodge", |value| signed(value, limits::ADDED_PERCENT))?;
    set(&mut it.accuracy, table, "accuracy", |value| signed(value, limits::ADDED_PERCENT))?;
    set(&mut it.soak, table, "soak", |value| signed(value, limits::ADDED_POINTS))?;
    set(&mut it.vulnerable, table, "vulnerable", Value::flag)?;
    set(&mut it.taunts, table, "taunts", Value::flag)?;
    set(&mut it.no_healing, table, "no_healing", Value::flag)?;
    set(&mut it.stacks, table, "stacks", |value| value.amount(limits::STACKS))?;
    it.ends_on = table.optional("ends_on", |value| value.choice(&EndsOn::ALL, EndsOn::key))?;
    Ok(it)
}

impl Reader {
    pub fn condition_named(&self, at: Value<'_>, name: &str) -> Result<&Condition, Fault> {
        self.known.condition(name).ok_or_else(|| {
            let known = self.known.conditions.iter().map(Condition::name);
            let unknown = unknown("a known condition", name, known);
            let stop = if unknown.ends_with(['?', '.']) { "" } else { "." };
            at.fault(format!("{unknown}{stop} Or define it in a [[condition]] row"))
        })
    }

    /// The name of a known condition, as it was typed.
    pub(super) fn mention(&self, value: Value<'_>) -> Result<String, Fault> {
        let name = value.name()?;
        self.condition_named(value, name).map(|_| name.to_owned())
    }
}
