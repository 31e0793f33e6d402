//! The hunt in progress, which is one file, and the scores, which are a file each.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{MutexGuard, PoisonError};

use super::changes::{Fingerprint, holds_other, lock};
use super::shelf::check_is_plain;
use super::{EntryId, Listing, Shelf, Store};
use crate::domain::hunt::{Hunt, Record};
use crate::storage::error::FileError;
use crate::storage::files::{Source, check_replaceable, io_error, make_folder};
use crate::storage::hunt::{read, read_record, write, write_record};

/// Where this running copy keeps its hunt, and what it last read or wrote there.
#[derive(Debug, Default)]
pub struct HuntFile {
    /// Set once another copy's hunt has taken the usual place.
    aside: Option<PathBuf>,
    seen: Option<Fingerprint>,
}

/// What became of a hunt that was saved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HuntSaved {
    InPlace,
    /// Another running copy had changed the saved hunt. This one waits until that is cleared.
    Beside,
}

fn open(path: &Path) -> Result<(Hunt, Fingerprint), FileError> {
    check_is_plain(path)?;
    let source = Source::open(path)?;
    Ok((read(&source)?, Fingerprint::of(&source)))
}

impl Store {
    fn hunt_file(&self) -> (MutexGuard<'_, HuntFile>, PathBuf) {
        let file = self.hunt_file.lock().unwrap_or_else(PoisonError::into_inner);
        let path = file.aside.clone().unwrap_or_else(|| self.folder.join("hunt.toml"));
        (file, path)
    }

    fn waiting_shelf(&self) -> Shelf {
        self.shelf("waiting-hunts", "toml")
    }

    fn score_shelf(&self) -> Shelf {
        self.shelf("scores", "toml")
    }

    /// The saved hunt, if there is one. After an error, [`Store::clear_hunt`] makes way for a new one.
    pub fn load_hunt(&self) -> Result<Option<Hunt>, FileError> {
        let (mut file, path) = self.hunt_file();
        let _lock = lock(&self.folder);
        if file.aside.is_none() && fs::symlink_metadata(&path).is_err() {
            let waiting = self.waiting_shelf().list(|id| open(id.path()).map(|_| id), |_| ());
            if let Some(next) = waiting.items.first() {
                fs::rename(next.path(), &path).map_err(|error| io_error("read", &path, &error))?;
            }
        }
        let (hunt, seen) = match open(&path) {
            Err(error) if error.is_not_found() => (None, None),
            opened => Some(opened?).unzip(),
        };
        file.seen = seen;
        Ok(hunt)
    }

    /// Saves in place of the saved hunt, unless that cannot be read or is another copy's work.
    pub fn save_hunt(&self, hunt: &Hunt) -> Result<HuntSaved, FileError> {
        let (mut file, mut path) = self.hunt_file();
        let source = Source::new("", write(hunt).map_err(|error| io_error("save", &path, &error))?);
        let (seen, mut saved) = (Some(Fingerprint::of(&source)), HuntSaved::InPlace);
        make_folder(&self.folder)?;
        let _lock = lock(&self.folder);
        check_is_plain(&path)?;
        // What this copy last read or wrote need not be played through again at every turn.
        if Source::open(&path).ok().is_none_or(|found| Some(Fingerprint::of(&found)) != file.seen) {
            check_replaceable(&path, open)?;
        }
        if holds_other(&path, &[file.seen, seen]) {
            path = self.waiting_shelf().prepare(None, hunt.hero().name())?.path().to_owned();
            (file.aside, saved) = (Some(path.clone()), HuntSaved::Beside);
        }
        source.save(&path)?;
        file.seen = seen;
        Ok(saved)
    }

    /// Deletes the saved hunt, unless another copy has gone on with it. One that cannot be read is
    /// kept under another name, which is given.
    pub fn clear_hunt(&self) -> Result<Option<PathBuf>, FileError> {
        let (mut file, path) = self.hunt_file();
        let _lock = lock(&self.folder);
        let cleared = match open(&path) {
            Ok((_, found)) if file.seen == Some(found) => fs::remove_file(&path).map(|()| None),
            Err(error) if !error.is_not_found() => {
                let aside = format!("hunt-unreadable-{:08x}.toml", rand::random::<u32>());
                let aside = self.folder.join(aside);
                fs::rename(&path, &aside).map(|()| Some(aside))
            }
            _ => Ok(None),
        };
        let kept = cleared.map_err(|error| io_error("clear", &path, &error))?;
        *file = HuntFile::default();
        Ok(kept)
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
