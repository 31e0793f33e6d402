//! One entry of a side or of the roster.

use super::d20::states_a_level;
use super::hints;
use super::keys::place_of;
use super::reader::Reader;
use super::uses::used_by;
use crate::domain::model::fault::MemberFault;
use crate::domain::model::member::Member;
use crate::domain::schema::field::Field;
use crate::domain::schema::keys::{CHOICES, CREATURE, ENTRY, FAMILY, HERO, TRAITS};
use crate::storage::toml::{Fault, Table, Value};

/// An entry with the key `creature` is a creature, and any other a hero. One with `use` may be
/// either.
pub fn member_table(entry: Value<'_>) -> Result<Table<'_>, Fault> {
    if used_by(entry).is_some() || states_a_level(entry) {
        let keys = [
            CREATURE.names(),
            FAMILY.names(),
            HERO.names(),
            CHOICES.names(),
            ENTRY.names(),
            TRAITS.names(),
        ];
        return hints::open(entry, "an entry", &keys, hints::none);
    }
    table_of(entry, entry.has_key("creature"))
}

fn table_of(entry: Value<'_>, is_creature: bool) -> Result<Table<'_>, Fault> {
    if is_creature {
        hints::open(
            entry,
            "a creature",
            &[CREATURE.names(), FAMILY.names(), ENTRY.names(), TRAITS.names()],
            hints::for_creature,
        )
    } else {
        // No hero has the key creature, but a slip for it should be recognised.
        let keys = [HERO.names(), &["creature"], ENTRY.names(), TRAITS.names()];
        hints::open(entry, HERO.what, &keys, hints::for_hero)
    }
}

fn checked(member: Member, entry: Value<'_>) -> Result<Member, Fault> {
    member.check().map_err(|fault| {
        let path = match &fault {
            MemberFault::WeakBoss => Field::AttackStrength.path().to_owned(),
            MemberFault::Trait(flaw) => flaw.key.to_owned(),
            MemberFault::Move { place, flaw, .. } => format!("moves.{place}.{}", flaw.key),
            MemberFault::Rule { place, flaw, .. } => format!("rules.{place}.{}", flaw.key),
            _ => String::new(),
        };
        place_of(entry, &path).fault(fault.to_string())
    })?;
    Ok(member)
}

impl Reader {
    pub fn member(&self, entry: Value<'_>) -> Result<Member, Fault> {
        let used = self.used_member(entry)?;
        let used = used.as_ref();
        if states_a_level(entry) || used.is_some_and(|used| used.level().is_some()) {
            return checked(self.d20_member(entry, used)?, entry);
        }
        let is_creature = used.map_or(entry.has_key("creature"), |it| it.creature().is_some());
        let table = table_of(entry, is_creature)?;
        let mut member: Member = match table.get("creature") {
            _ if is_creature => self.creature(&table, used.and_then(Member::creature))?.into(),
            Some(family) => return Err(family.fault("use names a hero, which has no key creature")),
            None => self.hero(&table, used.and_then(Member::hero))?.into(),
        };
        member.count = used.map_or(1, Member::count);
        for keys in [&HERO, &FAMILY, &ENTRY] {
            self.keys(keys, &table, &mut member)?;
        }
        self.keys(&TRAITS, &table, member.traits_mut())?;
        self.add_move_set(&table, member.traits_mut())?;
        self.find_made_moves(member.traits_mut(), entry)?;
        let mut member = checked(member, entry)?;
        let is_new = used.is_none() && !self.is_record;
        if table.optional("stand_in", Value::flag)?.unwrap_or(is_new) {
            member.add_stand_in();
        }
        Ok(member)
    }
}
