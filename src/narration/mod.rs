//! Battles as sentences, for the screen and the command line alike.

mod advice;
mod cast;
mod effects;
pub mod explain;
pub mod hunt;
mod library;
mod line;
mod reasons;
mod turn;

pub use advice::{advice, plan};
pub use cast::{action_label, action_name, creature_title, ending, trait_notes};
pub use line::{Kind, Line, Role};
pub use turn::narrate;

use crate::domain::battle::Battle;
use crate::domain::model::scenario::Side;

/// The title, a line for each who starts, who leads, and whatever the start sets off.
pub fn opening(battle: &Battle) -> Vec<Line> {
    let (cast, changes) = (battle.cast(), battle.opening_changes());
    let title = match cast.scenario().name() {
        "" => "A battle",
        name => name,
    };
    let title =
        Line::new(Kind::Opening, None).say(title).because(&[format!("seed {}", battle.seed())]);
    let starters = cast.lineup().ids().take(cast.lineup().present(Side::Foes, 0).end.into());
    let start = turn::narrate_changes(cast, &changes, 0, None);
    [title].into_iter().chain(cast::arrivals(cast, starters, &changes)).chain(start).collect()
}

/// Everything that there is to tell of a battle so far.
pub fn transcript(battle: &Battle) -> impl Iterator<Item = Line> + '_ {
    let turns =
        battle.details_in(0..battle.turn_count()).flat_map(|turn| narrate(battle.cast(), &turn));
    opening(battle).into_iter().chain(turns).chain(battle.outcome().map(ending))
}

#[cfg(test)]
mod tests;
