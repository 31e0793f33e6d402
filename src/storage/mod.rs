//! Text to domain values and back: scenarios, content, the roster and replays.

pub mod bundled;
pub mod edit;
mod encoding;
mod error;
pub mod files;
pub mod hunt;
pub mod read;
pub mod replay;
mod store;
pub mod toml;
pub mod write;

pub use error::{FileError, Warning};
pub use files::Source;
pub use read::ScenarioFile;
pub use store::{
    Added, EntryId, HuntSaved, Listing, Preferences, ReplaySummary, RosterEntry, SavedScenario,
    Store,
};

#[cfg(test)]
mod tests;
