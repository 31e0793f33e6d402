//! One-way steps from what earlier releases stored to what this one reads.
//!
//! Nothing here is ever written, and nothing outside knows an old form.

mod first_cast;
mod numbering;
mod replay;
mod rows;
mod rulebook;
mod short_turn;

pub use first_cast::FirstCast;
pub use replay::OldEffects;
pub use rows::{OldConditions, recorded, stored};
pub use rulebook::rulebook_of_version_2;
