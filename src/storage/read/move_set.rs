//! Rows of `[[move_set]]`, and the key that gives one to a member.

use super::hints;
use super::reader::Reader;
use crate::domain::model::move_set::MoveSet;
use crate::domain::model::traits::Traits;
use crate::domain::text::same_name;
use crate::storage::toml::{Fault, Table, Value, unknown};

const KEYS: &[&str] = &["name", "suits", "about", "counter"];
const TRAIT_KEYS: &[&str] =
    &["moves", "pools", "target", "regeneration", "regeneration_stopped_by"];

impl Reader {
    pub(super) fn move_set(&self, row: Value<'_>) -> Result<MoveSet, Fault> {
        let table = hints::open(row, "a move set", &[KEYS, TRAIT_KEYS], hints::none)?;
        let said = |key| table.optional(key, Value::sentence).map(Option::unwrap_or_default);
        let mut traits = Traits::default();
        table.require("moves")?;
        self.traits(&table, &mut traits)?;
        Ok(MoveSet {
            name: table.require("name")?.name()?.to_owned(),
            suits: table.require("suits")?.name()?.to_owned(),
            about: said("about")?.to_owned(),
            counter: said("counter")?.to_owned(),
            traits,
        })
    }

    /// Adds the set that an entry names. What the entry states wins, and its own moves come first.
    pub(super) fn add_move_set(&self, entry: &Table<'_>, it: &mut Traits) -> Result<(), Fault> {
        let Some(value) = entry.get("move_set") else { return Ok(()) };
        let name = value.name()?;
        let known = self.known.move_sets.iter().map(MoveSet::name);
        let set = self.known.move_set(name);
        let set = set.ok_or_else(|| value.fault(unknown("a known move set", name, known)))?;
        let own = it.clone();
        set.give_to(it);
        it.moves.get_or_insert_default().splice(0..0, own.moves.into_iter().flatten());
        it.pools.retain(|pool| !own.pools.iter().any(|it| same_name(&it.pool, &pool.pool)));
        it.pools.extend(own.pools);
        it.target = own.target.or(it.target);
        if entry.get("regeneration").is_some() {
            it.regeneration = own.regeneration;
        }
        if entry.get("regeneration_stopped_by").is_some() {
            it.regeneration_stopped_by = own.regeneration_stopped_by;
        }
        Ok(())
    }
}
