use std::fmt;

use super::family::Family;
use super::setting::{Setting, accept_or_roll};
use super::stats::{STRENGTH, roll_in};
use crate::domain::chance::Roller;

/// A creature's weapon, which multiplies an attack by its strength of 1 to 3.
///
/// ```
/// use skirmish::{Family, Roller, Setting, Weapon};
///
/// let mut roller = Roller::new(7);
/// let mut wand = Weapon::new(&Family::witch(), &mut roller);
/// assert_eq!(wand.set_strength(2, &mut roller), Setting::Accepted);
/// assert_eq!(wand.to_string(), "Weapon - name = Wand, strength = 2");
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Weapon {
    pub(crate) name: String,
    pub(crate) strength: u32,
}

impl Weapon {
    /// The weapon of `family`, with a rolled strength.
    pub fn new(family: &Family, roller: &mut Roller) -> Self {
        Self { name: family.weapon.clone(), strength: roll_in(STRENGTH, roller) }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Sets its name.
    pub fn set_name(&mut self, name: impl Into<String>) {
        self.name = name.into();
    }

    /// Its strength, 1 to 3.
    pub fn strength(&self) -> u32 {
        self.strength
    }

    /// Sets its strength, or rolls one if `strength` is not 1 to 3.
    pub fn set_strength(&mut self, strength: u32, roller: &mut Roller) -> Setting {
        accept_or_roll(&mut self.strength, strength, STRENGTH, STRENGTH, roller)
    }
}

impl fmt::Display for Weapon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Weapon - name = {}, strength = {}", self.name, self.strength)
    }
}
