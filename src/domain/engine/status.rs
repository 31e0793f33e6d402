//! How one combatant stands.

use serde::{Deserialize, Serialize};

use crate::domain::model::battlefield::Rank;

/// One bit for each condition.
pub type Conditions = u128;

/// What changes of every combatant. What only some have, such as pools, are counters of the state.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Status {
    /// One bit for each of the lineup's conditions.
    pub conditions: Conditions,
    /// A creature's health.
    pub hit_points: u32,
    pub durability: u32,
    /// For a creature, the health that it started with.
    pub max_hit_points: u32,
    pub ward: u32,
    pub rolled: Rolled,
    pub life: Life,
    pub potions: u8,
    pub spell_prepared: bool,
    pub exposed: bool,
    pub guarding: bool,
    pub opening: bool,
    pub weapon: WeaponPosition,
    pub rank: Rank,
    pub aloft: bool,
    /// Its reaction is spent.
    pub reacted: bool,
    pub death_saves_passed: u8,
    pub death_saves_failed: u8,
    /// Under initiative, the higher goes first.
    pub priority: u8,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Life {
    #[default]
    Dead,
    Standing,
    /// At 0 hit points, and making death saves.
    Down,
    /// Down, and out of danger.
    Stable,
    /// Its wave is still to come.
    Waiting,
    /// It belongs to this wave, and has not arrived or been summoned.
    Coming,
    /// It has left the field, alive.
    Gone,
    /// A condition has taken it out.
    Out,
}

/// What the rules read of a creature's stats.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rolled {
    /// An element, or 0 if nothing in the scenario strikes it.
    pub weakness: u16,
    pub cover: u8,
    /// Its damage with its weapon lowered, and raised.
    pub blows: [u8; 2],
}

/// How a creature holds its weapon for its next attack.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WeaponPosition {
    /// Also for whoever has no weapon to toss for.
    #[default]
    Lowered,
    Raised,
    /// The coin is left until the attack, because nobody is looking.
    Untossed,
}

/// All that an Attack or an Expose reads or changes of its actor in a basic battle. The other basic
/// moves, and automatic play's choice of one, do not look at the enemy at all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stance {
    spell_prepared: bool,
    opening: bool,
    weapon: WeaponPosition,
}

impl Life {
    pub const ALL: [Self; 8] = [
        Self::Dead,
        Self::Standing,
        Self::Down,
        Self::Stable,
        Self::Waiting,
        Self::Coming,
        Self::Gone,
        Self::Out,
    ];
}

impl WeaponPosition {
    pub const ALL: [Self; 3] = [Self::Lowered, Self::Raised, Self::Untossed];
}

impl Status {
    pub fn stance(&self) -> Stance {
        Stance { spell_prepared: self.spell_prepared, opening: self.opening, weapon: self.weapon }
    }

    /// How it stands after a turn whose Attack or Expose left it in `stance`.
    pub fn after_aiming(self, Stance { spell_prepared, opening, weapon }: Stance) -> Self {
        Self { spell_prepared, opening, weapon, guarding: false, ..self }
    }

    /// The down are alive, and so are those of later waves.
    #[inline(always)]
    pub fn is_alive(&self) -> bool {
        self.life != Life::Dead
    }

    /// Whether it would come through, were the day to end now.
    #[inline(always)]
    pub fn survives(&self) -> bool {
        !matches!(self.life, Life::Dead | Life::Out)
    }

    /// In front, and on the ground.
    #[inline(always)]
    pub fn is_in_line(&self) -> bool {
        self.rank == Rank::Front && !self.aloft
    }

    #[inline(always)]
    pub fn stands(&self) -> bool {
        self.life == Life::Standing
    }

    #[inline(always)]
    pub fn is_down(&self) -> bool {
        matches!(self.life, Life::Down | Life::Stable)
    }

    #[inline(always)]
    pub fn wounds(&self) -> u32 {
        self.max_hit_points - self.hit_points
    }

    /// The damage that it takes to fell it, but for its ward.
    #[inline(always)]
    pub fn toughness(&self) -> u32 {
        self.hit_points + self.durability
    }

    #[inline(always)]
    pub fn has(&self, conditions: Conditions) -> bool {
        self.conditions & conditions != 0
    }

    #[inline(always)]
    pub fn is_below(&self, percent: u32) -> bool {
        100 * u64::from(self.hit_points) < u64::from(percent) * u64::from(self.max_hit_points)
    }
}
