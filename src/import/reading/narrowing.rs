//! Words within a phrase that narrow it, though its pattern passes over them.

use crate::domain::model::rules::{Moment, On, Whose};
use crate::import::lexer::has_word;
use crate::import::wording::{Meaning, Phrase};

/// Adds the range that a trigger names, and marks as unread what no rule can narrow so.
pub fn narrowed(text: &str, phrases: Vec<Phrase>) -> Vec<Phrase> {
    let has_save = phrases.iter().any(|it| matches!(it.meaning, Meaning::Save { .. }));
    let mut all = Vec::with_capacity(phrases.len());
    for (place, phrase) in phrases.iter().enumerate() {
        let says = |any: &[&str]| any.iter().any(|it| text[phrase.span.clone()].contains(it));
        let is_unread = match &phrase.meaning {
            Meaning::On(on) => on.moment != Moment::StartsTurn && says(&["first time"]),
            // It is about the entry's own save, and not those that come later.
            Meaning::Do(on, _) => {
                has_save && on.moment == Moment::Saves && says(&["this sav", "the sav", "that sav"])
            }
            _ => false,
        };
        let meaning = if is_unread { Meaning::Unread } else { phrase.meaning.clone() };
        let range = match meaning {
            Meaning::On(on) if is_attack_on_it(on) => range_in(&text[phrase.span.clone()]),
            _ => None,
        };
        all.push(Phrase { meaning, ..phrase.clone() });
        let is_new = |test: &Meaning| phrases.get(place + 1).is_none_or(|it| it.meaning != *test);
        all.extend(range.filter(is_new).map(|meaning| Phrase { meaning, ..phrase.clone() }));
    }
    all
}

fn is_attack_on_it(on: On) -> bool {
    use Moment::*;
    on.whose == Whose::Own && matches!(on.moment, IsAttacked | IsHit | IsMissed | IsHurt)
}

fn range_in(trigger: &str) -> Option<Meaning> {
    let is_close = has_word(trigger, &["adjacent", "reach"])
        || ["within 5 ", "within 5'", "within 10 ", "within 10'"]
            .iter()
            .any(|it| trigger.contains(it));
    match (has_word(trigger, &["melee"]), has_word(trigger, &["ranged"])) {
        (false, true) => Meaning::parse("if ranged"),
        (true, false) => Meaning::parse("if melee"),
        _ => Meaning::parse("if melee").filter(|_| is_close),
    }
}
