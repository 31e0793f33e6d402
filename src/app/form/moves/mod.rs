//! The move editor: a combatant's list of moves, and the forms for one move and one condition.

mod blow;
mod condition;
mod effects;
mod known;
mod list;
mod move_sheet;
mod picker;
mod repertoire;
mod sets;
mod timing;

pub use list::MoveList;
pub use sets::{set_menu, sets_for};
