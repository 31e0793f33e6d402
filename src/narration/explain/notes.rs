//! What a move of any kind does, in a few words, apart from its rules and its limits.

use super::act;
use crate::domain::dice::Dice;
use crate::domain::model::moves::{BasicMove, MoveKind, MoveSpec, Step};
use crate::domain::text::same_name;

/// `attack` is the dice of its owner's Attack, if those are known.
pub fn effect_notes(spec: &MoveSpec, attack: Option<&Dice>) -> Vec<String> {
    match &spec.kind {
        MoveKind::Basic(basic) => vec![basic_move(*basic, attack).1],
        MoveKind::Act(act) => act::notes(act),
        MoveKind::Steps(steps) => runs(steps),
    }
}

/// Its sentence and its note.
pub fn basic_move(basic: BasicMove, attack: Option<&Dice>) -> (String, String) {
    let (long, short) = match (basic, attack) {
        (BasicMove::Attack, Some(dice)) => {
            let long = format!("Attacks one enemy; a plain hit deals {dice} damage.");
            return (long, format!("damage {dice}"));
        }
        (BasicMove::Attack, None) => ("Attacks one enemy with its usual blow.", "its usual blow"),
        (BasicMove::Drink, _) => ("Drinks a potion, if it has one and is hurt.", "a potion"),
        (BasicMove::Prepare, _) => {
            ("Prepares its class's spell, which its next Attack casts.", "readies its spell")
        }
        (BasicMove::Expose, _) => {
            ("Makes a creature vulnerable, if its class can.", "makes a creature vulnerable")
        }
        (BasicMove::Guard, _) => (
            "Takes half damage until its next turn, and gains an opening if it is attacked.",
            "halves blows",
        ),
    };
    (long.into(), short.into())
}

/// The names of steps, with repeats counted.
pub fn runs(steps: &[Step]) -> Vec<String> {
    let runs = steps.chunk_by(|a, b| same_name(a.name(), b.name()));
    runs.map(|run| match run.len() {
        1 => run[0].name().to_owned(),
        2 => format!("{} twice", run[0].name()),
        count => format!("{} {count} times", run[0].name()),
    })
    .collect()
}
