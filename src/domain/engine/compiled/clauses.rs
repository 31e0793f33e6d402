//! Clauses, with every name turned into a number.

use super::{Conditions, ElementId, SaveId, Spending, WordId};
use crate::domain::model::moves::{Fact, Posture, Whom};

/// A clause.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Test {
    Below(Whom, u32),
    Under(Whom, u32),
    Has(Whom, Conditions),
    Lacks(Whom, Conditions),
    Is(Whom, Posture),
    IsA(Whom, WordId),
    Challenge(Whom, u32),
    AllyDown,
    Enemies(u32),
    Round(u8),
    Left(Spending),
    Fact(Fact),
    Spell(u8),
    With(WordId),
    /// The move in hand is the rule's owner's.
    IsMaker,
    Deals(ElementId),
    By(i32),
    Damage(u32),
    Save(SaveId),
    Against(Conditions),
    Not(Box<Test>),
    Any(Vec<Test>),
    Never,
}

impl Test {
    #[inline(always)]
    pub fn looks_at_target(&self) -> bool {
        let looks = |test: &Self| test.whom() == Some(Whom::Target);
        // A call that may recurse is never inlined, and most tests are plain.
        if matches!(self, Self::Not(_) | Self::Any(_)) { self.has_any(&looks) } else { looks(self) }
    }

    #[inline]
    pub fn whom(&self) -> Option<Whom> {
        match *self {
            Self::Below(whom, _) | Self::Under(whom, _) | Self::Challenge(whom, _) => Some(whom),
            Self::Has(whom, _) | Self::Lacks(whom, _) | Self::Is(whom, _) | Self::IsA(whom, _) => {
                Some(whom)
            }
            _ => None,
        }
    }

    /// Whether `holds` is so of any of the plain tests that it is made of.
    #[inline]
    pub fn has_any(&self, holds: &impl Fn(&Self) -> bool) -> bool {
        match self {
            Self::Not(inner) => inner.has_any(holds),
            Self::Any(choices) => choices.iter().any(|it| it.has_any(holds)),
            plain => holds(plain),
        }
    }
}
