//! The Hunt's rules, the hunt in progress, and the best scores.

mod parts;
mod read;
mod read_nights;
mod record;
mod reward;
mod rulebook;
mod steps;
#[cfg(test)]
mod tests;
mod write;

pub use read::read;
pub use record::{read_record, write_record};
pub use rulebook::{bundled_rules, read_rules};
pub use write::write;

/// The version of a saved hunt and of a score. From 2 on a hunt closes with the table [`END`].
const VERSION: i64 = 3;
/// TOML that is cut between two tables is still TOML, so only this shows that a file is whole.
const END: &str = "end";
