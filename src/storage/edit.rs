//! Changing one number in a scenario's text, with everything around it left as it was typed.

use std::ops::Range;
use std::path::Path;

use super::error::{Cause, FileError};
use super::files::{Source, check_replaceable};
use super::read::{self, CONTENT_KEYS, SCENARIO_KEYS, VERSION, armor_table, member_table};
use super::toml::{Document, Fault, Layout, Table, Value};
use super::write;
use crate::domain::content::Content;
use crate::domain::field::Field;
use crate::domain::scenario::{Scenario, Side};

/// A number in a scenario.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    RoundLimit,
    /// `index` counts a side's entries from 0.
    Member {
        side: Side,
        index: usize,
        field: Field,
    },
}

/// The text of a scenario, whose names refer to `base`, with `value` at `place`.
pub fn set(source: &Source, base: &Content, place: Place, value: i64) -> Result<Source, FileError> {
    let refuse = |message: String| FileError::new(&source.origin, Cause::Invalid(message));
    let scenario = read::scenario(source, base)?.scenario;
    let (wanted, typed) = changed(&scenario, place, value).map_err(refuse)?;
    let (span, text) = Document::parse(source, VERSION)?
        .read(&[SCENARIO_KEYS, CONTENT_KEYS], |root| splice(&source.text, root, place, &typed))?;
    let mut edited = source.clone();
    edited.text.replace_range(span, &text);
    if read::scenario(&edited, base)?.scenario != wanted {
        return Err(refuse("the change cannot be made in this file's layout".into()));
    }
    Ok(edited)
}

/// Writes an edited scenario, unless `path` holds something else, or a file of a newer version.
pub fn save(source: &Source, path: &Path) -> Result<(), FileError> {
    check_replaceable(path, |path| {
        let old = Source::open(path)?;
        Document::parse(&old, VERSION)?.read(&[SCENARIO_KEYS, CONTENT_KEYS], |_| Ok(()))
    })?;
    source.save(path)
}

/// The scenario after the change, and the new value as a file has it.
fn changed(scenario: &Scenario, place: Place, value: i64) -> Result<(Scenario, String), String> {
    let mut builder = scenario.to_builder();
    let mut typed = value.to_string();
    match place {
        Place::RoundLimit => builder.round_limit = value.try_into().unwrap_or(0),
        Place::Member { side, index, field } => {
            let member = builder.sides[side as usize].get_mut(index);
            let member = member.ok_or_else(|| format!("{} has no such entry", side.key()))?;
            field.set(member, value).map_err(|error| format!("{} {error}", field.label()))?;
            if let (Field::DamageBonus, Some(dice)) = (field, &member.traits().damage) {
                typed = write::dice(dice).to_string();
            }
        }
    }
    Ok((builder.build().map_err(|error| error.to_string())?, typed))
}

/// The bytes to replace, and what to put there.
type Splice = (Range<usize>, String);

fn splice(text: &str, root: &Table<'_>, place: Place, typed: &str) -> Result<Splice, Fault> {
    let Place::Member { side, index, field } = place else {
        return Ok(put(text, root, &[], "round_limit", typed));
    };
    let entries = root.list(side.key(), usize::MAX)?;
    let entry = *entries.get(index).ok_or_else(|| root.fault("an entry is missing"))?;
    let mut tables = vec![(entry, member_table(entry)?)];
    let key = match (field.path().split_once('.'), tables[0].1.get("armor")) {
        (Some(("armor", key)), Some(armor)) => {
            tables.push((armor, armor_table(armor)?));
            key
        }
        (Some((key @ "damage", _)), _) => key,
        _ => field.path(),
    };
    Ok(put(text, root, &tables, key, typed))
}

/// Gives `key` a value in the last of `tables`, each of which lies within the one before.
fn put(
    text: &str,
    root: &Table<'_>,
    tables: &[(Value<'_>, Table<'_>)],
    key: &str,
    typed: &str,
) -> Splice {
    let table = tables.last().map_or(root, |(_, table)| table);
    if let Some(old) = table.get(key).and_then(Value::span) {
        return (old, typed.to_owned());
    }
    let holder = tables.last().map(|(holder, _)| *holder);
    let opening = holder.and_then(Value::span);
    match (holder.zip(holder.and_then(Value::layout)), opening) {
        (Some((holder, Layout::Dotted)), _) => {
            let outer = &tables[..tables.len() - 1];
            put(text, root, outer, &format!("{}.{key}", holder.key()), typed)
        }
        (Some((_, Layout::Braces)), Some(braces)) => {
            let comma = if table.values().is_empty() { " " } else { "," };
            match last_value_end(table) {
                Some(end) => (end..end, format!(", {key} = {typed}")),
                None => (braces.start + 1..braces.start + 1, format!(" {key} = {typed}{comma}")),
            }
        }
        (_, header) => {
            let after = last_value_end(table).or(header.map(|header| header.start));
            new_line(text, after, &format!("{key} = {typed}"))
        }
    }
}

fn last_value_end(table: &Table<'_>) -> Option<usize> {
    let values = table.values().iter();
    let in_place = values.filter(|value| matches!(value.layout(), None | Some(Layout::Braces)));
    in_place.filter_map(|value| value.span()).map(|span| span.end).max()
}

/// A line of its own after the one that holds the byte `after`, and as far indented; or the first.
fn new_line(text: &str, after: Option<usize>, line: &str) -> Splice {
    let line_end = ["\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
    let Some(after) = after else { return (0..0, format!("{line}{line_end}")) };
    let end = text[after..].find(['\r', '\n']).map_or(text.len(), |length| after + length);
    let above = text[..end].rsplit(['\r', '\n']).next().unwrap_or_default();
    let indent = &above[..above.len() - above.trim_start().len()];
    (end..end, format!("{line_end}{indent}{line}"))
}
