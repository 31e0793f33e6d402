//! What a hero with a level remembers of how it was built.

use std::sync::Arc;

use super::choices::HeroChoices;
use super::rows::Row;
use super::sheet::CharacterSheet;
use crate::domain::model::moves::Condition;
use crate::domain::model::spell::Spell;
use crate::domain::model::traits::Traits;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct D20Hero {
    /// Without a name, since the hero may be given another.
    pub choices: HeroChoices,
    pub sheet: CharacterSheet,
    /// What the choices alone come to. Whatever the hero has besides is stored beside them.
    pub hit_points: u32,
    pub traits: Traits,
    /// The rows of content files that the choices name.
    pub own_rows: Vec<Arc<Row>>,
    pub own_spells: Vec<Spell>,
    /// The rows of conditions that those two may name.
    pub own_conditions: Vec<Condition>,
}
