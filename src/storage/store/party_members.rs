//! A saved party names those of its members who are in the roster, so a change to one reaches it.

use super::parties::SavedParty;
use super::{EntryId, RosterEntry, Store, read_member};
use crate::domain::model::member::Member;
use crate::domain::model::party::Party;
use crate::domain::text::{fold, same_name};
use crate::storage::error::FileError;
use crate::storage::files::Source;
use crate::storage::name_list::telling_word;
use crate::storage::{bundled, migrate, read, write};

fn is_like(a: &Member, b: &Member) -> bool {
    a.who == b.who
}

fn used_by(party: &Source) -> Vec<String> {
    read::used_names(party, &["name", "party"])
}

impl Store {
    /// Those of the roster who have one of these names, and share it with nobody.
    fn only_ones_called(&self, names: &[String]) -> Vec<RosterEntry> {
        if names.is_empty() {
            return Vec::new();
        }
        let words = Vec::from_iter(names.iter().map(|name| telling_word(name)));
        let read = |mut id: EntryId| {
            let source = id.open()?;
            let text = fold(&source.text);
            let file = words.iter().any(|word| text.contains(word)).then(|| read_member(&source));
            Ok(file.transpose()?.map(|it| RosterEntry {
                id,
                member: it.member,
                content: it.content,
            }))
        };
        let found =
            Vec::from_iter(self.roster_shelf().list(read, |_| ()).items.into_iter().flatten());
        let only = |name: &String| {
            let mut called = found.iter().filter(|it| same_name(it.member.name(), name));
            called.next().filter(|first| called.all(|other| other.member == first.member)).cloned()
        };
        names.iter().filter_map(only).collect()
    }

    /// The one in the roster who has this name.
    pub fn namesake(&self, name: &str) -> Option<RosterEntry> {
        self.only_ones_called(&[name.to_owned()]).pop()
    }

    fn entries_of(&self, party: &Party) -> Vec<RosterEntry> {
        self.only_ones_called(&Vec::from_iter(party.members.iter().map(|it| it.name().to_owned())))
    }

    pub(super) fn read_party(&self, source: &Source) -> Result<Party, FileError> {
        let mut content = bundled::content().clone();
        self.only_ones_called(&used_by(source))
            .into_iter()
            .for_each(|it| content.combatants.insert(it.member));
        read::party(&migrate::stored(source), &content)
    }

    /// Saves it with a copy of each member who is not in the roster, or is called `copied`.
    pub(super) fn write_party(
        &self,
        id: Option<&EntryId>,
        party: &Party,
        copied: &[&str],
    ) -> Result<EntryId, FileError> {
        let roster = self.entries_of(party);
        let is_named = |member: &Member| {
            !copied.iter().any(|name| same_name(name, member.name()))
                && roster.iter().any(|entry| is_like(&entry.member, member))
        };
        let text = write::party_naming(party, bundled::content(), is_named);
        self.shelf("parties", "toml").save_text(id, &party.name, &text, |it| self.read_party(it))
    }

    /// Does what puts `new` in place of the entry `id`. If that takes a name away, or gives it to
    /// a second one, the parties that use it hold copies meanwhile, so that none is ever broken.
    pub(super) fn keeping_parties<T>(
        &self,
        (id, new): (Option<&EntryId>, Option<&Member>),
        change: impl FnOnce() -> Result<T, FileError>,
    ) -> Result<T, FileError> {
        let old = id.and_then(|id| Some(read_member(&Source::open(id.path()).ok()?).ok()?.member));
        let names = Vec::from_iter(old.iter().chain(new).map(Member::name));
        let uses_one = |saved: &SavedParty| {
            let used = Source::open(saved.id.path()).map(|it| used_by(&it)).unwrap_or_default();
            used.iter().any(|used| names.iter().any(|name| same_name(name, used)))
        };
        let is_unchanged = matches!(names[..], [old, new] if same_name(old, new))
            && id.is_some_and(|id| !id.has_changed());
        let mut affected = if is_unchanged { Vec::new() } else { self.parties().items };
        affected.retain(uses_one);
        for SavedParty { id, party } in &mut affected {
            *id = self.write_party(Some(id), party, &names)?;
        }
        let done = change()?;
        for SavedParty { id, mut party } in affected {
            for member in &mut party.members {
                if let Some((_, new)) =
                    old.as_ref().zip(new).filter(|(old, _)| is_like(old, member))
                {
                    member.who = new.who.clone();
                }
            }
            self.write_party(Some(&id), &party, &[])?;
        }
        Ok(done)
    }
}
