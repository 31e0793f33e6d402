//! One folder of the store, which holds files of one kind.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::changes::{Fingerprint, holds_other, lock};
use crate::domain::sorting::Order as _;
use crate::storage::error::{Cause, FileError};
use crate::storage::files::{Source, check_replaceable, io_error, make_folder};

/// Which file an entry is. Two are equal if their file is.
#[derive(Debug, Clone, Eq)]
pub struct EntryId {
    path: PathBuf,
    /// What the file held when this was read or saved. A replay never changes, and has none.
    seen: Option<Fingerprint>,
}

impl PartialEq for EntryId {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

/// The entries that could be read, and why each other file could not.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listing<T> {
    pub items: Vec<T>,
    pub problems: Vec<FileError>,
}

impl<T> Default for Listing<T> {
    fn default() -> Self {
        Self { items: Vec::new(), problems: Vec::new() }
    }
}

impl EntryId {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads its file, and remembers what that held.
    pub(super) fn open(&mut self) -> Result<Source, FileError> {
        let source = Source::open(&self.path)?;
        self.seen = Some(Fingerprint::of(&source));
        Ok(source)
    }

    /// Whether its file holds something else than when it was read.
    pub(super) fn has_changed(&self) -> bool {
        holds_other(&self.path, &[self.seen])
    }

    /// Deletes its file, unless that has become something else since it was listed.
    pub(super) fn delete<T>(
        &self,
        read: impl FnOnce(&Path) -> Result<T, FileError>,
    ) -> Result<(), FileError> {
        let _lock = self.path.parent().and_then(lock);
        check_replaceable(&self.path, read)?;
        if self.seen.is_some() && holds_other(&self.path, &[self.seen]) {
            return Err(FileError::changed(&self.path));
        }
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(io_error("delete", &self.path, &error))
            }
            _ => Ok(()),
        }
    }
}

pub struct Shelf {
    pub folder: PathBuf,
    pub extension: &'static str,
}

impl Shelf {
    pub fn list<T, K: Ord>(
        &self,
        read: impl Fn(EntryId) -> Result<T, FileError>,
        order: impl Fn(&T) -> K,
    ) -> Listing<T> {
        let mut listing = Listing::default();
        let paths = self.paths().unwrap_or_else(|error| {
            let error = io_error("read", &self.folder, &error);
            listing.problems.extend(Some(error).filter(|error| !error.is_not_found()));
            Vec::new()
        });
        for path in paths {
            match check_is_plain(&path).and_then(|()| read(EntryId { path, seen: None })) {
                Ok(item) => listing.items.push(item),
                // Another running copy has just deleted it.
                Err(error) if error.is_not_found() => {}
                Err(error) => listing.problems.push(error),
            }
        }
        listing.items.order_by_key(order);
        listing
    }

    /// Its files, without the hidden ones that editors, backups and unfinished saves leave.
    fn paths(&self) -> io::Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            let (path, name) = (entry.path(), entry.file_name());
            let is_ours =
                path.extension().is_some_and(|own| own.eq_ignore_ascii_case(self.extension));
            if is_ours && !name.as_encoded_bytes().starts_with(b".") {
                paths.push(path);
            }
        }
        paths.sort_unstable();
        Ok(paths)
    }

    /// Makes the folder, and gives `id` or else a new one for an entry called `name`.
    pub fn prepare(&self, id: Option<&EntryId>, name: &str) -> Result<EntryId, FileError> {
        make_folder(&self.folder)?;
        Ok(id.cloned().unwrap_or_else(|| {
            // The random part keeps namesakes apart, and CON from being a device.
            let file = format!("{}-{:016x}.{}", slug(name), rand::random::<u64>(), self.extension);
            EntryId { path: self.folder.join(file), seen: None }
        }))
    }

    /// Saves `text` only if `read` can read it back, and can read what it would replace. If the
    /// entry `id` has changed since it was read, both are kept, and the id that is given is another.
    pub fn save_text<T>(
        &self,
        id: Option<&EntryId>,
        name: &str,
        text: &str,
        read: impl Fn(&Source) -> Result<T, FileError>,
    ) -> Result<EntryId, FileError> {
        let source =
            Source::read("", text.as_bytes()).and_then(|source| read(&source).map(|_| source));
        let source = source.map_err(|error| {
            FileError::new("", Cause::Invalid(format!("this cannot be saved: {}", error.cause)))
        })?;
        let (mut id, seen) = (self.prepare(id, name)?, Some(Fingerprint::of(&source)));
        let _lock = lock(&self.folder);
        check_replaceable(id.path(), |path| read(&Source::open(path)?))?;
        if holds_other(id.path(), &[id.seen, seen]) {
            id = self.prepare(None, name)?;
        }
        source.save(id.path()).map(|()| EntryId { seen, ..id })
    }
}

/// Opening a pipe would wait for ever.
pub fn check_is_plain(path: &Path) -> Result<(), FileError> {
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Err(FileError::new(path.display(), Cause::Invalid("it is not a file".into())));
    }
    Ok(())
}

/// As much of a name as is safe in a file's name on every system.
fn slug(name: &str) -> String {
    const LENGTH: usize = 32;
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = Vec::from_iter(words).join("-").to_ascii_lowercase();
    slug.truncate(LENGTH);
    if slug.is_empty() { "saved".into() } else { slug }
}
