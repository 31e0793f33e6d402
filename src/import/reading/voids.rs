//! Sentences, and parts of them, that cannot matter in a battle.

use super::parts::Part;
use crate::domain::model::rules::{Moment, On, Whose};
use crate::import::assumptions::Assumptions;
use crate::import::wording::{Call, Meaning, Phrase};

const LATER: &str = "it is for the time before or after a battle";

/// A save that belies the void phrase at `place`: one before it, or one with damage in what it takes out.
pub fn contradiction<'a>(
    sentence: &'a [Phrase],
    place: usize,
    is_for_all: bool,
    all: &'a [Phrase],
) -> Option<&'a Phrase> {
    let is_save = |it: &&Phrase| matches!(it.meaning, Meaning::Save { .. });
    let mut rest = all.iter().skip_while(|it| it.span.start < sentence[place].span.start);
    let blow =
        rest.find(is_save).filter(|_| rest.any(|it| matches!(it.meaning, Meaning::Damage(_))));
    let is_first = all.first().is_some_and(|it| it.span == sentence[0].span);
    match sentence[place].meaning {
        Meaning::Later if is_first => sentence[..place].iter().find(is_save),
        _ => blow.filter(|_| is_for_all),
    }
}

/// Whether it is about those who stay in an area that does not go with the creature.
pub fn lingers(sentence: &[Phrase], part: &Part) -> bool {
    const FOLLOWS: [&str; 8] = [
        "moves with",
        "aura",
        "surround",
        "emanat",
        "radiat",
        "around it",
        "can move the",
        "centered on it",
    ];
    let is_stay = |it: &Phrase| {
        matches!(
            it.meaning,
            Meaning::On(On { whose: Whose::Enemy, moment: Moment::StartsTurn | Moment::EndsTurn })
        ) && !part.text[it.span.clone()].contains("within")
    };
    sentence.iter().any(is_stay) && !FOLLOWS.iter().any(|it| part.text.contains(it))
}

/// The end of a clause that matters, before the void one at `place`.
pub fn own_clause(sentence: &[Phrase], place: usize) -> Option<usize> {
    let is_later = sentence[place].meaning == Meaning::Later;
    if is_later && sentence[..place].iter().any(|it| matches!(it.meaning, Meaning::RepeatAt(_))) {
        return Some(place);
    }
    let is_joint = |it: &Phrase| {
        it.meaning == Meaning::Call(Call::And)
            || is_later && (it.follows_comma || it.meaning == Meaning::Call(Call::Or))
    };
    let joint = sentence[..place].iter().rposition(is_joint)?;
    let matters = |it: &Phrase| {
        matches!(it.meaning, Meaning::Condition(_) | Meaning::Bears(_) | Meaning::Do(..))
            || matches!(it.meaning, Meaning::Damage(_))
                && sentence[..joint].iter().any(|it| {
                    matches!(
                        it.meaning,
                        Meaning::Save { .. } | Meaning::Fail | Meaning::On(_) | Meaning::While(_)
                    )
                })
    };
    (sentence[..joint].iter().any(matters) && sentence[place].meaning != Meaning::Aside)
        .then_some(joint)
}

/// Where and why a sentence cannot matter, and whether that goes for the rest of its entry. An
/// aside needs something that `has_matter` before it.
pub fn void(
    sentence: &[Phrase],
    assumed: &Assumptions,
    has_matter: bool,
) -> Option<(usize, Option<String>, bool)> {
    sentence.iter().enumerate().find_map(|(place, phrase)| match &phrase.meaning {
        Meaning::Void(why) => Some((place, Some(why.clone()), false)),
        Meaning::Aside if has_matter => Some((place, None, false)),
        Meaning::Moot(why) => Some((place, Some(why.clone()), true)),
        Meaning::Later => Some((place, Some(LATER.into()), false)),
        Meaning::Assume(setting, holds) if assumed.holds(*setting) != *holds => Some((
            place,
            Some(if *holds { setting.denial() } else { "the assumptions rule it out".into() }),
            false,
        )),
        _ => None,
    })
}
