//! A stat block of Improved Initiative.

use serde_json::Value;

use super::markup::unlinked;
use super::values::{items, number, words};
use crate::import::block::{Block, DEXTERITY, Section};

const LISTS: [(&str, Section); 6] = [
    ("Traits", Section::Trait),
    ("Actions", Section::Action),
    ("BonusActions", Section::BonusAction),
    ("Reactions", Section::Reaction),
    ("LegendaryActions", Section::Legendary),
    ("MythicActions", Section::Other),
];

pub fn block(json: &Value) -> Block {
    let text = |key: &str| words(&json[key]);
    // A list may be one phrase, cut at its commas.
    let phrase = |key: &str| Vec::from_iter(items(&json[key]).iter().map(words)).join(", ");
    let noted =
        |key: &str| format!("{} {}", words(&json[key]["Value"]), words(&json[key]["Notes"]));
    let mut block = Block {
        name: text("Name"),
        scores: ["Str", "Dex", "Con", "Int", "Wis", "Cha"]
            .map(|key| number(&json["Abilities"][key])),
        resistances: phrase("DamageResistances"),
        vulnerabilities: phrase("DamageVulnerabilities"),
        immunities: [phrase("DamageImmunities"), text("ConditionImmunities")].join("; "),
        ..Block::default()
    };
    block.set_type(&text("Type"));
    block.set_armor(&noted("AC"));
    block.set_health(&noted("HP"));
    block.set_speed(&phrase("Speed"));
    block.set_challenge(&text("Challenge"));
    let extra = number(&json["InitiativeModifier"]);
    block.initiative = extra.map(|extra| extra.saturating_add(block.modifier(DEXTERITY)));
    match json["InitiativeSpecialRoll"].as_str() {
        Some(edge @ ("advantage" | "disadvantage")) => block.add_initiative(edge),
        _ if json["InitiativeAdvantage"] == true => block.add_initiative("advantage"),
        _ => {}
    }
    for save in items(&json["Saves"]) {
        block.set_saves(&format!("{} {}", words(&save["Name"]), words(&save["Modifier"])));
    }
    for (key, section) in LISTS {
        for item in items(&json[key]) {
            let [name, text, usage] =
                ["Name", "Content", "Usage"].map(|key| unlinked(&words(&item[key])));
            block.add(section, &name, &text, &usage);
        }
    }
    block
}
