//! A fight that is played at a table with real dice, and kept track of here.
//!
//! A [`Journal`] is a journal. Each entry is a typed line, what it came to in words, and the
//! [`Situation`] after it, so undoing drops an entry and reading one back applies no rule. Whatever
//! needs the rules of battle is asked of the engine, in a scenario that is made of the situation.

mod answers;
mod clerk;
mod conditions;
mod entry;
mod journal;
mod opening;
mod rehearsal;
mod reminders;
mod rolled_effects;
mod rolling;
mod seat;
mod situation;
mod spending;
mod turns;
mod under_way;
mod wounds;

pub use clerk::Surroundings;
pub use entry::{ENTRIES, complete};
pub use journal::{Entry, Journal};
pub use rolling::Suggestion;
pub use seat::{Refill, Seat};
pub use situation::{Due, Note, NoteKind, Presence, Situation, Standing, TableClock};

#[cfg(test)]
mod tests;
