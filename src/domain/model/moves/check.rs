//! What can be wrong with a key.

use std::ops::RangeInclusive;

use super::limits;
use super::phrases::PhraseError;
use super::spec::BasicMove;
use crate::domain::text::{NameError, check_name, printable, range_rule, same_name};

/// What is wrong, and with which key of a file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{key} {cause}")]
pub struct Flaw {
    pub key: &'static str,
    pub cause: FlawCause,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FlawCause {
    #[error("{}", range_rule(.0))]
    OutOfRange(RangeInclusive<i64>),
    #[error("may have at most {0} entries")]
    TooMany(usize),
    #[error("cannot be empty")]
    Empty,
    #[error("has \"{0}\" twice")]
    Twice(String),
    #[error("{0}")]
    Name(NameError),
    #[error("{0}")]
    Phrase(PhraseError),
    #[error("must be one line of at most {} characters", limits::NOTE_LENGTH)]
    Note,
    #[error("cannot be stated together with {0}")]
    Excludes(&'static str),
    #[error("has no meaning without {0}")]
    Needs(&'static str),
    #[error("cannot be stated for a basic move, of which only when can be changed")]
    OfBasic,
    #[error("can only have a save, damage and a condition")]
    RiderKeys,
    #[error("is kept for creatures of no family")]
    Kept,
    #[error("names \"{0}\" itself")]
    OwnStep(String),
    #[error("names \"{0}\", which has steps of its own")]
    NestedStep(String),
    #[error("names {}, but of the basic moves only Attack can be a step", .0.name())]
    BasicStep(BasicMove),
    #[error("names \"{name}\", which is not {what}; {help}")]
    Unknown { name: String, what: &'static str, help: String },
    #[error("names {}, but {reason}", .basic.name())]
    Lacked { basic: BasicMove, reason: &'static str },
    /// With the name of a rule, a move, a condition or a combatant, and what is wrong within that.
    #[error("has \"{0}\", in which {1}")]
    Within(String, String),
    #[error("{0}")]
    Said(String),
}

/// Why a move, a condition, a class, a family or a property cannot be made.
///
/// ```
/// let error = skirmish::MoveSpec::builder("Bite").to_hit(99).build().unwrap_err();
/// assert!(error.to_string().ends_with("to_hit must be a whole number from -20 to 50"));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("in the {what} \"{name}\", {flaw}")]
pub struct DefinitionError {
    what: &'static str,
    name: String,
    flaw: Box<Flaw>,
}

impl DefinitionError {
    pub(crate) fn new(what: &'static str, name: &str, flaw: Flaw) -> Self {
        Self { what, name: printable(name), flaw: flaw.into() }
    }
}

pub type Checked = Result<(), Flaw>;

impl FlawCause {
    pub fn at(self, key: &'static str) -> Flaw {
        Flaw { key, cause: self }
    }
}

pub fn within(key: &'static str, number: impl Into<i64>, range: RangeInclusive<i64>) -> Checked {
    if range.contains(&number.into()) { Ok(()) } else { Err(FlawCause::OutOfRange(range).at(key)) }
}

pub fn at_most<T>(key: &'static str, list: &[T], limit: usize) -> Checked {
    if list.len() <= limit { Ok(()) } else { Err(FlawCause::TooMany(limit).at(key)) }
}

pub fn named(key: &'static str, name: &str) -> Checked {
    check_name(name).map_err(|error| FlawCause::Name(error).at(key))
}

pub fn distinct<'a>(key: &'static str, names: impl Iterator<Item = &'a str>) -> Checked {
    let mut seen: Vec<&str> = Vec::new();
    for name in names {
        if seen.iter().any(|old| same_name(old, name)) {
            return Err(FlawCause::Twice(printable(name)).at(key));
        }
        seen.push(name);
    }
    Ok(())
}
