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

/// The version of the rules, of a saved hunt and of a score.
const VERSION: i64 = 1;
