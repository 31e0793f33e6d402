//! The Hunt's rules, the hunt in progress, and the best scores.

mod parts;
mod read;
mod record;
mod rules;
#[cfg(test)]
mod tests;
mod write;

pub use read::read;
pub use record::{read_record, write_record};
pub use rules::{bundled_rules, read_rules};
pub use write::write;

/// The version of the rules and of a score.
const VERSION: i64 = 1;
/// The version of a saved hunt. From 2 on it closes with the table [`END`].
const HUNT_VERSION: i64 = 2;
/// TOML that is cut between two tables is still TOML, so only this shows that a file is whole.
const END: &str = "end";
