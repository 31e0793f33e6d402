//! The spells and conditions of `assets/import/spells.toml`.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use toml_edit::{DocumentMut, Item, Table};

use super::assumptions::Shape;
use crate::domain::dice::Dice;
use crate::domain::model::moves::{Condition, MoveSpec};
use crate::storage::{Source, bundled, read};

const TEXT: &str = include_str!("../../assets/import/spells.toml");

pub struct Library {
    /// With the built-in ones.
    pub conditions: Vec<Condition>,
    spells: FxHashMap<String, Spell>,
    no_effect: FxHashSet<String>,
}

/// The head of the file says what each of these means.
pub struct Spell {
    /// The move that casts it, and then any that go with that one.
    pub moves: Vec<MoveSpec>,
    pub level: u32,
    pub area: Option<(Shape, u32)>,
    pub more: Option<Dice>,
    pub adds_modifier: bool,
    pub armor: Option<Armor>,
    pub note: Option<String>,
}

#[derive(Debug, Clone, Copy)]
pub enum Armor {
    Least(i64),
    WithDexterity(i64),
}

/// The letters alone, since a list may have lost or gained a hyphen at a line's end.
fn key(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase()).collect()
}

#[expect(clippy::expect_used, reason = "the file is part of the source")]
pub fn library() -> &'static Library {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| load().expect("a valid library"));
    &LIBRARY
}

impl Library {
    pub fn spell(&self, name: &str) -> Option<&Spell> {
        self.spells.get(&key(name))
    }

    pub fn has_no_effect(&self, name: &str) -> bool {
        self.no_effect.contains(&key(name))
    }
}

impl Spell {
    pub fn deals_damage(&self) -> bool {
        self.moves[0].act().is_some_and(|act| !act.damage.is_empty())
    }
}

/// Takes out the keys that only spells have. What is left is a content file.
fn load() -> Result<Library, Box<dyn std::error::Error>> {
    let mut document: DocumentMut = TEXT.parse()?;
    let no_effect = document.remove("no_effect").ok_or("no_effect is missing")?;
    let rows = document["move"].as_array_of_tables_mut().ok_or("there are no moves")?;
    let terms =
        Vec::from_iter(rows.iter_mut().map(|row| (row.remove("spell"), row["name"].clone())));
    let own = read::content(&Source::new("spells.toml", document.to_string()), bundled::content())?;
    let mut content = bundled::content().clone();
    content.extend(&own.content);
    let mut spells = FxHashMap::default();
    for (terms, name) in terms {
        let (Some(Ok(terms)), Some(name)) = (terms.map(Item::into_table), name.as_str()) else {
            continue;
        };
        let with = terms.get("with").and_then(Item::as_str);
        let moves = [name].into_iter().chain(with).map(|name| content.find_move(name).cloned());
        let moves = moves.collect::<Option<_>>().ok_or("with names no move")?;
        spells.insert(key(name), spell(&terms, moves).ok_or(format!("{name} has a wrong key"))?);
    }
    let no_effect = no_effect.as_str().unwrap_or_default().split(',').map(key).collect();
    Ok(Library { conditions: content.conditions, spells, no_effect })
}

fn spell(terms: &Table, moves: Vec<MoveSpec>) -> Option<Spell> {
    let text = |key| terms.get(key).and_then(Item::as_str);
    let number = |key| terms.get(key).and_then(Item::as_integer);
    let area = |area: &str| {
        let (shape, feet) = area.split_once(' ')?;
        Some((Shape::named(shape), feet.parse().ok()?))
    };
    Some(Spell {
        moves,
        level: number("level")?.try_into().ok()?,
        area: text("area").map_or(Some(None), |text| area(text).map(Some))?,
        more: text("more").map(str::parse).transpose().ok()?,
        adds_modifier: terms.contains_key("adds_modifier"),
        armor: number("least_ac").map(Armor::Least).or(number("base_ac").map(Armor::WithDexterity)),
        note: text("note").map(Into::into),
    })
}
