//! The rules of the game. Nothing here reads, writes or prints.

pub mod battle;
pub mod chance;
pub mod classic;
pub mod d20;
pub mod dice;
pub mod engine;
// The benchmarks reach these types, but they are no part of the promise.
#[doc(hidden)]
pub mod hunt;
pub mod model;
pub mod parallel;
pub mod schema;
pub mod sorting;
pub mod tactics;
pub mod text;

#[cfg(test)]
mod tests;
