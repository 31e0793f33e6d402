//! All that is stored of a d20 hero.

use std::fmt;
use std::ops::RangeInclusive;

use crate::domain::model::edition::Edition;
use crate::domain::text::fold;

pub const LEVELS: RangeInclusive<i64> = 1..=20;
pub const SCORES: RangeInclusive<i64> = 1..=30;
/// In place of a subclass, a species or armor.
pub const NONE: &str = "none";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ability {
    Str,
    Dex,
    Con,
    Int,
    Wis,
    Cha,
}

impl Ability {
    pub const ALL: [Self; 6] = [Self::Str, Self::Dex, Self::Con, Self::Int, Self::Wis, Self::Cha];

    pub fn key(self) -> &'static str {
        ["str", "dex", "con", "int", "wis", "cha"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"]
            [self as usize]
    }

    pub fn named(word: &str) -> Option<Self> {
        let word = fold(word);
        Self::ALL.into_iter().find(|it| it.key() == word || fold(it.name()) == word)
    }
}

pub fn modifier(score: u32) -> i32 {
    (score as i32 - 10).div_euclid(2)
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ClassLevel {
    pub class: String,
    pub level: u32,
}

/// What is `None` is chosen as a typical player would.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct HeroChoices {
    pub name: String,
    pub edition: Edition,
    /// The first is the one that it started in.
    pub classes: Vec<ClassLevel>,
    pub subclasses: Option<Vec<String>>,
    pub species: Option<String>,
    /// Final scores, in the order of [`Ability::ALL`].
    pub abilities: [Option<u32>; 6],
    pub weapons: Option<Vec<String>>,
    pub armor: Option<String>,
    pub shield: Option<bool>,
    pub masteries: Option<Vec<String>>,
    pub choices: Option<Vec<String>>,
    pub spells: Option<Vec<String>>,
    pub items: Option<Vec<String>>,
    pub without: Vec<String>,
}

impl HeroChoices {
    pub fn new(name: impl Into<String>, class: impl Into<String>, level: u32) -> Self {
        let classes = vec![ClassLevel { class: class.into(), level }];
        Self { name: name.into(), classes, ..Self::default() }
    }

    pub fn level(&self) -> u32 {
        self.classes.iter().fold(0, |sum, one| sum.saturating_add(one.level))
    }

    /// The same hero at another level. Its last class gains the levels, or loses them first.
    #[must_use]
    pub fn at_level(&self, level: u32) -> Self {
        let (mut it, mut left) = (self.clone(), level);
        for class in &mut it.classes {
            class.level = class.level.min(left);
            left -= class.level;
        }
        if let Some(last) = it.classes.last_mut() {
            last.level += left;
        }
        it.classes.retain(|class| class.level > 0);
        it
    }

    /// `Paladin 6 / Warlock 2`.
    pub fn career(&self) -> String {
        let each = self.classes.iter().map(|one| format!("{} {}", one.class, one.level));
        Vec::from_iter(each).join(" / ")
    }

    /// The list that `key` states, if it is one of the lists of names.
    pub fn list_mut(&mut self, key: ChoiceKey) -> Option<&mut Option<Vec<String>>> {
        Some(match key {
            ChoiceKey::Subclass => &mut self.subclasses,
            ChoiceKey::Weapons => &mut self.weapons,
            ChoiceKey::Masteries => &mut self.masteries,
            ChoiceKey::Choices => &mut self.choices,
            ChoiceKey::Spells => &mut self.spells,
            ChoiceKey::Items => &mut self.items,
            _ => return None,
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChoiceKey {
    Class,
    Level,
    Subclass,
    Species,
    Abilities,
    Weapons,
    Armor,
    Shield,
    Masteries,
    Choices,
    Spells,
    Items,
    Without,
}

impl ChoiceKey {
    pub fn key(self) -> &'static str {
        match self {
            Self::Class => "class",
            Self::Level => "level",
            Self::Subclass => "subclass",
            Self::Species => "species",
            Self::Abilities => "abilities",
            Self::Weapons => "weapons",
            Self::Armor => "armor",
            Self::Shield => "shield",
            Self::Masteries => "masteries",
            Self::Choices => "choices",
            Self::Spells => "spells",
            Self::Items => "items",
            Self::Without => "without",
        }
    }

    pub fn fault(self, word: &str, message: impl Into<String>) -> ChoiceFault {
        ChoiceFault { key: self, word: word.to_owned(), message: message.into() }
    }
}

/// A choice that is unknown, or that this hero cannot make.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ChoiceFault {
    pub key: ChoiceKey,
    /// The choice as it was stated.
    pub word: String,
    pub message: String,
}

impl fmt::Display for ChoiceFault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for ChoiceFault {}
