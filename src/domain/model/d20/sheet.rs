//! What a d20 hero's choices come to.

use super::choices::HeroChoices;
use super::feature::Status;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct CharacterSheet {
    /// Its choices with the typical ones filled in, each under its row's own name.
    pub chosen: HeroChoices,
    pub proficiency: i32,
    pub abilities: [u32; 6],
    /// Its spell slots, from the first level.
    pub slots: Vec<u32>,
    /// The save difficulty and the attack bonus of its spells.
    pub casting: Option<(u32, i32)>,
    pub attacks: Vec<AttackLine>,
    /// The numbers of its classes' tables at its level.
    pub columns: Vec<(String, i64)>,
    pub features: Vec<FeatureLine>,
    pub spells: Vec<SpellLine>,
    /// The classes whose spells it may learn.
    pub spell_lists: Vec<String>,
    pub picks: Vec<Pick>,
    /// How many weapons' masteries it may use.
    pub masteries: u32,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct AttackLine {
    pub name: String,
    pub times: u32,
    pub to_hit: i32,
    pub damage: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FeatureLine {
    pub name: String,
    pub about: String,
    pub status: Status,
    /// False if the hero goes `without` it.
    pub is_used: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SpellLine {
    pub name: String,
    pub level: u32,
    pub status: Status,
}

/// One place for a feat, and what fills it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pick {
    pub kind: String,
    pub feat: Option<String>,
}
