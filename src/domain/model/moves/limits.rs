//! How large the numbers and lists of moves, conditions and their owners may be.

use std::ops::RangeInclusive;

type Range = RangeInclusive<i64>;

pub const MOVES: usize = 96;
pub const POOLS: usize = 32;
pub const RULES: usize = 96;
pub const DEEDS: usize = 8;
pub const COSTS: usize = 4;
pub const STEPS: usize = 16;
pub const PARTS: usize = 8;
pub const CLAUSES: usize = 16;
/// The most in any other list, such as saves, elements or cures.
pub const WORDS: usize = 64;
/// The most characters in one note of what a stat block's rules leave out.
pub const NOTE_LENGTH: usize = 200;

/// Uses, a cost, a cooldown.
pub const COUNTER: Range = 0..=99;
/// The points of a pool.
pub const POINTS: Range = 0..=999;
pub const SPELL_LEVEL: Range = 0..=9;
pub const SUMMONS: Range = 1..=20;
/// What a test compares damage or hit points with.
pub const DAMAGE: Range = 0..=10_000_000;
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
