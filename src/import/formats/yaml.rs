//! The YAML of Obsidian's `statblock`, as a block.

use serde_json::{Map, Value};
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

use super::fields;
use super::markup::unlinked;
use super::values::{has, words};
use crate::domain::text::printable;
use crate::import::Unreadable;
use crate::import::block::Block;

const DEEPEST: usize = 16;

/// Whether it has the keys that every such block starts with.
pub fn is_block(text: &str) -> bool {
    let has_key = |key: &str| {
        let starts = |line: &str| {
            let rest = line.trim_start_matches('"').strip_prefix(key);
            rest.is_some_and(|rest| rest.trim_start_matches('"').starts_with(':'))
        };
        text.lines().take(60).any(starts)
    };
    has_key("name") && (has_key("hp") || has_key("hit_points"))
}

pub fn block(text: &str) -> Result<Block, Unreadable> {
    // A web page keeps its indents with no-break spaces.
    let text = text.replace('\u{a0}', " ");
    let tree = tree(&text).map_err(|cause| Unreadable::Broken("YAML", printable(&cause)))?;
    let Some(key) = ["monster", "creature", "extends"].into_iter().find(|key| has(&tree, key))
    else {
        return Ok(fields::block(&tree));
    };
    let (mut block, of) = (fields::block(&tree), printable(&words(&tree[key])));
    if block.ac.is_none() || block.hit_points.is_none() || !has(&tree, "actions") {
        let name = if block.name.is_empty() { of.clone() } else { printable(&block.name) };
        return Err(Unreadable::Copy { name, of });
    }
    block.unread.push(("Original", format!("{of}, of another note")));
    Ok(block)
}

/// From the parser's events, since its own tree would copy an alias without limit.
fn tree(text: &str) -> Result<Value, String> {
    let mut parser = Parser::new_from_str(text);
    let mut open: Vec<Vec<Value>> = Vec::new();
    loop {
        let (event, place) = parser.next_token().map_err(|error| error.to_string())?;
        let value = match event {
            Event::SequenceStart(..) | Event::MappingStart(..) if open.len() == DEEPEST => {
                return Err(format!("it is nested over {DEEPEST} deep at line {}", place.line()));
            }
            Event::SequenceStart(..) | Event::MappingStart(..) => {
                open.push(Vec::new());
                continue;
            }
            Event::SequenceEnd => Value::Array(open.pop().unwrap_or_default()),
            Event::MappingEnd => {
                let (mut parts, mut map) = (open.pop().unwrap_or_default().into_iter(), Map::new());
                while let Some((key, value)) = parts.next().zip(parts.next()) {
                    map.insert(words(&key).to_lowercase().replace(' ', "_"), value);
                }
                Value::Object(map)
            }
            Event::Scalar(text, TScalarStyle::Plain, ..) if ["", "~", "null"].contains(&&*text) => {
                Value::Null
            }
            Event::Scalar(text, ..) => Value::String(unlinked(&text)),
            Event::Alias(_) => {
                return Err(format!("write out the alias at line {}, or quote it", place.line()));
            }
            Event::StreamEnd => return Ok(Value::Null),
            _ => continue,
        };
        match open.last_mut() {
            Some(parent) => parent.push(value),
            None => return Ok(value),
        }
    }
}
