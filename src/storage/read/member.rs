//! One entry of a side or of the roster.

use super::creature::{CREATURE_KEYS, FAMILY_KEYS};
use super::hero::HERO_KEYS;
use super::hints;
use super::moves::place_of;
use super::reader::Reader;
use super::traits::TRAIT_KEYS;
use super::uses::{USE, used_by};
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::schema::field::Field;
use crate::domain::schema::member_check::MemberFault;
use crate::storage::error::FileError;
use crate::storage::files::Source;
use crate::storage::toml::{Fault, Table, Value};

const SHARED_KEYS: &[&str] = &["name", "count", "move_set", USE];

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

/// An entry with the key `creature` is a creature, and any other a hero. One with `use` may be
/// either.
pub fn member_table(entry: Value<'_>) -> Result<Table<'_>, Fault> {
    if used_by(entry).is_some() {
        let keys = [CREATURE_KEYS, FAMILY_KEYS, HERO_KEYS, SHARED_KEYS, TRAIT_KEYS];
        return hints::open(entry, "an entry", &keys, hints::none);
    }
    table_of(entry, entry.has_key("creature"))
}

fn table_of(entry: Value<'_>, is_creature: bool) -> Result<Table<'_>, Fault> {
    if is_creature {
        hints::open(
            entry,
            "a creature",
            &[CREATURE_KEYS, FAMILY_KEYS, SHARED_KEYS, TRAIT_KEYS],
            hints::for_creature,
        )
    } else {
        hints::open(entry, "a hero", &[HERO_KEYS, SHARED_KEYS, TRAIT_KEYS], hints::for_hero)
    }
}

impl Reader {
    pub fn member(&mut self, entry: Value<'_>) -> Result<Member, Fault> {
        let used = self.used_member(entry)?;
        let used = used.as_ref();
        let is_creature = used.map_or(entry.has_key("creature"), |it| it.creature().is_some());
        let table = table_of(entry, is_creature)?;
        let mut member: Member = match table.get("creature") {
            _ if is_creature => self.creature(&table, used.and_then(Member::creature))?.into(),
            Some(family) => return Err(family.fault("use names a hero, which has no key creature")),
            None => self.hero(&table, used.and_then(Member::hero))?.into(),
        };
        member.count = used.map_or(1, Member::count);
        let is_plain = |field: &Field| !matches!(field, Field::Damage | Field::Health);
        for field in Field::ALL.into_iter().filter(is_plain) {
            if let Some(value) = table.get(field.path()) {
                let number = value.whole(field.range())?;
                field.set(&mut member, number).map_err(|error| value.wrong(error))?;
            }
        }
        self.traits(&table, member.traits_mut())?;
        self.add_move_set(&table, member.traits_mut())?;
        member.check().map_err(|fault| {
            let (place, key) = match &fault {
                MemberFault::WeakBoss => (None, Field::AttackStrength.path()),
                MemberFault::Trait(flaw) => (None, flaw.key),
                MemberFault::Move { place, flaw, .. } => (Some(*place), flaw.key),
                _ => return entry.fault(fault.to_string()),
            };
            place_in(entry, place, key).fault(fault.to_string())
        })?;
        Ok(member)
    }
}

/// Where an entry states `key`, of its own or of its move at `place`; or else the nearest to that.
pub fn place_in<'a>(entry: Value<'a>, place: Option<usize>, key: &str) -> Value<'a> {
    let found = member_table(entry).ok().and_then(|table| match place {
        Some(place) => {
            Some(place_of(*table.get("moves")?.one_or_more(usize::MAX).ok()?.get(place)?, key))
        }
        None => table.get(key),
    });
    found.unwrap_or(entry)
}
