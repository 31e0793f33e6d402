//! What to write instead of a key that belongs somewhere else.

use crate::domain::schema::keys::{CHOICES, MOVE, SCENARIO, TRAITS};
use crate::domain::text::fold;
use crate::storage::toml::{Fault, Table, Value};

const OF_THE_OWNER: &str = "it belongs to the combatant, so move it above its first move";
const D20: &str = "for a d20 armor class, write ac";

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
        let is_of_file = key == "version" || key != "name" && SCENARIO.find(&key).is_some();
        is_of_file.then(|| move_up.into()).or_else(|| hint(&key))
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
        "armor_class" => {
            format!("write armor = {{ armor_class = 10, durability = 50 }}, or, {D20}")
        }
        "durability" => "it goes inside the armor, as in armor = { durability = 50 }".into(),
        "properties" => {
            "they go inside the armor, as in armor = { properties = [\"Fire\"] }".into()
        }
        "type" | "weakness" | "attack_strength" | "weapon_strength" | "boss" | "size" => {
            "for a creature add its family, as in creature = \"Zombie\"".into()
        }
        _ if CHOICES.find(key).is_some() => "give the hero a level first".into(),
        "spell" | "damage_vs_vulnerable" | "exposes" => "it goes in a [[class]] row".into(),
        _ => return for_combatant(key),
    })
}

pub fn for_creature(key: &str) -> Option<String> {
    Some(match key {
        "hit_points" | "hitpoints" | "hp" => "write health".into(),
        "potions" => "only a hero has potions: a creature heals by a move with heal".into(),
        "class" | "fights_as" | "spell_prepared" => {
            "only a hero has that, and a hero has no key creature".into()
        }
        "armor" | "armor_class" | "durability" => format!("a creature has no armor: {D20}"),
        _ => return for_combatant(key),
    })
}

fn for_combatant(key: &str) -> Option<String> {
    let hint = match key {
        "to_hit" | "crit_on" | "on_save" | "heal" | "inflicts" | "rider" | "recharge" | "uses"
        | "cooldown" | "steps" | "when" | "range" | "area" | "spell_level" => {
            "it goes inside a move, as in moves = [{ name = \"Bite\", to_hit = 4, damage = 6 }]"
        }
        "flying" | "fly" => "write flies",
        "resistances" | "damage_resistances" => "write resists",
        "immunities" | "damage_immunities" | "condition_immunities" => "write immune",
        "vulnerabilities" | "damage_vulnerabilities" => "write vulnerable_to",
        "rest" => "it goes under [[wave]], above that wave's first [[wave.foes]]",
        _ => return None,
    };
    Some(hint.into())
}

pub fn for_move(key: &str) -> Option<String> {
    let hint = match key {
        "dc" | "difficulty" => "the number goes with the save, as in save = \"dex 13\"",
        "element" | "type" | "damage_type" => "it goes with the dice, as in damage = \"2d6 fire\"",
        "hit" | "attack" | "attack_bonus" | "bonus" => "write to_hit",
        "condition" => "write inflicts",
        "duration" | "rounds" => "write turns",
        "pool" => "write spends",
        "target" => {
            "for whom, write aim = \"self\", \"ally\" or \"enemy\", and for how many, targets"
        }
        "health" | "hit_points" | "count" => OF_THE_OWNER,
        _ if TRAITS.find(key).is_some() => OF_THE_OWNER,
        _ => return None,
    };
    Some(hint.into())
}

pub fn for_condition(key: &str) -> Option<String> {
    let hint = match key {
        "turns" | "until_save" | "duration" => "the move that inflicts it says how long it lasts",
        "damage" => "for damage at the start of each turn, write harm",
        "ac" => "write dodge, of which 5 are one point of armor class",
        _ => return None,
    };
    Some(hint.into())
}

pub fn for_rule(key: &str) -> Option<String> {
    let hint = match key {
        "moment" | "trigger" => "write on",
        "effect" | "then" | "does" | "deed" => "write do",
        "cost" | "costs" => "write spends",
        "needs" | "test" | "tests" => "write if",
        _ if MOVE.find(key).is_some() => "it goes inside the move, as in makes = { damage = 3 }",
        _ => return None,
    };
    Some(hint.into())
}
