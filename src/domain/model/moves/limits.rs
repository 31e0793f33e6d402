//! How large the numbers and lists of moves, conditions and their owners may be.

use std::ops::RangeInclusive;

type Range = RangeInclusive<i64>;

pub const MOVES: usize = 32;
pub const POOLS: usize = 16;
pub const STEPS: usize = 16;
pub const PARTS: usize = 8;
pub const CLAUSES: usize = 16;
/// The most in any other list, such as saves, elements or cures.
pub const WORDS: usize = 64;
/// The most characters in one note of what a stat block's rules leave out.
pub const NOTE_LENGTH: usize = 200;

/// Uses, the points of a pool, a cost, a cooldown.
pub const COUNTER: Range = 0..=99;
pub const TURNS: Range = 1..=99;
pub const STACKS: Range = 1..=99;
/// What is added to a d20.
pub const BONUS: Range = -20..=50;
pub const PARRY: Range = 1..=50;
pub const PERCENT: Range = 0..=1_000;
pub const DIFFICULTY: Range = 1..=99;
pub const CRIT_ON: Range = 1..=21;
pub const RECHARGE: Range = 1..=6;
pub const TARGETS: Range = 1..=100;
pub const HIT_POINTS: Range = 0..=1_000_000;
/// The armor classes whose dodge is within that trait's range.
pub const AC: Range = 1..=41;
/// What a condition adds to dodge or accuracy.
pub const ADDED_PERCENT: Range = -200..=200;
/// What a condition adds to soak or to a blow.
pub const ADDED_POINTS: Range = -1_000_000..=1_000_000;
