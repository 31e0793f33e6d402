//! The rows of `[[portrait]]`, and the keys `portrait` and `palette`.

use std::sync::Arc;

use crate::art::{self, LINE_ART_LIMIT, PIXEL_LIMIT};
use crate::domain::model::content::Content;
use crate::domain::model::drawing::{Drawing, Picture};
use crate::domain::text::printable;
use crate::storage::toml::{Fault, Line, Value, unknown};

/// One picture for each size that is shown.
const SIZES: usize = 4;
/// Each letter and digit, and some punctuation.
const COLOUR_LIMIT: usize = 93;
const CLEAR: char = '.';

/// A name, or a drawing written out in place.
pub(super) fn picture(value: Value<'_>, known: &Content) -> Result<Picture, Fault> {
    if value.is_table() {
        return drawing(value).map(Picture::Own);
    }
    let name = value.name()?;
    art::picture(name, known)
        .ok_or_else(|| value.fault(unknown("a portrait", name, art::portrait_names(known))))
}

pub(super) fn palette(value: Value<'_>) -> Result<String, Fault> {
    match value.name()? {
        name if art::is_palette(name) => Ok(name.to_owned()),
        name => Err(value.fault(unknown("a palette", name, art::palette_names()))),
    }
}

pub(super) fn drawing(row: Value<'_>) -> Result<Arc<Drawing>, Fault> {
    let table = row.table("a portrait", &[&["name", "colours", "pixels", "text"]])?;
    let name = table.require("name")?.name()?.to_owned();
    let each = |key, limit| table.optional(key, |it| it.one_or_more(limit));
    let mut colours = Vec::new();
    for value in each("colours", COLOUR_LIMIT)?.unwrap_or_default() {
        let (letter, colour) = colour(value)?;
        if colours.iter().any(|(earlier, _)| *earlier == letter) {
            return Err(value.fault(format!("colours has \"{}\" twice", char::from(letter))));
        }
        colours.push((letter, colour));
    }
    let sizes = table.require("pixels")?;
    let pixels = sizes.one_or_more(SIZES)?.into_iter().map(|value| pixels(value, &colours));
    let pixels = pixels.collect::<Result<Vec<_>, _>>()?;
    if pixels.is_empty() {
        return Err(sizes.fault("pixels cannot be empty"));
    }
    let texts = each("text", SIZES)?.unwrap_or_default();
    let line_art = texts.into_iter().map(line_art).collect::<Result<_, _>>()?;
    Ok(Arc::new(Drawing { name, colours, pixels, line_art }))
}

/// `a #c08040`, with or without an equals sign.
fn colour(value: Value<'_>) -> Result<(u8, [u8; 3]), Fault> {
    let parsed = value.text()?.split_at_checked(1).and_then(|(letter, rest)| {
        let letter = letter.bytes().find(|it| it.is_ascii_graphic() && char::from(*it) != CLEAR)?;
        let colour = art::hex(rest.trim_start_matches([' ', '=']))?;
        Some((letter, [colour.0, colour.1, colour.2]))
    });
    parsed.ok_or_else(|| value.wrong("must each be a letter and its colour, as in \"a #c08040\""))
}

/// Its lines, from the first that is not blank to the last.
fn picture_lines(value: Value<'_>, most: usize) -> Result<Vec<Line<'_>>, Fault> {
    let is_blank = |line: &Line<'_>| line.text.trim().is_empty();
    let mut lines = value.lines()?.skip_while(is_blank);
    let mut kept = Vec::from_iter(lines.by_ref().take(most));
    if let Some(extra) = lines.find(|line| !is_blank(line)) {
        return Err(extra.fault(format!("{} may have at most {most} rows", value.key())));
    }
    while kept.pop_if(|line| is_blank(line)).is_some() {}
    if kept.is_empty() {
        return Err(value.fault(format!("{} cannot be empty", value.key())));
    }
    Ok(kept)
}

fn pixels(value: Value<'_>, colours: &[(u8, [u8; 3])]) -> Result<Vec<String>, Fault> {
    let has_colour =
        |letter| art::has_standard_colour(letter) || colours.iter().any(|(own, _)| *own == letter);
    let mut rows: Vec<String> = Vec::new();
    for line in picture_lines(value, PIXEL_LIMIT)? {
        let row = line.text.trim();
        let stray = row.chars().find(|it| *it != CLEAR && !u8::try_from(*it).is_ok_and(has_colour));
        let (width, first) = (row.len(), rows.first().map_or(row.len(), String::len));
        let cause = match stray {
            Some(' ') => "a row of pixels has a space; a clear pixel is a dot".to_owned(),
            Some(letter) if letter.is_ascii_graphic() => format!(
                "the pixel \"{letter}\" has no colour; add one to colours, as in \
                 \"{letter} #c08040\""
            ),
            Some(other) => format!(
                "\"{}\" cannot be a pixel; use ASCII letters, and dots for clear",
                printable(&other.to_string())
            ),
            None if width > PIXEL_LIMIT => {
                format!("this row has {width} pixels, and the most is {PIXEL_LIMIT}")
            }
            None if width != first => {
                format!("this row has {width} pixels, and the first has {first}")
            }
            None => {
                rows.push(row.to_owned());
                continue;
            }
        };
        return Err(line.fault(cause));
    }
    if rows.iter().all(|row| row.chars().all(|letter| letter == CLEAR)) {
        return Err(value.fault("pixels has only dots, so nothing would show"));
    }
    Ok(rows)
}

/// The indent that all its lines share is dropped.
fn line_art(value: Value<'_>) -> Result<Vec<String>, Fault> {
    let (columns, rows) = LINE_ART_LIMIT;
    let lines = picture_lines(value, rows)?;
    let indents = lines.iter().filter_map(|line| line.text.find(|it: char| !it.is_whitespace()));
    let indent = indents.min().unwrap_or(0);
    let row = |line: &Line<'_>| {
        let text = line.text.trim_end();
        let text = text.get(indent.min(text.len())..).unwrap_or(text);
        match text.chars().find(|it| *it != ' ' && !it.is_ascii_graphic()) {
            Some(other) => Err(line.fault(format!(
                "text is shown where only ASCII can be, so it cannot have \"{}\"",
                printable(&other.to_string())
            ))),
            None if text.len() > columns => Err(line.fault(format!(
                "this row of text has {} characters, and the most is {columns}",
                text.len()
            ))),
            None => Ok(text.to_owned()),
        }
    };
    lines.iter().map(row).collect()
}
