//! Stat blocks of d20 games as creatures, with an account of what each leaves out.
//!
//! JSON or text gives a `Block`, `reading` turns its prose into a `Sheet`, `order` makes the list
//! of moves from that, and `member` the creature.

mod account;
mod assumptions;
mod block;
mod character;
mod json;
mod library;
mod member;
mod order;
mod pattern;
mod portrait;
mod print;
mod reading;
mod sheet;
#[cfg(test)]
mod tests;
mod text;
mod twists;
mod worth;

use std::fmt;

pub use account::{Account, Line, Verdict};
pub use assumptions::Assumptions;
use block::Block;
use member::BlockFault;
pub use print::Printer;

use crate::domain::model::member::Member;

/// The limit of one file of stat blocks.
pub const LIMIT_MIB: u64 = 64;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Imported {
    pub member: Member,
    pub account: Account,
}

/// A block that cannot be read, or the place past which a text cannot.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("{place}{}: {fault}", if name.is_empty() { String::new() } else { format!(", \"{name}\"") })]
    Block { place: Place, name: String, fault: BlockFault },
    #[error("the character \"{name}\" cannot be read: {why}")]
    Hero { name: String, why: String },
    #[error("the JSON cannot be read any further: {0}")]
    Json(String),
    #[error(
        "there is no stat block in it: one starts with a name, a size and type, and an armor class"
    )]
    Nothing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Line(usize),
    /// In a list, counted from 1.
    Item(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Item(number) => write!(f, "block {number}"),
        }
    }
}

/// Gives each block of `text` whose name is `wanted`, as soon as it is read.
pub fn read(
    text: &str,
    assumed: &Assumptions,
    wanted: impl Fn(&str) -> bool,
    mut each: impl FnMut(Result<Imported, Unreadable>),
) {
    if let Some(json) = character::find(text) {
        if wanted(&character::name(&json)) {
            each(character::read(&json));
        }
        return;
    }
    let mut count = 0;
    let mut give = |line: Option<usize>, block: Block| {
        count += 1;
        let place = line.map_or(Place::Item(count), Place::Line);
        if wanted(&block.name) {
            let made =
                member::make(&block, assumed).map(|(member, account)| Imported { member, account });
            each(made.map_err(|fault| Unreadable::Block {
                place,
                name: sheet::fitted(&block.name),
                fault,
            }));
        }
    };
    let mut fault = None;
    if pattern::pattern!(r#"^\s*(?:\{\s*["}]|\[\s*(?:[{\]"\d\[]|null|$))"#).is_in(text) {
        fault = json::read(text, &mut |block| give(None, block)).err();
    } else {
        text::read(text, &mut |line, block| give(Some(line), block));
    }
    match fault {
        Some(error) => {
            each(Err(Unreadable::Json(crate::domain::text::printable(&error.to_string()))))
        }
        None if count == 0 => each(Err(Unreadable::Nothing)),
        None => {}
    }
}
