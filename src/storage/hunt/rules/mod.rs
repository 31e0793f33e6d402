//! The Hunt's rules, with all the content that they stand on, as one text.

mod bends;
mod trail;

use std::sync::{Arc, LazyLock};

use self::bends::{moon, relic};
use self::trail::{leg, packs, place, rank};
use super::VERSION;
use super::parts::{AMOUNTS, each, hero};
use crate::domain::hunt::{Companion, Kit, Rules, Terms};
use crate::domain::model::content::Content;
use crate::domain::model::scenario::ROUND_LIMITS;
use crate::storage::bundled::CONTENT;
use crate::storage::error::FileError;
use crate::storage::files::Source;
use crate::storage::read::{CONTENT_KEYS, Reader};
use crate::storage::toml::{Document, Fault, Table, Value};

const RULES: &str = concat!(
    include_str!("../../../../assets/hunt/trail.toml"),
    include_str!("../../../../assets/hunt/packs.toml"),
    include_str!("../../../../assets/hunt/places.toml"),
    include_str!("../../../../assets/hunt/companions.toml"),
    include_str!("../../../../assets/hunt/relics.toml"),
    include_str!("../../../../assets/hunt/upgrades.toml"),
);
const KEYS: &[&str] = &[
    "terms",
    "kit",
    "yardstick",
    "leg",
    "rank",
    "moon",
    "armory",
    "foe",
    "pack",
    "place",
    "companion",
    "relic",
];

fn read_bundled() -> Result<Rules, FileError> {
    // A checkout may have either kind of line end, and a saved hunt gives back only one.
    read_rules(&Source::new("the Hunt's rules", [CONTENT, RULES].concat().replace('\r', "")))
}

/// The rules in `assets`.
pub fn bundled_rules() -> Arc<Rules> {
    // The files are part of the source, and a test holds them free of errors.
    static BUILT_IN: LazyLock<Arc<Rules>> =
        LazyLock::new(|| read_bundled().unwrap_or_default().into());
    Arc::clone(&BUILT_IN)
}

/// Reads rules that define all that they name. Only the terms are needed.
pub fn read_rules(source: &Source) -> Result<Rules, FileError> {
    Document::parse(source, VERSION)?.read(&[KEYS, CONTENT_KEYS], |root| {
        let reader = &mut Reader::new(root, &Content::default())?;
        let content = reader.own.clone();
        let armory =
            root.optional("armory", |it| it.table("the armory", &[&["first", "found"]]))?;
        let armors = |key| {
            let armor = |it: Value<'_>| content.armor(it.name()?).cloned().ok_or(unknown(it));
            armory.as_ref().map_or(Ok(Vec::new()), |armory| each(armory, key, armor))
        };
        Ok(Rules {
            text: source.text.clone(),
            terms: terms(root.require("terms")?)?,
            kits: each(root, "kit", |value| kit(reader, value))?,
            first_armors: armors("first")?,
            found_armors: armors("found")?,
            legs: each(root, "leg", leg)?,
            ranks: each(root, "rank", rank)?,
            moons: each(root, "moon", |value| moon(reader, value))?,
            packs: packs(reader, root)?,
            places: each(root, "place", place)?,
            relics: each(root, "relic", |value| relic(reader, value))?,
            companions: each(root, "companion", |value| companion(reader, value))?,
            yardstick: root.optional("yardstick", |value| hero(reader, value))?,
            content,
        })
    })
}

fn unknown(name: Value<'_>) -> Fault {
    name.wrong("must name something that the rules define")
}

fn about(table: &Table<'_>) -> Result<String, Fault> {
    Ok(table.require("about")?.sentence()?.to_owned())
}

fn terms(value: Value<'_>) -> Result<Terms, Fault> {
    let mut it = Terms::default();
    let amounts = [
        ("points_per_night", &mut it.points_per_night),
        ("points_per_hit_point", &mut it.points_per_hit_point),
        ("mend", &mut it.mend),
        ("slots", &mut it.slots),
        ("most_companions", &mut it.most_companions),
        ("health_per_companion", &mut it.health_per_companion),
        ("bane_nights", &mut it.bane_nights),
    ];
    let keys = amounts.each_ref().map(|(key, _)| *key);
    let table = value.table("the terms", &[&keys, &["dawn", "patches_armor", "party_leads"]])?;
    for (key, amount) in amounts {
        *amount = table.optional(key, |value| value.amount(AMOUNTS))?.unwrap_or(0);
    }
    let flag = |key| table.optional(key, Value::flag).map(Option::unwrap_or_default);
    Ok(Terms {
        dawn: table.require("dawn")?.amount(ROUND_LIMITS)?,
        patches_armor: flag("patches_armor")?,
        party_leads: flag("party_leads")?,
        ..it
    })
}

fn kit(reader: &mut Reader, value: Value<'_>) -> Result<Kit, Fault> {
    let table = value.table("a kit", &[&["about", "hero", "moves"]])?;
    let moves = each(&table, "moves", |name| {
        reader.own.find_move(name.name()?).map(|it| it.name().to_owned()).ok_or(unknown(name))
    })?;
    Ok(Kit { hero: hero(reader, table.require("hero")?)?, about: about(&table)?, moves })
}

fn companion(reader: &mut Reader, value: Value<'_>) -> Result<Companion, Fault> {
    let table = value.table("a companion", &[&["about", "hero"]])?;
    Ok(Companion { hero: hero(reader, table.require("hero")?)?, about: about(&table)? })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_built_in_rules_have_no_error() {
        super::read_bundled().unwrap();
    }
}
