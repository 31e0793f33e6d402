//! A table's journal as JSON Lines: a header, the scenario, its conditions, and what each entry changed.
//!
//! It holds how things stood and not what was meant, so it outlives a change to the rules or to the
//! language of entries.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::error::{Cause, FileError};
use super::files::Source;
use super::{bundled, read, write};
use crate::domain::model::content::Content;
use crate::domain::model::side::Side;
use crate::domain::text::is_control;
use crate::table::{Due, Entry, Journal, Note, Seat, Situation, Standing, TableClock};

const FORMAT: &str = "skirmish table";
const VERSION: i64 = 3;

/// The first line: enough to list it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TableHeader {
    format: String,
    version: i64,
    pub title: String,
    pub round: u32,
    pub is_over: bool,
    pub entries: usize,
}

/// An entry, with only what differs from the one before.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Record {
    typed: String,
    notes: Vec<Note>,
    /// Each as a file of the roster.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    joined: Vec<(Side, String)>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    seats: BTreeMap<usize, Standing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<TableClock>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dues: Option<Vec<Due>>,
}

fn if_changed<T: PartialEq + Clone>(before: &T, after: &T) -> Option<T> {
    (before != after).then(|| after.clone())
}

impl Record {
    fn of(entry: &Entry, before: &Situation) -> Self {
        let Entry { typed, notes, joined, after } = entry;
        let changed = after.standings.iter().enumerate();
        let changed = changed.filter(|(who, now)| before.standings.get(*who) != Some(now));
        let text = |seat: &Arc<Seat>| (seat.side, write::member(&seat.member, &Content::default()));
        Self {
            typed: typed.clone(),
            notes: notes.clone(),
            joined: joined.iter().map(text).collect(),
            seats: changed.map(|(who, now)| (who, now.clone())).collect(),
            order: if_changed(&before.order, &after.order),
            clock: if_changed(&before.clock, &after.clock),
            dues: if_changed(&before.dues, &after.dues),
        }
    }

    fn entry(self, before: &Situation) -> Result<Entry, String> {
        let Self { typed, notes, joined, seats, order, clock, dues } = self;
        let mut after = before.clone();
        for (who, standing) in seats {
            match who.cmp(&after.standings.len()) {
                std::cmp::Ordering::Less => after.standings[who] = standing,
                std::cmp::Ordering::Equal => after.standings.push(standing),
                std::cmp::Ordering::Greater => {
                    return Err("it names a seat that is not there".into());
                }
            }
        }
        after.order = order.unwrap_or(after.order);
        after.clock = clock.unwrap_or(after.clock);
        after.dues = dues.unwrap_or(after.dues);
        let seat = |(side, text): (Side, String)| {
            let file = read::member(&Source::new("one who joined", text), &Content::default());
            file.map(|file| Arc::new(Seat::new(file.member, side)))
                .map_err(|error| error.to_string())
        };
        Ok(Entry {
            typed,
            notes,
            joined: joined.into_iter().map(seat).collect::<Result<_, _>>()?,
            after,
        })
    }
}

pub fn write(journal: &Journal) -> serde_json::Result<String> {
    let (clock, entries) = (&journal.now().clock, journal.entries());
    let header = TableHeader {
        format: FORMAT.into(),
        version: VERSION,
        title: journal.title().to_owned(),
        round: clock.round,
        is_over: clock.is_over,
        entries: entries.len(),
    };
    let start = Situation::default();
    let befores = [&start].into_iter().chain(entries.iter().map(|entry| &entry.after));
    let records =
        Vec::from_iter(entries.iter().zip(befores).map(|(it, before)| Record::of(it, before)));
    let built_in = bundled::content();
    let own = journal.conditions().iter().filter(|row| built_in.condition(row.name()) != Some(row));
    let row = |row| format!("[[condition]]\n{}\n", write::condition(row, built_in).into_table());
    let conditions = format!("version = {VERSION}\n{}", String::from_iter(own.map(row)));
    let scenario = write::scenario(&journal.scenario().stating_order(), &Content::default());
    let mut lines = vec![serde_json::to_string(&header)?, serde_json::to_string(&scenario)?];
    lines.push(serde_json::to_string(&conditions)?);
    for record in &records {
        lines.push(serde_json::to_string(record)?);
    }
    Ok(lines.join("\n") + "\n")
}

fn damaged(source: &Source, line: usize, reason: impl std::fmt::Display) -> FileError {
    let cause = Cause::Invalid(format!("the table is damaged: {reason}"));
    FileError { line: Some(line), ..FileError::new(&source.origin, cause) }
}

/// The lines that are not blank, each with its number.
fn lines(source: &Source) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(source.text.lines()).filter(|(_, line)| !line.trim().is_empty())
}

/// Reads a line that is to be shown, and so may have no control character.
fn plain<T: DeserializeOwned + Serialize>(line: &str) -> Option<T> {
    fn is_plain(value: &serde_json::Value) -> bool {
        match value {
            serde_json::Value::String(text) => !text.contains(is_control),
            serde_json::Value::Array(items) => items.iter().all(is_plain),
            serde_json::Value::Object(fields) => fields.iter().all(|(key, value)| {
                key == "joined" || !key.contains(is_control) && is_plain(value)
            }),
            _ => true,
        }
    }
    serde_json::from_str(line).ok().filter(is_plain)?;
    serde_json::from_str(line).ok()
}

pub fn header(source: &Source) -> Result<TableHeader, FileError> {
    let header = lines(source).next().and_then(|(_, line)| plain::<TableHeader>(line));
    let foreign = || Cause::Invalid("it does not begin as a saved table does".into());
    let header = header.filter(|header| header.format == FORMAT).ok_or_else(foreign);
    let header = header.and_then(|it| Cause::check_version(it.version, VERSION).map(|()| it));
    header.map_err(|cause| FileError::new(&source.origin, cause))
}

pub fn read(source: &Source) -> Result<Journal, FileError> {
    let (header, mut lines) = (header(source)?, lines(source).skip(1));
    let (number, line) = lines.next().unwrap_or((2, ""));
    let text: String = serde_json::from_str(line)
        .map_err(|_| damaged(source, number, "this line should be the scenario"))?;
    let refused = |error: FileError| damaged(source, number, error);
    let scenario = read::recorded_scenario(&Source::new("its scenario", text)).map_err(refused)?;
    let (number, line) = lines.next().unwrap_or((number + 1, ""));
    let text: String = serde_json::from_str(line)
        .map_err(|_| damaged(source, number, "this line should be the conditions"))?;
    let own = read::content(&Source::new("its conditions", text), bundled::content());
    let own = own.map_err(|error| damaged(source, number, error))?.content;
    let (start, mut entries, mut last) = (Situation::default(), Vec::<Entry>::new(), number);
    for (number, line) in lines {
        let record = plain::<Record>(line).ok_or("this line should be an entry".to_owned());
        let entry = record.and_then(|it| it.entry(entries.last().map_or(&start, |it| &it.after)));
        entries.push(entry.map_err(|reason| damaged(source, number, reason))?);
        last = number;
    }
    if entries.len() != header.entries {
        let reason = format!("it has {} of its {} entries", entries.len(), header.entries);
        return Err(damaged(source, last, reason));
    }
    let known = [&own.conditions[..], &bundled::content().conditions].concat();
    Journal::restored(scenario, &known, entries)
        .ok_or_else(|| damaged(source, last, "its entries do not fit its scenario"))
}
