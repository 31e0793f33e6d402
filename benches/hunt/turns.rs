//! How often a turn is a puzzle: the coach's move is clearly better than both obvious ones.
//!
//! Those are the next in the hero's list, and the hardest blow. A turn counts if that holds for its
//! quick move or for its main one. The three are raced again, under dice of their own.
//! A fair answer takes long, so it is sought for an even spread of the turns that `sensible` plays.

use skirmish::internals::analysis::Cancel;
use skirmish::internals::hunt::{
    Coach, Hunt, Patience, Phase, Policy, advance_hunt, obvious_moves,
};

use crate::{Entrants, measured};

/// A tenth of what a player's coach has.
pub const THOUGHT: Patience = Patience::of_microseconds(0, 150_000);
/// The second race has this long, whatever the coach had. A shorter one cannot show a small lead.
const JUDGEMENT: Patience = Patience::of_microseconds(0, 500_000);
const ONE_TURN_IN: usize = 11;

/// Plays the turn that is due with the coach. Says whether it made a move that is not obvious, and
/// whether one was clearly better.
fn judge(mut hunt: Hunt, patience: Patience) -> [bool; 2] {
    let (mut coach, cancel) = (Coach::of_hunt(&hunt, patience).unwrap(), Cancel::default());
    let (turn, mut differs) = (obvious_moves(&hunt).unwrap().0, false);
    while let Some((_, state, obvious)) = obvious_moves(&hunt).filter(|it| it.0 == turn) {
        coach.set_patience(patience);
        let action = coach.advise(&state, &cancel).unwrap().unwrap().recommended;
        if !obvious.contains(&action) {
            differs = true;
            coach.set_patience(JUDGEMENT);
            if coach.is_clearly_better(action, &obvious, &state, &cancel).unwrap() {
                return [true, true];
            }
        }
        hunt.play(Some(action));
    }
    [differs, false]
}

pub fn report(entrants: &Entrants, patience: Patience) {
    println!(
        "\nTurns in which the coach's move is neither obvious one, and is clearly better than both"
    );
    for class in &entrants.classes {
        let (mut turns, mut judged) = (0, Vec::new());
        for mut hunt in entrants.of_class(class) {
            while advance_hunt(&mut hunt, Policy::Sensible) {
                let mut last = None;
                while hunt.phase() == Phase::Fighting {
                    let turn = obvious_moves(&hunt).map(|it| it.0);
                    if turn.is_some_and(|turn| last.replace(turn) != Some(turn)) {
                        turns += 1;
                        judged.extend(
                            (turns % ONE_TURN_IN == 0).then(|| judge(hunt.clone(), patience)),
                        );
                    }
                    if hunt.play(None).is_none() {
                        break;
                    }
                }
            }
        }
        let [differ, puzzles] =
            [0, 1].map(|kind| measured(judged.iter().filter(|it| it[kind]).count(), judged.len()));
        println!("{class}: {differ}; {puzzles}");
    }
}
