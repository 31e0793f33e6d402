//! What a stop lets the party choose from.

use super::reward::{Named, Reward};

/// One choice: its prices and its rewards, which come together.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Offer {
    /// What the party does. It is empty for the spoils of a quarry.
    pub label: String,
    pub rewards: Vec<Reward>,
    pub gamble: Option<Gamble>,
    /// Once it is taken, whether its gamble was won. What came of that is among the rewards.
    pub was_lucky: Option<bool>,
}

/// One of two things follows, by dice that the seed has already cast.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Gamble {
    /// The chance to win.
    pub percent: u32,
    pub won: Vec<Reward>,
    pub lost: Vec<Reward>,
}

impl From<Vec<Reward>> for Offer {
    fn from(rewards: Vec<Reward>) -> Self {
        Self { rewards, ..Self::default() }
    }
}

impl From<Reward> for Offer {
    fn from(reward: Reward) -> Self {
        vec![reward].into()
    }
}

impl Offer {
    /// The same offer, with a move given up to make room for the one that it teaches.
    pub fn forgetting(mut self, name: &str) -> Self {
        self.rewards.push(Reward::Named(Named::Forget, name.to_owned()));
        self
    }

    pub fn costs_silver(&self) -> bool {
        self.rewards.iter().any(|reward| matches!(reward, Reward::Pay(_)))
    }

    /// Whether it is what came of `shown`, to which a gamble or a forgotten move may have added.
    pub(super) fn came_of(&self, shown: &Self) -> bool {
        self.label == shown.label && self.rewards.starts_with(&shown.rewards)
    }

    pub fn is_empty(&self) -> bool {
        self.rewards.is_empty() && self.gamble.is_none() && self.was_lucky.is_none()
    }
}
