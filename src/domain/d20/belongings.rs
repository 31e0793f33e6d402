//! What a hero carries, wears and knows.

use std::sync::Arc;

use super::rulebook::with_bonus;
use crate::domain::model::d20::{ArmorRow, Row, WeaponRow, same_words};
use crate::domain::model::spell::{Payment, Spell};

#[derive(Clone)]
pub struct Carried<'a> {
    pub row: &'a Arc<Row>,
    pub weapon: &'a WeaponRow,
    pub bonus: i32,
    /// Its row's, its name, and those that say how it is used.
    pub tags: Vec<String>,
    /// False for the bare hands of one who has weapons, which only features use.
    pub is_listed: bool,
}

impl Carried<'_> {
    pub fn has(&self, tag: &str) -> bool {
        tag.split(" or ").any(|tag| self.tags.iter().any(|own| same_words(own, tag)))
    }

    pub fn name(&self) -> String {
        with_bonus(self.bonus, self.row.name())
    }
}

#[derive(Clone, Copy)]
pub struct Worn<'a> {
    pub row: &'a Arc<Row>,
    pub armor: &'a ArmorRow,
    pub bonus: i32,
}

impl Worn<'_> {
    pub fn is_heavy(&self) -> bool {
        self.armor.tags.iter().any(|tag| tag == "heavy armor")
    }
}

#[derive(Clone)]
pub struct Known<'a> {
    pub spell: &'a Spell,
    pub class: Option<usize>,
    /// How it is cast without a slot, if it can be.
    pub free: Option<Payment>,
    pub is_granted: bool,
}
