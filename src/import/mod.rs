//! Stat blocks of d20 games as creatures, with an account of what each leaves out.
//!
//! `formats` or `text` gives a `Block`, `reading` turns its prose into a `Sheet`, `checks` holds
//! that to the block's own figures, and `member` makes the creature.

mod account;
mod assumptions;
mod block;
mod book;
mod character;
mod checks;
mod defences;
mod formats;
mod html;
mod lexer;
mod likeness;
mod member;
mod mending;
mod merge;
mod order;
mod print;
mod reading;
mod sheet;
mod source;
mod spells;
#[cfg(test)]
mod tests;
mod text;
mod wording;
mod worth;

use std::fmt;
use std::ops::ControlFlow;

pub use account::{Account, Line, Verdict};
pub use assumptions::Assumptions;
pub use book::Roster;
pub use formats::Foreign;
use member::BlockFault;
pub use mending::Unfinished;
pub use merge::merge;
pub use print::Printer;

use crate::domain::model::member::Member;
use crate::domain::parallel::in_order;

/// The limit of one file of stat blocks.
pub const LIMIT_MIB: u64 = 64;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Imported {
    pub member: Member,
    pub account: Account,
    /// Its armor class and defences, as the block writes them.
    header: String,
}

/// A block that cannot be read, or the place past which a text cannot.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("{place}{}: {fault}", if name.is_empty() { String::new() } else { format!(", \"{name}\"") })]
    Block { place: Place, name: String, fault: BlockFault },
    #[error("\"{name}\" is stated as changes to \"{of}\", which it does not hold")]
    Copy { name: String, of: String },
    #[error("\"{0}\" is a player's character, which is read only from a file of its own")]
    Character(String),
    #[error("the {0} cannot be read any further: {1}")]
    Broken(&'static str, String),
    #[error(transparent)]
    Foreign(#[from] Foreign),
    #[error(
        "it is a list of {0} names, with no stat blocks: fetch each one's own url, or a list of \
         whole blocks such as Open5e's"
    )]
    OnlyNames(usize),
    #[error(
        "it is one page, with {} of {} blocks. For the rest, add limit={total} to its address, \
         or fetch the page that its \"next\" names",
        here, thousands(*total)
    )]
    OnePage { here: usize, total: usize },
    #[error("the character \"{name}\" cannot be read: {why}")]
    Hero { name: String, why: String },
    #[error(
        "there is no stat block in it: one starts with a name, a size and type, and an armor class"
    )]
    Nothing,
}

fn thousands(count: usize) -> String {
    if count < 1_000 {
        count.to_string()
    } else {
        format!("{},{:03}", thousands(count / 1_000), count % 1_000)
    }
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

/// What to call these when they are counted.
pub fn noun<'a>(read: impl IntoIterator<Item = &'a Member>) -> &'static str {
    let mut read = read.into_iter().peekable();
    let are_heroes = read.peek().is_some() && read.all(|it| it.hero().is_some());
    if are_heroes { "character" } else { "creature" }
}

/// So many blocks are held at a time, and read on all cores.
const BATCH: usize = 64;

/// Gives each block of `text` whose name is `wanted`, in order. The `roster` is asked for
/// only if a block summons.
pub fn read(
    text: &str,
    assumed: &Assumptions,
    roster: Roster,
    wanted: impl Fn(&str) -> bool,
    mut each: impl FnMut(Result<Imported, Unreadable>),
) {
    if let Some(json) = character::find(text) {
        if wanted(&character::name(&json)) {
            each(character::read(&json));
        }
        return;
    }
    let (book, mut count, mut is_told) = (book::Book::new(text, assumed, roster), 0, false);
    let make = |found: &Result<(Place, block::Block), Unreadable>| {
        let (place, block) = found.as_ref().map_err(Clone::clone)?;
        match member::make(&book.spelt_out(block), assumed, &|name| book.creature(name)) {
            Ok((member, account)) => Ok(Imported { member, account, header: block.header() }),
            Err(fault) => {
                Err(Unreadable::Block { place: *place, name: sheet::fitted(&block.name), fault })
            }
        }
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut read_all = |batch: Vec<_>| {
        let hire = || |job| make(&batch[job as usize]);
        in_order(cores, batch.len() as u64, hire, |made| {
            each(made);
            ControlFlow::<()>::Continue(())
        })
    };
    let mut batch = Vec::new();
    source::read(text, &mut |found| {
        is_told = true;
        count += usize::from(matches!(found, Ok(_) | Err(Unreadable::Copy { .. })));
        match found {
            Ok((line, block)) if wanted(&block.name) => {
                batch.push(Ok((line.map_or(Place::Item(count), Place::Line), block)))
            }
            Err(Unreadable::Copy { name, .. }) if !wanted(&name) => {}
            Ok(_) => {}
            Err(unreadable) => batch.push(Err(unreadable)),
        }
        if batch.len() == BATCH {
            read_all(std::mem::take(&mut batch));
        }
    });
    read_all(batch);
    if !is_told {
        each(Err(Unreadable::Nothing));
    }
}
