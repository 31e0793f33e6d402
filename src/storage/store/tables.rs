//! The fights that are or were tracked at a table, and their logs.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::{EntryId, Listing, Shelf, Store};
use crate::storage::error::{Cause, FileError};
use crate::storage::files::Source;
use crate::storage::table::{self, TableHeader};
use crate::table::Journal;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SavedTable {
    pub id: EntryId,
    pub header: TableHeader,
    /// How long before the listing it was saved.
    pub age: Duration,
}

impl Store {
    fn table_shelf(&self) -> Shelf {
        self.shelf("tables", "jsonl")
    }

    /// Those under way first, and then the newest.
    pub fn tables(&self) -> Listing<SavedTable> {
        let now = SystemTime::now();
        let read = |mut id: EntryId| {
            let header = table::header(&id.open()?)?;
            let saved = id.path().metadata().and_then(|file| file.modified()).unwrap_or(now);
            Ok(SavedTable { id, header, age: now.duration_since(saved).unwrap_or_default() })
        };
        self.table_shelf().list(read, |saved| (saved.header.is_over, saved.age))
    }

    pub fn load_table(&self, id: &mut EntryId) -> Result<Journal, FileError> {
        table::read(&id.open()?)
    }

    /// Saves in place of the entry `id`, or as a new one if there is none or it has changed. One
    /// that is over also gets its log beside it, whose path is given.
    pub fn save_table(
        &self,
        id: Option<&EntryId>,
        journal: &Journal,
    ) -> Result<(EntryId, Option<PathBuf>), FileError> {
        let text = table::write(journal)
            .map_err(|error| FileError::new("", Cause::Invalid(error.to_string())))?;
        let id = self.table_shelf().save_text(id, journal.title(), &text, table::read)?;
        let log = journal.now().clock.is_over.then(|| id.path().with_extension("txt"));
        log.iter().try_for_each(|path| Source::new("", journal.log()).save(path))?;
        Ok((id, log))
    }

    /// Its log stays.
    pub fn delete_table(&self, id: &EntryId) -> Result<(), FileError> {
        id.delete(|path| table::header(&Source::open(path)?))
    }
}
