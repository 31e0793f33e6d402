//! The traits of any combatant that are not in the table of fields.

use super::portrait;
use super::reader::Reader;
use super::values::{at_most_one, numbers_by_name, pools, set, signed, words};
use crate::domain::model::moves::{limits, save_name};
use crate::domain::model::traits::{Targeting, Traits};
use crate::storage::toml::{Fault, Table, Value};

pub const TRAIT_KEYS: &[&str] = &[
    "target",
    "damage",
    "dodge",
    "accuracy",
    "critical",
    "soak",
    "actions",
    "moves",
    "ac",
    "saves",
    "save_advantage",
    "initiative",
    "resists",
    "vulnerable_to",
    "immune",
    "yields_to_magic",
    "magic_weapons",
    "pools",
    "regains",
    "refreshes",
    "regeneration",
    "regeneration_stopped_by",
    "pack_tactics",
    "death_saves",
    "legendary_resistance",
    "fortitude",
    "fortitude_stopped_by",
    "relentless",
    "portrait",
    "palette",
    "left_out",
    "kind",
    "challenge",
];

impl Reader {
    /// A key that is not stated leaves its trait as it is.
    pub(super) fn traits(&self, table: &Table<'_>, it: &mut Traits) -> Result<(), Fault> {
        it.damage = table.optional("damage", Value::dice)?.or(it.damage.take());
        it.target = table
            .optional("target", |value| value.choice(&Targeting::ALL, Targeting::key))?
            .or(it.target.take());
        at_most_one(["ac", "dodge"].into_iter().filter_map(|key| table.get(key)))?;
        if let Some(ac) = table.get("ac") {
            it.set_ac(ac.amount(limits::AC)?);
        }
        set(&mut it.saves, table, "saves", |value| {
            let saves = numbers_by_name(value, limits::BONUS, "{ dex = 2, wis = -1 }")?;
            Ok(saves.into_iter().map(|(name, bonus)| (save_name(&name), bonus)).collect())
        })?;
        set(&mut it.initiative, table, "initiative", |value| signed(value, limits::BONUS))?;
        set(&mut it.pools, table, "pools", pools)?;
        for (key, list) in it.lists_mut() {
            set(list, table, key, words)?;
        }
        for (key, flag) in [
            ("save_advantage", &mut it.save_advantage),
            ("pack_tactics", &mut it.pack_tactics),
            ("magic_weapons", &mut it.magic_weapons),
            ("death_saves", &mut it.death_saves),
            ("fortitude", &mut it.fortitude),
        ] {
            set(flag, table, key, Value::flag)?;
        }
        for (key, amount, range) in [
            ("regeneration", &mut it.regeneration, limits::HIT_POINTS),
            ("legendary_resistance", &mut it.legendary_resistance, limits::COUNTER),
            ("relentless", &mut it.relentless, limits::HIT_POINTS),
        ] {
            set(amount, table, key, |value| value.amount(range))?;
        }
        it.portrait = table
            .optional("portrait", |value| portrait::picture(value, &self.known))?
            .or(it.portrait.take());
        it.palette = table.optional("palette", portrait::palette)?.or(it.palette.take());
        it.kind = table.optional("kind", Value::name)?.map(str::to_owned).or(it.kind.take());
        it.challenge = table
            .optional("challenge", |value| {
                let whole = value.as_whole().map(|whole| whole.to_string());
                whole
                    .as_deref()
                    .or(value.text().ok())
                    .unwrap_or_default()
                    .parse()
                    .map_err(|error| value.wrong(error))
            })?
            .or(it.challenge.take());
        set(&mut it.left_out, table, "left_out", |value| {
            let notes = value.one_or_more(limits::WORDS)?.into_iter();
            notes.map(|note| note.text().map(str::to_owned)).collect()
        })?;
        it.moves = table.optional("moves", |list| self.moves(list))?.or(it.moves.take());
        Ok(())
    }
}
