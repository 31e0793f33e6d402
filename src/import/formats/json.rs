//! JSON of any known source. One block is held at a time, however long the list.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::values::{has, number, words};
use super::{Foreign, Sink, fields, five_tools, foundry, initiative};
use crate::domain::text::printable;
use crate::import::Unreadable;
use crate::import::block::Block;

/// The keys under which a file keeps its list.
const LISTS: [&str; 6] = ["results", "monster", "monsters", "creatures", "actors", "Creatures"];
/// Improved Initiative's backup has a key for each creature.
const BACKUP_KEYS: [&str; 2] = ["Creatures.", "ImprovedInitiative.Creatures."];

struct Reader<'a> {
    each: Sink<'a>,
    blocks: usize,
    /// Items that only name a block, as an index does.
    names: usize,
}

/// Gives each block of a list, a page of a list or a lone object, or of several in a row.
pub fn read(text: &str, each: Sink) {
    let mut json = serde_json::Deserializer::from_str(text);
    let mut reader = Reader { each, blocks: 0, names: 0 };
    while json.end().is_err() {
        if let Err(error) = (&mut reader).deserialize(&mut json) {
            return (reader.each)(Err(Unreadable::Broken("JSON", printable(&error.to_string()))));
        }
    }
    if reader.names > 0 {
        (reader.each)(Err(Unreadable::OnlyNames(reader.names)));
    }
}

/// Tells the source of one object by its keys.
fn block(json: &Value) -> Result<Block, Unreadable> {
    let has_all = |keys: &[&str]| keys.iter().all(|key| has(json, key));
    let is_beyond = |json: &Value| has(json, "classes") && has(json, "stats");
    Ok(match () {
        _ if json["type"] == "character" || is_beyond(json) || is_beyond(&json["data"]) => {
            return Err(Unreadable::Character(printable(&words(json))));
        }
        _ if has_all(&["strPoints", "hitDice"]) => return Err(Foreign::TetraCube.into()),
        _ if has_all(&["flavor", "stats"]) => return Err(Foreign::Export("CritterDB").into()),
        _ if has(json, "schema_version") || has(json, "attribs") => {
            return Err(Foreign::Export("Roll20").into());
        }
        _ if has_all(&["armorClass", "averageHitPoints"]) => {
            return Err(Foreign::Export("D&D Beyond").into());
        }
        _ if foundry::is_actor(json) => foundry::block(json),
        _ if has_all(&["Name", "HP"]) => initiative::block(json),
        _ if has(json, "_copy") => five_tools::copy(json)?,
        _ if five_tools::is_monster(json) => five_tools::block(json),
        _ => fields::block(json),
    })
}

impl Reader<'_> {
    fn take(&mut self, item: &Value) {
        let is_name =
            |key: &String| ["index", "name", "url", "slug", "key"].contains(&key.as_str());
        if item.as_object().is_some_and(|keys| keys.len() > 1 && keys.keys().all(is_name)) {
            self.names += 1;
        } else {
            self.blocks += 1;
            (self.each)(block(item).map(|block| (None, block)));
        }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Reader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Reader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a stat block or a list of them")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while let Some(item) = list.next_element::<Value>()? {
            self.take(&item);
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let (mut own, mut holds_others, before) = (Map::new(), false, self.blocks);
        while let Some(key) = object.next_key::<String>()? {
            if LISTS.contains(&key.as_str()) {
                holds_others = true;
                object.next_value_seed(&mut *self)?;
            } else if BACKUP_KEYS.iter().any(|start| key.starts_with(start)) {
                holds_others = true;
                let item: Value = object.next_value()?;
                let inner = item.as_str().and_then(|text| serde_json::from_str(text).ok());
                self.take(&inner.unwrap_or(item));
            } else if key == "_meta" {
                holds_others = true;
                object.next_value::<IgnoredAny>()?;
            } else {
                own.insert(key, object.next_value()?);
            }
        }
        let (own, here) = (Value::from(own), self.blocks - before);
        let total = number(&own["count"]).and_then(|count| usize::try_from(count).ok());
        if !holds_others {
            self.take(&own);
        } else if let Some(total) = total.filter(|total| here > 0 && *total > here) {
            (self.each)(Err(Unreadable::OnePage { here, total }));
        }
        Ok(())
    }
}
