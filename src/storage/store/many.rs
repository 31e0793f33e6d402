//! Adding thousands to the roster at once, and keeping what each was read as.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::changes::lock;
use super::shelf::check_is_plain;
use super::{EntryId, RosterEntry, Store, read_member};
use crate::domain::model::member::Member;
use crate::domain::text::fold;
use crate::storage::error::FileError;
use crate::storage::files::{Source, io_error, make_folder};
use crate::storage::{bundled, write};

#[derive(Debug, Default)]
pub struct Added {
    pub last: Option<EntryId>,
    /// The names that the roster had already.
    pub taken: Vec<String>,
}

impl Store {
    /// What was read from each block, under the name of its file in the roster.
    fn reading_of(&self, id: &EntryId) -> PathBuf {
        self.folder.join("readings").join(id.path().file_name().unwrap_or_default())
    }

    /// What an import saved as this entry, before any edits.
    pub fn reading(&self, id: &EntryId) -> Option<Member> {
        let path = self.reading_of(id);
        check_is_plain(&path).ok()?;
        Some(read_member(&Source::open(&path).ok()?).ok()?.member)
    }

    /// Saves `member` in place of an entry, and `reading` as what was read. An entry with no
    /// reading is first copied to `replaced`, since its edits can only be guessed.
    pub fn replace_read(
        &self,
        old: &RosterEntry,
        member: &Member,
        reading: &Member,
    ) -> Result<(), FileError> {
        let text = |member| write::member(member, bundled::content());
        if self.reading(&old.id).is_none() {
            self.shelf("replaced", "toml").save_text(
                None,
                old.member.name(),
                &text(&old.member),
                read_member,
            )?;
        }
        let id = if *member == old.member {
            old.id.clone()
        } else {
            self.save_member(Some(&old.id), member)?
        };
        self.keep_reading(&id, &text(reading))
    }

    fn keep_reading(&self, id: &EntryId, text: &str) -> Result<(), FileError> {
        let path = self.reading_of(id);
        make_folder(&self.folder.join("readings"))?;
        write_whole(&path, text).map_err(|error| io_error("save", &path, &error))
    }

    pub fn add_members(&self, members: &[Member]) -> Result<Added, FileError> {
        self.add_read(members.iter().map(|member| (member, member)))
    }

    /// Saves each member whose name is not in the roster yet, beside what it was read as.
    ///
    /// Every file is a new one, which a power cut cannot cost anything old, so none waits for the disk.
    pub fn add_read<'a>(
        &self,
        members: impl Iterator<Item = (&'a Member, &'a Member)>,
    ) -> Result<Added, FileError> {
        let shelf = self.roster_shelf();
        make_folder(&shelf.folder)?;
        let _lock = lock(&shelf.folder);
        let mut names =
            FxHashSet::from_iter(self.roster().items.iter().map(|old| fold(old.member.name())));
        let mut added = Added::default();
        for (member, reading) in members {
            if !names.insert(fold(member.name())) {
                added.taken.push(member.name().to_owned());
                continue;
            }
            let id = shelf.prepare(None, member.name())?;
            let text = write::member(member, bundled::content());
            write_whole(id.path(), &text).map_err(|error| io_error("save", id.path(), &error))?;
            let read =
                if member == reading { text } else { write::member(reading, bundled::content()) };
            self.keep_reading(&id, &read)?;
            added.last = Some(id);
        }
        let _ = File::open(&shelf.folder).and_then(|folder| folder.sync_all());
        Ok(added)
    }
}

fn write_whole(path: &Path, text: &str) -> std::io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    let mut draft =
        tempfile::Builder::new().prefix(".skirmish-").make_in(folder, |it| File::create_new(it))?;
    draft.write_all(text.as_bytes())?;
    draft.persist(path)?;
    Ok(())
}
