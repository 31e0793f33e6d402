//! A saved hunt. It is led through its own steps again, so only a possible hunt can come of it.

use super::parts::{self, LIST_LIMIT, TERMS_KEYS, amount, at_least_one, each};
use super::{END, HUNT_VERSION};
use crate::domain::chance::Roller;
use crate::domain::content::Content;
use crate::domain::creature::Creature;
use crate::domain::hunt::{Hunt, Quarry, Rank, Trail};
use crate::storage::error::FileError;
use crate::storage::files::Source;
use crate::storage::read::{CONTENT_KEYS, Reader};
use crate::storage::replay;
use crate::storage::toml::{Document, Fault, Table, Value};

const KEYS: &[&str] = &["seed", "coached", "hero", "night", "fight", END];
const CUT_SHORT: &str = "the hunt is damaged: it is cut short";
const QUARRY_KEYS: &[&str] = &["title", "rank", "bounty", "seed", "creatures", "hoard"];

pub fn read(source: &Source) -> Result<Hunt, FileError> {
    Document::parse(source, HUNT_VERSION)?.read(&[KEYS, TERMS_KEYS, CONTENT_KEYS], |root| {
        if root.optional("version", |version| version.whole(1..=HUNT_VERSION))? > Some(1) {
            root.get(END).ok_or_else(|| root.fault(format!("{CUT_SHORT} before its [{END}]")))?;
        }
        let mut reader = Reader::new(root, &Content::default())?;
        let hero = parts::hero(&mut reader, root.require("hero")?)?;
        let mut hunt = Hunt::on_trail(trail(&mut reader, root)?, hero);
        if hunt.trail().boss().is_none_or(|last| last.rank != Rank::Boss) {
            return Err(root.fault(format!("{CUT_SHORT} before the night of the boss")));
        }
        if !hunt.trail().after(0).all(|quarry| hunt.scenario(quarry).is_some()) {
            return Err(root.fault("one of its quarries is too large for a battle"));
        }
        if root.require("coached")?.flag()? {
            hunt.note_coach();
        }
        each(root, "fight", |value| fight(&mut hunt, value))?;
        Ok(hunt)
    })
}

fn trail(reader: &mut Reader, root: &Table<'_>) -> Result<Trail, Fault> {
    let nights = at_least_one(root, "night", |night| {
        let night = night.table("a night", &[&["quarry"]])?;
        at_least_one(&night, "quarry", |value| quarry(reader, value))
    })?;
    Ok(Trail { seed: parts::seed(root)?, terms: parts::terms(root)?, nights })
}

fn quarry(reader: &mut Reader, value: Value<'_>) -> Result<Quarry, Fault> {
    let table = value.table("a quarry", &[QUARRY_KEYS])?;
    table.require("hoard")?;
    Ok(Quarry {
        title: table.require("title")?.name()?.to_owned(),
        rank: parts::rank(table.require("rank")?)?,
        creatures: at_least_one(&table, "creatures", |value| creature(reader, value))?,
        bounty: amount(&table, "bounty")?,
        hoard: each(&table, "hoard", parts::reward)?,
        seed: parts::seed(&table)?,
    })
}

fn creature(reader: &mut Reader, value: Value<'_>) -> Result<Creature, Fault> {
    let member = reader.member(value)?;
    let stated = member.creature().filter(|spec| !spec.is_rolled() && member.count() == 1);
    let spec = stated.ok_or_else(|| value.fault("this must be one creature, stated in full"))?;
    // Nothing is left for these dice to decide.
    Ok(spec.roll(&mut Roller::new(0)))
}

fn fight(hunt: &mut Hunt, value: Value<'_>) -> Result<(), Fault> {
    let table = value.table("a fight", &[&["quarry", "concluded", "reward", "battle"]])?;
    let choice = table.require("quarry")?.amount(1..=LIST_LIMIT as i64)? as usize - 1;
    let recorded = table.require("battle")?;
    let battle = replay::read("this battle", recorded.text()?.as_bytes())
        .map_err(|error| recorded.fault(error.to_string()))?;
    if !hunt.resume(choice, battle) {
        return Err(table.fault("this fight does not follow from the nights before it"));
    }
    let concluded = table.require("concluded")?;
    if concluded.flag()? && !hunt.conclude() {
        return Err(concluded.fault("this battle is not over"));
    }
    match table.get("reward") {
        Some(reward) if !hunt.receive(parts::reward(reward)?) => {
            Err(reward.fault("this reward was not on offer"))
        }
        _ => Ok(()),
    }
}
