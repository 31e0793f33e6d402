//! `import --replace`: new readings over those that the roster has.

use color_eyre::Result;
use rustc_hash::FxHashMap;

use super::some_of;
use crate::cli::output::tell;
use crate::domain::model::member::Member;
use crate::domain::sorting::Order as _;
use crate::domain::text::{counted, fold};
use crate::import::{self, Imported};
use crate::storage::{RosterEntry, Store};

#[derive(Default)]
pub struct Replaced {
    /// Each entry, what it becomes, and the new reading.
    changes: Vec<(RosterEntry, Member, Member)>,
    /// The edits that stay, as `Ogre: health, Club`.
    kept: Vec<String>,
    left_alone: Vec<String>,
    guessed: usize,
}

/// A creature that was renamed is still found by the name in its book.
pub fn saved(store: &Store) -> FxHashMap<String, (RosterEntry, Option<Member>)> {
    let with_reading = |entry: RosterEntry| {
        let reading = store.reading(&entry.id);
        (fold(reading.as_ref().unwrap_or(&entry.member).name()), (entry, reading))
    };
    let mut all = Vec::from_iter(store.roster().items.into_iter().map(with_reading));
    all.order_by_key(|(_, (_, reading))| reading.is_some());
    all.into_iter().collect()
}

impl Replaced {
    pub fn add(&mut self, old: RosterEntry, reading: Option<Member>, new: &Imported) {
        let name = old.member.name().to_owned();
        let Some(merged) = import::merge(&old.member, reading.as_ref(), new) else {
            return self.left_alone.push(name);
        };
        self.kept.extend(
            (!merged.kept.is_empty()).then(|| format!("{name}: {}", merged.kept.join(", "))),
        );
        self.guessed += usize::from(reading.is_none());
        if reading.as_ref() != Some(&new.member) {
            self.changes.push((old, merged.member, new.member.clone()));
        }
    }

    pub fn count(&self) -> usize {
        self.changes.len()
    }

    pub fn save(&self, store: &Store) -> Result<()> {
        for (old, member, reading) in &self.changes {
            store.replace_read(old, member, reading)?;
        }
        if !self.changes.is_empty() {
            tell(
                "note",
                format_args!(
                    "{} got a new reading",
                    counted(self.changes.len() as u64, "creature")
                ),
            );
        }
        if !self.kept.is_empty() {
            tell("note", format_args!("your edits stay in {}", some_of(&self.kept)));
        }
        if self.guessed > 0 {
            let guessed = counted(self.guessed as u64, "creature");
            tell(
                "note",
                format_args!(
                    "for {guessed} the edits had to be guessed: the data folder's \"replaced\" has them as they were"
                ),
            );
        }
        if !self.left_alone.is_empty() {
            let names = some_of(&self.left_alone);
            tell(
                "note",
                format_args!(
                    "the roster keeps {names}: it is no import, or its edits do not fit the new reading"
                ),
            );
        }
        Ok(())
    }
}
