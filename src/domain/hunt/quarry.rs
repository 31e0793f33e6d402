//! What a party may go after on one night.

use super::reward::Reward;
use crate::domain::model::creature::Creature;
use crate::domain::model::words::words;

/// What a quarry costs a competent player, for its night. The harder pays better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    Lesser,
    Fierce,
    Deadly,
    Boss,
}

words!(Grade: Lesser "lesser", Fierce "fierce", Deadly "deadly", Boss "boss");

/// One creature or a pack. The first is its leader, and gives it its weakness.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Quarry {
    pub title: String,
    pub grade: Grade,
    pub creatures: Vec<Creature>,
    /// The name of its leader's power.
    pub elite: Option<String>,
    /// Where it is met, if not in the open of its region.
    pub backdrop: Option<String>,
    /// What slaying it adds to the silver and to the score.
    pub bounty: u32,
    /// Its rewards, and then spares to stand in for any that the hero has no use for.
    pub hoard: Vec<Reward>,
    /// The seed of its battle.
    pub seed: u64,
}

impl Quarry {
    pub fn weakness(&self) -> Option<&str> {
        self.creatures.first()?.weakness()
    }

    /// Whether `reward` is the charm that strikes its weakness.
    pub fn is_struck_by(&self, reward: &Reward) -> bool {
        matches!(reward, Reward::Charm(name) if Some(name.as_str()) == self.weakness())
    }
}
