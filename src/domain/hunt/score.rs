//! What a hunt is worth.

use super::progress::{Ending, Hunt, Stage};
use crate::domain::scenario::Side;

/// A score, by what it was earned for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Score {
    /// Of the quarries slain.
    pub bounties: u32,
    /// For the nights survived.
    pub nights: u32,
    /// For the hit points left when the boss fell.
    pub hit_points: u32,
}

impl Score {
    pub fn total(&self) -> u32 {
        self.bounties.saturating_add(self.nights).saturating_add(self.hit_points)
    }
}

/// A finished hunt, as the best scores list it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Record {
    pub name: String,
    pub class: String,
    pub seed: u64,
    pub score: u32,
    pub nights_survived: u32,
    pub ending: Ending,
    pub coached: bool,
}

impl Hunt {
    pub fn nights_survived(&self) -> u32 {
        self.concluded().iter().filter(|night| night.winner() != Some(Side::Foes)).count() as u32
    }

    /// The score so far.
    pub fn score(&self) -> Score {
        let terms = self.trail().terms;
        let won = self.concluded().iter().filter(|night| night.winner() == Some(Side::Party));
        let has_won = self.stage() == Stage::Over(Ending::Won);
        let left = if has_won { self.hero().hit_points() } else { 0 };
        Score {
            bounties: won.map(|night| night.quarry.bounty).sum(),
            nights: self.nights_survived() * terms.points_per_night,
            hit_points: left.saturating_mul(terms.points_per_hit_point),
        }
    }

    /// Its line for the best scores, once it is over.
    pub fn record(&self) -> Option<Record> {
        let Stage::Over(ending) = self.stage() else { return None };
        Some(Record {
            name: self.hero().name().to_owned(),
            class: self.hero().class_name().to_owned(),
            seed: self.trail().seed,
            score: self.score().total(),
            nights_survived: self.nights_survived(),
            ending,
            coached: self.was_coached(),
        })
    }
}
