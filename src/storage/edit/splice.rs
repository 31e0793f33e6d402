//! Giving one key a value in a text, in the layout that it has there.

use std::ops::Range;

use crate::storage::toml::{Layout, Table, Value};

/// The bytes to replace, and what to put there.
pub type Splice = (Range<usize>, String);

/// Gives `key` a value in the last of `tables`, each of which lies within the one before.
pub fn put(
    text: &str,
    root: &Table<'_>,
    tables: &[(Value<'_>, &Table<'_>)],
    key: &str,
    typed: &str,
) -> Splice {
    let table = tables.last().map_or(root, |(_, table)| *table);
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
            let after = after.or_else(|| last_of_opening_comment(text));
            new_line(text, after, &format!("{key} = {typed}"))
        }
    }
}

fn last_value_end(table: &Table<'_>) -> Option<usize> {
    let values = table.values().iter();
    let in_place = values.filter(|value| matches!(value.layout(), None | Some(Layout::Braces)));
    in_place.filter_map(|value| value.span()).map(|span| span.end).max()
}

pub fn line_end(text: &str) -> &'static str {
    ["\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n")
}

/// A byte on the last line of the comment that the text opens with.
fn last_of_opening_comment(text: &str) -> Option<usize> {
    let body = text.trim_start();
    let lines = body.split_inclusive(line_end(text));
    let comment = lines.take_while(|line| line.trim_start().starts_with('#'));
    let end = text.len() - body.len() + comment.map(str::len).sum::<usize>();
    body.starts_with('#').then(|| text[..end].trim_end().len())
}

/// A line of its own after the one that holds the byte `after`, and as far indented; or the first.
fn new_line(text: &str, after: Option<usize>, line: &str) -> Splice {
    let line_end = line_end(text);
    let Some(after) = after else { return (0..0, format!("{line}{line_end}")) };
    let end = text[after..].find(['\r', '\n']).map_or(text.len(), |length| after + length);
    let above = text[..end].rsplit(['\r', '\n']).next().unwrap_or_default();
    let indent = &above[..above.len() - above.trim_start().len()];
    (end..end, format!("{line_end}{indent}{line}"))
}
