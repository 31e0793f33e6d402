//! Relics and moons, which are both made of bends.

use super::about;
use crate::domain::hunt::{Bends, Moon, Relic, Whom};
use crate::domain::model::moves::{Infliction, limits};
use crate::storage::hunt::parts::{AMOUNTS, name};
use crate::storage::read::Reader;
use crate::storage::toml::{Fault, Table, Value};

const NUMBERS: [&str; 17] = [
    "health",
    "damage",
    "heals",
    "wards",
    "cooldown",
    "moonrise",
    "turns",
    "pools",
    "drain",
    "targets",
    "ally_targets",
    "soak",
    "critical",
    "regeneration",
    "relentless",
    "mend",
    "slots",
];
const OTHERS: &[&str] = &["part", "inflicts", "exploits", "moves"];

fn bends(reader: &Reader, table: &Table<'_>) -> Result<Bends, Fault> {
    let number = |key| {
        let stated = table.optional(key, |value| value.whole(-100..=1_000));
        stated.map(|number| number.unwrap_or(0) as i32)
    };
    let infliction = |value: Value<'_>| {
        let table = value.table("inflicts", &[&["condition", "turns"]])?;
        let name = table.require("condition")?;
        let turns = table.optional("turns", |turns| turns.amount(limits::TURNS))?;
        let condition = reader.condition_named(name, name.name()?)?.clone();
        Ok(Infliction {
            condition,
            turns,
            until: None,
            until_save: false,
            escape: None,
            worsens: None,
        })
    };
    Ok(Bends {
        health: number("health")?,
        damage: number("damage")?,
        heals: number("heals")?,
        wards: number("wards")?,
        cooldown: number("cooldown")?,
        moonrise: number("moonrise")?,
        turns: number("turns")?,
        pools: number("pools")?,
        drain: number("drain")?,
        targets: number("targets")?,
        ally_targets: number("ally_targets")?,
        soak: number("soak")?,
        critical: number("critical")?,
        regeneration: number("regeneration")?,
        relentless: number("relentless")?,
        mend: number("mend")?,
        slots: number("slots")?,
        part: table.optional("part", |it| it.text()?.parse().map_err(|error| it.wrong(error)))?,
        inflicts: table.optional("inflicts", infliction)?,
        exploits: table.optional("exploits", |value| reader.exploit(value))?,
        moves: table.optional("moves", |list| reader.moves(list))?.unwrap_or_default(),
    })
}

pub fn relic(reader: &Reader, value: Value<'_>) -> Result<Relic, Fault> {
    let table = value.table("a relic", &[&["name", "about", "curse", "for"], &NUMBERS, OTHERS])?;
    Ok(Relic {
        name: name(&table, "name")?,
        about: about(&table)?,
        is_curse: table.optional("curse", Value::flag)?.unwrap_or(false),
        whom: table.optional("for", |it| it.choice(&Whom::ALL, Whom::key))?.unwrap_or(Whom::Hero),
        bends: bends(reader, &table)?,
    })
}

pub fn moon(reader: &Reader, value: Value<'_>) -> Result<Moon, Fault> {
    let table = value.table("a moon", &[&["name", "about", "bounty", "foes", "boss", "party"]])?;
    let on = |key| {
        let read = |it: Value<'_>| bends(reader, &it.table("a hardship", &[&NUMBERS, OTHERS])?);
        table.optional(key, read).map(Option::unwrap_or_default)
    };
    Ok(Moon {
        name: name(&table, "name")?,
        about: about(&table)?,
        bounty: table.optional("bounty", |value| value.amount(AMOUNTS))?.unwrap_or(0),
        foes: on("foes")?,
        boss: on("boss")?,
        party: on("party")?,
    })
}
