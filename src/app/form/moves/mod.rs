//! The move editor: a combatant's list of moves, and the forms for one move and one condition.

mod condition;
mod list;
mod move_sheet;
mod picker;
mod repertoire;
mod sets;

pub use list::MoveList;
pub use sets::{set_menu, sets_for};
