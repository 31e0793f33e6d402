//! Reading a file within its limit, and writing one so that nothing is ever half written.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::encoding::{Mark, NOT_TEXT, as_text, decoded};
use super::error::{Cause, FileError};

pub const MIB: u64 = 1 << 20;
/// The limit of a scenario or content file.
pub const TEXT_LIMIT_MIB: u64 = 1;

/// A file's text, with where it came from and how it was saved.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Source {
    pub origin: String,
    pub text: String,
    pub(super) mark: Mark,
}

impl Source {
    pub fn new(origin: impl Into<String>, text: impl Into<String>) -> Self {
        Self { origin: origin.into(), text: text.into(), mark: Mark::default() }
    }

    pub fn open(path: &Path) -> Result<Self, FileError> {
        Self::read(&path.display().to_string(), open(path)?)
    }

    pub fn read(origin: &str, reader: impl Read) -> Result<Self, FileError> {
        Self::read_within(TEXT_LIMIT_MIB, origin, reader)
    }

    /// Reads no further than the limit, so that an endless device is refused as well.
    pub fn read_within(limit_mib: u64, origin: &str, reader: impl Read) -> Result<Self, FileError> {
        let (mut bytes, mut utf8) = (Vec::new(), Vec::new());
        let failed = |error| FileError::new(origin, Cause::io("read", &error));
        reader.take(limit_mib * MIB + 1).read_to_end(&mut bytes).map_err(failed)?;
        if bytes.len() as u64 > limit_mib * MIB {
            return Err(FileError::new(origin, Cause::TooLarge(limit_mib)));
        }
        decoded(bytes.as_slice()).read_to_end(&mut utf8).map_err(failed)?;
        let text = as_text(&utf8).map_err(|line| FileError {
            line: Some(line),
            ..FileError::new(origin, Cause::Invalid(NOT_TEXT.into()))
        })?;
        Ok(Self { origin: origin.to_owned(), text: text.to_owned(), mark: Mark::of(&bytes) })
    }

    /// Writes the text to `path` in the encoding that it came in.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        write_atomically(path, |out| out.write_all(&self.mark.encode(&self.text)))
    }
}

pub fn open(path: &Path) -> Result<File, FileError> {
    File::open(path).map_err(|error| io_error("read", path, &error))
}

pub fn io_error(verb: &'static str, path: &Path, error: &io::Error) -> FileError {
    FileError::new(path.display(), Cause::io(verb, error))
}

/// Refuses to go on if something stands at `path` that `read` cannot read: a damaged file, or one
/// of a newer version, may still be worth something to its owner.
pub fn check_replaceable<T>(
    path: &Path,
    read: impl FnOnce(&Path) -> Result<T, FileError>,
) -> Result<(), FileError> {
    if !fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0) {
        return Ok(());
    }
    read(path)
        .map(drop)
        .map_err(|error| FileError { cause: Cause::Kept(error.cause.into()), ..error })
}

/// Writes `text`, unless `path` holds a file that lacks the `signature` of `what` this is.
pub fn save_signed(text: &str, path: &Path, what: &str, signature: &str) -> Result<(), FileError> {
    const LIMIT_MIB: u64 = 64;
    check_replaceable(path, |path| {
        let old = Source::read_within(LIMIT_MIB, &path.display().to_string(), open(path)?)?;
        let foreign =
            || FileError::new(path.display(), Cause::Invalid(format!("it is not {what}")));
        old.text.contains(signature).then_some(()).ok_or_else(foreign)
    })?;
    write_atomically(path, |out| out.write_all(text.as_bytes()))
}

/// Makes a folder, and those above it.
pub fn make_folder(folder: &Path) -> Result<(), FileError> {
    fs::create_dir_all(folder).map_err(|error| io_error("save in", folder, &error))
}

/// Writes beside `path`, syncs and renames, so that a kill leaves the old file or the new one.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    replace(path, write).map_err(|error| io_error("save", path, &error))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A rename would put a plain file in the place of a pipe or a device.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&File::options().write(true).open(path)?, write);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // A link stays a link, and the file behind it changes.
    let path = behind_links(path)?;
    let folder = path.parent().unwrap_or(&path);
    // Made like any new file, because a temporary file's own permissions are for its owner alone.
    let draft = tempfile::Builder::new()
        .prefix(".skirmish-")
        .suffix(".tmp")
        .make_in(folder, |draft| File::create_new(draft))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    fill(draft.as_file(), write)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    // This makes the rename outlast a power cut. Not every system can, and the file is whole anyway.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// The file that `path` leads to, which need not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    const LINK_LIMIT: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..LINK_LIMIT {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links lead in a circle"))
}

fn fill(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    write(&mut out)?;
    out.flush()
}
