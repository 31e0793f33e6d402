//! A monster or a lair that is stated as changes to another, under `_copy`.

use regex::RegexBuilder;
use serde_json::Value;

use crate::import::formats::values::{has, items, number, pairs, words};

/// What `*` stands for.
const ALL_LISTS: [&str; 7] =
    ["trait", "action", "bonus", "reaction", "legendary", "mythic", "spellcasting"];
/// A change that would make a text longer than this is not made.
const LONGEST: usize = 1 << 14;
const MOST_CHANGES: usize = 64;
const DEEPEST: usize = 8;

/// Makes it whole, from what `find` gives for a name and a source. Gives the changes that could
/// not be made, or nothing if there is no original.
pub fn resolve(json: &mut Value, find: &dyn Fn(&Value) -> Option<Value>) -> Option<Vec<String>> {
    let mut copies = Vec::new();
    while has(json, "_copy") {
        let original =
            find(&json["_copy"]).filter(|it| it.is_object() && copies.len() < DEEPEST)?;
        copies.push(std::mem::replace(json, original));
    }
    let mut unmade = Vec::new();
    for copy in copies.iter().rev() {
        for (key, value) in pairs(copy).filter(|it| it.0 != "_copy") {
            json[key] = value.clone();
        }
        let templates = ["_templates", "_trait"].iter().flat_map(|key| items(&copy["_copy"][key]));
        unmade.extend(templates.map(|it| format!("the template {}", words(it))));
        let changes = pairs(&copy["_copy"]["_mod"])
            .flat_map(|(key, all)| items(all).iter().map(move |it| (key, it)));
        // As in 5etools, what is done to every list comes last.
        let (last, first): (Vec<_>, Vec<_>) = changes.partition(|it| it.0 == "*");
        for (place, (key, change)) in first.into_iter().chain(last).enumerate() {
            let keys = if key == "*" { ALL_LISTS.to_vec() } else { vec![key.as_str()] };
            if place >= MOST_CHANGES
                || !keys.iter().all(|key| apply(change, &mut json[key]).is_some())
            {
                unmade.push(format!("{} on {key}", words(&change["mode"])));
            }
        }
    }
    Some(unmade)
}

fn apply(change: &Value, target: &mut Value) -> Option<()> {
    if change == "remove" {
        *target = Value::Null;
        return Some(());
    }
    let (mut list, new) = (items(target).to_vec(), items(&change["items"]).iter().cloned());
    let place_of = |list: &[Value], name: &Value| match number(&name["index"]) {
        Some(index) => usize::try_from(index).ok().filter(|it| *it < list.len()),
        None => list.iter().position(|it| it["name"] == *name || it == name),
    };
    let mode = change["mode"].as_str()?;
    match (mode, place_of(&list, &change["replace"]).filter(|_| has(change, "replace"))) {
        ("addSenses" | "addSkills" | "addAllSkills", _) => return Some(()),
        ("replaceTxt" | "replaceName", _) => {
            let pattern = RegexBuilder::new(change["replace"].as_str()?)
                .case_insensitive(words(&change["flags"]).contains('i'))
                .size_limit(1 << 16)
                .build()
                .ok()?;
            let with = change["with"].as_str().filter(|it| it.len() < 256)?;
            let replaced = |text: &str| pattern.replace_all(text, with).into_owned();
            let usual = if mode == "replaceName" {
                &["name"][..]
            } else {
                &["entries", "headerEntries", "footerEntries"]
            };
            let named = Vec::from_iter(items(&change["props"]).iter().filter_map(Value::as_str));
            let keys = if named.is_empty() { usual } else { &named };
            for item in &mut list {
                match item {
                    Value::Object(own) => own
                        .iter_mut()
                        .filter(|it| keys.contains(&it.0.as_str()))
                        .try_for_each(|it| reword(it.1, &replaced))?,
                    _ => reword(item, &replaced)?,
                }
            }
        }
        ("replaceArr" | "replaceOrAppendArr", Some(place)) => drop(list.splice(place..=place, new)),
        ("replaceOrAppendArr", _) if has(&change["replace"], "regex") => return None,
        ("appendArr" | "replaceOrAppendArr", _) => list.extend(new),
        ("appendIfNotExistsArr", _) => list.extend(new.filter(|it| !items(target).contains(it))),
        ("prependArr" | "insertArr", _) => {
            let index = number(&change["index"]).unwrap_or(0);
            let place = usize::try_from(index).map_or(list.len(), |it| it.min(list.len()));
            list.splice(place..place, new);
        }
        ("removeArr", _) => {
            for name in items(&change["names"]).iter().chain(items(&change["items"])) {
                place_of(&list, name).map(|place| list.remove(place));
            }
        }
        _ => return None,
    }
    *target = list.into();
    Some(())
}

/// Every text within it, but for what stands in tags.
fn reword(value: &mut Value, replaced: &dyn Fn(&str) -> String) -> Option<()> {
    match value {
        Value::String(text) => {
            let piece = |piece: &str| {
                let (plain, tag) = piece.split_at(piece.find("{@").unwrap_or(piece.len()));
                replaced(plain) + tag
            };
            *text = Some(String::from_iter(text.split_inclusive('}').map(piece)))
                .filter(|it| it.len() < LONGEST)?;
            Some(())
        }
        Value::Array(all) => all.iter_mut().try_for_each(|it| reword(it, replaced)),
        Value::Object(all) => {
            all.iter_mut().filter(|it| it.0 != "type").try_for_each(|it| reword(it.1, replaced))
        }
        _ => Some(()),
    }
}
