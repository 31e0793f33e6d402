//! Players' characters from Foundry and D&D Beyond, as d20 heroes.
//!
//! `foundry` or `beyond` gives a `Character`, and `hero` builds that by the rules that are known.

mod beyond;
mod foundry;
mod hero;
#[cfg(test)]
mod tests;

use serde_json::Value;

use super::{Imported, Unreadable};
use crate::domain::d20::{ClassLevel, Edition};
use crate::domain::text::{NAME_LIMIT, printable};

/// What a character's sheet says, under the sheet's own names.
#[derive(Debug, Default)]
struct Character {
    edition: Edition,
    /// The first is the one that it started in.
    classes: Vec<ClassLevel>,
    subclasses: Vec<String>,
    species: String,
    abilities: [i64; 6],
    hit_points: i64,
    /// Unset where the sheet has a formula of its own.
    ac: Option<i64>,
    saves: [i64; 6],
    initiative: i64,
    weapons: Vec<Weapon>,
    /// Its type, and its magical bonus.
    armor: Option<(String, i64)>,
    shield: bool,
    masteries: Vec<String>,
    /// Feats and options too.
    features: Vec<String>,
    spells: Vec<String>,
    /// Magical ones, each with how many it has.
    items: Vec<(String, i64)>,
    resists: Vec<String>,
    immune: Vec<String>,
    vulnerable_to: Vec<String>,
}

#[derive(Debug, Default)]
struct Weapon {
    /// Such as `longsword`, whatever it is called.
    kind: String,
    bonus: i64,
    count: i64,
    is_equipped: bool,
    is_trained: bool,
}

/// D&D Beyond has sent it bare, and under either of two keys.
fn of_beyond(json: &Value) -> Option<&Value> {
    let is_it = |it: &&Value| it.get("classes").is_some() && it.get("stats").is_some();
    [json, &json["data"], &json["character"]].into_iter().find(is_it)
}

/// The character that `text` is, if it is one. A book of monsters is not parsed for this.
pub fn find(text: &str) -> Option<Value> {
    const LIMIT: usize = 16 << 20;
    let may_be = text.len() <= LIMIT
        && ["\"character\"", "\"classes\""].iter().any(|key| text.contains(key));
    let json: Value = may_be.then(|| serde_json::from_str(text).ok())??;
    // Roll20 calls every sheet a character.
    (json["type"] == "character" && json.get("character").is_none() || of_beyond(&json).is_some())
        .then_some(json)
}

pub fn name(json: &Value) -> String {
    let name = fitted(text(&of_beyond(json).unwrap_or(json)["name"]));
    if name.is_empty() { "A hero".into() } else { name }
}

pub fn read(json: &Value) -> Result<Imported, Unreadable> {
    let character = of_beyond(json).map_or_else(|| foundry::read(json), beyond::read);
    let made = character.and_then(|character| hero::make(&name(json), &character));
    made.map_err(|why| Unreadable::Hero { name: name(json), why })
}

fn fitted(name: &str) -> String {
    let words = Vec::from_iter(name.split_whitespace()).join(" ");
    String::from_iter(printable(&words).chars().take(NAME_LIMIT)).trim().to_owned()
}

fn text(json: &Value) -> &str {
    json.as_str().unwrap_or_default()
}

/// The items of a list, or the values of an object.
fn each(json: &Value) -> impl Iterator<Item = &Value> {
    let values = json.as_object().into_iter().flat_map(|object| object.values());
    json.as_array().into_iter().flatten().chain(values)
}

/// It may be written as text, such as `+1`. None on a sheet is large, so no sum of them overflows.
fn number(json: &Value) -> Option<i64> {
    let number = json.as_i64().or_else(|| text(json).replace(' ', "").parse().ok());
    number.map(|number| number.clamp(-10_000, 10_000))
}

fn modifier(score: i64) -> i64 {
    (score - 10).div_euclid(2)
}

fn class_level(name: &Value, level: &Value) -> Result<ClassLevel, String> {
    let class = fitted(text(name));
    let level = number(level).and_then(|level| u32::try_from(level).ok());
    Ok(ClassLevel { level: level.ok_or_else(|| format!("its class {class} has no level"))?, class })
}

impl Character {
    fn level(&self) -> i64 {
        self.classes.iter().map(|class| i64::from(class.level)).sum()
    }

    fn proficiency(&self) -> i64 {
        (self.level() + 7) / 4
    }
}
