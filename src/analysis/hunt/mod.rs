//! What the Hunt asks of the odds: automatic play, and the chance of each night.

mod auto;
mod choices;
mod obvious;

pub use auto::{Policy, advance_hunt, chance_at_dusk, play_hunt};
pub use obvious::obvious_moves;
