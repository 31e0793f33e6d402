//! Accounts for the words of a sentence that no phrase took.
//!
//! A term of the rules must be taken. Other words are colour, unless they stand where an outcome or
//! a proviso belongs.

use std::ops::Range;

use super::draft::Draft;
use super::parts::Part;
use crate::import::block::Section;
use crate::import::wording::{Call, Feature, Meaning, Phrase, Subject};

pub fn is_effect(meaning: &Meaning) -> bool {
    use Meaning::*;
    matches!(
        meaning,
        Damage(_) | Instead(_) | Slay | Heal(_) | Ward(_) | Cure(_) | Drain(..) | Wither | Half
    ) || matches!(
        meaning,
        Reposition(_)
            | Split
            | Summon(_)
            | Condition(_)
            | Bears(_)
            | Do(..)
            | Feature(_)
            | GrabInstead
    ) || matches!(meaning, Call(call) if names_an_action(call))
}

pub fn names_an_action(call: &Call) -> bool {
    matches!(call, Call::Own { .. } | Call::Attacks(..) | Call::Cast(_) | Call::AnySpell(_))
}

pub fn is_guard(meaning: &Meaning) -> bool {
    matches!(meaning, Meaning::Test(_) | Meaning::With(_) | Meaning::Gate(_) | Meaning::While(_))
}

/// The bare name of an action is only a word, unless it stands among actions that are made.
pub fn drop_mentions(sentence: &mut [Phrase], part: &Part) {
    let is_bare =
        |it: &Meaning| matches!(it, Meaning::Call(Call::Own { count: None, has_verb: false, .. }));
    let is_made = |it: &Meaning| matches!(it, Meaning::Call(call) if !is_bare(it) && (names_an_action(call) || matches!(call, Call::Swap(..))));
    let is_all = sentence.len() == 2 && part.section == Section::Legendary;
    let has_roll = sentence.iter().position(|it| {
        matches!(
            it.meaning,
            Meaning::Save { .. } | Meaning::Damage(_) | Meaning::Condition(_) | Meaning::Gate(_)
        )
    });
    let first = sentence.iter().position(|it| is_made(&it.meaning));
    for (place, phrase) in sentence.iter_mut().enumerate().filter(|it| is_bare(&it.1.meaning)) {
        let is_listed = part.is_multiattack && has_roll.is_none()
            || first.is_some_and(|first| {
                first < place && has_roll.is_none_or(|roll| roll < first || roll > place)
            });
        if !is_listed && !is_all {
            phrase.meaning = Meaning::Loose;
        }
    }
}

/// The places of the words that leave this sentence unread, given what came before it. `is_idle`
/// says that an earlier sentence had a harmless topic.
pub fn unread(
    sentence: &[Phrase],
    before: &Draft,
    part: &Part,
    is_idle: bool,
) -> Vec<Range<usize>> {
    let has = |test: fn(&Meaning) -> bool| sentence.iter().any(|it| test(&it.meaning));
    let is_passive = !part.section.is_active();
    let has_begun = before.has_begun() || before.attack.is_some();
    let has_roll = has(|it| matches!(it, Meaning::Save { .. } | Meaning::Bonus(_)));
    let has_topic = has(|it| matches!(it, Meaning::Idle(_))) || is_idle && !has_begun && !has_roll;
    let says =
        |it: &Phrase| is_effect(&it.meaning) && it.meaning != Meaning::Feature(Feature::Slips);
    let last_effect = sentence.iter().rposition(says);
    // Any word could narrow a rule that always holds.
    let is_strict = is_passive
        && !has_begun
        && sentence
            .iter()
            .any(|it| says(it) && matches!(it.meaning, Meaning::Do(..) | Meaning::Feature(_)));
    let verb = sentence.iter().position(|it| {
        matches!(it.meaning, Meaning::Call(Call::Own { has_verb: true, .. } | Call::Attacks(..)))
    });
    let is_routine = part.is_multiattack
        && !has_roll
        && !has_topic
        && has(|it| matches!(it, Meaning::Call(call) if names_an_action(call)));
    let (mut unread, mut is_outcome, mut follows_proviso) = (Vec::new(), false, false);
    for (place, phrase) in sentence.iter().enumerate() {
        let is_last = last_effect.is_none_or(|last| place > last);
        let is_unread = match &phrase.meaning {
            Meaning::Unread | Meaning::Aside => true,
            Meaning::Proviso => {
                !has_topic || last_effect.is_some() && !is_last || has_roll && !is_last
            }
            // "The captain" may be no word of the creature's name.
            Meaning::Loose
                if phrase.follows_the && (place == 0 || phrase.follows_comma) && !has_begun =>
            {
                false
            }
            Meaning::Loose if is_strict || is_routine && verb.is_none_or(|verb| verb < place) => {
                true
            }
            Meaning::Loose => {
                !has_topic && (is_last && is_outcome || follows_proviso && !phrase.follows_comma)
            }
            _ => false,
        };
        unread.extend(is_unread.then(|| phrase.span.clone()));
        let follows_save = place > 0 && matches!(sentence[place - 1].meaning, Meaning::Save { .. });
        is_outcome |= is_last
            && match &phrase.meaning {
                Meaning::Call(Call::And | Call::Or) => last_effect.is_some() || follows_save,
                Meaning::Fail | Meaning::ByFive | Meaning::SecondFailure => true,
                Meaning::Hit => has_begun,
                Meaning::Subject(Subject::Target) | Meaning::While(_) => before.has_begun(),
                _ => false,
            };
        let is_same = place > 0 && phrase.span == sentence[place - 1].span;
        follows_proviso = is_passive && matches!(phrase.meaning, Meaning::Test(_) | Meaning::On(_))
            || follows_proviso && is_same;
    }
    unread
}
