use std::fmt;

use crate::domain::chance::{Chance, Roller};
use crate::domain::classic::class::Blow;
use crate::domain::classic::family::{Family, OTHER_FAMILY};
use crate::domain::classic::setting::{Setting, accept_or, accept_or_roll};
use crate::domain::classic::stats::{
    BOSS_STRENGTH, HEALTH, ROLLED_HEALTH, SIZE, STRENGTH, Stats, roll_in,
};
use crate::domain::classic::weapon::Weapon;
use crate::domain::model::traits::Traits;

/// A creature with all its fields rolled or set.
///
/// One of the family Other has only health and damage: its other accessors give `None`.
///
/// ```
/// use skirmish::{Creature, Family, Roller, Setting};
///
/// let mut roller = Roller::new(7);
/// let mut zombie = Creature::new(Family::zombie(), &mut roller);
/// assert_eq!(zombie.set_kind("Sparkly"), Setting::Replaced);
/// assert_eq!(zombie.kind(), Some("Chemical"));
/// assert!((1..=9).contains(&zombie.attack(&mut roller).damage));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Creature {
    pub(super) name: Option<String>,
    pub(super) breed: Option<Breed>,
    pub(super) health: u32,
    pub(super) traits: Traits,
}

/// What a creature has by belonging to a family. The weapon's strength is the one that counts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Breed {
    pub(super) family: Family,
    pub(super) stats: Stats,
    pub(super) weapon: Weapon,
}

/// One attack by a creature, outside any battle.
///
/// ```
/// use skirmish::{Creature, Family, Roller};
///
/// let mut roller = Roller::new(7);
/// let attack = Creature::new(Family::monster(), &mut roller).attack(&mut roller);
/// assert!(attack.to_string().contains(&attack.damage.to_string()));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct CreatureAttack {
    /// Whether it used its weapon.
    pub weapon_used: bool,
    /// The health that its target would lose.
    pub damage: u32,
}

impl Creature {
    /// A rolled creature of the type `kind`, or of the family's first if it has no such type.
    pub fn of_kind(family: Family, kind: &str, roller: &mut Roller) -> (Self, Setting) {
        let mut creature = Self::new(family, roller);
        let setting = creature.set_kind(kind);
        (creature, setting)
    }

    /// A rolled creature with these four fields set, each as its setter would.
    pub fn with_stats(
        family: Family,
        attack_strength: u32,
        boss: bool,
        size: u32,
        health: u32,
        roller: &mut Roller,
    ) -> (Self, Setting) {
        let mut creature = Self::new(family, roller);
        let setting = creature
            .set_boss(boss)
            .max(creature.set_attack_strength(attack_strength, roller))
            .max(creature.set_size(size, roller))
            .max(creature.set_health(health, roller));
        (creature, setting)
    }

    pub(crate) fn own_name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub(crate) fn stats(&self) -> Option<Stats> {
        let breed = self.breed.as_ref()?;
        Some(Stats { weapon_strength: breed.weapon.strength, ..breed.stats })
    }

    fn change(&mut self, edit: impl FnOnce(&Family, &mut Stats) -> Setting) -> Setting {
        match &mut self.breed {
            Some(breed) => edit(&breed.family, &mut breed.stats),
            None => Setting::NoSuchField,
        }
    }

    /// Its family, unless that is Other.
    pub fn family(&self) -> Option<&Family> {
        self.breed.as_ref().map(|breed| &breed.family)
    }

    /// Its type, such as "Parasite".
    pub fn kind(&self) -> Option<&str> {
        self.breed.as_ref().map(|breed| breed.family.kinds[breed.stats.kind].name.as_str())
    }

    /// Sets its type, or the family's first if the family has no such type.
    pub fn set_kind(&mut self, kind: &str) -> Setting {
        self.change(|family, stats| accept_or(&mut stats.kind, family.find_kind(kind), || 0))
    }

    /// Its type's tier, which multiplies its attack.
    pub fn tier(&self) -> Option<u32> {
        self.stats().map(|stats| stats.tier())
    }

    /// Its weakness.
    pub fn weakness(&self) -> Option<&str> {
        self.breed.as_ref().map(|breed| breed.family.weaknesses[breed.stats.weakness].as_str())
    }

    /// Sets its weakness, or the family's first if the family has no such weakness.
    pub fn set_weakness(&mut self, weakness: &str) -> Setting {
        self.change(|family, stats| {
            accept_or(&mut stats.weakness, family.find_weakness(weakness), || 0)
        })
    }

    /// Its attack strength, 1 to 3.
    pub fn attack_strength(&self) -> Option<u32> {
        self.stats().map(|stats| stats.attack_strength)
    }

    /// Sets its attack strength, or rolls one if `strength` is not 1 to 3. A boss keeps 3.
    pub fn set_attack_strength(&mut self, strength: u32, roller: &mut Roller) -> Setting {
        self.change(|_, stats| {
            let allowed = if stats.boss { BOSS_STRENGTH..=BOSS_STRENGTH } else { STRENGTH };
            accept_or_roll(&mut stats.attack_strength, strength, allowed.clone(), allowed, roller)
        })
    }

    /// Whether it is a boss.
    pub fn is_boss(&self) -> bool {
        self.stats().is_some_and(|stats| stats.boss)
    }

    /// Makes it a boss, with an attack strength of 3, or an ordinary creature.
    pub fn set_boss(&mut self, boss: bool) -> Setting {
        self.change(|_, stats| {
            stats.boss = boss;
            if boss {
                stats.attack_strength = BOSS_STRENGTH;
            }
            Setting::Accepted
        })
    }

    /// Its size, 1 to 5.
    pub fn size(&self) -> Option<u32> {
        self.stats().map(|stats| stats.size)
    }

    /// Sets its size, or rolls one if `size` is not 1 to 5.
    pub fn set_size(&mut self, size: u32, roller: &mut Roller) -> Setting {
        self.change(|_, stats| accept_or_roll(&mut stats.size, size, SIZE, SIZE, roller))
    }

    /// Its health.
    pub fn health(&self) -> u32 {
        self.health
    }

    /// Sets its health, or rolls 40 to 100 if `health` is not 1 to 1,000,000.
    pub fn set_health(&mut self, health: u32, roller: &mut Roller) -> Setting {
        accept_or_roll(&mut self.health, health, HEALTH, ROLLED_HEALTH, roller)
    }

    /// Whether its health is above 0.
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Kills it, or brings a dead one back with freshly rolled health.
    pub fn set_alive(&mut self, alive: bool, roller: &mut Roller) {
        if alive != self.is_alive() {
            self.health = if alive { roll_in(ROLLED_HEALTH, roller) } else { 0 };
        }
    }

    /// Its weapon.
    pub fn weapon(&self) -> Option<&Weapon> {
        self.breed.as_ref().map(|breed| &breed.weapon)
    }

    /// Its weapon, to change.
    pub fn weapon_mut(&mut self) -> Option<&mut Weapon> {
        self.breed.as_mut().map(|breed| &mut breed.weapon)
    }

    /// Its traits.
    pub fn traits(&self) -> &Traits {
        &self.traits
    }

    /// Tosses for its weapon and attacks, or rolls its own dice if it has any.
    pub fn attack(&self, roller: &mut Roller) -> CreatureAttack {
        if let Some(dice) = &self.traits.damage {
            return CreatureAttack { weapon_used: false, damage: roller.total(dice) };
        }
        let weapon_used = roller.coin();
        let blow = Blow::chosen(false, weapon_used);
        CreatureAttack { weapon_used, damage: self.stats().map_or(0, |stats| stats.damage(blow)) }
    }

    /// Is attacked for `damage`, and gives the health left.
    pub fn take_damage(&mut self, damage: u32) -> u32 {
        crate::domain::classic::armor::wound(&mut 0, &mut self.health, damage);
        self.health
    }
}

impl fmt::Display for Creature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (health, life) = (self.health, self.is_alive());
        let Some(Breed { family, stats, weapon }) = &self.breed else {
            return write!(f, "{OTHER_FAMILY} - health = {health}, life = {life}");
        };
        write!(
            f,
            "{} - type = {}, weakness = {}, attackStrength = {}, boss = {}, size = {}, \
             health = {health}, life = {life}\n{weapon}",
            family.name,
            family.kinds[stats.kind].name,
            family.weaknesses[stats.weakness],
            stats.attack_strength,
            stats.boss,
            stats.size,
        )
    }
}

impl fmt::Display for CreatureAttack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let how = if self.weapon_used { "with" } else { "without" };
        write!(f, "It attacks {how} its weapon, and the hunter loses {} health", self.damage)
    }
}
