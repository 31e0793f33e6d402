//! The keys of 5e-database, Open5e and Obsidian's statblocks. They differ little, so every known
//! place of a fact is tried.
//!
//! Attacks are read from `desc` alone: the sources' own fields for them lack much, and have errors.

use serde_json::Value;

use super::values::{first_words, has, items, number, pairs, words};
use crate::domain::sorting::Order as _;
use crate::import::block::{ABILITIES, Block, Section, ability};
use crate::import::lexer::has_word;

const LISTS: [(&str, Section); 9] = [
    ("special_abilities", Section::Trait),
    ("traits", Section::Trait),
    ("actions", Section::Action),
    ("bonus_actions", Section::BonusAction),
    ("reactions", Section::Reaction),
    ("legendary_actions", Section::Legendary),
    ("mythic_actions", Section::Other),
    ("lair_actions", Section::Lair),
    ("regional_effects", Section::Region),
];

pub fn block(json: &Value) -> Block {
    let defence = |key: &str| {
        let nested = &json["resistances_and_immunities"];
        let places = [&json[key], &nested[format!("{key}_display")], &nested[key]];
        places.into_iter().map(words).find(|text| !text.is_empty()).unwrap_or_default()
    };
    let score = |(place, key): (usize, &str)| {
        let places =
            [&json[key], &json["ability_scores"][key], &json[&key[..3]], &json["stats"][place]];
        places.into_iter().find_map(number)
    };
    let mut block = Block {
        name: words(&json["name"]),
        scores: std::array::from_fn(|place| score((place, ABILITIES[place]))),
        initiative: number(&json["initiative_bonus"]).or(number(&json["modifier"])),
        resistances: defence("damage_resistances"),
        vulnerabilities: defence("damage_vulnerabilities"),
        immunities: [defence("damage_immunities"), defence("condition_immunities")].join("; "),
        ..Block::default()
    };
    block.set_type(&format!("{} {}", words(&json["size"]), words(&json["type"])));
    block.set_challenge(&first_words(json, &["challenge_rating", "challenge_rating_text", "cr"]));
    block.set_habitats(&first_words(json, &["environments", "environment", "habitat"]));
    block.set_health(&first_words(json, &["hit_points", "hp"]));
    block.set_health(&format!("dice {}", first_words(json, &["hit_points_roll", "hit_dice"])));
    block.set_legendary_uses(&first_words(json, &["legendary_desc", "legendary_description"]));
    match &json["speed"] {
        Value::Object(_) => block.flies = number(&json["speed"]["fly"]).is_some_and(|it| it > 0),
        speed => block.set_speed(&words(speed)),
    }
    armor(json, &mut block);
    saves(json, &mut block);
    entries(json, &mut block);
    block
}

/// The best that needs no spell and holds in any condition.
fn armor(json: &Value, block: &mut Block) {
    let listed = items(&json["armor_class"]);
    let lasts = |item: &&Value| !matches!(item["type"].as_str(), Some("spell" | "condition"));
    let best = listed.iter().filter(lasts).filter_map(|item| number(&item["value"])).max();
    block.ac = best.or(listed.first().and_then(|item| number(&item["value"])));
    let told = first_words(json, &["armor_desc", "armor_detail"]);
    let by_form = if told.contains("hybrid") { told } else { String::new() };
    block.set_armor(&format!("{} {by_form}", first_words(json, &["armor_class", "ac"])));
    let worn = listed.iter().map(|item| words(&item["armor"]));
    let mut told = worn.chain([first_words(json, &["armor_desc", "armor_detail", "ac_class"])]);
    block.has_shield |= told.any(|text| has_word(&text, &["shield"]));
}

fn saves(json: &Value, block: &mut Block) {
    block.saves = ABILITIES.map(|key| number(&json[format!("{key}_save")]));
    for item in [&json["saves"], &json["saving_throws"]].into_iter().flat_map(items) {
        if let Some(text) = item.as_str() {
            block.set_saves(text);
        } else if has(item, "name") {
            block.set_saves(&format!("{} {}", words(item), first_words(item, &["desc", "value"])));
        } else {
            for (name, bonus) in pairs(item).filter(|(_, bonus)| !bonus.is_null()) {
                block.set_saves(&format!("{name} {}", words(bonus)));
            }
        }
    }
    for item in items(&json["proficiencies"]) {
        let name = item["proficiency"]["name"].as_str().or(item["name"].as_str());
        if let Some(place) = name.and_then(|name| ability(name.strip_prefix("Saving Throw: ")?)) {
            block.saves[place] = number(&item["value"]);
        }
    }
}

fn entries(json: &Value, block: &mut Block) {
    for (key, section) in LISTS {
        // Obsidian adds to a list under `actions+`.
        let mut listed =
            Vec::from_iter(items(&json[key]).iter().chain(items(&json[format!("{key}+")])));
        listed.order_by_key(|item| number(&item["order_in_statblock"]));
        for item in listed {
            match item {
                Value::Array(_) => block.add(section, &words(&item[0]), &words(&item[1]), ""),
                Value::String(text) if text.trim().is_empty() => {}
                Value::String(text) => {
                    let named = text
                        .split_once(['.', ':'])
                        .filter(|it| it.0.split(' ').count() <= 4 && section != Section::Lair);
                    let (name, text) = named.unwrap_or(("", text));
                    block.add(section, name.trim_matches(['*', '_']), text, "")
                }
                _ => entry(item, section, block),
            }
        }
    }
    // Obsidian has each line of a list of spells as a text, or as a key and its value.
    let line = |item: &Value| {
        let labelled = pairs(item)
            .map(|(label, spells)| format!("{}: {}\n", label.replace('_', " "), words(spells)));
        item.as_str().map_or(labelled.collect(), |text| format!("{text}\n"))
    };
    let spells = String::from_iter(items(&json["spells"]).iter().map(line));
    if !spells.is_empty() && !spells.starts_with("http") {
        let text = format!("{}\n{spells}", words(&json["spellsnotes"]));
        block.add(Section::Trait, "Spellcasting", &text, "");
    }
}

fn entry(json: &Value, listed_under: Section, block: &mut Block) {
    let kind = json["action_type"].as_str().map(|it| it.trim().to_uppercase().replace(' ', "_"));
    let section = match kind.as_deref() {
        None | Some("ACTION") => listed_under,
        Some("BONUS_ACTION") => Section::BonusAction,
        Some("REACTION") => Section::Reaction,
        Some("LEGENDARY_ACTION") => Section::Legendary,
        Some("LAIR_ACTION") => Section::Lair,
        Some(_) => Section::Other,
    };
    let mut usage = usage(if has(json, "usage") { &json["usage"] } else { &json["usage_limits"] });
    // A lone spell may have its limit only in the data.
    if let ([spell], true) = (items(&json["spellcasting"]["spells"]), usage.is_empty())
        && !words(&json["desc"]).contains(':')
    {
        usage = self::usage(&spell["usage"]);
    }
    if let Some(cost) = number(&json["legendary_action_cost"]).filter(|cost| *cost > 1) {
        usage += &format!(" costs {cost} actions");
    }
    let mut text = first_words(json, &["desc", "description", "text"]) + &unlisted_spells(json);
    for option in items(&json["traits"]) {
        text += &format!("\n{}. {}", words(option), words(&option["desc"]));
    }
    block.add(section, &words(json), &text, &usage);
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
