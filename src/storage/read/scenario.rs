//! A whole scenario.

use super::hero::IDLE_COVER;
use super::hints;
use super::keys::place_of;
use super::reader::Reader;
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::{
    CONDITION_LIMIT, SIDE_LIMIT, Scenario, ScenarioFault, Side, WAVE_LIMIT,
};
use crate::domain::model::wave::{TurnOrder, Wave};
use crate::domain::schema::idle::{Holder, Idle};
use crate::domain::schema::keys::{SCENARIO, WAVE};
use crate::domain::schema::warnings::LikelySlip;
use crate::storage::error::{FileError, Warning};
use crate::storage::files::Source;
use crate::storage::toml::{Fault, Table, Value};

/// A scenario, and what else its file held.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ScenarioFile {
    pub scenario: Scenario,
    /// The file's own tables.
    pub content: Content,
    pub warnings: Vec<Warning>,
}

/// Reads a scenario, whose names refer to its own tables and then to `base`.
pub fn scenario(source: &Source, base: &Content) -> Result<ScenarioFile, FileError> {
    let (scenario, content, warnings) =
        Reader::read_file(source, base, SCENARIO.names(), Reader::scenario)?;
    Ok(ScenarioFile { scenario, content, warnings })
}

/// Reads the scenario of a battle that is on record: with no stand-in, and by a coin unless it
/// states its order.
pub fn recorded_scenario(source: &Source) -> Result<Scenario, FileError> {
    let read = |reader: &mut Reader, root: &Table<'_>| {
        reader.is_record = true;
        reader.scenario(root)
    };
    Ok(Reader::read_file(source, &Content::default(), SCENARIO.names(), read)?.0)
}

pub fn wave_table(wave: Value<'_>) -> Result<Table<'_>, Fault> {
    hints::open(wave, WAVE.what, &[WAVE.names()], hints::none)
}

/// Where each entry is written: the party, then the foes of each wave.
pub fn entries<'a>(root: &Table<'a>) -> Result<Vec<Value<'a>>, Fault> {
    let mut entries = [root.list("party", usize::MAX)?, root.list("foes", usize::MAX)?].concat();
    for wave in root.list("wave", usize::MAX)? {
        entries.extend(wave_table(wave)?.list("foes", usize::MAX)?);
    }
    Ok(entries)
}

impl Reader {
    fn scenario(&mut self, root: &Table<'_>) -> Result<Scenario, Fault> {
        let mut builder = Scenario::builder();
        self.keys(&SCENARIO, root, &mut builder)?;
        for side in Side::BOTH {
            builder.sides[side as usize] = self.side(root, side)?;
        }
        for wave in root.list("wave", usize::MAX)? {
            if builder.waves.len() + 1 >= WAVE_LIMIT {
                return Err(wave.fault(ScenarioFault::TooManyWaves.to_string()));
            }
            builder.waves.push(self.wave(wave)?);
        }
        let width = |entry| self.used_party(entry).map_or(1, |party| party.members.len());
        let entries = entries(root)?.into_iter();
        let entries = Vec::from_iter(entries.flat_map(|it| std::iter::repeat_n(it, width(it))));
        if let Some(past) = builder.conditions().get(CONDITION_LIMIT) {
            let mut members = builder.members();
            let first = members.position(|(_, member)| member.inflicted().any(|it| it == *past));
            let at = place_of(entries[first.unwrap_or(0)], "moves");
            return Err(at.fault(ScenarioFault::TooManyConditions.to_string()));
        }
        if self.is_record {
            builder.order = builder.order.or(Some(TurnOrder::Coin));
        }
        let built = if self.is_record { builder.build_as_stated() } else { builder.build() };
        let scenario = built.map_err(|error| match error.0 {
            ScenarioFault::EmptySide(side) => {
                root.fault(format!("{error}: add a [[{}]] entry", side.key()))
            }
            ScenarioFault::Term(ref flaw) => {
                let bearer = || {
                    entries
                        .iter()
                        .find(|it| it.has_key("conditions"))
                        .map(|it| place_of(*it, "conditions"))
                };
                let at = root.get(flaw.key).or_else(bearer);
                Fault::new(at.and_then(Value::at), error.to_string())
            }
            _ => root.fault(error.to_string()),
        })?;
        if !scenario.entries().filter_map(Member::hero).any(|hero| hero.armor().has_idle_cover()) {
            self.warnings.get_mut().retain(|warning| warning.cause.to_string() != IDLE_COVER);
        }
        for Idle { holder, path, message } in scenario.idle_keys() {
            let (first, _) = path.split_once('.').unwrap_or((&path, ""));
            let at = match holder {
                Holder::Wave(0) => root.get(first).or(root.get("foes")),
                Holder::Wave(wave) => {
                    root.list("wave", usize::MAX)?.get(wave - 1).map(|it| place_of(*it, &path))
                }
                // What it has from elsewhere, as by `use`, is there for other battles too.
                Holder::Entry(place) => Some(entries[place])
                    .filter(|it| it.has_key(first))
                    .map(|it| place_of(it, &path)),
            };
            self.warn(|_| Some(at?.fault(message)));
        }
        for (entry, slips) in entries.into_iter().zip(scenario.likely_slips()) {
            for LikelySlip { place, key, message } in slips {
                let within = place.map(|place| format!("moves.{place}.")).unwrap_or_default();
                let at = place_of(entry, &(within + key));
                // A set may well hold a move that this owner has no use for, such as Drink.
                let listed = place_of(entry, "moves");
                let is_unlisted = at.at() == entry.at()
                    || listed.is_nested() && at.at() == listed.at() && !listed.is_table();
                let is_of_set = place.is_some() && is_unlisted && entry.has_key("move_set");
                self.warn(|_| (!is_of_set).then(|| at.fault(message)));
            }
        }
        Ok(scenario)
    }

    fn side(&self, table: &Table<'_>, side: Side) -> Result<Vec<Member>, Fault> {
        let (mut members, mut count) = (Vec::new(), 0);
        for entry in table.list(side.key(), SIDE_LIMIT as usize)? {
            let more = self.members(entry)?;
            count += more.iter().map(Member::turns_per_round).sum::<u64>();
            if count > SIDE_LIMIT.into() {
                return Err(entry.fault(ScenarioFault::CrowdedSide { side, count }.to_string()));
            }
            members.extend(more);
        }
        Ok(members)
    }

    fn wave(&self, wave: Value<'_>) -> Result<Wave, Fault> {
        let table = wave_table(wave)?;
        let mut wave = Wave::default();
        self.keys(&WAVE, &table, &mut wave)?;
        let foes = self.side(&table, Side::Foes)?;
        if foes.is_empty() {
            return Err(table.fault("this wave has no foes: add a [[wave.foes]] entry below it"));
        }
        Ok(Wave { foes, ..wave })
    }
}
