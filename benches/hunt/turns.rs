//! How often a turn is a puzzle: the coach's move is clearly better than both obvious ones.
//!
//! Those are the next in the hero's list, and the hardest blow. A turn counts if that holds for its
//! quick move or for its main one. The three are raced again, under dice of their own.

use skirmish::internals::analysis::Cancel;
use skirmish::internals::hunt::{
    Coach, Hunt, Patience, Phase, Policy, advance_hunt, obvious_moves,
};

use crate::{Entrants, measured};

/// The second race has this long, whatever the coach had.
const JUDGEMENT: Patience = Patience::of_microseconds(0, 20_000);

#[derive(Default)]
struct Counts {
    turns: usize,
    differ: usize,
    puzzles: usize,
}

fn fight(hunt: &mut Hunt, patience: Patience, counts: &mut Counts) {
    let (mut coach, cancel) = (Coach::of_hunt(hunt, patience).unwrap(), Cancel::default());
    let (mut turn, mut differs, mut is_puzzle) = (None, false, false);
    loop {
        let Some((whose, state, obvious)) = obvious_moves(hunt) else {
            if hunt.play(None).is_none() {
                return;
            }
            continue;
        };
        if turn.replace(whose) != Some(whose) {
            (counts.turns, differs, is_puzzle) = (counts.turns + 1, false, false);
        }
        coach.set_patience(patience);
        let action = coach.advise(&state, &cancel).unwrap().unwrap().recommended;
        if !obvious.contains(&action) && !is_puzzle {
            counts.differ += usize::from(!std::mem::replace(&mut differs, true));
            coach.set_patience(JUDGEMENT);
            is_puzzle = coach.is_clearly_better(action, &obvious, &state, &cancel).unwrap();
            counts.puzzles += usize::from(is_puzzle);
        }
        hunt.play(Some(action));
    }
}

pub fn report(entrants: &Entrants, patience: Patience) {
    println!(
        "\nTurns in which the coach's move is neither obvious one, and is clearly better than both"
    );
    for class in &entrants.classes {
        let mut counts = Counts::default();
        for mut hunt in entrants.of_class(class) {
            while advance_hunt(&mut hunt, Policy::Sensible) {
                if hunt.phase() == Phase::Fighting {
                    fight(&mut hunt, patience, &mut counts);
                }
            }
        }
        let Counts { turns, differ, puzzles } = counts;
        println!("{class}: {}; {}", measured(differ, turns), measured(puzzles, turns));
    }
}
