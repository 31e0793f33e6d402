use rustc_hash::FxHashMap;

use super::VERSION;
use super::content::CONTENT_KEYS;
use crate::domain::model::content::Content;
use crate::domain::text::fold;
use crate::storage::error::{FileError, Warning};
use crate::storage::files::Source;
use crate::storage::toml::{Document, Fault, Table};

/// More warnings than this would go unread, and finding a property's nearest word takes time.
const WARNING_LIMIT: usize = 20;

/// What the names in one file mean, and what was found doubtful in it.
pub struct Reader {
    /// The content that the file was read over, and its own.
    pub(super) known: Content,
    /// The file's own tables.
    pub own: Content,
    /// Each known property's cover by its folded name, since a file may list thousands.
    pub(super) covers: FxHashMap<String, u32>,
    warnings: Vec<Fault>,
}

impl Reader {
    /// Reads the content tables at `root`, over `base`.
    pub fn new(root: &Table<'_>, base: &Content) -> Result<Self, Fault> {
        let (own, covers, warnings) = Default::default();
        let mut reader = Self { known: base.clone(), own, covers, warnings };
        reader.read_tables(root)?;
        Ok(reader)
    }

    /// Reads a file that has content tables and `keys`, and gives those tables and its warnings too.
    pub(super) fn read_file<T>(
        source: &Source,
        base: &Content,
        keys: &[&'static str],
        read: impl FnOnce(&mut Self, &Table<'_>) -> Result<T, Fault>,
    ) -> Result<(T, Content, Vec<Warning>), FileError> {
        let document = Document::parse(source, VERSION)?;
        document.read(&[keys, CONTENT_KEYS], |root| {
            let mut reader = Self::new(root, base)?;
            let value = read(&mut reader, root)?;
            let warnings = reader.warnings.into_iter().map(|fault| document.warning(fault));
            Ok((
                value,
                reader.own,
                document.check_lookalikes()?.into_iter().chain(warnings).collect(),
            ))
        })
    }

    pub(super) fn index_properties(&mut self) {
        let properties = self.known.properties.iter();
        self.covers = properties.map(|known| (fold(known.name()), known.cover())).collect();
    }

    pub(super) fn warn(&mut self, doubt: impl FnOnce(&Content) -> Option<Fault>) {
        if self.warnings.len() < WARNING_LIMIT {
            self.warnings.extend(doubt(&self.known));
        }
    }
}
