//! Spells, which heroes and monsters cast from one list.

use super::edition::Edition;
use super::moves::{MoveSpec, Targets};
use super::rules::Rule;
use super::template::Template;
use crate::domain::text::same_name;

/// A spell of one edition. Its rows wait for a [`Caster`]'s numbers.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spell {
    pub name: String,
    pub edition: Edition,
    /// 0 for a cantrip.
    pub level: u32,
    pub school: String,
    /// The classes on whose lists it is.
    pub classes: Vec<String>,
    /// What it does, in a sentence.
    pub about: String,
    /// Where its rows only come close, or why it is left out.
    pub note: Option<String>,
    pub area: Option<Area>,
    pub concentration: bool,
    pub standing: Standing,
    /// A table of its `moves`, `rules` and `ac`.
    pub rows: Template,
}

/// How much of a spell the rules hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Modelled,
    /// It cannot matter in a fight.
    NoEffect,
    /// It matters, and rows cannot say it.
    LeftOut,
}

/// The ground that something covers, such as `sphere 20`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Area {
    pub shape: Shape,
    /// Its length, radius or side.
    pub feet: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Cone,
    Line,
    /// Also a cylinder, and whatever reaches all within some feet.
    Sphere,
    Cube,
}

/// The numbers of the one who casts a spell.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Caster {
    pub attack: i32,
    /// The number that a save must reach.
    pub difficulty: u32,
    /// That of the ability that it casts with.
    pub modifier: i32,
    /// Cantrips grow with it.
    pub level: u32,
    /// The modifier, for spells that give an armor class.
    pub dexterity: i32,
    pub pays: Payment,
    /// The spell is cast at just this level, with its dice grown to match.
    pub slot: Option<u32>,
    /// How many an area catches, in place of the usual count for its size.
    pub catches: Option<Targets>,
}

/// What a casting costs.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Payment {
    #[default]
    Slot,
    AtWill,
    /// So many a day.
    Uses(u32),
    /// So many points of this pool.
    Pool(String, u32),
}

/// What a spell gives to one caster.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Casting {
    /// The one that casts it comes first, and then any that it makes possible.
    pub moves: Vec<MoveSpec>,
    pub rules: Vec<Rule>,
    /// The armor class that it gives all day to one who wears no armor.
    pub least_ac: Option<i32>,
}

impl Default for Caster {
    /// A hero of level 1.
    fn default() -> Self {
        let (pays, slot, catches) = Default::default();
        Self { attack: 5, difficulty: 13, modifier: 3, level: 1, dexterity: 0, pays, slot, catches }
    }
}

impl Spell {
    pub fn is_for(&self, class: &str) -> bool {
        self.classes.iter().any(|own| same_name(own, class))
    }

    /// By the letters alone, since a list may have lost or gained a hyphen at a line's end.
    pub fn is_called(&self, name: &str) -> bool {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
        }
        letters(&self.name).eq(letters(name))
    }
}

impl Shape {
    pub const ALL: [Self; 4] = [Self::Cone, Self::Line, Self::Sphere, Self::Cube];

    pub fn key(self) -> &'static str {
        match self {
            Self::Cone => "cone",
            Self::Line => "line",
            Self::Sphere => "sphere",
            Self::Cube => "cube",
        }
    }

    /// The feet of its size for each enemy that it catches.
    pub fn feet_each(self) -> u32 {
        match self {
            Self::Cone => 10,
            Self::Line => 30,
            Self::Sphere | Self::Cube => 5,
        }
    }
}

impl Area {
    /// How many enemies it usually catches.
    pub fn catches(self) -> Targets {
        /// More than this many is everyone.
        const CROWD: u32 = 10;
        match self.feet.div_ceil(self.shape.feet_each()) {
            count @ ..=CROWD => Targets::UpTo(count.max(1)),
            _ => Targets::All,
        }
    }
}
