//! A user's own portrait.

use toml_edit::{InlineTable, Value};

use super::values::{some, table};
use crate::domain::model::content::Content;
use crate::domain::model::drawing::{Drawing, Picture};

/// Its name, or the whole drawing where `known` means another by that name.
pub fn picture(picture: &Picture, known: &Content) -> Value {
    match picture.drawing() {
        Some(own) if known.portrait(&own.name) != Some(own) => drawing(own).into(),
        _ => picture.name().into(),
    }
}

pub fn drawing(drawing: &Drawing) -> InlineTable {
    let colours = drawing.colours.iter().map(|&(letter, [red, green, blue])| {
        format!("{} #{red:02x}{green:02x}{blue:02x}", char::from(letter))
    });
    table([
        ("name", some(&drawing.name)),
        ("colours", (!drawing.colours.is_empty()).then(|| colours.collect())),
        ("pixels", sizes(&drawing.pixels)),
        ("text", sizes(&drawing.line_art)),
    ])
}

fn sizes(pictures: &[Vec<String>]) -> Option<Value> {
    let block = |rows: &Vec<String>| rows.join("\n") + "\n";
    match pictures {
        [] => None,
        [only] => some(block(only)),
        _ => Some(pictures.iter().map(block).collect()),
    }
}
