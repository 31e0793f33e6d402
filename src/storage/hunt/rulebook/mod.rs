//! The Hunt's rules, with all the content that they stand on, as one text.

mod quirks;
mod trail;

use std::sync::{Arc, LazyLock};

use self::quirks::{lesson, moon, quirk, relic};
use self::trail::{foe, grade, leg, place, region};
use super::VERSION;
use super::parts::{amount, amount_or_0, each, flag, hero, names, optional_name};
use crate::domain::hunt::{Companion, Kit, KitMove, Rulebook, Terms, Unlock};
use crate::domain::model::content::Content;
use crate::domain::model::scenario::ROUND_LIMITS;
use crate::storage::error::FileError;
use crate::storage::files::Source;
use crate::storage::read::{CONTENT_KEYS, Reader};
use crate::storage::toml::{Document, Fault, Table, Value};

macro_rules! assets {
    ($($name:literal)*) => {
        concat!($(include_str!(concat!("../../../../assets/", $name, ".toml"))),*)
    };
}

/// The Hunt has moves of its own, so that balancing it moves the odds of no scenario.
const RULES: &str = assets!(
    "content" "moves/conditions" "hunt/conditions" "hunt/trail" "hunt/places" "hunt/relics"
    "hunt/classes/warrior" "hunt/classes/wizard" "hunt/classes/hunter" "hunt/classes/cleric"
    "hunt/companions" "hunt/figures" "hunt/regions/fens" "hunt/regions/briarwood"
    "hunt/regions/peaks"
);
const KEYS: &[&str] = &[
    "terms",
    "kit",
    "leg",
    "grade",
    "moon",
    "armory",
    "region",
    "foe",
    "elite",
    "place",
    "companion",
    "relic",
    "scar",
    "unlocks",
];

fn read_bundled() -> Result<Rulebook, FileError> {
    // A checkout may have either kind of line end, and a saved hunt gives back only one.
    read_rules(&Source::new("the Hunt's rules", RULES.replace('\r', "")))
}

/// The rules in `assets`.
pub fn bundled_rules() -> Arc<Rulebook> {
    // The files are part of the source, and a test holds them free of errors.
    static BUILT_IN: LazyLock<Arc<Rulebook>> =
        LazyLock::new(|| read_bundled().unwrap_or_default().into());
    Arc::clone(&BUILT_IN)
}

/// Reads rules that define all that they name. Only the terms are needed.
pub fn read_rules(source: &Source) -> Result<Rulebook, FileError> {
    Document::parse(source, VERSION)?.read(&[KEYS, CONTENT_KEYS], |root| {
        let reader = &mut Reader::new(root, &Content::default())?;
        let content = reader.own.clone();
        let armory =
            root.optional("armory", |it| it.table("the armory", &[&["first", "found"]]))?;
        let armors = |key| {
            let armor = |it: Value<'_>| content.armor(it.name()?).cloned().ok_or(unknown(it));
            armory.as_ref().map_or(Ok(Vec::new()), |armory| each(armory, key, armor))
        };
        let foes = each(root, "foe", |value| foe(reader, value))?;
        Ok(Rulebook {
            text: source.text.clone(),
            terms: terms(root.require("terms")?)?,
            kits: each(root, "kit", |value| kit(reader, value))?,
            first_armors: armors("first")?,
            found_armors: armors("found")?,
            legs: each(root, "leg", leg)?,
            grades: each(root, "grade", grade)?,
            moons: each(root, "moon", |value| moon(reader, value))?,
            regions: each(root, "region", |value| region(&foes, value))?,
            foes,
            elites: each(root, "elite", |value| quirk(reader, value))?,
            scars: each(root, "scar", |value| quirk(reader, value))?,
            places: each(root, "place", place)?,
            relics: each(root, "relic", |value| relic(reader, value))?,
            companions: each(root, "companion", |value| companion(reader, value))?,
            unlocks: root.optional("unlocks", unlocks)?.unwrap_or_default(),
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
        ("growth", &mut it.growth),
        ("silver", &mut it.silver),
        ("flight_wound", &mut it.flight_wound),
        ("flight_silver", &mut it.flight_silver),
        ("further_purchases", &mut it.further_purchases),
        ("bane_nights", &mut it.bane_nights),
    ];
    let keys = amounts.each_ref().map(|(key, _)| *key);
    let others = ["dawn", "patches_armor", "mends_wounds", "party_leads", "keeps_charms"];
    let table = value.table("the terms", &[&keys, &others])?;
    for (key, amount) in amounts {
        *amount = amount_or_0(&table, key)?;
    }
    Ok(Terms {
        dawn: table.require("dawn")?.amount(ROUND_LIMITS)?,
        patches_armor: flag(&table, "patches_armor")?,
        mends_wounds: flag(&table, "mends_wounds")?,
        party_leads: flag(&table, "party_leads")?,
        keeps_charms: flag(&table, "keeps_charms")?,
        ..it
    })
}

fn kit(reader: &mut Reader, value: Value<'_>) -> Result<Kit, Fault> {
    let table = value.table("a kit", &[&["about", "hero", "companions", "moves"]])?;
    let moves = each(&table, "moves", |value| {
        let table = value.table("a move of a kit", &[&["name", "about", "upgrade"]])?;
        let said = |key| table.optional(key, Value::sentence).map(|it| it.unwrap_or("").to_owned());
        let name = table.require("name")?;
        let row = reader.own.find_move(name.name()?).ok_or_else(|| unknown(name))?;
        Ok(KitMove {
            name: row.name().to_owned(),
            about: said("about")?,
            upgrade: said("upgrade")?,
        })
    })?;
    let (hero, companions) = (hero(reader, table.require("hero")?)?, names(&table, "companions")?);
    Ok(Kit { hero, about: about(&table)?, companions, moves })
}

fn companion(reader: &mut Reader, value: Value<'_>) -> Result<Companion, Fault> {
    let table = value.table("a companion", &[&["about", "hero", "lessons"]])?;
    let lessons = each(&table, "lessons", |value| lesson(reader, value))?;
    Ok(Companion { hero: hero(reader, table.require("hero")?)?, about: about(&table)?, lessons })
}

fn unlocks(value: Value<'_>) -> Result<Vec<Unlock>, Fault> {
    let unlock = |(name, value): (&str, Value<'_>)| {
        let table = value.table("an unlock", &[&["nights", "class"]])?;
        let (nights, class) = (amount(&table, "nights")?, optional_name(&table, "class")?);
        Ok(Unlock { name: name.to_owned(), nights, class })
    };
    value.entries().ok_or_else(|| value.wrong("must be a table"))?.into_iter().map(unlock).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_built_in_rules_have_no_error() {
        super::read_bundled().unwrap();
    }
}
