//! What can go wrong with a file. Every message is one line that is safe to print.

use std::path::Path;
use std::{fmt, io};

use crate::domain::text::printable;

/// Why a file could not be read or written.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("cannot {verb} it: {reason}")]
    Io { verb: &'static str, kind: io::ErrorKind, reason: String },
    #[error("it is larger than {0} MiB, which is the limit")]
    TooLarge(u64),
    #[error(
        "it is of version {found}, and this Skirmish reads up to version {known}: upgrade to open it"
    )]
    Newer { found: i64, known: i64 },
    #[error("{0} (so the file was left as it is)")]
    Kept(Box<Cause>),
    #[error("{0}")]
    Invalid(String),
}

impl Cause {
    pub fn io(verb: &'static str, error: &io::Error) -> Self {
        // What follows is the system's number for the error, or the name of a temporary file.
        let reason = error.to_string();
        let reason = reason.split(" (os error").next().unwrap_or_default().to_owned();
        Self::Io { verb, kind: error.kind(), reason }
    }

    /// Refuses a version that only a later release can have written.
    pub fn check_version(found: i64, known: i64) -> Result<(), Self> {
        match found {
            ..1 => Err(Self::Invalid(format!("there is no version {found}: the first is 1"))),
            _ if found > known => Err(Self::Newer { found, known }),
            _ => Ok(()),
        }
    }
}

/// A cause, with the file and the line at which it was found.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FileError {
    /// A path, or what stands for one. Empty for text that came from no file.
    pub origin: String,
    pub line: Option<usize>,
    pub cause: Cause,
}

impl FileError {
    pub fn new(origin: impl fmt::Display, cause: Cause) -> Self {
        Self { origin: origin.to_string(), line: None, cause }
    }

    /// Refuses to undo what another running copy, or an editor, did to a file.
    pub fn changed(path: &Path) -> Self {
        let cause = Cause::Invalid("something else has changed it since it was opened".into());
        Self::new(path.display(), Cause::Kept(cause.into()))
    }

    pub fn is_not_found(&self) -> bool {
        matches!(self.cause, Cause::Io { kind: io::ErrorKind::NotFound, .. })
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { origin, line, cause } = self;
        f.write_str(&printable(&match (origin.as_str(), line) {
            ("", None) => cause.to_string(),
            ("", Some(line)) => format!("line {line}: {cause}"),
            (_, None) => format!("{origin}: {cause}"),
            (_, Some(line)) => format!("{origin}, line {line}: {cause}"),
        }))
    }
}

impl std::error::Error for FileError {}

/// Something in a file that is legal, but likely a mistake.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Warning(pub(super) FileError);

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The start of some outside text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 70;
    match text.char_indices().nth(LENGTH) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
