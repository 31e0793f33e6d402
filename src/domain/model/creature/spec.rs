use std::ops::RangeInclusive;

use super::rolled::{Breed, Creature};
use crate::domain::chance::{Chance, Roller};
use crate::domain::classic::family::{Family, OTHER_FAMILY};
use crate::domain::classic::stats::{HEALTH, ROLLED_HEALTH, Stated, Stats, roll_in};
use crate::domain::classic::weapon::Weapon;
use crate::domain::dice::Dice;
use crate::domain::model::traits::Traits;

/// A description of a creature. What it leaves out is rolled afresh for each battle.
///
/// To state everything, set the fields of a [`Creature`] and convert it with `into`.
///
/// ```
/// use skirmish::{CreatureSpec, Family, Roller};
///
/// let spec = CreatureSpec::new(Family::vampire()).with_health(45);
/// assert_eq!(spec.roll(&mut Roller::new(7)).health(), 45);
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CreatureSpec {
    pub(crate) name: Option<String>,
    /// `None` is the family Other, which states its health and damage and nothing else.
    pub(crate) family: Option<Family>,
    pub(crate) stated: Stated,
    /// A number, or dice that are rolled as its battle starts.
    pub(crate) health: Option<Dice>,
    pub(crate) traits: Traits,
}

impl CreatureSpec {
    /// A creature of `family` with everything left to roll.
    pub fn new(family: Family) -> Self {
        Self::blank(Some(family))
    }

    /// A creature of the family Other, which has only health and damage.
    pub fn other(name: impl Into<String>, health: u32, damage: Dice) -> Self {
        let mut spec = Self::blank(None).with_name(name).with_health(health);
        spec.traits.damage = Some(damage);
        spec
    }

    pub(crate) fn blank(family: Option<Family>) -> Self {
        let (stated, traits) = Default::default();
        Self { name: None, family, stated, health: None, traits }
    }

    /// The same description with a name of its own.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The same description with its health stated.
    #[must_use]
    pub fn with_health(self, health: u32) -> Self {
        Self { health: Some(Dice::of_amount(health)), ..self }
    }

    /// Its own name, or else what its family calls it.
    pub fn name(&self) -> &str {
        match (&self.name, &self.family) {
            (Some(name), _) => name,
            (None, Some(family)) => family.call(self.stated.kind),
            (None, None) => "Creature",
        }
    }

    /// Its family, unless that is Other.
    pub fn family(&self) -> Option<&Family> {
        self.family.as_ref()
    }

    /// Its traits.
    pub fn traits(&self) -> &Traits {
        &self.traits
    }

    /// Its traits, to change.
    pub fn traits_mut(&mut self) -> &mut Traits {
        &mut self.traits
    }

    /// Rolls what it leaves out.
    pub fn roll(&self, roller: &mut Roller) -> Creature {
        Creature::from_roll(self, self.roll_stats(roller), self.roll_health(roller))
    }

    pub(crate) fn family_name(&self) -> &str {
        self.family.as_ref().map_or(OTHER_FAMILY, Family::name)
    }

    #[inline]
    pub(crate) fn roll_stats(&self, chance: &mut impl Chance) -> Option<Stats> {
        self.family.as_ref().map(|family| self.stated.roll(family, chance))
    }

    #[inline]
    pub(crate) fn roll_health(&self, chance: &mut impl Chance) -> u32 {
        match &self.health {
            Some(dice) => chance.total(dice).clamp(*HEALTH.start(), *HEALTH.end()),
            None => roll_in(ROLLED_HEALTH, chance),
        }
    }

    /// Its stats, if it has a family and leaves none of them to roll.
    pub(crate) fn stated_stats(&self) -> Option<Stats> {
        self.stated.is_complete().then(|| self.roll_stats(&mut Roller::new(0)))?
    }

    /// Its health, unless that is rolled.
    pub(crate) fn fixed_health(&self) -> Option<u32> {
        self.health.as_ref()?.fixed()
    }

    /// The least and the most health that it can start with.
    pub(crate) fn health_range(&self) -> RangeInclusive<u32> {
        let held = |health: u32| health.clamp(*HEALTH.start(), *HEALTH.end());
        self.health
            .as_ref()
            .map_or(ROLLED_HEALTH, |dice| held(dice.lowest())..=held(dice.highest()))
    }

    /// Whether anything is left to roll.
    pub(crate) fn is_rolled(&self) -> bool {
        self.fixed_health().is_none() || self.family.is_some() && !self.stated.is_complete()
    }
}

impl From<Creature> for CreatureSpec {
    fn from(creature: Creature) -> Self {
        let family = creature
            .family()
            .zip(creature.weapon())
            .map(|(family, weapon)| Family { weapon: weapon.name.clone(), ..family.clone() });
        Self {
            family,
            stated: creature.stats().map(Stated::from).unwrap_or_default(),
            health: Some(Dice::of_amount(creature.health())),
            traits: creature.traits().clone(),
            name: creature.name,
        }
    }
}

impl Creature {
    /// A creature of `family` with every field rolled.
    pub fn new(family: Family, roller: &mut Roller) -> Self {
        CreatureSpec::new(family).roll(roller)
    }

    pub(crate) fn from_roll(spec: &CreatureSpec, stats: Option<Stats>, health: u32) -> Self {
        let breed = spec.family.clone().zip(stats).map(|(family, stats)| {
            let weapon = Weapon { name: family.weapon.clone(), strength: stats.weapon_strength };
            Breed { family, stats, weapon }
        });
        Self { name: spec.name.clone(), breed, health, traits: spec.traits.clone() }
    }
}
