//! One entry of a side or of the roster.

use super::creature::{CREATURE_KEYS, FAMILY_KEYS};
use super::hero::HERO_KEYS;
use super::hints;
use super::reader::Reader;
use crate::domain::content::Content;
use crate::domain::field::Field;
use crate::domain::member::{Member, MemberFault};
use crate::domain::traits::Targeting;
use crate::storage::error::FileError;
use crate::storage::files::Source;
use crate::storage::toml::{Fault, Table, Value};

const SHARED_KEYS: &[&str] =
    &["name", "count", "target", "damage", "dodge", "accuracy", "critical", "soak", "actions"];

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

/// An entry with the key `creature` is a creature, and any other a hero.
pub fn member_table(entry: Value<'_>) -> Result<Table<'_>, Fault> {
    if entry.has_key("creature") {
        hints::open(
            entry,
            "a creature",
            &[CREATURE_KEYS, FAMILY_KEYS, SHARED_KEYS],
            hints::for_creature,
        )
    } else {
        hints::open(entry, "a hero", &[HERO_KEYS, SHARED_KEYS], hints::for_hero)
    }
}

impl Reader {
    pub fn member(&mut self, entry: Value<'_>) -> Result<Member, Fault> {
        let table = member_table(entry)?;
        let mut member: Member = match table.get("creature") {
            Some(_) => self.creature(&table)?.into(),
            None => self.hero(&table)?.into(),
        };
        for field in Field::ALL.into_iter().filter(|field| *field != Field::Damage) {
            if let Some(value) = table.get(field.path()) {
                let number = value.whole(field.range())?;
                field.set(&mut member, number).map_err(|error| value.wrong(error))?;
            }
        }
        let traits = member.traits_mut();
        traits.damage = table.optional("damage", Value::dice)?;
        traits.target =
            table.optional("target", |value| value.choice(&Targeting::ALL, Targeting::key))?;
        match (member.check(), table.get(Field::AttackStrength.path())) {
            (Ok(()), _) => Ok(member),
            (Err(fault @ MemberFault::WeakBoss), Some(value)) => {
                Err(value.fault(fault.to_string()))
            }
            (Err(fault), _) => Err(table.fault(fault.to_string())),
        }
    }
}
