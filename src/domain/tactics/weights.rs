//! The weights of the prices that no rule fixes.
//!
//! They were fitted together, by search, to the wins of a level 5 party in ten even fights.
//! The `sense` part of the odds benchmark shows on other fights what a change is worth.

/// The share of a burst that is ready which counts in a threat.
pub const BURST: f32 = 0.25;
/// The urgency of an enemy who loses its turns, against one who acts.
pub const HELD_QUARRY: f32 = 0.31;
/// Of the threat that a blow would wake.
pub const WAKING: f32 = 0.84;
/// For each ally who acts before an enemy does, and might fell it.
pub const ALLY_GETS_THERE_FIRST: f32 = 0.44;
/// How far the price of a point on any enemy moves towards the mean.
pub const STRAY_DAMAGE: f32 = 0.35;
/// Rounds of an enemy's threat that felling it before its turn is worth.
pub const FELLING: f32 = 3.34;
/// Of the damage that a condition which ends on a blow prevents.
pub const SLEEP: f32 = 1.62;
/// The same for any other condition: its bearer is often felled before it pays.
pub const HINDERING: f32 = 0.25;
/// Of the time saved because its bearer takes more damage.
pub const EXPOSING: f32 = 0.32;
/// Of the damage that a boon prevents, or that an aura deals.
pub const DEFENCE: f32 = 0.39;
/// For each point that gets an ally up.
pub const HEALING_THE_DOWN: f32 = 2.04;
/// Of the damage that would have fallen on that ally.
pub const RESCUE: f32 = 0.77;
/// For each point of other healing, times the share of hit points lost...
pub const HEALING_BY_WOUNDS: f32 = 3.06;
/// ...less this, so that scratches wait.
pub const HEALING_FLOOR: f32 = 0.33;
/// For each point of a ward that is likely to be used.
pub const WARD: f32 = 1.27;
/// How many more enemies the line must hold than it faces, for one to leave it.
pub const SPARE_HOLD: f32 = 0.59;
/// The discount on a move for emptying its pool.
pub const POOL: f32 = 0.049;
/// The rounds left at which a slot is sure of a later use.
pub const LONG_BATTLE: f32 = 7.09;
/// Points of damage that a slot would buy then, for the square of its level.
pub const SLOT: f32 = 0.24;
/// Of what an area does to others than its target.
pub const CROWD: f32 = 1.85;
