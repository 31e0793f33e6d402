//! Accounts for the words of a sentence that no phrase took.
//!
//! A term of the rules must be taken. Other words are colour, unless they stand where an outcome or
//! a proviso belongs.

use std::ops::Range;

use super::draft::Draft;
use super::parts::Part;
use crate::import::block::Section;
use crate::import::lexer::has_word;
use crate::import::wording::{Call, Feature, Meaning, Phrase, Subject};

pub fn is_effect(meaning: &Meaning) -> bool {
    use Meaning::*;
    matches!(
        meaning,
        Damage(_) | Instead(_) | Slay | Heal(_) | Ward(_) | Cure(_) | Drain(..) | Wither | Half
    ) || matches!(
        meaning,
        Reposition(_)
            | Befalls(_)
            | Split
            | Summon(_)
            | Condition(_)
            | Bears(_)
            | Do(..)
            | Feature(_)
            | GrabInstead
            | Always(_)
            | Meanwhile(_)
            | Refers(_)
    ) || matches!(meaning, Call(call) if names_an_action(call))
}

pub fn names_an_action(call: &Call) -> bool {
    matches!(call, Call::Own { .. } | Call::Attacks(..) | Call::Cast(_) | Call::AnySpell(_))
}

pub fn is_duration(meaning: &Meaning) -> bool {
    matches!(
        meaning,
        Meaning::Turns(_)
            | Meaning::Until(..)
            | Meaning::Lasting
            | Meaning::EndsOn(_)
            | Meaning::Concentration
    )
}

pub fn is_guard(meaning: &Meaning) -> bool {
    matches!(
        meaning,
        Meaning::Test(_)
            | Meaning::With(_)
            | Meaning::Gate(_)
            | Meaning::While(_)
            | Meaning::During
    )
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

/// For each phrase, whether it is in a clause such as "if it rains," that no pattern took. One
/// that starts the sentence counts only if a comma shows where it ends.
fn side_clauses(sentence: &[Phrase]) -> Vec<bool> {
    let mut is_open = false;
    let mark = |(place, phrase): (usize, &Phrase)| {
        let has_end = || place > 1 || sentence[place + 1..].iter().any(|it| it.follows_comma);
        is_open =
            phrase.meaning == Meaning::Opener && has_end() || is_open && !phrase.follows_comma;
        is_open
    };
    sentence.iter().enumerate().map(mark).collect()
}

/// The harmless thing that the main clause is about.
pub fn topic(sentence: &[Phrase]) -> Option<&String> {
    sentence.iter().zip(side_clauses(sentence)).find_map(|it| match it {
        (Phrase { meaning: Meaning::Idle(why), .. }, false) => Some(why),
        _ => None,
    })
}

/// Whether the clause of the phrase at `place` is about something harmless, and nothing else.
fn is_harmless(sentence: &[Phrase], place: usize, says: impl Fn(&Phrase) -> bool) -> bool {
    let is_joint = |it: &Phrase| it.meaning == Meaning::Call(Call::And);
    let start = sentence[..place].iter().rposition(is_joint).unwrap_or(0);
    let end = sentence[place..].iter().position(is_joint).map_or(sentence.len(), |it| place + it);
    let clause = &sentence[start..end];
    let idle = clause.iter().rfind(|it| matches!(it.meaning, Meaning::Idle(_)));
    idle.is_some_and(|idle| clause.iter().all(|it| !says(it) || it.span.start <= idle.span.start))
}

/// Whether a whole trait has no word that the rules know.
pub fn is_colour(phrases: &[Phrase], part: &Part) -> bool {
    use Meaning::*;
    let is_plain = |it: &Phrase| {
        matches!(
            it.meaning,
            Stop | Loose
                | Opener
                | Proviso
                | Given
                | Idle(_)
                | Near(_)
                | Lasting
                | Subject(self::Subject::Itself)
                | Call(self::Call::And | self::Call::Or)
        )
    };
    let is_pointer =
        || part.text.starts_with("As ") || has_word(part.text, &["above", "below", "following"]);
    part.section == Section::Trait
        && part.text.ends_with('.')
        && phrases.len() > 4
        && phrases.iter().all(is_plain)
        && phrases.iter().any(|it| it.meaning == Subject(self::Subject::Itself))
        && !is_pointer()
}

/// What is known of the other sentences of the entry.
#[derive(Clone, Copy)]
pub struct Around {
    /// An earlier one had a harmless topic.
    pub is_idle: bool,
    /// A later one has a roll or an effect.
    pub has_more: bool,
}

/// The places of the words that leave this sentence unread, given what came before it.
pub fn unread(
    sentence: &[Phrase],
    before: &Draft,
    part: &Part,
    around: Around,
) -> Vec<Range<usize>> {
    let has = |test: fn(&Meaning) -> bool| sentence.iter().any(|it| test(&it.meaning));
    let is_passive = !part.section.is_active();
    let has_begun = before.has_begun() || before.attack.is_some();
    let has_roll = has(|it| matches!(it, Meaning::Save { .. } | Meaning::Bonus(_)));
    let has_own_topic = topic(sentence).is_some();
    let has_topic =
        has(|it| matches!(it, Meaning::Idle(_))) || around.is_idle && !has_begun && !has_roll;
    let says =
        |it: &Phrase| is_effect(&it.meaning) && it.meaning != Meaning::Feature(Feature::Slips);
    let last_effect = sentence.iter().rposition(says);
    let is_bare = last_effect.is_none() && !has_roll;
    let is_void = last_effect.is_none() && has_own_topic;
    // It only paints what the next sentences do.
    let is_lead = is_bare
        && !has_begun
        && around.has_more
        && before.standing.is_empty()
        && before.features.is_empty();
    let is_lead_in = is_lead && before.calls.is_empty() && !has(|it| *it == Meaning::Opener);
    let roll = sentence
        .iter()
        .position(|it| matches!(it.meaning, Meaning::Save { .. }))
        .filter(|_| !has_begun && !is_passive);
    // Any word could narrow a rule that always holds, but not one between a trigger and its answer.
    let is_rule = |it: &Phrase| {
        matches!(it.meaning, Meaning::Do(..) | Meaning::Feature(_) | Meaning::Always(_))
    };
    let is_strict = is_passive && !has_begun && sentence.iter().any(|it| says(it) && is_rule(it))
        || has(|it| matches!(it, Meaning::Meanwhile(rule) if rule.tests.is_empty()));
    let trigger =
        sentence.iter().position(|it| matches!(it.meaning, Meaning::On(_) | Meaning::Pace(_)));
    let answer = trigger.and_then(|start| {
        (start + 1..sentence.len())
            .find(|it| sentence[*it].starts_clause && sentence[*it].span != sentence[start].span)
    });
    let colour = answer.or(before.on.map(|_| 0)).unwrap_or(usize::MAX)
        ..sentence.iter().position(says).unwrap_or(0);
    let verb = sentence.iter().position(|it| {
        matches!(it.meaning, Meaning::Call(Call::Own { has_verb: true, .. } | Call::Attacks(..)))
    });
    let is_routine = part.is_multiattack
        && !has_roll
        && !has_topic
        && has(|it| matches!(it, Meaning::Call(call) if names_an_action(call)));
    let (mut unread, mut is_outcome, mut follows_proviso) = (Vec::new(), false, false);
    for ((place, phrase), is_aside) in sentence.iter().enumerate().zip(side_clauses(sentence)) {
        let is_last = last_effect.is_none_or(|last| place > last);
        // A harmless word speaks only for its own clause, if another does something or starts anew.
        let is_apart = || {
            let joint =
                sentence[..place].iter().rposition(|it| it.meaning == Meaning::Call(Call::And));
            let is_anew = joint.is_some_and(|it| sentence[it].follows_comma || it + 1 == place);
            (!is_bare || has_own_topic && is_anew && !is_lead)
                && !is_harmless(sentence, place, says)
        };
        let is_unread = match &phrase.meaning {
            // What cannot matter does so on no condition.
            _ if is_aside && is_bare && has_own_topic && !is_lead => false,
            Meaning::Opener if is_lead => true,

            Meaning::Unread | Meaning::Aside => true,
            // The entry's limit has taken "once per day" from the sentence that casts.
            Meaning::Proviso
                if &part.text[phrase.span.clone()] == "per"
                    && part.limit.uses.is_some()
                    && has_topic
                    && has(|it| matches!(it, Meaning::Call(Call::Cast(_)))) =>
            {
                false
            }
            Meaning::Proviso
                if is_lead_in
                    && !is_passive
                    && !part.text[phrase.span.clone()].starts_with("can") =>
            {
                false
            }
            Meaning::Mention
                if is_lead_in
                    || !is_aside
                        && (colour.contains(&place) || roll.is_some_and(|roll| place < roll)) =>
            {
                false
            }
            Meaning::Mention if is_void => is_apart(),
            Meaning::Mention => {
                !is_bare || !has_own_topic && !around.is_idle || has_begun && !has_own_topic
            }
            Meaning::Opener | Meaning::Proviso => {
                !has_topic
                    || is_apart()
                    || !is_last
                    || !is_void
                        && (is_aside && (!is_bare || has_begun) || !is_bare && !has_own_topic)
            }
            // "The captain" may be no word of the creature's name.
            Meaning::Loose
                if phrase.follows_the && (place == 0 || phrase.starts_clause) && !has_begun =>
            {
                false
            }
            Meaning::Loose
                if is_strict && !colour.contains(&place)
                    || is_routine && verb.is_none_or(|verb| verb < place) =>
            {
                true
            }
            Meaning::Loose => {
                !has_topic && (is_last && is_outcome || follows_proviso && !phrase.starts_clause)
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
        follows_proviso = matches!(phrase.meaning, Meaning::Test(_) | Meaning::On(_))
            && (is_passive || has_begun)
            || follows_proviso && is_same;
    }
    unread
}

/// What counts of a sentence that only details what went before: how that ends. There is nothing if
/// it says something new.
pub fn detail(sentence: &[Phrase], before: &Draft, part: &Part) -> Option<Vec<Phrase>> {
    let is_known = |name: &String| {
        before.states().any(|it| it.has(name) || it.worse.iter().any(|it| it.1.has(name)))
    };
    let is_new = |it: &Phrase| match &it.meaning {
        Meaning::Condition(name) => !is_known(name) && name != "prone",
        Meaning::Reposition(_)
        | Meaning::Cure(_)
        | Meaning::Call(Call::Cast(_))
        | Meaning::Feature(Feature::Slips) => false,
        Meaning::Unread | Meaning::Save { .. } | Meaning::On(_) => true,
        Meaning::Proviso => {
            part.text[it.span.start..].starts_with("only the")
                || part.text[it.span.end..].starts_with(" use")
        }
        meaning => is_effect(meaning),
    };
    let counts = |it: &&Phrase| {
        is_duration(&it.meaning)
            || matches!(
                it.meaning,
                Meaning::Escape(_)
                    | Meaning::Repeat
                    | Meaning::RepeatAt(_)
                    | Meaning::Closes(_)
                    | Meaning::Note(_)
                    | Meaning::Gap(_)
                    | Meaning::SafeAfter(_)
                    | Meaning::Stop
            )
    };
    (sentence.iter().any(|it| it.meaning == Meaning::Detail) && !sentence.iter().any(is_new))
        .then(|| sentence.iter().filter(counts).cloned().collect())
}
