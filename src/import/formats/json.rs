//! JSON of any known source. One block is held at a time, however long the list.

use std::cell::OnceCell;
use std::fmt;

use rustc_hash::FxHashMap;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::five_tools::{Find, LAIRS, MONSTERS};
use super::values::{has, items, number, words};
use super::{Foreign, Sink, fields, five_tools, foundry, initiative};
use crate::domain::text::printable;
use crate::import::Unreadable;
use crate::import::block::Block;

/// The keys under which a file keeps its list.
const LISTS: [&str; 6] = ["results", MONSTERS, "monsters", "creatures", "actors", "Creatures"];
/// Improved Initiative's backup has a key for each creature.
const BACKUP_KEYS: [&str; 2] = ["Creatures.", "ImprovedInitiative.Creatures."];

enum Found {
    Item(Value),
    /// A lair of 5etools, which its monsters name.
    Lair(Value),
    Page {
        here: usize,
        total: usize,
    },
}

struct Walk<'a> {
    each: &'a mut dyn FnMut(Found),
    items: usize,
}

fn walk(text: &str, each: &mut dyn FnMut(Found)) -> serde_json::Result<()> {
    let (mut json, mut walk) = (serde_json::Deserializer::from_str(text), Walk { each, items: 0 });
    while json.end().is_err() {
        (&mut walk).deserialize(&mut json)?;
    }
    Ok(())
}

/// Gives each block of a list, a page of a list or a lone object, or of several in a row.
pub fn read(text: &str, each: Sink) {
    let index = OnceCell::new();
    let find = |list: &str, wanted: &Value| {
        serde_json::from_str(index.get_or_init(|| self::index(text)).get(&key(list, wanted))?).ok()
    };
    let (mut names, mut refused) = (0, None);
    let walked = walk(text, &mut |found| match found {
        Found::Item(item) if is_only_a_name(&item) => names += 1,
        Found::Item(item) => match foreign(&item) {
            Some(foreign) => refused = Some(foreign),
            None => each(block(item, &find).map(|block| (None, block))),
        },
        Found::Page { here, total } if names == 0 => each(Err(Unreadable::OnePage { here, total })),
        Found::Page { .. } | Found::Lair(_) => {}
    });
    let broken =
        walked.err().map(|error| Unreadable::Broken("JSON", printable(&error.to_string())));
    let names = (names > 0).then_some(Unreadable::OnlyNames(names));
    [refused.map(Into::into), broken, names].into_iter().flatten().for_each(|it| each(Err(it)));
}

fn key(list: &str, item: &Value) -> String {
    format!("{list}|{}|{}", words(item), words(&item["source"])).to_lowercase()
}

/// What one item of 5etools may name in another. It is kept as text, which takes far less room.
fn index(text: &str) -> FxHashMap<String, String> {
    let mut all = FxHashMap::default();
    // A fault is told by the walk that reads the blocks.
    let _ = walk(text, &mut |found| match found {
        Found::Item(item) => drop(all.insert(key(MONSTERS, &item), item.to_string())),
        Found::Lair(item) => drop(all.insert(key(LAIRS, &item), item.to_string())),
        Found::Page { .. } => {}
    });
    all
}

/// As an index has them.
fn is_only_a_name(item: &Value) -> bool {
    const KEYS: [&str; 9] =
        ["index", "name", "url", "slug", "key", "id", "source", "document", "cr"];
    item.as_object()
        .is_some_and(|keys| keys.len() > 1 && keys.keys().all(|key| KEYS.contains(&key.as_str())))
}

fn foreign(json: &Value) -> Option<Foreign> {
    let data = items(&json["data"]).first().unwrap_or(json);
    Some(match () {
        _ if has(json, "strPoints") => Foreign::TetraCube,
        _ if has(&json["stats"], "abilityScores")
            || has(json, "flavor") && json["stats"].is_object() =>
        {
            Foreign::Export("CritterDB")
        }
        _ if has(json, "attribs") || has(&json["character"], "attribs") => {
            Foreign::Export("Roll20")
        }
        _ if has(data, "averageHitPoints") => Foreign::Export("D&D Beyond"),
        _ if has(json, "items") && foundry::is_of_another_game(json) => Foreign::OtherGame,
        _ => return None,
    })
}

/// Tells the source of one object by its keys.
fn block(json: Value, find: Find) -> Result<Block, Unreadable> {
    let is_beyond = |json: &Value| has(json, "classes") && has(json, "stats");
    match () {
        _ if json["type"] == "character" || is_beyond(&json) || is_beyond(&json["data"]) => {
            Err(Unreadable::Character(printable(&words(&json))))
        }
        _ if foundry::is_actor(&json) => Ok(foundry::block(&json)),
        _ if has(&json, "Name") && has(&json, "HP") => Ok(initiative::block(&json)),
        _ if five_tools::is_monster(&json) => five_tools::block(json, find),
        _ => Ok(fields::block(&json)),
    }
}

impl Walk<'_> {
    fn take(&mut self, item: Value) {
        self.items += 1;
        (self.each)(Found::Item(item));
    }
}

impl<'de> DeserializeSeed<'de> for &mut Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Walk<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a stat block or a list of them")
    }

    /// Improved Initiative's backup lists the ids of its creatures too.
    fn visit_str<E>(self, _: &str) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while let Some(item) = list.next_element::<Value>()? {
            self.take(item);
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let (mut own, mut holds_others, before) = (Map::new(), false, self.items);
        while let Some(key) = object.next_key::<String>()? {
            if LISTS.contains(&key.as_str()) {
                holds_others = true;
                object.next_value_seed(&mut *self)?;
            } else if BACKUP_KEYS.iter().any(|start| key.starts_with(start)) {
                holds_others = true;
                let item: Value = object.next_value()?;
                let inner = item.as_str().and_then(|text| serde_json::from_str(text).ok());
                self.take(inner.unwrap_or(item));
            } else if key == "_meta" {
                holds_others = true;
                object.next_value::<IgnoredAny>()?;
            } else {
                own.insert(key, object.next_value()?);
            }
        }
        let (own, here) = (Value::from(own), self.items - before);
        if !holds_others {
            self.take(own);
            return Ok(());
        }
        items(&own[LAIRS]).iter().for_each(|lair| (self.each)(Found::Lair(lair.clone())));
        let total = number(&own["count"]).and_then(|count| usize::try_from(count).ok());
        if let Some(total) = total.filter(|total| here > 0 && *total > here) {
            (self.each)(Found::Page { here, total });
        }
        Ok(())
    }
}
