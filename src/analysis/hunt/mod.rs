//! What the Hunt asks of the odds: the size of its quarries, and automatic play.

mod auto;
mod sizes;

pub use auto::{Policy, advance_hunt, play_hunt};
pub use sizes::Sizes;
