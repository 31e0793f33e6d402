//! The files of other tools.

mod fields;
pub mod fight_club;
mod five_tools;
mod foundry;
mod initiative;
pub mod json;
mod markup;
mod values;
pub mod yaml;

pub use markup::rolled;

use super::Unreadable;
use super::block::Block;

/// Takes each block with its line, if it has one; or else what is wrong.
pub type Sink<'a> = &'a mut dyn FnMut(Result<(Option<usize>, Block), Unreadable>);

/// A format that is known, and not read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Foreign {
    #[error(
        "this is a file of Tetra-cube's generator, which is not read: load it there, copy the \
         stat block as Markdown or as text, and import that"
    )]
    TetraCube,
    #[error(
        "this is a spreadsheet, which is not read: its rows have no traits or actions to play. \
         Copy a whole stat block as text, and import that"
    )]
    Spreadsheet,
    #[error(
        "this is a {0}, which is not read: copy the stat block's text from it, and import that"
    )]
    Document(&'static str),
    #[error(
        "this is an export of {0}, which is not read: show the stat block there, copy it as \
         text, and import that"
    )]
    Export(&'static str),
    #[error("this is a Foundry actor of another game: only those of the dnd5e system are read")]
    OtherGame,
}

impl Foreign {
    /// By its first bytes, which need not be text, and the ending of its name.
    pub fn of_file(start: &[u8], ending: &str) -> Option<Self> {
        let is_packed = start.starts_with(b"PK\x03\x04") || start.starts_with(b"\xd0\xcf\x11\xe0");
        Some(match ending.to_ascii_lowercase().as_str() {
            _ if start.starts_with(b"%PDF") => Self::Document("PDF"),
            _ if start.starts_with(b"{\\rtf") => Self::Document("rich text document"),
            _ if start.starts_with(b"\x89PNG") || start.starts_with(b"\xff\xd8\xff") => {
                Self::Document("picture")
            }
            "xlsx" | "xls" | "ods" | "numbers" if is_packed => Self::Spreadsheet,
            "docx" | "doc" | "odt" if is_packed => Self::Document("word processor's document"),
            "mod" if is_packed => Self::Export("Fantasy Grounds"),
            _ if is_packed => Self::Document("packed file"),
            _ => return None,
        })
    }
}
