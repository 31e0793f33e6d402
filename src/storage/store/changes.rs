//! Noticing that another running copy, or an editor, has changed a file since it was read.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use crate::storage::files::Source;

/// Stands for a file's text. It is never stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(source: &Source) -> Self {
        let mut hasher = DefaultHasher::new();
        source.text.hash(&mut hasher);
        Self(hasher.finish())
    }
}

/// Whether `path` holds a text that is none of those `known`.
pub fn holds_other(path: &Path, known: &[Option<Fingerprint>]) -> bool {
    Source::open(path).is_ok_and(|found| {
        !found.text.is_empty() && !known.contains(&Some(Fingerprint::of(&found)))
    })
}

/// Keeps other copies from changing `folder` between a look at a file and its replacement, for as
/// long as the result is kept. Not every system can lock a folder, and saving does not need it.
pub fn lock(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|folder| folder.lock().is_ok())
}

/// [`lock`] for the folder of the file that `path` leads to.
pub fn lock_beside(path: &Path) -> Option<File> {
    lock(path.canonicalize().ok()?.parent()?)
}
