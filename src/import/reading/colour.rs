//! Plain words beside an effect that change it, and so are no colour.

use super::account::is_effect;
use crate::import::lexer::scan;
use crate::import::wording::{Call, Meaning, Phrase, Subject};

/// After an amount of damage, they start a limit on it.
const LIMITS: [&str; 7] =
    ["after ", "during ", "under ", "for each ", "for every ", "from behind", "from above"];

pub fn mark(text: &str, phrases: &mut [Phrase]) {
    for sentence in phrases.split_mut(|it| it.meaning == Meaning::Stop) {
        for place in 1..sentence.len() {
            let (before, [own, after @ ..]) = sentence.split_at(place) else { continue };
            let (last, word) = (&before[place - 1], &text[own.span.clone()]);
            let is_limit = matches!(last.meaning, Meaning::Damage(_))
                && LIMITS.iter().any(|it| text[last.span.end..].trim_start().starts_with(it));
            let is_count = word == "third" && after.iter().any(|it| is_effect(&it.meaning));
            if own.meaning == Meaning::Loose
                && (is_limit
                    || is_count
                    || is_belonging(text, last, after)
                    || is_first_outcome(text, before, after))
            {
                sentence[place].meaning = Meaning::Unread;
            }
        }
    }
}

/// In "the target's arm is paralyzed", the target is not.
fn is_belonging(text: &str, owner: &Phrase, after: &[Phrase]) -> bool {
    let befalls = |it: &Phrase| matches!(it.meaning, Meaning::Suffers | Meaning::Condition(_));
    owner.meaning == Meaning::Subject(Subject::Target)
        && text[owner.span.clone()].ends_with("'s")
        && after.first().is_some_and(befalls)
}

/// "... or drop its weapon and fall prone" has two outcomes, and "or be iced over and restrained" one.
fn is_first_outcome(text: &str, before: &[Phrase], after: &[Phrase]) -> bool {
    let [.., save, or] = before else { return false };
    let next =
        after.iter().find(|it| it.meaning == Meaning::Call(Call::And) || is_effect(&it.meaning));
    let is_idle = |it: &Phrase| matches!(it.meaning, Meaning::Idle(_));
    matches!(save.meaning, Meaning::Save { .. })
        && or.meaning == Meaning::Call(Call::Or)
        && next.is_some_and(|it| !is_effect(&it.meaning))
        && !after.iter().any(is_idle)
        && scan(&text[or.span.end..]).next().is_some_and(|it| !it.is_any(&["be", "become"]))
}
