//! The steps through which a saved hunt of any version is led again.

use std::sync::Arc;

use super::parts::{self, amount, at_least_one, each};
use super::reward::reward;
use crate::domain::chance::Roller;
use crate::domain::hunt::{Grade, Hunt, Offer, Quarry, Rulebook, Stop, Trail};
use crate::domain::model::creature::Creature;
use crate::storage::read::Reader;
use crate::storage::replay;
use crate::storage::toml::{Fault, Table, Value};

pub const CUT_SHORT: &str = "the hunt is damaged: it is cut short";
pub const QUARRY_KEYS: &[&str] =
    &["title", "rank", "elite", "backdrop", "bounty", "seed", "creatures", "hoard"];

/// The hunt before its first step, if its trail can be walked to a boss.
pub fn outset(
    reader: &mut Reader,
    root: &Table<'_>,
    rules: Arc<Rulebook>,
    moon: u32,
    legs: Vec<Vec<Stop>>,
) -> Result<Hunt, Fault> {
    let leads_on = |pair: &[Vec<Stop>]| {
        let is_there = |lane: &usize| *lane < pair[1].len();
        pair[0].iter().all(|stop| !stop.next.is_empty() && stop.next.iter().all(is_there))
    };
    let is_boss = |stop: &Stop| stop.quarry().is_some_and(|it| it.grade == Grade::Boss);
    if !legs.iter().last().is_some_and(|last| last.iter().all(is_boss)) {
        return Err(root.fault(format!("{CUT_SHORT} before the night of the boss")));
    }
    if !legs.windows(2).all(leads_on) {
        return Err(root.fault("one of its stops leads nowhere"));
    }
    let trail =
        Trail { seed: parts::seed(root)?, moon, regions: parts::names(root, "regions")?, legs };
    let (hero, locked) =
        (parts::hero(reader, root.require("hero")?)?, parts::names(root, "locked")?);
    let companion = parts::optional_name(root, "companion")?;
    if companion.as_deref().is_some_and(|name| rules.companion(name).is_none()) {
        return Err(root.require("companion")?.fault("its rules have no such companion"));
    }
    let mut hunt = Hunt::new(rules, trail, hero, companion, locked);
    if !hunt.trail().quarries_from(0).all(|quarry| hunt.scenario(quarry).is_some()) {
        return Err(root.fault("one of its quarries is too large for a battle"));
    }
    if root.require("coached")?.flag()? {
        hunt.note_coach();
    }
    Ok(hunt)
}

pub fn quarry(reader: &mut Reader, table: &Table<'_>) -> Result<Quarry, Fault> {
    table.require("hoard")?;
    Ok(Quarry {
        title: parts::name(table, "title")?,
        grade: parts::grade(table.require("rank")?)?,
        elite: parts::optional_name(table, "elite")?,
        backdrop: parts::optional_name(table, "backdrop")?,
        creatures: at_least_one(table, "creatures", |value| creature(reader, value))?,
        bounty: amount(table, "bounty")?,
        hoard: each(table, "hoard", reward)?,
        seed: parts::seed(table)?,
    })
}

fn creature(reader: &mut Reader, value: Value<'_>) -> Result<Creature, Fault> {
    let member = reader.member(value)?;
    let stated = member.creature().filter(|spec| !spec.is_rolled() && member.count() == 1);
    let spec = stated.ok_or_else(|| value.fault("this must be one creature, stated in full"))?;
    // Nothing is left for these dice to decide.
    Ok(spec.roll(&mut Roller::new(0)))
}

/// Goes to the stop in `lane`, and through as much of its battle as is recorded.
pub fn visit(hunt: &mut Hunt, table: &Table<'_>, lane: Value<'_>) -> Result<(), Fault> {
    let battle = table.optional("battle", |recorded| {
        replay::read("this battle", recorded.text()?.as_bytes())
            .map_err(|error| recorded.fault(error.to_string()))
    })?;
    let concluded = battle.as_ref().map(|_| table.require("concluded")).transpose()?;
    if !hunt.resume(parts::place(lane)?, battle) {
        return Err(table.fault("this does not follow from the nights before it"));
    }
    match concluded {
        Some(it) if parts::flag(table, "ran")? => hunt
            .run()
            .then_some(())
            .ok_or_else(|| it.fault("this battle cannot have been run from")),
        Some(it) if it.flag()? && !hunt.conclude() => Err(it.fault("this battle is not over")),
        _ => Ok(()),
    }
}

pub fn take(hunt: &mut Hunt, at: Value<'_>, offer: Offer) -> Result<(), Fault> {
    hunt.take(offer).then_some(()).ok_or_else(|| at.fault("this reward cannot have been taken"))
}
