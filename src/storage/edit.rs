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

const HIT_POINTS_LEFT: &str = "hit_points_left";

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
    let (wanted, assignments) = changed(&scenario, place, value).map_err(refuse)?;
    let mut edited = source.clone();
    for (key, typed) in assignments {
        let (span, text) = Document::parse(&edited, VERSION)?
            .read(&[SCENARIO_KEYS, CONTENT_KEYS], |root| {
                splice(&edited.text, root, place, key, &typed)
            })?;
        edited.text.replace_range(span, &text);
    }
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

/// A key's path within its entry, and its new value as a file has it.
type Assignment = (&'static str, String);

/// The scenario after the change, and what must be written for it.
fn changed(
    scenario: &Scenario,
    place: Place,
    value: i64,
) -> Result<(Scenario, Vec<Assignment>), String> {
    let mut builder = scenario.to_builder();
    let assignments = match place {
        Place::RoundLimit => {
            builder.round_limit = value.try_into().unwrap_or(0);
            vec![("round_limit", value.to_string())]
        }
        Place::Member { side, index, field } => {
            let member = builder.sides[side as usize].get_mut(index);
            let member = member.ok_or_else(|| format!("{} has no such entry", side.key()))?;
            field.set(member, value).map_err(|error| format!("{} {error}", field.label()))?;
            match (field, &member.traits().damage, member.hero()) {
                (Field::DamageBonus, Some(dice), _) => {
                    vec![("damage", write::dice(dice).to_string())]
                }
                (Field::HitPoints, _, Some(hero)) => vec![
                    (field.path(), value.to_string()),
                    (HIT_POINTS_LEFT, hero.hit_points().to_string()),
                ],
                _ => vec![(field.path(), value.to_string())],
            }
        }
    };
    Ok((builder.build().map_err(|error| error.to_string())?, assignments))
}

/// The bytes to replace, and what to put there.
type Splice = (Range<usize>, String);

fn splice(
    text: &str,
    root: &Table<'_>,
    place: Place,
    key: &str,
    typed: &str,
) -> Result<Splice, Fault> {
    let Place::Member { side, index, .. } = place else {
        return Ok(put(text, root, &[], key, typed));
    };
    let entries = root.list(side.key(), usize::MAX)?;
    let entry = *entries.get(index).ok_or_else(|| root.fault("an entry is missing"))?;
    let table = member_table(entry)?;
    Ok(match (key.strip_prefix("armor."), table.get("armor")) {
        (Some(key), Some(armor)) => {
            put(text, root, &[(entry, table), (armor, armor_table(armor)?)], key, typed)
        }
        // Where it is not stated, it follows the maximum by itself.
        _ if key == HIT_POINTS_LEFT && table.get(key).is_none() => Splice::default(),
        _ => put(text, root, &[(entry, table)], key, typed),
    })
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
