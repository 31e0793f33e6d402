//! A saved hunt of version 1: nights alone, each of whose quarries leads to all of the next.
//!
//! Its three terms become rules in which nothing mends and nobody joins, as it began with.

use std::sync::Arc;

use super::parts::{amount, at_least_one, each};
use super::read_rules;
use super::reward::reward;
use super::steps::{QUARRY_KEYS, outset, quarry, take, visit};
use crate::domain::hunt::{Hunt, Site, Stop};
use crate::domain::model::content::Content;
use crate::domain::model::scenario::ROUND_LIMITS;
use crate::storage::files::Source;
use crate::storage::read::Reader;
use crate::storage::toml::{Fault, Table};

pub const KEYS: &[&str] = &["dawn", "points_per_night", "points_per_hit_point", "night", "fight"];

pub fn hunt(root: &Table<'_>) -> Result<Hunt, Fault> {
    let terms = format!(
        "[terms]\ndawn = {}\npoints_per_night = {}\npoints_per_hit_point = {}\n",
        root.require("dawn")?.amount(ROUND_LIMITS)?,
        amount(root, "points_per_night")?,
        amount(root, "points_per_hit_point")?,
    );
    let rules = read_rules(&Source::new("", terms)).map_err(|it| root.fault(it.to_string()))?;
    let mut reader = Reader::new(root, &Content::default())?;
    let nights = at_least_one(root, "night", |night| {
        at_least_one(&night.table("a night", &[&["quarry"]])?, "quarry", |value| {
            quarry(&mut reader, &value.table("a quarry", &[QUARRY_KEYS])?)
        })
    })?;
    let widths: Vec<usize> = nights.iter().map(Vec::len).skip(1).chain([0]).collect();
    let legs = nights.into_iter().zip(widths).map(|(quarries, width)| {
        let stop = |quarry| Stop { site: Site::Quarry(quarry), next: (0..width).collect() };
        quarries.into_iter().map(stop).collect()
    });
    let mut hunt = outset(&mut reader, root, Arc::new(rules), 1, legs.collect())?;
    each(root, "fight", |value| {
        let table = value.table("a fight", &[&["quarry", "concluded", "reward", "battle"]])?;
        visit(&mut hunt, &table, table.require("quarry")?)?;
        table.optional("reward", |took| take(&mut hunt, took, reward(took)?.into()))
    })?;
    Ok(hunt)
}
