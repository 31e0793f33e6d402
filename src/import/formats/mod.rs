//! Tells what a file is, and has that format's reader give its blocks.

mod fields;
mod fight_club;
mod five_tools;
mod foundry;
mod foundry_items;
pub mod html;
mod initiative;
mod json;
mod values;
pub mod yaml;

use super::block::Block;
use super::lexer::has_word;
use super::{Unreadable, text};

/// Takes each block with its line, if it has one; or else what is wrong.
pub type Sink<'a> = &'a mut dyn FnMut(Result<(Option<usize>, Block), Unreadable>);

/// A format that is known, and not read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Foreign {
    #[error(
        "this is a file of Tetra-cube's generator, which is not read: load it there, choose \
         View Markdown, and import that"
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

pub fn read(source: &str, each: Sink) {
    let start = source.trim_start();
    let head = start.lines().next().unwrap_or_default();
    if let Some(foreign) = Foreign::of_file(start.as_bytes(), "") {
        each(Err(foreign.into()));
    } else if is_json(start) {
        json::read(source, each);
    } else if ["<?xml", "<compendium", "<monster"].iter().any(|tag| start.starts_with(tag))
        && !start.contains("<html")
    {
        fight_club::read(source, each);
    } else if is_head_of_sheet(head) {
        each(Err(Foreign::Spreadsheet.into()));
    } else if !head.starts_with("---") && !source.contains("```") && yaml::is_block(source) {
        each(yaml::block(source).map(|block| (Some(1), block)));
    } else {
        text::read(source, each);
    }
}

/// Homebrewery starts with two braces, and Markdown may start with a link.
fn is_json(text: &str) -> bool {
    let rest = text.get(1..).unwrap_or_default().trim_start();
    match text.chars().next() {
        Some('{') => rest.starts_with(['"', '}']),
        Some('[') => {
            rest.is_empty()
                || rest.starts_with(|c: char| "{]\"[".contains(c) || c.is_ascii_digit())
                || rest.starts_with("null")
        }
        _ => false,
    }
}

/// `Name,Size,AC,HP`
fn is_head_of_sheet(line: &str) -> bool {
    line.split([',', '\t', ';']).count() >= 3
        && !line.contains(|c: char| c.is_ascii_digit())
        && has_word(line, &["name", "monster", "creature"])
        && has_word(line, &["ac", "hp", "cr", "armor", "hit", "challenge"])
}
