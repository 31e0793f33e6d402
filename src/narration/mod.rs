//! Battles as sentences, for the screen and the command line alike.

mod cast;
pub mod explain;
pub mod hunt;
mod line;
mod turn;

pub use cast::{action_label, creature_title, ending, opening, trait_notes};
pub use line::{Kind, Line, Role};
pub use turn::narrate;

use crate::domain::battle::Battle;

/// Everything that there is to tell of a battle so far.
pub fn transcript(battle: &Battle) -> impl Iterator<Item = Line> + '_ {
    let turns = battle.turns().map(|turn| narrate(battle.cast(), &turn));
    opening(battle).into_iter().chain(turns).chain(battle.outcome().map(ending))
}

#[cfg(test)]
mod tests;
