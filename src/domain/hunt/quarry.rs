//! What a party may go after on one night.

use super::reward::Reward;
use crate::domain::model::creature::{Creature, Family};

/// How hard a quarry is for its night. The harder pays better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rank {
    Lesser,
    Fierce,
    Deadly,
    Boss,
}

impl Rank {
    pub const ALL: [Self; 4] = [Self::Lesser, Self::Fierce, Self::Deadly, Self::Boss];

    pub fn key(self) -> &'static str {
        match self {
            Self::Lesser => "lesser",
            Self::Fierce => "fierce",
            Self::Deadly => "deadly",
            Self::Boss => "boss",
        }
    }
}

/// One creature or a pack. The first gives it its family and its weakness.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Quarry {
    pub title: String,
    pub rank: Rank,
    pub creatures: Vec<Creature>,
    /// What slaying it adds to the score.
    pub bounty: u32,
    /// Its rewards, and then spares to stand in for any that the hero has no use for.
    pub hoard: Vec<Reward>,
    /// The seed of its battle.
    pub seed: u64,
}

impl Quarry {
    pub fn family(&self) -> Option<&Family> {
        self.creatures.first()?.family()
    }

    pub fn weakness(&self) -> Option<&str> {
        self.creatures.first()?.weakness()
    }

    /// Whether `reward` is the charm that strikes its weakness.
    pub fn is_struck_by(&self, reward: &Reward) -> bool {
        matches!(reward, Reward::Charm(name) if Some(name.as_str()) == self.weakness())
    }
}
