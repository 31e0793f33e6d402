//! Giving one key a value in a text, in the layout that it has there.

use std::ops::Range;

use crate::domain::text::same_name;
use crate::storage::toml::{Layout, Table, Value};

/// The bytes to replace, and what to put there.
pub type Splice = (Range<usize>, String);

/// A table of a file, or a list, and the key that it is written under.
pub type Holder<'a> = (&'a str, Value<'a>);

/// The value of `key` in a table.
pub fn find<'a>(table: Value<'a>, key: &str) -> Option<Value<'a>> {
    table.entries()?.into_iter().find(|(typed, _)| same_name(typed, key)).map(|(_, value)| value)
}

/// Gives `key` a value in the last of `tables`, each of which lies within the one before, or else
/// at the top level.
pub fn put(text: &str, root: &Table<'_>, tables: &[Holder<'_>], key: &str, typed: &str) -> Splice {
    let Some(((name, holder), outer)) = tables.split_last() else {
        return match root.get(key).and_then(Value::span) {
            Some(old) => (old, typed.to_owned()),
            None => {
                let after = last_value_end(root.values()).or_else(|| last_of_opening_comment(text));
                new_line(text, after, &format!("{key} = {typed}"))
            }
        };
    };
    if let Some(old) = find(*holder, key.trim_matches('"')).and_then(Value::span) {
        return (old, typed.to_owned());
    }
    let values = Vec::from_iter(holder.entries().into_iter().flatten().map(|(_, value)| value));
    let last = last_value_end(&values);
    match (holder.layout(), holder.span()) {
        (Some(Layout::Dotted), _) => put(text, root, outer, &format!("{name}.{key}"), typed),
        (Some(Layout::Braces), Some(braces)) => {
            let comma = if values.is_empty() { " " } else { "," };
            match last {
                Some(end) => (end..end, format!(", {key} = {typed}")),
                None => (braces.start + 1..braces.start + 1, format!(" {key} = {typed}{comma}")),
            }
        }
        (_, header) => {
            new_line(text, last.or(header.map(|header| header.start)), &format!("{key} = {typed}"))
        }
    }
}

/// Replaces `key` and its `value` with `pair`.
pub fn replace_pair(text: &str, key: &str, value: Value<'_>, pair: &str) -> Splice {
    let Some(span) = value.span() else { return Splice::default() };
    let before = text[..span.start].to_ascii_lowercase();
    let Some(start) = before.rfind(key) else { return Splice::default() };
    let quote = usize::from(before[..start].ends_with(['"', '\'']));
    (start - quote..span.end, pair.to_owned())
}

/// Turns the lines of a table under a header, and of the tables within it, into comments. Of one
/// in braces that has lines of its own, likewise.
pub fn comment_out(text: &str, table: Value<'_>) -> Splice {
    let (start, end) = (table.at().unwrap_or(0), end_of(table));
    let start = text[..start].rfind(['\r', '\n']).map_or(0, |before| before + 1);
    let lines = text[start..end].split_inclusive(line_end(text));
    (start..end, lines.map(|line| format!("# {line}")).collect())
}

fn end_of(value: Value<'_>) -> usize {
    let within = match value.entries() {
        Some(entries) => entries.into_iter().map(|(_, inner)| inner).collect(),
        None => value.list(usize::MAX).unwrap_or_default(),
    };
    within.into_iter().map(end_of).chain(value.span().map(|span| span.end)).max().unwrap_or(0)
}

fn last_value_end(values: &[Value<'_>]) -> Option<usize> {
    let in_place = values.iter().filter(|it| matches!(it.layout(), None | Some(Layout::Braces)));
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
