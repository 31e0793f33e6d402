//! Text to domain values and back: scenarios, content, the roster and replays.

pub mod bundled;
pub mod edit;
mod effect_names;
mod encoding;
mod error;
pub mod files;
pub mod hunt;
mod migrate;
mod monsters;
mod name_list;
mod names;
pub mod read;
pub mod replay;
mod spells;
mod store;
mod table;
pub mod toml;
pub mod write;

pub use error::{FileError, Warning};
pub use files::Source;
pub use names::Names;
pub use read::ScenarioFile;
pub use store::{
    Added, EntryId, HuntSaved, Listing, PartySaving, Preferences, ReplaySummary, RosterEntry,
    SavedScenario, SavedTable, Store, bundled_parties, lock_beside,
};

#[cfg(test)]
mod tests;
