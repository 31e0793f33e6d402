use std::cell::{Cell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};

use super::VERSION;
use crate::domain::model::content::Content;
use crate::domain::text::fold;
use crate::storage::error::{FileError, Warning};
use crate::storage::files::Source;
use crate::storage::migrate::OldConditions;
use crate::storage::toml::{Document, Fault, Table};

pub const CONTENT_KEYS: &[&str] = &[
    "class",
    "family",
    "property",
    "armor",
    "portrait",
    "move",
    "condition",
    "combatant",
    "move_set",
    "spell",
    "d20_class",
    "subclass",
    "species",
    "feat",
    "weapon",
    "mastery",
    "d20_armor",
    "item",
];

/// The rows that can name each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum RowKind {
    Condition,
    Move,
    MoveSet,
    Combatant,
}

/// More warnings than this would go unread, and finding a property's nearest word takes time.
const WARNING_LIMIT: usize = 20;

/// What the names in one file mean, and what was found doubtful in it.
#[derive(Clone)]
pub struct Reader {
    /// The content that the file was read over, and its own.
    pub(super) known: Content,
    /// The file's own tables.
    pub own: Content,
    /// Each known property's cover by its folded name, since a file may list thousands.
    pub(super) covers: RefCell<FxHashMap<String, u32>>,
    /// The folded names of the conditions that the file defines, as rows or in place.
    pub(super) defined: FxHashSet<String>,
    /// The places of the rows that are still to be read, by their folded names.
    pub(super) unread: FxHashMap<(RowKind, String), usize>,
    /// The one of those that the row in hand has just asked for.
    pub(super) awaited: Cell<Option<usize>>,
    /// Recorded effects rest on the file, so nothing is added to what it states.
    pub(super) is_record: bool,
    pub(super) old_conditions: OldConditions,
    pub(super) warnings: RefCell<Vec<Fault>>,
}

impl Reader {
    /// Reads the content tables at `root`, over `base`.
    pub fn new(root: &Table<'_>, base: &Content) -> Result<Self, Fault> {
        let (own, covers, defined, unread, awaited, is_record, warnings) = Default::default();
        let mut reader = Self {
            known: base.clone(),
            own,
            covers,
            defined,
            unread,
            awaited,
            is_record,
            old_conditions: OldConditions::of(
                root.get("version").and_then(|it| it.as_whole()),
                base,
            ),
            warnings,
        };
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
            let warnings = reader.warnings.take().into_iter().map(|fault| document.warning(fault));
            Ok((
                value,
                reader.own,
                document.check_lookalikes()?.into_iter().chain(warnings).collect(),
            ))
        })
    }

    pub(super) fn index_properties(&mut self) {
        let properties = self.known.properties.iter();
        self.covers.replace(properties.map(|known| (fold(known.name()), known.cover())).collect());
    }

    pub(super) fn warn(&self, doubt: impl FnOnce(&Content) -> Option<Fault>) {
        if self.warnings.borrow().len() < WARNING_LIMIT {
            self.warnings.borrow_mut().extend(doubt(&self.known));
        }
    }
}
