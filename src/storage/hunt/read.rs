//! A saved hunt. It is led through its own steps again, so only a possible hunt can come of it.

use std::sync::Arc;

use super::parts::{self, at_least_one, each};
use super::reward::offer;
use super::steps::{CUT_SHORT, QUARRY_KEYS, outset, quarry, take, visit};
use super::{END, VERSION, bundled_rules, read_nights, read_rules};
use crate::domain::hunt::{Hunt, Rulebook, Site, Stop};
use crate::storage::error::FileError;
use crate::storage::files::Source;
use crate::storage::migrate::rulebook_of_version_2;
use crate::storage::read::{CONTENT_KEYS, Reader};
use crate::storage::toml::{Document, Fault, Value};

const KEYS: &[&str] = &[
    "seed",
    "moon",
    "coached",
    "companion",
    "regions",
    "locked",
    "rules",
    "hero",
    "leg",
    "visit",
    END,
];

pub fn read(source: &Source) -> Result<Hunt, FileError> {
    Document::parse(source, VERSION)?.read(&[KEYS, read_nights::KEYS, CONTENT_KEYS], |root| {
        let version = root.optional("version", |version| version.whole(1..=VERSION))?.unwrap_or(1);
        if version == 1 {
            return read_nights::hunt(root);
        }
        root.get(END).ok_or_else(|| root.fault(format!("{CUT_SHORT} before its [{END}]")))?;
        let rules = rules(root.require("rules")?, version)?;
        let mut reader = Reader::new(root, &rules.content)?;
        let legs = at_least_one(root, "leg", |leg| {
            let leg = leg.table("a leg", &[&["stop"]])?;
            at_least_one(&leg, "stop", |value| stop(&mut reader, &rules, value))
        })?;
        let moon = parts::place(root.require("moon")?)? as u32 + 1;
        let mut hunt = outset(&mut reader, root, rules, moon, legs)?;
        each(root, "visit", |value| {
            let table =
                value.table("a visit", &[&["lane", "concluded", "ran", "took", "battle"]])?;
            visit(&mut hunt, &table, table.require("lane")?)?;
            each(&table, "took", |took| take(&mut hunt, took, offer(took)?))
        })?;
        Ok(hunt)
    })
}

fn rules(value: Value<'_>, version: i64) -> Result<Arc<Rulebook>, Fault> {
    let text = match value.text()? {
        text if version == 2 => {
            rulebook_of_version_2(text).map_err(|it| value.fault(it.message()))?
        }
        text => text.to_owned(),
    };
    match bundled_rules() {
        bundled if text == bundled.text => Ok(bundled),
        _ => read_rules(&Source::new("its rules", text))
            .map(Arc::new)
            .map_err(|error| value.fault(error.to_string())),
    }
}

fn stop(reader: &mut Reader, rules: &Rulebook, value: Value<'_>) -> Result<Stop, Fault> {
    let table = value.table("a stop", &[QUARRY_KEYS, &["place", "next"]])?;
    let site = match table.get("place") {
        Some(title) => {
            let place = rules.places.iter().find(|place| Ok(&*place.title) == title.text());
            Site::Place(place.cloned().ok_or_else(|| title.fault("its rules have no such place"))?)
        }
        None => Site::Quarry(quarry(reader, &table)?),
    };
    Ok(Stop { site, next: each(&table, "next", parts::place)? })
}
