//! What the coach says of one choice.

use crate::analysis::estimate::Estimate;
use crate::analysis::search::{Certainty, FollowUp};
use crate::domain::engine::Action;
use crate::domain::model::scenario::Side;

/// Play that the coach has not yet found may add this to the odds of a move, and then multiply them.
/// Both were fitted to the `doubt` part of the hunt benchmark.
const UNSEEN_ODDS: f64 = 0.05;
const UNSEEN_GAIN: f64 = 5.0;

/// How the chances of a piece of advice were found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// Exactly, with the side's heroes at their best from then on.
    BestPlay,
    /// From battles that share their dice, with the best play that the coach has found afterwards.
    Searched(Certainty),
}

impl Basis {
    pub fn describe(self) -> &'static str {
        match self {
            Self::BestPlay => "exact, with best play afterwards",
            Self::Searched(Certainty::Clear) => "sampled, a clear choice",
            Self::Searched(Certainty::Likely) => "sampled, a likely choice",
            Self::Searched(Certainty::CloseCall) => "sampled, a close call",
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Advice {
    /// The side of the hero who is to act. The chances are this side's.
    pub side: Side,
    /// Each legal action with the chance to win after it, automatic play's first. A sampled one is
    /// that of the best play that was found, so the truth may lie anywhere above it.
    pub chances: Vec<(Action, Estimate)>,
    /// In the same order, in a hunt: the hit points that a win leaves for the next night.
    pub carried: Vec<Option<f32>>,
    /// Of nearly equal chances, the one that leaves the side the most.
    pub recommended: Action,
    /// Worked out only for a person who has asked.
    pub follow_up: FollowUp,
    pub basis: Basis,
}

/// An action that would have served a hero's side better than the one taken.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BetterMove {
    pub action: Action,
    /// The chance of the hero's side after it, and after the action that was taken.
    pub chance: Estimate,
    pub chance_as_played: Estimate,
    pub basis: Basis,
}

impl BetterMove {
    /// The chance that was given away.
    pub fn gain(&self) -> f64 {
        self.chance.chance() - self.chance_as_played.chance()
    }
}

impl Advice {
    pub fn carried_after(&self, action: Action) -> Option<f32> {
        *self.carried.get(self.chances.iter().position(|(listed, _)| *listed == action)?)?
    }

    /// Where the chance after `action` lies, in whole percents unless it is exact: from the low end
    /// of its sample's margin, to what the coach might still make of it.
    pub fn range_after(&self, action: Action) -> Option<(f64, f64)> {
        let chance = self.chance_after(action)?;
        let (low, high) = chance.interval();
        let wins = (high + UNSEEN_ODDS * (1.0 - high)) * UNSEEN_GAIN;
        let ends = (100.0 * low, 100.0 * wins / (wins + (1.0 - high)));
        Some(if chance.is_exact() {
            (low, high)
        } else {
            (ends.0.floor() / 100.0, ends.1.ceil() / 100.0)
        })
    }

    pub fn chance_after(&self, action: Action) -> Option<Estimate> {
        self.chances.iter().find(|(listed, _)| *listed == action).map(|(_, chance)| *chance)
    }
}
