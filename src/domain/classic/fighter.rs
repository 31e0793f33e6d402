//! A player's class and spell.

use std::fmt;

use crate::domain::classic::class::{Blow, Class};
use crate::domain::dice::Dice;

/// How a hero fights: its class, and whether its spell is prepared.
///
/// ```
/// use skirmish::Fighter;
///
/// let (warrior, mut wizard) = (Fighter::warrior(), Fighter::wizard());
/// assert_eq!(warrior.to_string(), "Fighter is a Warrior");
/// assert_eq!(warrior.damage_points(&wizard).fixed(), Some(10));
///
/// wizard.prepare_spell();
/// assert_eq!(warrior.damage_points(&wizard).fixed(), Some(6));
/// assert_eq!(wizard.damage_points(&warrior).fixed(), Some(12));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fighter {
    class: Class,
    spell_prepared: bool,
}

/// A hero is vulnerable only while it could have a spell prepared and has none.
#[inline(always)]
pub fn lacks_spell(has_spell: bool, spell_prepared: bool) -> bool {
    has_spell & !spell_prepared
}

impl Fighter {
    /// A fighter of `class`, with no spell prepared.
    pub fn new(class: Class) -> Self {
        Self { class, spell_prepared: false }
    }

    /// The class that it fights as.
    pub fn class(&self) -> &Class {
        &self.class
    }

    /// Prepares its spell, and says whether it has one to prepare.
    pub fn prepare_spell(&mut self) -> bool {
        self.spell_prepared = self.class.spell.is_some();
        self.spell_prepared
    }

    /// Whether its next attack is a spell.
    pub fn has_spell_prepared(&self) -> bool {
        self.spell_prepared
    }

    /// Whether its class has a spell and none is prepared.
    pub fn is_vulnerable(&self) -> bool {
        lacks_spell(self.class.spell.is_some(), self.spell_prepared)
    }

    /// What its next attack on `target` deals. Asking changes nothing.
    pub fn damage_points(&self, target: &Self) -> &Dice {
        self.class.dice(Blow::chosen(self.spell_prepared, target.is_vulnerable()))
    }
}

impl fmt::Display for Fighter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fighter is a {}", self.class.name)
    }
}
