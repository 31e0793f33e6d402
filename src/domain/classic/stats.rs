//! The numbers of a creature of a family, stated or rolled.

use std::ops::RangeInclusive;

use super::class::Blow;
use super::family::Family;
use crate::domain::chance::Chance;

pub const STRENGTH: RangeInclusive<u32> = 1..=3;
pub const SIZE: RangeInclusive<u32> = 1..=5;
pub const ROLLED_HEALTH: RangeInclusive<u32> = 40..=100;
pub const HEALTH: RangeInclusive<u32> = 1..=1_000_000;
pub const BOSS_STRENGTH: u32 = 3;
const BOSS_PERCENT: u32 = 10;
const COVER_PER_SIZE: u32 = 5;

/// `kind` and `weakness` are places in the family's lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stats {
    pub kind: usize,
    pub weakness: usize,
    pub attack_strength: u32,
    pub weapon_strength: u32,
    pub boss: bool,
    pub size: u32,
}

/// The stats that a description fixes. The rest are rolled.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Stated {
    pub kind: Option<usize>,
    pub weakness: Option<usize>,
    pub attack_strength: Option<u32>,
    pub weapon_strength: Option<u32>,
    pub boss: Option<bool>,
    pub size: Option<u32>,
}

#[inline(always)]
pub fn roll_in(range: RangeInclusive<u32>, chance: &mut impl Chance) -> u32 {
    range.start() + chance.below(range.end() - range.start() + 1)
}

impl Stated {
    #[inline]
    pub fn roll(&self, family: &Family, chance: &mut impl Chance) -> Stats {
        let mut place_among = |count: usize| chance.below(count as u32) as usize;
        let kind = self.kind.unwrap_or_else(|| place_among(family.kinds.len()));
        let weakness = self.weakness.unwrap_or_else(|| place_among(family.weaknesses.len()));
        let boss = self
            .boss
            .unwrap_or_else(|| self.attack_strength.is_none() && chance.percent(BOSS_PERCENT));
        let attack_strength = if boss {
            BOSS_STRENGTH
        } else {
            self.attack_strength.unwrap_or_else(|| roll_in(STRENGTH, chance))
        };
        let weapon_strength = self.weapon_strength.unwrap_or_else(|| roll_in(STRENGTH, chance));
        let size = self.size.unwrap_or_else(|| roll_in(SIZE, chance));
        Stats { kind, weakness, attack_strength, weapon_strength, boss, size }
    }

    /// Whether nothing is left to roll.
    pub fn is_complete(&self) -> bool {
        self.kind.is_some()
            && self.weakness.is_some()
            && (self.attack_strength.is_some() || self.boss == Some(true))
            && self.weapon_strength.is_some()
            && self.size.is_some()
    }

    /// The attack strength that follows from being a boss.
    pub fn boss_strength(&self) -> Option<u32> {
        (self.boss == Some(true)).then_some(BOSS_STRENGTH)
    }

    pub fn is_weak_boss(&self) -> bool {
        self.boss == Some(true) && self.attack_strength.is_some_and(|own| own != BOSS_STRENGTH)
    }
}

impl From<Stats> for Stated {
    fn from(stats: Stats) -> Self {
        Self {
            kind: Some(stats.kind),
            weakness: Some(stats.weakness),
            attack_strength: Some(stats.attack_strength),
            weapon_strength: Some(stats.weapon_strength),
            boss: Some(stats.boss),
            size: Some(stats.size),
        }
    }
}

impl Stats {
    pub fn tier(&self) -> u32 {
        self.kind as u32 + 1
    }

    /// A strong blow is one with the weapon.
    pub fn damage(&self, blow: Blow) -> u32 {
        let weapon = if blow == Blow::Strong { self.weapon_strength } else { 1 };
        self.attack_strength * self.tier() * weapon
    }

    /// Small creatures are hard to hit.
    pub fn cover(&self) -> u32 {
        COVER_PER_SIZE * (SIZE.end() - self.size)
    }
}
