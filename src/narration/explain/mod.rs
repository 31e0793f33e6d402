//! What a move, a condition or a trait does, in plain words, before any battle.

mod act;
mod condition;
mod moves;
mod phrase;
mod traits;

pub use condition::{condition_sentence, condition_summary};
pub use moves::MoveText;
pub use phrase::{listed, mean_figure};
pub use traits::trait_facts;

#[cfg(test)]
mod tests;
