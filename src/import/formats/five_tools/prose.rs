//! The nested `entries` of 5etools, with tags such as `{@hit 4}`, as a book prints them.
//!
//! What cannot be written out stays in braces, for which a block is never complete.

use serde_json::Value;

use crate::import::block::{ABILITIES, ability};
use crate::import::formats::values::{first_words, has, items, number, pairs, words};

pub fn prose(entry: &Value) -> String {
    let joined = |list: &Value, gap| Vec::from_iter(items(list).iter().map(prose)).join(gap);
    match entry {
        Value::Array(_) => return joined(entry, "\n"),
        Value::Object(_) => {}
        _ => return entry.as_str().map_or(words(entry), untagged),
    }
    match entry["type"].as_str().unwrap_or_default() {
        "attack" => format!(
            "{} {} Hit: {}",
            written_out(&format!("atk {}", words(&entry["attackType"]).to_lowercase())),
            joined(&entry["attackEntries"], " "),
            joined(&entry["hitEntries"], " ")
        ),
        "inline" | "inlineBlock" => joined(&entry["entries"], ""),
        "table" => {
            Vec::from_iter(items(&entry["rows"]).iter().map(|row| joined(row, ". "))).join("\n")
        }
        "row" => joined(&entry["row"], ". "),
        "cell" if !has(entry, "entry") => first_words(&entry["roll"], &["exact", "min"]),
        "link" => prose(&entry["text"]),
        "bonus" => format!("{:+}", number(&entry["value"]).unwrap_or(0)),
        "image" | "gallery" | "hr" | "quote" | "variant" => String::new(),
        "spellcasting" => spells(entry),
        kind if !["entries", "entry", "items"].iter().any(|key| has(entry, key)) => {
            format!("{{{kind}}}")
        }
        _ => {
            let name = untagged(&words(entry));
            let stop =
                if name.ends_with(['.', ':']) || entry["nameDot"] == false { "" } else { "." };
            let name = if name.is_empty() { name } else { format!("{name}{stop} ") };
            name + &["entries", "entry", "items"].map(|key| prose(&entry[key])).concat()
        }
    }
}

pub fn spells(json: &Value) -> String {
    let names = |list: &Value| {
        let shown = items(list).iter().filter(|it| it["hidden"] != true);
        Vec::from_iter(shown.map(prose)).join(", ")
    };
    let is_shown =
        |key: &&str| has(json, key) && !items(&json["hidden"]).iter().any(|it| it == key);
    let mut lists = Vec::new();
    for key in ["constant", "will"].into_iter().filter(is_shown) {
        lists.push(("At will".into(), names(&json[key])));
    }
    // Within one battle these are all the same.
    for key in
        ["daily", "rest", "restLong", "weekly", "monthly", "yearly"].into_iter().filter(is_shown)
    {
        for (times, list) in pairs(&json[key]) {
            let each = if times.ends_with('e') { " each" } else { "" };
            lists.push((format!("{}/day{each}", times.trim_end_matches('e')), names(list)));
        }
    }
    for (level, list) in pairs(&json["spells"]).filter(|_| is_shown(&"spells")) {
        let label = match number(&list["slots"]) {
            _ if level == "0" => "Cantrips (at will)".into(),
            Some(slots) => format!("Level {level} ({slots} slots)"),
            None => format!("Level {level}"),
        };
        lists.push((label, names(&list["spells"])));
    }
    let mut lines = vec![prose(&json["headerEntries"])];
    lines.extend(
        lists
            .iter()
            .filter(|it| !it.1.is_empty())
            .map(|(label, names)| format!("{label}: {names}")),
    );
    for key in ["charges", "recharge", "legendary"].into_iter().filter(is_shown) {
        let all = Vec::from_iter(pairs(&json[key]).map(|(_, list)| names(list)));
        lines.push(format!("The spells {{by {key}: {}}}.", all.join(", ")));
    }
    lines.push(prose(&json["footerEntries"]));
    lines.join("\n")
}

/// Tags may hold tags, so the innermost is written out first.
pub fn untagged(text: &str) -> String {
    const DEEPEST: usize = 8;
    let (mut shown, mut open) = (String::with_capacity(text.len()), Vec::new());
    for c in text.chars() {
        match (c, open.last()) {
            ('}', Some(&start)) => {
                let tag = shown.split_off(start);
                shown += &tag.strip_prefix('@').map_or(format!("{{{tag}}}"), written_out);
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
    let shown =
        |place: usize| parts.get(place).copied().filter(|it| !it.is_empty()).unwrap_or(text);
    let has_variable = text.contains(|c: char| c.is_alphabetic() && c != 'd');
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
        "hit" | "d20" | "dc" | "damage" | "dice" if has_variable => format!("{{{}}}", shown(1)),
        "hitYourSpellAttack" => "{your spell attack modifier}".into(),
        "dcYourSpellSave" => "{your spell save DC}".into(),
        "hit" | "d20" if !text.starts_with(['+', '-']) => format!("+{text}"),
        "h" => "Hit: ".into(),
        "m" => "Miss: ".into(),
        "hom" => "Hit or Miss: ".into(),
        "dc" => format!("DC {text}"),
        "recharge" if text.is_empty() || text == "6" => "(Recharge 6)".into(),
        "recharge" => format!("(Recharge {text}-6)"),
        "chance" => format!("{text} percent"),
        "actSave" => {
            let name = ability(text).map_or("", |it| ABILITIES[it]);
            let (first, rest) = name.split_at(name.len().min(1));
            format!("{}{rest} Saving Throw:", first.to_uppercase())
        }
        "actSaveSuccess" => "Success:".into(),
        "actSaveFail" => match text {
            "" => "Failure:",
            "1" => "First Failure:",
            "2" => "Second Failure:",
            _ => "{a later} Failure:",
        }
        .into(),
        "actSaveFailBy" => format!("Failure by {text} or More:"),
        "actSaveSuccessOrFail" => "Failure or Success:".into(),
        "actTrigger" => "Trigger:".into(),
        "actResponse" => "Response:".into(),
        "s" | "strike" | "s2" | "strikeDouble" => String::new(),
        "hit" | "d20" | "damage" | "dice" | "spell" | "book" | "adventure" | "filter"
        | "footnote" => text.into(),
        "quickref" => shown(4).into(),
        _ => shown(2).into(),
    }
}
