//! Which chance a sweep, a balance or an encounter is about.

use super::estimate::Estimate;
use super::odds::Odds;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Question {
    #[default]
    PartyWins,
    AnyoneDrops,
    AnyoneDies,
}

impl Question {
    pub const ALL: [Self; 3] = [Self::PartyWins, Self::AnyoneDrops, Self::AnyoneDies];

    pub fn key(self) -> &'static str {
        ["party_wins", "anyone_drops", "anyone_dies"][self as usize]
    }

    pub fn heading(self) -> &'static str {
        ["Party wins", "Anyone drops", "Anyone dies"][self as usize]
    }

    /// How a sentence about its chance begins.
    pub fn subject(self) -> &'static str {
        ["The party's chance", "The chance that anyone drops", "The chance that anyone dies"]
            [self as usize]
    }

    /// What stands before the figure that follows from a change.
    pub fn then(self) -> &'static str {
        ["The party then wins", "Someone then drops", "Someone then dies"][self as usize]
    }

    pub fn of(self, odds: &Odds) -> Estimate {
        [odds.party_wins, odds.anyone_drops, odds.anyone_dies][self as usize]
    }

    /// A chance of this, as one that is higher the better it is for the party.
    pub fn for_the_party(self, chance: f64) -> f64 {
        if self == Self::PartyWins { chance } else { 1.0 - chance }
    }

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}
