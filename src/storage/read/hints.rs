//! What to write instead of a key that belongs somewhere else.

use crate::domain::text::fold;
use crate::storage::toml::{Fault, Table, Value};

const TOP_LEVEL_KEYS: &[&str] = &["version", "first", "round_limit", "party", "foes"];
const D20: &str = "for a d20 armor class, write dodge = 5 x (AC - 1)";

/// Opens a table below the top level. `hint` is given each unknown key in lower case.
pub fn open<'a>(
    value: Value<'a>,
    what: &'static str,
    keys: &[&[&'static str]],
    hint: fn(&str) -> Option<String>,
) -> Result<Table<'a>, Fault> {
    value.table_with_hints(what, keys, &|typed| {
        let key = fold(typed).replace([' ', '-'], "_");
        let move_up = "it belongs to the whole file, so move it above the first [[...]] line";
        TOP_LEVEL_KEYS.contains(&key.as_str()).then(|| move_up.into()).or_else(|| hint(&key))
    })
}

pub fn none(_key: &str) -> Option<String> {
    None
}

pub fn for_hero(key: &str) -> Option<String> {
    Some(match key {
        "health" => {
            "for a creature add creature = \"Other\", and for a hero write hit_points".into()
        }
        "hp" => {
            "write hit_points, or for a creature add creature = \"Other\" and write health".into()
        }
        "armor_class" | "ac" => {
            format!("write armor = {{ armor_class = 10, durability = 50 }}, or, {D20}")
        }
        "durability" => "it goes inside the armor, as in armor = { durability = 50 }".into(),
        "properties" => {
            "they go inside the armor, as in armor = { properties = [\"Fire\"] }".into()
        }
        "type" | "weakness" | "attack_strength" | "weapon_strength" | "boss" | "size" => {
            "for a creature add its family, as in creature = \"Zombie\"".into()
        }
        "spell" | "damage_vs_vulnerable" | "exposes" => "it goes in a [[class]] row".into(),
        _ => return None,
    })
}

pub fn for_creature(key: &str) -> Option<String> {
    Some(match key {
        "hit_points" | "hitpoints" | "hp" => "write health".into(),
        "armor" | "armor_class" | "ac" | "durability" => format!("a creature has no armor: {D20}"),
        _ => return None,
    })
}
