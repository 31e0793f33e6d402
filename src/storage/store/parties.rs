//! Saved parties, and the bundled ones.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::changes::lock;
use super::{EntryId, Listing, Store, read_member};
use crate::domain::model::edition::Edition;
use crate::domain::model::member::Member;
use crate::domain::model::party::Party;
use crate::domain::text::{NAME_LIMIT, fold, same_name};
use crate::storage::error::FileError;
use crate::storage::files::{Source, make_folder};
use crate::storage::{bundled, read};

/// The levels at which the Wayfarers are listed. A name may ask for any.
const LISTED_LEVELS: [u32; 4] = [1, 3, 5, 10];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SavedParty {
    pub id: EntryId,
    pub party: Party,
}

/// What became of a party that was to be saved.
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub enum PartySaving {
    Saved,
    /// Nothing was saved, since a party has this name.
    NameTaken(String),
}

/// One party of four, at each of its levels.
pub fn bundled_parties() -> &'static [Party] {
    // The files are part of the source, and a test holds them free of errors.
    static PARTIES: LazyLock<Vec<Party>> = LazyLock::new(|| {
        let at = |level| read::wayfarers(level, Edition::default(), bundled::content());
        LISTED_LEVELS.into_iter().filter_map(at).collect()
    });
    &PARTIES
}

impl Store {
    /// The saved parties, by name. Namesakes, which a copied file makes, are numbered so that each
    /// can be named.
    pub fn parties(&self) -> Listing<SavedParty> {
        let read = |mut id: EntryId| Ok(SavedParty { party: self.read_party(&id.open()?)?, id });
        let mut all = self.shelf("parties", "toml").list(read, |saved| fold(&saved.party.name));
        let mut taken = FxHashSet::from_iter(all.items.iter().map(|it| fold(&it.party.name)));
        let mut met = FxHashSet::default();
        for SavedParty { party, .. } in &mut all.items {
            if !met.insert(fold(&party.name)) {
                let start = String::from_iter(party.name.chars().take(NAME_LIMIT - 8));
                let mut numbered = (2..).map(|number| format!("{start} ({number})"));
                party.name = numbered.find(|name| taken.insert(fold(name))).unwrap_or_default();
            }
        }
        all
    }

    pub fn party(&self, name: &str) -> Option<SavedParty> {
        self.parties().items.into_iter().find(|saved| same_name(&saved.party.name, name))
    }

    /// Saves it, and in place of a party of its name only if it `may_replace` one.
    pub fn save_party(&self, party: &Party, may_replace: bool) -> Result<PartySaving, FileError> {
        make_folder(&self.folder)?;
        // No other copy may take the name between the look and the save.
        let _lock = lock(&self.folder);
        let old = self.party(&party.name);
        if let Some(old) = old.as_ref().filter(|_| !may_replace) {
            return Ok(PartySaving::NameTaken(old.party.name.clone()));
        }
        self.write_party(old.as_ref().map(|old| &old.id), party, &[])?;
        Ok(PartySaving::Saved)
    }

    pub fn delete_party(&self, id: &EntryId) -> Result<(), FileError> {
        id.delete(|path| self.read_party(&Source::open(path)?))
    }

    /// Those of the roster whose files have a text that is wanted.
    pub fn roster_where(&self, is_wanted: impl Fn(&str) -> bool) -> Listing<Member> {
        let read = |mut id: EntryId| {
            let source = id.open()?;
            is_wanted(&source.text).then(|| Ok(read_member(&source)?.member)).transpose()
        };
        let Listing { items, problems } = self.roster_shelf().list(read, |_| ());
        Listing { items: items.into_iter().flatten().collect(), problems }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bundled_party_has_four_and_no_warning() {
        assert_eq!(bundled_parties().len(), LISTED_LEVELS.len());
        for party in bundled_parties() {
            assert_eq!(party.members.len(), 4);
            let fight = format!(
                "[[party]]
use = '{}'
[[foes]]
use = 'Fighter 5'",
                party.name
            );
            let file = read::scenario(&Source::new("", fight), bundled::content()).unwrap();
            assert_eq!(file.warnings, []);
        }
    }
}
