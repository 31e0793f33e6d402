//! Rows of `[[move_set]]`, and the key that gives one to a member.

use super::hints;
use super::reader::{Reader, RowKind};
use crate::domain::model::move_set::MoveSet;
use crate::domain::model::traits::Traits;
use crate::domain::schema::keys::TRAITS;
use crate::domain::text::same_name;
use crate::storage::toml::{Fault, Table, Value, unknown};

const KEYS: &[&str] = &["name", "suits", "about", "counter"];

impl Reader {
    pub(super) fn move_set(&self, row: Value<'_>) -> Result<MoveSet, Fault> {
        let table = hints::open(row, "a move set", &[KEYS, TRAITS.names()], hints::none)?;
        let said = |key| table.optional(key, Value::sentence).map(Option::unwrap_or_default);
        let mut traits = Traits::default();
        table.require("moves")?;
        self.keys(&TRAITS, &table, &mut traits)?;
        self.find_made_moves(&mut traits, row)?;
        Ok(MoveSet {
            name: table.require("name")?.name()?.to_owned(),
            suits: table.require("suits")?.name()?.to_owned(),
            about: said("about")?.to_owned(),
            counter: said("counter")?.to_owned(),
            traits,
        })
    }

    /// Adds the set that an entry names. What the entry states wins, and its own moves and rules
    /// come first.
    pub(super) fn add_move_set(&self, entry: &Table<'_>, it: &mut Traits) -> Result<(), Fault> {
        let Some(value) = entry.get("move_set") else { return Ok(()) };
        let name = value.name()?;
        self.wait_for(RowKind::MoveSet, name, value)?;
        let known = self.known.move_sets.iter().map(MoveSet::name);
        let set = self.known.move_set(name);
        let set = &set.ok_or_else(|| value.fault(unknown("a known move set", name, known)))?.traits;
        let is_own = |pool: &str| it.pools.iter().any(|own| same_name(&own.pool, pool));
        let pools = set.pools.iter().filter(|pool| !is_own(&pool.pool)).chain(&it.pools);
        let pools = pools.cloned().collect();
        let moves = Some(it.moves.iter().chain(&set.moves).flatten().cloned().collect());
        let rules = [&it.rules[..], &set.rules].concat();
        for (key, datum) in TRAITS.stated(set) {
            if entry.get(key.path).is_none() && key.stated(it).is_none() {
                key.set(it, Some(datum));
            }
        }
        (it.pools, it.moves, it.rules) = (pools, moves, rules);
        Ok(())
    }
}
