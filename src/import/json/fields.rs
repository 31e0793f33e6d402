//! Where each source keeps each fact. They differ little, so every known place is tried.
//!
//! Attacks are read from `desc` alone: the sources' own fields for them lack much, and have errors.

use serde_json::Value;

use crate::import::block::{ABILITIES, Block, Entry, Section, ability};
use crate::import::pattern::pattern;

const LISTS: [(&str, Section); 8] = [
    ("special_abilities", Section::Trait),
    ("traits", Section::Trait),
    ("actions", Section::Action),
    ("bonus_actions", Section::BonusAction),
    ("reactions", Section::Reaction),
    ("legendary_actions", Section::Legendary),
    ("mythic_actions", Section::Other),
    ("lair_actions", Section::Other),
];

pub fn block(json: &Value) -> Block {
    let defence = |key: &str| {
        let nested = &json["resistances_and_immunities"];
        let places = [&json[key], &nested[format!("{key}_display")], &nested[key]];
        places.into_iter().map(words).find(|text| !text.is_empty()).unwrap_or_default()
    };
    let first_words =
        |keys: &[&str]| keys.iter().map(|key| words(&json[key])).find(|text| !text.is_empty());
    let armor = [&json["armor_class"], &json["armor_desc"], &json["armor_detail"]];
    let uses = pattern!(r"(?i)(\d+) legendary actions|uses: (\d+)");
    Block {
        name: words(&json["name"]),
        size: words(&json["size"]),
        kind: words(&json["type"]),
        challenge: first_words(&["challenge_rating", "challenge_rating_text", "cr"]),
        ac: armor_class(&json["armor_class"]),
        has_shield: armor.into_iter().any(names_a_shield),
        hit_points: number(&json["hit_points"]),
        hit_dice: first_words(&["hit_points_roll", "hit_dice"]),
        scores: ABILITIES.map(|key| number(&json[key]).or(number(&json["ability_scores"][key]))),
        saves: saves(json),
        initiative: number(&json["initiative_bonus"]),
        resistances: defence("damage_resistances"),
        vulnerabilities: defence("damage_vulnerabilities"),
        immunities: [defence("damage_immunities"), defence("condition_immunities")].join("; "),
        legendary_uses: uses
            .find(&words(&json["legendary_desc"]))
            .and_then(|found| found.first().parse().ok()),
        entries: entries(json),
    }
}

/// Text, a number, the `name` of an object, or a list of those.
fn words(json: &Value) -> String {
    match json {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(number) => number.to_string(),
        Value::Array(items) => Vec::from_iter(items.iter().map(words)).join("; "),
        Value::Object(_) => words(&json["name"]),
        Value::Null | Value::Bool(_) => String::new(),
    }
}

/// A whole number, also as `15.0` or `"15 (hide)"`.
fn number(json: &Value) -> Option<i64> {
    match json {
        Value::String(text) => text.split_whitespace().next()?.parse().ok(),
        _ => json.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64),
    }
}

fn items(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}

/// The best that needs no spell and holds in any condition.
fn armor_class(json: &Value) -> Option<i64> {
    let lasts = |item: &&Value| !matches!(item["type"].as_str(), Some("spell" | "condition"));
    let best = items(json).iter().filter(lasts).filter_map(|item| number(&item["value"])).max();
    best.or(number(&json[0]["value"])).or(number(&json["value"])).or(number(json))
}

fn names_a_shield(json: &Value) -> bool {
    match json {
        Value::String(text) => pattern!("(?i)shield").is_in(text),
        Value::Array(items) => items.iter().any(names_a_shield),
        Value::Object(fields) => fields.values().any(names_a_shield),
        _ => false,
    }
}

fn saves(json: &Value) -> [Option<i64>; 6] {
    let mut saves = ABILITIES
        .map(|key| number(&json[format!("{key}_save")]).or(number(&json["saving_throws"][key])));
    for item in items(&json["proficiencies"]) {
        let name = item["proficiency"]["name"].as_str().or(item["name"].as_str());
        if let Some(place) = name.and_then(|name| ability(name.strip_prefix("Saving Throw: ")?)) {
            saves[place] = number(&item["value"]);
        }
    }
    saves
}

fn entries(json: &Value) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (key, section) in LISTS {
        let mut listed = Vec::from_iter(items(&json[key]));
        listed.sort_by_key(|item| number(&item["order_in_statblock"]));
        entries.extend(listed.into_iter().map(|item| entry(item, section)));
        // Prose where a list belongs cannot be read, and must still be accounted for.
        if json[key].is_object() || json[key].as_str().is_some_and(|text| !text.trim().is_empty()) {
            let (text, usage) = Default::default();
            entries.push(Entry { section: Section::Other, name: key.into(), text, usage });
        }
    }
    entries
}

fn entry(json: &Value, listed_under: Section) -> Entry {
    let section = match json["action_type"].as_str() {
        None | Some("ACTION") => listed_under,
        Some("BONUS_ACTION") => Section::BonusAction,
        Some("REACTION") => Section::Reaction,
        Some("LEGENDARY_ACTION") => Section::Legendary,
        Some(_) => Section::Other,
    };
    let mut usage =
        usage(if json["usage"].is_null() { &json["usage_limits"] } else { &json["usage"] });
    if let Some(cost) = number(&json["legendary_action_cost"]).filter(|cost| *cost > 1) {
        usage += &format!(" costs {cost} actions");
    }
    let name = Some(words(json)).filter(|name| !name.is_empty());
    let text = words(&json["desc"]) + &unlisted_spells(json);
    Entry { section, name: name.unwrap_or_else(|| "Unnamed".into()), text, usage }
}

fn usage(json: &Value) -> String {
    let amount = ["times", "min_value", "param"].into_iter().find_map(|key| number(&json[key]));
    match (words(&json["type"]).to_lowercase().replace('_', " ").as_str(), amount) {
        ("per day", Some(times)) => format!("{times}/day"),
        ("recharge after rest", _) if words(&json["rest_types"]) == "long" => "1/day".into(),
        ("recharge after rest", _) => "recharges after a short or long rest".into(),
        ("recharge on roll" | "recharge", Some(least)) => format!("recharge {least}"),
        _ => String::new(),
    }
}

/// In the 2024 data, `desc` stops short of the list of spells. This gives that list as prose.
fn unlisted_spells(json: &Value) -> String {
    if !json["desc"].as_str().is_some_and(|text| text.trim_end().ends_with(':')) {
        return String::new();
    }
    let line = |spell: &Value| {
        let usage = Some(usage(&spell["usage"])).filter(|usage| !usage.is_empty());
        let level = number(&spell["level"]).unwrap_or(0);
        let usage = usage.as_deref().unwrap_or("at will");
        format!("\n{usage}: {} (level {level} version)", words(spell))
    };
    items(&json["spellcasting"]["spells"]).iter().map(line).collect()
}
