//! Saved parties, and the bundled ones.

use std::sync::LazyLock;

use super::{EntryId, Listing, Store, read_member};
use crate::domain::model::member::Member;
use crate::domain::model::party::Party;
use crate::domain::text::{fold, same_name};
use crate::storage::error::FileError;
use crate::storage::files::Source;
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
    /// The saved parties, by name.
    pub fn parties(&self) -> Listing<SavedParty> {
        let read = |mut id: EntryId| Ok(SavedParty { party: read_party(&id.open()?)?, id });
        self.shelf("parties", "toml").list(read, |saved| fold(&saved.party.name))
    }

    pub fn party(&self, name: &str) -> Option<SavedParty> {
        self.parties().items.into_iter().find(|saved| same_name(&saved.party.name, name))
    }

    /// Saves it in place of any party of its name.
    pub fn save_party(&self, party: &Party) -> Result<EntryId, FileError> {
        let (old, text) = (self.party(&party.name), write::party(party, bundled::content()));
        let shelf = self.shelf("parties", "toml");
        shelf.save_text(old.as_ref().map(|old| &old.id), &party.name, &text, read_party)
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
