//! The rules of the game. Nothing here reads, writes or prints.

pub mod armor;
pub mod battle;
pub mod chance;
pub mod class;
pub mod combatants;
pub mod content;
pub mod creature;
mod define;
pub mod dice;
pub mod doubts;
pub mod drawing;
pub mod engine;
pub mod field;
pub mod fighter;
#[cfg(test)]
pub mod generate;
// The benchmarks reach these types, but they are no part of the promise.
#[doc(hidden)]
pub mod hunt;
pub mod left_out;
pub mod member;
pub mod member_check;
pub mod move_set;
pub mod moves;
pub mod party;
pub mod player;
pub mod scenario;
mod scenario_check;
pub mod search;
pub mod side;
mod spelling;
pub mod text;
pub mod traits;
pub mod trial;
pub mod wave;

#[cfg(test)]
mod tests;
