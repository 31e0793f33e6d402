//! A monster of 5etools, whose prose is in `entries` with tags such as `{@hit 4}`.

use serde_json::Value;

use super::values::{first_words, has, items, number, pairs, words};
use crate::domain::text::printable;
use crate::import::Unreadable;
use crate::import::block::{ABILITIES, Block, DEXTERITY, SIZES, Section, ability};

const LISTS: [(&str, Section); 6] = [
    ("trait", Section::Trait),
    ("action", Section::Action),
    ("bonus", Section::BonusAction),
    ("reaction", Section::Reaction),
    ("legendary", Section::Legendary),
    ("mythic", Section::Other),
];

pub fn is_monster(json: &Value) -> bool {
    json["hp"].is_object() || json["ac"].is_array() || has(json, "action")
}

/// One that is stated as changes to another has no numbers of its own.
pub fn copy(json: &Value) -> Result<Block, Unreadable> {
    let [name, of] = [json, &json["_copy"]].map(|it| printable(&words(it)));
    Err(Unreadable::Copy { name, of })
}

/// Sizes go by their first letters, here and in Fight Club.
pub fn size(letter: &str) -> Option<&'static str> {
    let first = letter.chars().next()?.to_ascii_lowercase();
    SIZES.into_iter().find(|size| size.starts_with(first))
}

pub fn block(json: &Value) -> Block {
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
    let (kind, speed, ac) = (&json["type"], &json["speed"]["fly"], items(&json["ac"]).first());
    let own_kind = first_words(kind, &["type"]) + &words(&kind["type"]["choose"]) + &words(kind);
    block.set_type(if has(kind, "swarmSize") { "swarm" } else { &own_kind });
    block.flies =
        speed == true || number(speed).or(number(&speed["number"])).is_some_and(|it| it > 0);
    if let Some(ac) = ac {
        let told = first_words(ac, &["ac", "special"]) + &words(ac);
        block.set_armor(&format!("{told} {}", untagged(&words(&ac["from"]))));
    }
    block.set_health(&first_words(&json["hp"], &["average", "special"]));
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
    for (key, section) in LISTS {
        for item in items(&json[key]) {
            block.add(section, &untagged(&words(item)), &prose(&item["entries"]), "");
        }
        let is_here = |it: &&Value| it["displayAs"].as_str().unwrap_or("trait") == key;
        for item in items(&json["spellcasting"]).iter().filter(is_here) {
            block.add(section, &untagged(&words(item)), &spells(item), "");
        }
    }
    block
}

/// Words, and groups of them with a note.
fn defences(json: &Value, key: &str) -> String {
    let group = |item: &Value| match item {
        Value::Object(_) if has(item, key) => {
            let [before, after] = ["preNote", "note"].map(|key| words(&item[key]));
            format!("{before} {} {after}", defences(item, key).replace(';', ","))
        }
        _ => words(item) + &words(&item["special"]),
    };
    Vec::from_iter(items(&json[key]).iter().map(group)).join("; ")
}

fn prose(entry: &Value) -> String {
    match entry {
        Value::Array(parts) => Vec::from_iter(parts.iter().map(prose)).join("\n"),
        Value::Object(_) => {
            let name = untagged(&words(entry));
            let name =
                if name.is_empty() { name } else { format!("{}. ", name.trim_end_matches('.')) };
            let parts = ["entries", "entry", "items", "rows"].map(|key| prose(&entry[key]));
            name + &parts.concat()
        }
        _ => untagged(&words(entry)),
    }
}

/// The lists as a book prints them.
fn spells(json: &Value) -> String {
    let names = |list: &Value| Vec::from_iter(items(list).iter().map(prose)).join(", ");
    let is_shown = |key: &str| !items(&json["hidden"]).iter().any(|hidden| hidden == key);
    let mut lines = vec![prose(&json["headerEntries"])];
    for key in ["constant", "will"].into_iter().filter(|key| has(json, key) && is_shown(key)) {
        lines.push(format!("At will: {}", names(&json[key])));
    }
    for key in ["daily", "rest", "restLong", "weekly"].into_iter().filter(|key| is_shown(key)) {
        for (times, list) in pairs(&json[key]) {
            let each = if times.ends_with('e') { " each" } else { "" };
            lines.push(format!("{}/day{each}: {}", times.trim_end_matches('e'), names(list)));
        }
    }
    for (level, list) in pairs(&json["spells"]) {
        lines.push(match number(&list["slots"]) {
            Some(slots) => format!("Level {level} ({slots} slots): {}", names(&list["spells"])),
            None => format!("At will: {}", names(&list["spells"])),
        });
    }
    lines.push(prose(&json["footerEntries"]));
    lines.join("\n")
}

/// Tags may hold tags, so the innermost is written out first.
fn untagged(text: &str) -> String {
    const DEEPEST: usize = 8;
    let (mut shown, mut open) = (String::with_capacity(text.len()), Vec::new());
    for c in text.chars() {
        match (c, open.last()) {
            ('}', Some(&start)) => {
                let tag = shown.split_off(start);
                shown += &tag.strip_prefix('@').map_or(tag.clone(), written_out);
                open.pop();
            }
            ('{', _) if open.len() < DEEPEST => open.push(shown.len()),
            _ => shown.push(c),
        }
    }
    shown
}

fn written_out(tag: &str) -> String {
    let (name, rest) = tag.split_once(' ').unwrap_or((tag, ""));
    let parts = Vec::from_iter(rest.split('|').map(str::trim));
    let text = parts[0];
    match name {
        "atk" | "atkr" => {
            let ranges = [('m', "Melee"), ('r', "Ranged")].into_iter();
            let ranges = Vec::from_iter(ranges.filter(|it| text.contains(it.0)).map(|it| it.1));
            let kind = match name {
                "atkr" => "Attack Roll",
                _ if text.contains('s') => "Spell Attack",
                _ => "Weapon Attack",
            };
            format!("{} {kind}:", ranges.join(" or "))
        }
        "hit" if text.starts_with(['+', '-']) => text.into(),
        "hit" => format!("+{text}"),
        "h" => "Hit: ".into(),
        "m" => "Miss: ".into(),
        "hom" => "Hit or Miss: ".into(),
        "dc" => format!("DC {text}"),
        "recharge" if text.is_empty() || text == "6" => "(Recharge 6)".into(),
        "recharge" => format!("(Recharge {text}-6)"),
        "chance" => format!("{text} percent"),
        "actSave" => format!("{} Saving Throw:", ability(text).map_or(text, |it| ABILITIES[it])),
        "actSaveSuccess" => "Success:".into(),
        "actSaveFail" if text == "2" => "Second Failure:".into(),
        "actSaveFail" => "Failure:".into(),
        "actSaveFailBy" => format!("Failure by {text} or More:"),
        "actSaveSuccessOrFail" => "Failure or Success:".into(),
        "actTrigger" => "Trigger:".into(),
        "actResponse" => "Response:".into(),
        "damage" | "dice" | "spell" | "book" | "adventure" | "filter" => text.into(),
        "quickref" => parts.get(4).copied().unwrap_or(text).into(),
        _ => parts.get(2).copied().filter(|shown| !shown.is_empty()).unwrap_or(text).into(),
    }
}
