//! Tells a block's rules from the story that is printed after it.

use super::{Line, names};
use crate::import::defences;
use crate::import::lexer::{Kind, has_word, scan};

const HEADINGS: [&str; 10] = [
    "description",
    "lore",
    "tactics",
    "combat",
    "ecology",
    "background",
    "notes",
    "treasure",
    "about",
    "history",
];
/// The starts of words that rules use and stories hardly do.
const TERMS: [&str; 35] = [
    "action",
    "advantage",
    "ally",
    "allies",
    "attack",
    "cast",
    "check",
    "condition",
    "creature",
    "damage",
    "dc",
    "die",
    "disadvantage",
    "effect",
    "fail",
    "feet",
    "heal",
    "hit",
    "hp",
    "kill",
    "level",
    "reaction",
    "regain",
    "roll",
    "round",
    "sav",
    "speed",
    "spell",
    "succe",
    "target",
    "turn",
    "cantrip",
    "day",
    "slot",
    "will",
];

pub fn has_terms(text: &str) -> bool {
    let starts = |word: &str, term: &str| {
        word.get(..term.len()).is_some_and(|it| it.eq_ignore_ascii_case(term))
    };
    scan(text).any(|word| {
        matches!(word.kind, Kind::Dice { .. })
            || word.is_any(&defences::OTHERS)
            || TERMS.iter().any(|term| starts(word.text, term))
    })
}

/// Whether it can only be a rule.
pub fn has_roll(text: &str) -> bool {
    let has_dice = scan(text).any(|it| matches!(it.kind, Kind::Dice { .. }));
    has_word(text, &["saving"]) || has_dice && has_word(text, &["damage", "regains"])
}

pub fn is_heading(text: &str) -> bool {
    let title = text.trim_end_matches(':');
    text.starts_with(char::is_uppercase) && HEADINGS.iter().any(|it| it.eq_ignore_ascii_case(title))
}

/// What stands under it is for those who choose it.
pub fn is_variant(heading: &str) -> bool {
    scan(heading).next().is_some_and(|it| it.is_any(&["variant", "variants", "optional"]))
}

/// Up to the first break after the last term of the rules.
pub fn before(lines: &[Line]) -> &[Line] {
    let rules = lines.iter().rposition(|line| has_terms(&line.text)).unwrap_or(lines.len());
    let is_break = |place: &usize| {
        let line = &lines[*place];
        let is_unnamed = || names::length(line).is_none();
        lines[place - 1].text.ends_with('.')
            && (line.heading.is_some()
                || line.follows_rule
                || is_unnamed() && (line.follows_blank || names::is_bare(&line.text)))
    };
    &lines[..(rules + 1..lines.len()).find(is_break).unwrap_or(lines.len())]
}
