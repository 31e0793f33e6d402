//! The rule editor: the list of rules of a combatant, a condition or a move, and the form for one.

mod list;
mod sheet;

pub use list::RuleList;
