//! Who acts, and what it may choose.

use serde::{Deserialize, Serialize};

use crate::domain::model::moves::BasicMove;

/// A place among the moves of one combatant.
pub type Slot = u16;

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

/// What a combatant may do with its turn. A target is a place, counted from 0, the party first.
///
/// ```
/// use skirmish::{Battle, Move, Scenario, Side};
///
/// let duel = Scenario::bundled("dragon-duel").unwrap().to_builder().first(Side::Party).build()?;
/// let mut battle = Battle::new(&duel, 7);
/// assert_eq!(battle.next_actor(), Some(0));
/// assert_eq!(battle.legal_moves(), [Move::Attack(1), Move::Guard]);
///
/// assert_eq!(battle.play_move(Move::Drink), None); // Fred has no potion
/// assert_eq!(battle.play_move(Move::Guard).unwrap().choice(), Move::Guard);
/// # Ok::<(), skirmish::ScenarioError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Move<Who = usize, Index = usize> {
    /// Attack a living enemy.
    Attack(Who),
    /// Prepare its spell.
    Prepare,
    /// Make an enemy creature vulnerable for the rest of the battle.
    Expose(Who),
    /// Halve blows until its next turn, and gain an opening if it is attacked.
    Guard,
    /// Drink a potion.
    Drink,
    /// Make one of its own moves.
    #[serde(rename = "use")]
    Own {
        /// The move's place in its list, counted from 0. Its larger variants follow the list.
        #[serde(rename = "slot")]
        index: Index,
        /// The one that the move picks, who may be an ally or itself.
        target: Who,
    },
    /// Go to the back rank, with the main move still to make.
    FallBack,
    /// Get at the enemy's back rank for this turn, at the price of an attack from its front.
    BreakThrough,
    /// Do nothing, for want of a main move. A part of a turn without a choice is this too.
    Wait,
}

/// A move as the engine holds it.
pub type Action = Move<Id, Slot>;

impl<Who, Index> Move<Who, Index> {
    /// The same move in other numbers, if it has any in those.
    pub(crate) fn renumbered<W, I>(
        self,
        who: impl Fn(Who) -> Option<W>,
        own: impl Fn(Index) -> Option<I>,
    ) -> Option<Move<W, I>> {
        Some(match self {
            Self::Attack(target) => Move::Attack(who(target)?),
            Self::Expose(target) => Move::Expose(who(target)?),
            Self::Own { index, target } => Move::Own { index: own(index)?, target: who(target)? },
            Self::Prepare => Move::Prepare,
            Self::Guard => Move::Guard,
            Self::Drink => Move::Drink,
            Self::FallBack => Move::FallBack,
            Self::BreakThrough => Move::BreakThrough,
            Self::Wait => Move::Wait,
        })
    }
}

impl Action {
    /// `target` counts only for the moves that have one.
    #[inline(always)]
    pub(crate) fn of_basic(basic: BasicMove, target: Id) -> Self {
        match basic {
            BasicMove::Attack => Self::Attack(target),
            BasicMove::Expose => Self::Expose(target),
            BasicMove::Prepare => Self::Prepare,
            BasicMove::Guard => Self::Guard,
            BasicMove::Drink => Self::Drink,
        }
    }

    #[inline(always)]
    pub(crate) fn basic(self) -> Option<BasicMove> {
        match self {
            Self::Attack(_) => Some(BasicMove::Attack),
            Self::Expose(_) => Some(BasicMove::Expose),
            Self::Prepare => Some(BasicMove::Prepare),
            Self::Guard => Some(BasicMove::Guard),
            Self::Drink => Some(BasicMove::Drink),
            Self::Own { .. } | Self::FallBack | Self::BreakThrough | Self::Wait => None,
        }
    }

    /// Whether it only changes where the actor stands.
    #[inline(always)]
    pub(crate) fn is_shift(self) -> bool {
        matches!(self, Self::FallBack | Self::BreakThrough)
    }

    /// Whether they differ in nothing but their targets.
    pub(crate) fn is_same_move(self, other: Self) -> bool {
        match (self, other) {
            (Self::Own { index: slot, .. }, Self::Own { index: other, .. }) => slot == other,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
    }

    /// The one that it picks, who may be an ally or the actor.
    #[inline(always)]
    pub(crate) fn target(self) -> Option<Id> {
        match self {
            Self::Attack(target) | Self::Expose(target) | Self::Own { target, .. } => Some(target),
            _ => None,
        }
    }
}
