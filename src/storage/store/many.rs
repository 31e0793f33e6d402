//! Adding thousands to the roster at once.

use std::fs::File;
use std::io::Write;

use rustc_hash::FxHashSet;

use super::changes::lock;
use super::{EntryId, Store};
use crate::domain::model::member::Member;
use crate::domain::text::fold;
use crate::storage::error::FileError;
use crate::storage::files::{io_error, make_folder};
use crate::storage::{bundled, write};

#[derive(Debug, Default)]
pub struct Added {
    pub last: Option<EntryId>,
    /// The names that the roster had already.
    pub taken: Vec<String>,
}

impl Store {
    /// Saves each member whose name is not in the roster yet.
    ///
    /// Every file is a new one, which a power cut cannot cost anything old, so none waits for the disk.
    pub fn add_members(&self, members: &[Member]) -> Result<Added, FileError> {
        let shelf = self.roster_shelf();
        make_folder(&shelf.folder)?;
        let _lock = lock(&shelf.folder);
        let mut names =
            FxHashSet::from_iter(self.roster().items.iter().map(|old| fold(old.member.name())));
        let mut added = Added::default();
        for member in members {
            if !names.insert(fold(member.name())) {
                added.taken.push(member.name().to_owned());
                continue;
            }
            let id = shelf.prepare(None, member.name())?;
            let mut drafts = tempfile::Builder::new();
            let draft = drafts
                .prefix(".skirmish-")
                .suffix(".tmp")
                .make_in(&shelf.folder, |it| File::create_new(it));
            let saved = draft.and_then(|mut draft| {
                draft.write_all(write::member(member, bundled::content()).as_bytes())?;
                Ok(draft.persist(id.path())?)
            });
            saved.map_err(|error| io_error("save", id.path(), &error))?;
            added.last = Some(id);
        }
        let _ = File::open(&shelf.folder).and_then(|folder| folder.sync_all());
        Ok(added)
    }
}
