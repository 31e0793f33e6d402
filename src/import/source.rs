//! Tells what a file is, and has that format's reader give its blocks.

use super::formats::{Foreign, Sink, fight_club, json, yaml};
use super::lexer::has_word;
use super::text;

pub fn read(source: &str, each: Sink) {
    let start = source.trim_start();
    let head = start.lines().next().unwrap_or_default();
    if let Some(foreign) = Foreign::of_file(start.as_bytes(), "") {
        each(Err(foreign.into()));
    } else if is_json(start) {
        json::read(source, each);
    } else if let Some(json) = wrapped_json(start) {
        json::read(json, each);
    } else if is_xml(start) {
        fight_club::read(source, each);
    } else if start.lines().take(4).any(is_head_of_sheet) {
        each(Err(Foreign::Spreadsheet.into()));
    } else if !head.starts_with("---")
        && !source.contains("```")
        && !source.contains("~~~")
        && yaml::is_block(source)
    {
        each(yaml::block(source).map(|block| (Some(1), block)));
    } else {
        text::read(source, each);
    }
}

/// Comments and a declaration may come before its root.
fn is_xml(text: &str) -> bool {
    let top = &text[..text.floor_char_boundary(4096)];
    let has_root =
        ["<?xml", "<compendium", "<monster", "<root "].iter().any(|tag| top.contains(tag));
    text.starts_with('<') && has_root && !top.contains("<html")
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

/// JSON as it is copied from a chat or a page: in a fence, or under comments.
fn wrapped_json(mut text: &str) -> Option<&str> {
    while ["```", "//", "#"].iter().any(|mark| text.starts_with(mark)) {
        text = text.split_once('\n')?.1.trim_start();
    }
    let object = text.strip_prefix('[').unwrap_or(text).trim_start();
    (object.starts_with('{') && is_json(object)).then(|| text.trim_end().trim_end_matches('`'))
}

/// `Name,Size,AC,HP`
fn is_head_of_sheet(line: &str) -> bool {
    line.split([',', '\t', ';']).count() >= 3
        && line.split([',', '\t', ';']).all(|cell| cell.split_whitespace().count() <= 4)
        && !line
            .split([',', '\t', ';'])
            .take(6)
            .any(|cell| cell.contains(|c: char| c.is_ascii_digit()))
        && has_word(line, &["name", "monster", "creature"])
        && has_word(line, &["ac", "hp", "cr", "armor", "points", "challenge"])
}
