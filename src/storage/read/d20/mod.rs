//! d20 heroes: the rows of their content, their entries, and their building.

mod build;
mod bundled;
mod entry;
mod feature;
mod named;
mod rows;

pub use entry::states_a_level;
pub use named::{advice, named_by_level, party_at_a_level, typical_hero, wayfarers};
pub use rows::rows;

#[cfg(test)]
mod tests;
