//! Saved parties, and the bundled ones.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::changes::lock;
use super::{EntryId, Listing, Store, read_member};
use crate::domain::model::member::Member;
use crate::domain::model::party::Party;
use crate::domain::text::{NAME_LIMIT, fold, same_name};
use crate::storage::error::FileError;
use crate::storage::files::{Source, make_folder};
use crate::storage::{bundled, read, write};

const BUNDLED: [&str; 4] = [
    include_str!("../../../assets/parties/wayfarers-1.toml"),
    include_str!("../../../assets/parties/wayfarers-3.toml"),
    include_str!("../../../assets/parties/wayfarers-5.toml"),
    include_str!("../../../assets/parties/wayfarers-10.toml"),
];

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

fn read_party(source: &Source) -> Result<Party, FileError> {
    read::party(source, bundled::content())
}

/// One party of four, at each of its levels.
pub fn bundled_parties() -> &'static [Party] {
    // The files are part of the source, and a test holds them free of errors.
    static PARTIES: LazyLock<Vec<Party>> = LazyLock::new(|| {
        BUNDLED.iter().flat_map(|text| read_party(&Source::new("", *text))).collect()
    });
    &PARTIES
}

impl Store {
    /// The saved parties, by name. Namesakes, which a copied file makes, are numbered so that each
    /// can be named.
    pub fn parties(&self) -> Listing<SavedParty> {
        let read = |mut id: EntryId| Ok(SavedParty { party: read_party(&id.open()?)?, id });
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
        let (shelf, text) =
            (self.shelf("parties", "toml"), write::party(party, bundled::content()));
        shelf.save_text(old.as_ref().map(|old| &old.id), &party.name, &text, read_party)?;
        Ok(PartySaving::Saved)
    }

    pub fn delete_party(&self, id: &EntryId) -> Result<(), FileError> {
        id.delete(|path| read_party(&Source::open(path)?))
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
        for text in BUNDLED {
            assert_eq!(read_party(&Source::new("", text)).unwrap().members.len(), 4);
            let fight = format!("{text}\n[[foes]]\ncreature = 'Zombie'\ncount = 4");
            let file = read::scenario(&Source::new("", fight), bundled::content()).unwrap();
            assert_eq!(file.warnings, []);
        }
    }
}
