//! Files that hold entries and no battle: one member, a party, or any file's heroes.

use rustc_hash::FxHashSet;

use super::reader::Reader;
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::party::Party;
use crate::domain::model::side::SIDE_LIMIT;
use crate::domain::schema::keys::SCENARIO;
use crate::domain::text::fold;
use crate::storage::error::FileError;
use crate::storage::files::Source;
use crate::storage::toml::Table;

/// A file that holds one hero or creature, under `[member]`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MemberFile {
    pub member: Member,
    /// The file's own tables.
    pub content: Content,
}

pub fn member(source: &Source, base: &Content) -> Result<MemberFile, FileError> {
    let read = |reader: &mut Reader, root: &Table<'_>| reader.member(root.require("member")?);
    let (member, content, _) = Reader::read_file(source, base, &["member"], read)?;
    Ok(MemberFile { member, content })
}

/// A party's file: a `name`, and `[[party]]` entries as in a scenario.
pub fn party(source: &Source, base: &Content) -> Result<Party, FileError> {
    let read = |reader: &mut Reader, root: &Table<'_>| {
        let mut members = Vec::new();
        for entry in root.require("party")?.list(SIDE_LIMIT as usize)? {
            members.extend(reader.members(entry)?);
        }
        if members.is_empty() {
            return Err(root.fault("a party needs a [[party]] entry"));
        }
        Ok(Party { name: root.require("name")?.name()?.to_owned(), members })
    };
    Ok(Reader::read_file(source, base, &["name", "party"], read)?.0)
}

/// The heroes among a file's `[[party]]`, `[[foes]]`, `[member]` and `[[combatant]]` entries.
pub fn heroes(source: &Source, base: &Content) -> Result<Vec<Member>, FileError> {
    let read = |reader: &mut Reader, root: &Table<'_>| {
        let mut all = Vec::new();
        for key in ["party", "foes", "member"] {
            for entry in root.list(key, SIDE_LIMIT as usize)? {
                all.extend(reader.members(entry)?);
            }
        }
        all.extend(reader.own.combatants.iter().cloned());
        let mut seen = FxHashSet::default();
        all.retain(|one| one.hero().is_some() && seen.insert(fold(one.name())));
        Ok(all.into_iter().map(|one| one.times(1)).collect())
    };
    Ok(Reader::read_file(source, base, &[SCENARIO.names(), &["member"]].concat(), read)?.0)
}
