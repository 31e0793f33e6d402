//! Setters that roll a value in place of one that is not allowed.

use std::ops::RangeInclusive;

use super::stats::roll_in;
use crate::domain::chance::Roller;

/// What a setter did with the value that it was given.
///
/// ```
/// use skirmish::{Creature, Family, Roller, Setting};
///
/// let mut roller = Roller::new(7);
/// let mut witch = Creature::new(Family::witch(), &mut roller);
/// assert_eq!(witch.set_size(99, &mut roller), Setting::Replaced);
/// assert!(witch.size() <= Some(5));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Setting {
    /// The value was set.
    Accepted,
    /// The value was not allowed, and another stands in its place.
    Replaced,
    /// A creature of the family Other has no such field.
    NoSuchField,
}

pub fn accept_or_roll(
    field: &mut u32,
    value: u32,
    accepted: RangeInclusive<u32>,
    rolled: RangeInclusive<u32>,
    roller: &mut Roller,
) -> Setting {
    accept_or(field, accepted.contains(&value).then_some(value), || roll_in(rolled, roller))
}

pub fn accept_or<T>(field: &mut T, value: Option<T>, fallback: impl FnOnce() -> T) -> Setting {
    let setting = if value.is_some() { Setting::Accepted } else { Setting::Replaced };
    *field = value.unwrap_or_else(fallback);
    setting
}
