//! Battles as sentences, for the screen and the command line alike.

mod advice;
mod cast;
mod effects;
pub mod explain;
mod field;
pub mod hunt;
mod library;
mod line;
mod reasons;
mod rules;
mod turn;

pub use advice::{advice, plan};
pub use cast::{action_label, action_name, creature_title, defence, ending, starters, trait_notes};
pub use field::out_of_reach;
pub use line::{Kind, Line, Role};
pub use reasons::{choice as reason_for_choice, motive, strength_in_words};
pub use rules::{outlay, situation};
pub use turn::{narrate, narrate_changes, news};

use crate::domain::battle::Battle;

/// The title, a line for each who starts, who leads, and whatever the start sets off.
pub fn opening(battle: &Battle) -> Vec<Line> {
    let (cast, changes) = (battle.cast(), battle.opening_changes());
    let title = match cast.scenario().name() {
        "" => "A battle",
        name => name,
    };
    let title =
        Line::new(Kind::Opening, None).say(title).because(&[format!("seed {}", battle.seed())]);
    let start = turn::narrate_changes(cast, &changes, 0, None);
    [title].into_iter().chain(cast::arrivals(cast, starters(cast), &changes)).chain(start).collect()
}

/// Everything that there is to tell of a battle so far.
pub fn transcript(battle: &Battle) -> impl Iterator<Item = Line> + '_ {
    let turns =
        battle.details_in(0..battle.turn_count()).flat_map(|turn| news(battle.cast(), &turn));
    opening(battle).into_iter().chain(turns).chain(battle.outcome().map(ending))
}

#[cfg(test)]
mod tests;
