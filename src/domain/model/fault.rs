//! What keeps a member out of a battle.

use std::ops::RangeInclusive;

use crate::domain::classic::armor::PROPERTY_LIMIT;
use crate::domain::model::moves::Flaw;
use crate::domain::text::{NameError, range_rule};

/// Why a member cannot enter a battle.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum MemberFault {
    #[error("its {0} {1}")]
    Text(&'static str, NameError),
    /// With the number's label.
    #[error("its {} {}", .0, range_rule(.1))]
    OutOfRange(String, RangeInclusive<i64>),
    #[error("it is dead")]
    Dead,
    #[error("its armor may have at most {PROPERTY_LIMIT} properties")]
    TooManyProperties,
    #[error("a boss always has an attack strength of 3")]
    WeakBoss,
    #[error("a creature of the family Other must state its health and damage, or health and moves")]
    IncompleteOther,
    #[error("a hero whose class is not known must state its moves")]
    NoMoves,
    #[error(transparent)]
    Trait(Flaw),
    /// `place` is in its list of moves.
    #[error("in the move \"{name}\", {flaw}")]
    Move { place: usize, name: String, flaw: Box<Flaw> },
    #[error("in the rule \"{name}\", {flaw}")]
    Rule { place: usize, name: String, flaw: Box<Flaw> },
}
