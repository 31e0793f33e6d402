//! The rows of content that a d20 hero's choices name.

use super::choices::Ability;
use super::feature::Feature;
use crate::domain::model::edition::Edition;
use crate::domain::model::template::Template;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowKind {
    Class,
    Subclass,
    Species,
    Feat,
    Weapon,
    Mastery,
    Armor,
    Item,
}

impl RowKind {
    pub const ALL: [Self; 8] = [
        Self::Class,
        Self::Subclass,
        Self::Species,
        Self::Feat,
        Self::Weapon,
        Self::Mastery,
        Self::Armor,
        Self::Item,
    ];

    /// The tables of a file, in the order of [`Self::ALL`].
    pub const KEYS: [&'static str; 8] =
        ["d20_class", "subclass", "species", "feat", "weapon", "mastery", "d20_armor", "item"];

    pub fn key(self) -> &'static str {
        Self::KEYS[self as usize]
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    pub kind: RowKind,
    /// Its name, its sentence, and whatever it gives by itself.
    pub head: Feature,
    pub also_called: Vec<String>,
    pub features: Vec<Feature>,
    pub details: Details,
    /// A content file's row as it was read, to be saved with whoever uses it.
    pub source: Option<Template>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Details {
    Class(Box<ClassRow>),
    Subclass {
        class: String,
    },
    Feat {
        /// The picks that it can fill.
        kinds: Vec<String>,
        /// A typical hero takes it only if its first weapon has this tag.
        suits: Option<String>,
    },
    Weapon(WeaponRow),
    Armor(ArmorRow),
    None,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ClassRow {
    pub hit_die: u32,
    pub saves: Vec<Ability>,
    /// A hero of several classes needs 13 in one ability of each of these groups.
    pub primary: Vec<Vec<Ability>>,
    pub trained: Vec<String>,
    /// Only for one who started in this class.
    pub trained_first: Vec<String>,
    pub typical: Typical,
}

/// What a typical player chooses. Of each list it takes what it can, from the first.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Typical {
    pub subclass: Option<String>,
    /// At level 1, in the order in which they are raised.
    pub abilities: Vec<(Ability, u32)>,
    pub weapons: Vec<String>,
    /// With the level from which it can afford each.
    pub armor: Vec<(String, u32)>,
    pub shield: bool,
    pub keeps_back: bool,
    pub choices: Vec<String>,
    pub spells: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WeaponRow {
    /// The number and the sides of its dice. One side is a fixed amount.
    pub dice: (u32, u32),
    /// The sides when it is held in two hands.
    pub versatile: Option<u32>,
    pub element: String,
    pub tags: Vec<String>,
    pub mastery: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ArmorRow {
    pub ac: u32,
    /// `light armor`, `medium armor` or `heavy armor`.
    pub tags: Vec<String>,
    pub most_dex: Option<u32>,
    pub strength: u32,
}

/// Whether two names differ only in case, spaces and punctuation: `Half-Plate`, `half plate`.
pub fn same_words(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}

impl Row {
    pub fn name(&self) -> &str {
        &self.head.name
    }

    pub fn answers_to(&self, name: &str) -> bool {
        same_words(self.name(), name) || self.also_called.iter().any(|it| same_words(it, name))
    }

    pub fn is_of(&self, edition: Edition) -> bool {
        self.head.edition.is_none_or(|own| own == edition)
    }

    pub fn class(&self) -> Option<&ClassRow> {
        if let Details::Class(class) = &self.details { Some(class) } else { None }
    }

    pub fn weapon(&self) -> Option<&WeaponRow> {
        if let Details::Weapon(weapon) = &self.details { Some(weapon) } else { None }
    }

    pub fn armor(&self) -> Option<&ArmorRow> {
        if let Details::Armor(armor) = &self.details { Some(armor) } else { None }
    }

    pub fn is_subclass_of(&self, class: &Self) -> bool {
        matches!(&self.details, Details::Subclass { class: own } if class.answers_to(own))
    }

    /// The picks that a feat can fill.
    pub fn kinds(&self) -> &[String] {
        if let Details::Feat { kinds, .. } = &self.details { kinds } else { &[] }
    }
}
