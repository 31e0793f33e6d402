//! A monster of 5etools.

mod copy;
mod prose;

use serde_json::Value;

use self::prose::{prose, spells, untagged};
use super::values::{first_words, has, items, number, pairs, words};
use crate::domain::text::printable;
use crate::import::Unreadable;
use crate::import::block::{ABILITIES, Block, DEXTERITY, SIZES, Section};

const LISTS: [(&str, &str, Section); 6] = [
    ("trait", "Traits", Section::Trait),
    ("action", "Actions", Section::Action),
    ("bonus", "Bonus Actions", Section::BonusAction),
    ("reaction", "Reactions", Section::Reaction),
    ("legendary", "Legendary Actions", Section::Legendary),
    ("mythic", "Mythic Actions", Section::Other),
];
pub const MONSTERS: &str = "monster";
pub const LAIRS: &str = "legendaryGroup";

/// Gives the item of one of those two lists that has a name and a source.
pub type Find<'a> = &'a dyn Fn(&str, &Value) -> Option<Value>;

pub fn is_monster(json: &Value) -> bool {
    json["hp"].is_object() || json["ac"].is_array() || has(json, "action") || has(json, "_copy")
}

/// Sizes go by their first letters, here and in Fight Club.
pub fn size(letter: &str) -> Option<&'static str> {
    let first = letter.chars().next()?.to_ascii_lowercase();
    SIZES.into_iter().find(|size| size.starts_with(first))
}

pub fn block(mut json: Value, find: Find) -> Result<Block, Unreadable> {
    let [name, of] = [&json, &json["_copy"]].map(|it| printable(&words(it)));
    let unmade =
        copy::resolve(&mut json, &|it| find(MONSTERS, it)).ok_or(Unreadable::Copy { name, of })?;
    let mut block = figures(&json);
    block.unread.extend(unmade.into_iter().map(|change| ("Changes to the original", change)));
    entries(&json, &mut block);
    if has(&json, LAIRS) {
        let mut lair = find(LAIRS, &json[LAIRS]).unwrap_or_default();
        match copy::resolve(&mut lair, &|it| find(LAIRS, it))
            .filter(|unmade| unmade.is_empty() && lair.is_object())
        {
            Some(_) => {
                block.add(Section::Lair, "", &prose(&lair["lairActions"]), "");
                block.add(Section::Region, "", &prose(&lair["regionalEffects"]), "");
            }
            None => block
                .unread
                .push(("Lair", format!("the {LAIRS} {}, of another file", words(&json[LAIRS])))),
        }
    }
    Ok(block)
}

fn figures(json: &Value) -> Block {
    let mut block = Block {
        name: words(json),
        size: size(&words(&json["size"])),
        scores: ABILITIES.map(|name| number(&json[&name[..3]])),
        resistances: defences(json, "resist"),
        vulnerabilities: defences(json, "vulnerable"),
        immunities: [defences(json, "immune"), defences(json, "conditionImmune")].join("; "),
        legendary_uses: number(&json["legendaryActions"]).and_then(|it| it.try_into().ok()),
        ..Block::default()
    };
    let (kind, flight) = (&json["type"], &json["speed"]["fly"]);
    let own_kind = first_words(kind, &["type"]) + &words(&kind["type"]["choose"]) + &words(kind);
    block.set_type(if has(kind, "swarmSize") { "swarm" } else { &own_kind });
    if let Some(feet) =
        number(flight).or(number(&flight["number"])).or((flight == true).then_some(30))
    {
        block.set_speed(&format!("fly {feet} {}", prose(&flight["condition"])));
    }
    let armor = |ac: &Value| {
        let told = first_words(ac, &["ac", "special"]) + &words(ac);
        untagged(&format!("{told} ({}) {}", words(&ac["from"]), words(&ac["condition"])))
    };
    block.set_armor(&Vec::from_iter(items(&json["ac"]).iter().map(armor)).join(", "));
    block.set_health(&untagged(
        &(first_words(&json["hp"], &["average", "special"]) + &words(&json["hp"])),
    ));
    block.set_health(&format!("dice {}", words(&json["hp"]["formula"])));
    block.set_challenge(&(words(&json["cr"]) + &words(&json["cr"]["cr"])));
    block.set_habitats(&words(&json["environment"]));
    for (name, bonus) in pairs(&json["save"]) {
        block.set_saves(&format!("{name} {}", prose(bonus)));
    }
    let initiative = &json["initiative"];
    let trained = number(&initiative["proficiency"])
        .map(|times| block.modifier(DEXTERITY) + times.clamp(0, 2) * block.proficiency());
    block.initiative = number(initiative).or(number(&initiative["initiative"])).or(trained);
    match initiative["advantageMode"].as_str() {
        Some("adv") => block.add_initiative("advantage"),
        Some("dis") => block.add_initiative("disadvantage"),
        _ => {}
    }
    block
}

fn entries(json: &Value, block: &mut Block) {
    for (key, title, section) in LISTS {
        let head = ["Note", "Header"].map(|end| prose(&json[format!("{key}{end}")])).join(" ");
        let is_count = section == Section::Legendary && block.set_legendary_uses(&head);
        if !is_count && !head.trim().is_empty() {
            block.add(Section::Trait, title, &head, "");
        }
        for item in items(&json[key]) {
            block.add(section, &untagged(&words(item)), &prose(&item["entries"]), "");
        }
        let is_here = |it: &&Value| it["displayAs"].as_str().unwrap_or("trait") == key;
        for item in items(&json["spellcasting"]).iter().filter(is_here) {
            block.add(section, &untagged(&words(item)), &spells(item), "");
        }
    }
    if has(json, "footer") {
        block.add(Section::Trait, "Footer", &prose(&json["footer"]), "");
    }
}

/// Words, and groups of them with a note.
fn defences(json: &Value, key: &str) -> String {
    let group = |item: &Value| match item {
        Value::Object(_) if has(item, key) => {
            let [before, after] = ["preNote", "note"].map(|key| prose(&item[key]));
            format!("{before} {} {after}", defences(item, key).replace(';', ","))
        }
        _ => words(item) + &prose(&item["special"]),
    };
    Vec::from_iter(items(&json[key]).iter().map(group)).join("; ")
}
