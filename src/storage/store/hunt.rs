//! The hunt in progress, which is one file, and the scores, which are a file each.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use super::shelf::check_is_plain;
use super::{EntryId, Listing, Shelf, Store};
use crate::domain::hunt::{Hunt, Record};
use crate::storage::error::FileError;
use crate::storage::files::{Source, check_replaceable, io_error, make_folder};
use crate::storage::hunt::{read, read_record, write, write_record};

fn open(path: &Path) -> Result<Hunt, FileError> {
    check_is_plain(path)?;
    read(&Source::open(path)?)
}

impl Store {
    fn hunt_path(&self) -> PathBuf {
        self.folder.join("hunt.toml")
    }

    fn score_shelf(&self) -> Shelf {
        self.shelf("scores", "toml")
    }

    /// The saved hunt, if there is one. After an error, [`Store::clear_hunt`] makes way for a new one.
    pub fn load_hunt(&self) -> Result<Option<Hunt>, FileError> {
        match open(&self.hunt_path()) {
            Err(error) if error.is_not_found() => Ok(None),
            opened => opened.map(Some),
        }
    }

    /// Saves in place of the saved hunt, unless that cannot be read.
    pub fn save_hunt(&self, hunt: &Hunt) -> Result<(), FileError> {
        let path = self.hunt_path();
        let text = write(hunt).map_err(|error| io_error("save", &path, &error))?;
        make_folder(&self.folder)?;
        check_is_plain(&path)?;
        check_replaceable(&path, open)?;
        Source::new("", text).save(&path)
    }

    /// Deletes the saved hunt. One that cannot be read is kept under another name, which is given.
    pub fn clear_hunt(&self) -> Result<Option<PathBuf>, FileError> {
        let path = self.hunt_path();
        let cleared = match self.load_hunt() {
            Ok(None) => Ok(None),
            Ok(Some(_)) => fs::remove_file(&path).map(|()| None),
            Err(_) => {
                let aside = format!("hunt-unreadable-{:08x}.toml", rand::random::<u32>());
                let aside = self.folder.join(aside);
                fs::rename(&path, &aside).map(|()| Some(aside))
            }
        };
        cleared.map_err(|error| io_error("clear", &path, &error))
    }

    /// Every finished hunt, from the highest score down. Of equals, the uncoached stand first.
    pub fn scores(&self) -> Listing<Record> {
        let read = |id: EntryId| read_record(&Source::open(id.path())?);
        let order = |record: &Record| (Reverse(record.score), record.coached, record.clone());
        let mut listing = self.score_shelf().list(read, order);
        // Two running copies may have finished the same saved hunt at once.
        listing.items.dedup();
        listing
    }

    /// Adding the same record again changes nothing, so add it first and then clear the hunt.
    pub fn add_score(&self, record: &Record) -> Result<(), FileError> {
        if !self.scores().items.contains(record) {
            self.score_shelf().save_text(None, &record.name, &write_record(record), read_record)?;
        }
        Ok(())
    }
}
