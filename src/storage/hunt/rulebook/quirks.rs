//! Relics, scars, lessons, elites and moons, which are all made of changes.

use super::about;
use crate::domain::hunt::{Bearers, Changes, Lesson, Moon, Need, Quirk, Relic};
use crate::storage::hunt::parts::{amount, amount_or_0, each, flag, name};
use crate::storage::read::Reader;
use crate::storage::toml::{Fault, Table, Value};

const CHANGES: &[&str] = &[
    "rules",
    "moves",
    "heals",
    "wards",
    "cooldown",
    "turns",
    "pools",
    "drain",
    "targets",
    "ally_targets",
    "mend",
    "slots",
];
const QUIRK: &[&str] = &["name", "about"];

fn changes(reader: &Reader, table: &Table<'_>) -> Result<Changes, Fault> {
    let number = |key| {
        let stated = table.optional(key, |value| value.whole(-100..=1_000));
        stated.map(|number| number.unwrap_or(0) as i32)
    };
    let holder = table.optional("name", Value::name)?.unwrap_or_default();
    Ok(Changes {
        rules: table.optional("rules", |list| reader.rules_of(list, holder))?.unwrap_or_default(),
        moves: table.optional("moves", |list| reader.moves(list))?.unwrap_or_default(),
        heals: number("heals")?,
        wards: number("wards")?,
        cooldown: number("cooldown")?,
        turns: number("turns")?,
        pools: number("pools")?,
        drain: number("drain")?,
        targets: number("targets")?,
        ally_targets: number("ally_targets")?,
        mend: number("mend")?,
        slots: number("slots")?,
    })
}

fn quirk_in(reader: &Reader, table: &Table<'_>) -> Result<Quirk, Fault> {
    Ok(Quirk { name: name(table, "name")?, about: about(table)?, changes: changes(reader, table)? })
}

pub fn quirk(reader: &Reader, value: Value<'_>) -> Result<Quirk, Fault> {
    quirk_in(reader, &value.table("a scar or a power", &[QUIRK, CHANGES])?)
}

pub fn lesson(reader: &Reader, value: Value<'_>) -> Result<Lesson, Fault> {
    let table = value.table("a lesson", &[QUIRK, &["wins"], CHANGES])?;
    Ok(Lesson { wins: amount(&table, "wins")?, quirk: quirk_in(reader, &table)? })
}

pub fn relic(reader: &Reader, value: Value<'_>) -> Result<Relic, Fault> {
    let table = value.table("a relic", &[QUIRK, &["curse", "for", "needs"], CHANGES])?;
    let bearers = table.optional("for", |it| it.choice(&Bearers::ALL, Bearers::key))?;
    Ok(Relic {
        quirk: quirk_in(reader, &table)?,
        is_curse: flag(&table, "curse")?,
        bearers: bearers.unwrap_or(Bearers::Hero),
        needs: each(&table, "needs", |need| need.choice(&Need::ALL, Need::key))?,
    })
}

pub fn moon(reader: &Reader, value: Value<'_>) -> Result<Moon, Fault> {
    let keys = ["bounty", "health", "foes", "leader", "boss", "party"];
    let table = value.table("a moon", &[QUIRK, &keys])?;
    let on = |key| {
        let read = |it: Value<'_>| changes(reader, &it.table("a hardship", &[CHANGES])?);
        table.optional(key, read).map(Option::unwrap_or_default)
    };
    Ok(Moon {
        name: name(&table, "name")?,
        about: about(&table)?,
        bounty: amount_or_0(&table, "bounty")?,
        health: amount_or_0(&table, "health")?,
        foes: on("foes")?,
        leader: on("leader")?,
        boss: on("boss")?,
        party: on("party")?,
    })
}
