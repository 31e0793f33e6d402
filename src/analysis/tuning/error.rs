//! Why a sweep or a balance has no answer.

use crate::analysis::cancel::Cancelled;
use crate::analysis::odds::OddsError;
use crate::domain::text::{grouped, printable};

/// The most points in a sweep, or values in a balance's range.
pub const POINT_LIMIT: u64 = 10_000;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SpanError {
    #[error("\"{}\" is not a range of whole numbers, such as 40..90 or 40..90:10", printable(.0))]
    Malformed(String),
    #[error("the range {0}..{1} is empty: the lower end comes first")]
    Empty(i64, i64),
    #[error("the step must be 1 or more, not {0}")]
    Step(i64),
    #[error("that is {} points, and the most is {}", grouped(*.0), grouped(POINT_LIMIT))]
    TooManyPoints(u64),
}

/// Why a sweep or a balance has no answer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum TuningError {
    #[error("{path} cannot be {}: {reason}", grouped(*.value))]
    Illegal { path: String, value: i64, reason: String },
    #[error(transparent)]
    Span(#[from] SpanError),
    #[error("a sweep varies one field or two different ones")]
    Axes,
    #[error(transparent)]
    Odds(#[from] OddsError),
}

impl From<Cancelled> for TuningError {
    fn from(cancelled: Cancelled) -> Self {
        Self::Odds(cancelled.into())
    }
}
