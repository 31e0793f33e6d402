//! What the user has chosen or been told, and should not be asked or told again.

use std::path::{Path, PathBuf};

use super::Store;
use super::changes::lock;
use super::shelf::check_is_plain;
use crate::storage::error::FileError;
use crate::storage::files::{Source, check_replaceable, make_folder};
use crate::storage::toml::Document;

const VERSION: i64 = 1;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Preferences {
    /// Whether battles are shown without the stage.
    pub compact: bool,
    /// How many of the hints of a first battle have been shown.
    pub hints_seen: u32,
}

fn open(path: &Path) -> Result<Preferences, FileError> {
    check_is_plain(path)?;
    Document::parse(&Source::open(path)?, VERSION)?.read(&[&["compact", "hints_seen"]], |table| {
        Ok(Preferences {
            compact: table.optional("compact", |value| value.flag())?.unwrap_or_default(),
            hints_seen: table.optional("hints_seen", |value| value.amount(0..=999))?.unwrap_or(0),
        })
    })
}

impl Store {
    fn preferences_path(&self) -> PathBuf {
        self.folder.join("preferences.toml")
    }

    pub fn preferences(&self) -> Result<Preferences, FileError> {
        match open(&self.preferences_path()) {
            Err(error) if error.is_not_found() => Ok(Preferences::default()),
            opened => opened,
        }
    }

    /// Saves what differs from those that this copy had `before`, and so keeps what another has
    /// changed meanwhile. Saved ones that cannot be read are left alone.
    pub fn save_preferences(&self, now: Preferences, before: Preferences) -> Result<(), FileError> {
        let path = self.preferences_path();
        make_folder(&self.folder)?;
        let _lock = lock(&self.folder);
        check_is_plain(&path)?;
        check_replaceable(&path, open)?;
        let saved = self.preferences()?;
        let compact = if now.compact == before.compact { saved.compact } else { now.compact };
        let hints_seen = now.hints_seen.max(saved.hints_seen);
        let text = format!("version = {VERSION}\ncompact = {compact}\nhints_seen = {hints_seen}\n");
        Source::new("", text).save(&path)
    }
}
