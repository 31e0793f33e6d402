//! Who acts, and what it may choose.

use serde::{Deserialize, Serialize};

use super::compiled::Slot;
use crate::domain::model::moves::BasicMove;

/// A combatant's place in a scenario: the party first, then the foes of each wave.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Id(pub u16);

impl Id {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub fn at(index: usize) -> Self {
        Self(index as u16)
    }
}

/// A move, and whom it picks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Attack(Id),
    Prepare,
    Expose(Id),
    Guard,
    Drink,
    /// The move at this place in the actor's list.
    Use {
        slot: Slot,
        target: Id,
    },
    /// Go to the back rank. The main move is still to be made.
    FallBack,
    /// Open the enemy's back for this turn. The main move is still to be made.
    BreakThrough,
    /// For one who has no main move to make.
    Wait,
}

impl Action {
    /// `target` counts only for the moves that have one.
    #[inline(always)]
    pub fn of_basic(basic: BasicMove, target: Id) -> Self {
        match basic {
            BasicMove::Attack => Self::Attack(target),
            BasicMove::Expose => Self::Expose(target),
            BasicMove::Prepare => Self::Prepare,
            BasicMove::Guard => Self::Guard,
            BasicMove::Drink => Self::Drink,
        }
    }

    #[inline(always)]
    pub fn basic(self) -> Option<BasicMove> {
        match self {
            Self::Attack(_) => Some(BasicMove::Attack),
            Self::Expose(_) => Some(BasicMove::Expose),
            Self::Prepare => Some(BasicMove::Prepare),
            Self::Guard => Some(BasicMove::Guard),
            Self::Drink => Some(BasicMove::Drink),
            Self::Use { .. } | Self::FallBack | Self::BreakThrough | Self::Wait => None,
        }
    }

    /// Whether it only changes where the actor stands.
    #[inline(always)]
    pub fn is_shift(self) -> bool {
        matches!(self, Self::FallBack | Self::BreakThrough)
    }

    /// Whether they differ in nothing but their targets.
    pub fn is_same_move(self, other: Self) -> bool {
        match (self, other) {
            (Self::Use { slot, .. }, Self::Use { slot: other, .. }) => slot == other,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
    }

    /// The one that it picks, who may be an ally or the actor.
    #[inline(always)]
    pub fn target(self) -> Option<Id> {
        match self {
            Self::Attack(target) | Self::Expose(target) | Self::Use { target, .. } => Some(target),
            _ => None,
        }
    }
}
