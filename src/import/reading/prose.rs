//! Reads one part sentence by sentence. A sentence that is not understood adds nothing, but for
//! the roll and the damage that the entry starts with.

use std::ops::Range;

use super::account::{self, is_effect, is_guard};
use super::draft::Draft;
use super::narrowing::narrowed;
use super::parts::Part;
use super::sentence::Sentence;
use crate::import::assumptions::Assumptions;
use crate::import::lexer::has_word;
use crate::import::wording::{Call, Feature, Meaning, Phrase};

#[derive(Debug, Default)]
pub struct Prose {
    /// A trait may have several, each with a moment of its own.
    pub drafts: Vec<Draft>,
    /// The words that were not read, and the sentences that they are in.
    pub unread: Vec<Range<usize>>,
    pub sentences: Vec<Range<usize>>,
    /// Where the block contradicts itself, or its reading.
    pub faults: Vec<String>,
    pub notes: Vec<String>,
    /// Why something in it cannot matter.
    pub idle: Option<String>,
}

pub fn read(part: &Part, phrases: Vec<Phrase>, assumed: &Assumptions) -> Prose {
    let mut phrases = narrowed(part.text, phrases);
    let (mut prose, mut draft) = (Prose::default(), Draft::default());
    let is_passive = !part.section.is_active();
    for sentence in phrases.split_inclusive_mut(|it| it.meaning == Meaning::Stop) {
        account::drop_mentions(sentence, part);
    }
    for (number, sentence) in phrases.split_inclusive(|it| it.meaning == Meaning::Stop).enumerate()
    {
        let has = |test: fn(&Meaning) -> bool| sentence.iter().any(|it| test(&it.meaning));
        let is_lead = !draft.has_begun() && draft.attack.is_none() && draft.calls.is_empty();
        let sentence = match void(
            sentence,
            assumed,
            !is_lead
                || prose.idle.is_some()
                || !draft.features.is_empty()
                || !draft.standing.is_empty(),
        ) {
            // An attack's damage stands whatever is said after it.
            Some((place, why, _))
                if !draft.has_effects()
                    && (draft.attack.is_some() || has(|it| matches!(it, Meaning::Bonus(_))))
                    && sentence[..place]
                        .iter()
                        .any(|it| matches!(it.meaning, Meaning::Damage(_))) =>
            {
                prose.idle = prose.idle.take().or(why);
                let joint = sentence[..place].iter().rposition(|it| {
                    matches!(it.meaning, Meaning::Call(Call::And | Call::Or) | Meaning::Instead(_))
                });
                let first = sentence.iter().position(|it| matches!(it.meaning, Meaning::Damage(_)));
                &sentence[..joint.filter(|joint| Some(*joint) > first).unwrap_or(place)]
            }
            // What stands before "and" is a clause of its own.
            Some((place, why, false)) if let Some(joint) = own_clause(sentence, place) => {
                prose.idle = prose.idle.take().or(why);
                &sentence[..joint]
            }
            Some((_, why, is_for_all)) if !has(|it| matches!(it, Meaning::Bonus(_))) => {
                prose.note(sentence);
                prose.idle = prose.idle.take().or(why);
                let has_other_setting = ["above water", "out of water", "on land"]
                    .iter()
                    .any(|it| part.text.contains(it));
                let is_setting = has(|it| matches!(it, Meaning::Assume(_))) && !has_other_setting;
                if is_for_all
                    || is_setting
                        && number == 0
                        && is_lead
                        && (!is_passive
                            || !has(is_effect)
                            || has(|it| matches!(it, Meaning::Condition(_))))
                {
                    break;
                }
                continue;
            }
            _ => sentence,
        };
        let starts_anew = has(|it| matches!(it, Meaning::On(_) | Meaning::Pace(_)))
            && has(is_effect)
            && !has(|it| matches!(it, Meaning::Fail | Meaning::While(_)));
        if is_passive
            && starts_anew
            && (draft.has_effects() || !draft.calls.is_empty())
            && draft.states().next().is_none()
        {
            prose.drafts.push(std::mem::take(&mut draft));
        }
        prose.add(part, sentence, &mut draft);
    }
    prose.drafts.push(draft);
    prose.review(part.text, &phrases);
    prose
}

/// The end of a clause with an effect, before the void one at `place`.
fn own_clause(sentence: &[Phrase], place: usize) -> Option<usize> {
    let joint = sentence[..place].iter().rposition(|it| it.meaning == Meaning::Call(Call::And))?;
    let is_sure = |it: &Phrase| !matches!(it.meaning, Meaning::Unread | Meaning::Proviso);
    let matters = |it: &Phrase| {
        matches!(
            it.meaning,
            Meaning::Damage(_) | Meaning::Condition(_) | Meaning::Bears(_) | Meaning::Do(..)
        )
    };
    (sentence[..joint].iter().any(matters) && sentence[..joint].iter().all(is_sure))
        .then_some(joint)
}

/// Where and why a sentence cannot matter, and whether that goes for the rest of its entry. An
/// aside needs something that `has_matter` before it.
fn void(
    sentence: &[Phrase],
    assumed: &Assumptions,
    has_matter: bool,
) -> Option<(usize, Option<String>, bool)> {
    sentence.iter().enumerate().find_map(|(place, phrase)| match &phrase.meaning {
        Meaning::Void(why) => Some((place, Some(why.clone()), false)),
        Meaning::Aside if has_matter => Some((place, None, false)),
        Meaning::Moot(why) => Some((place, Some(why.clone()), true)),
        Meaning::Assume(setting) if !assumed.holds(*setting) => {
            Some((place, Some(setting.denial()), false))
        }
        _ => None,
    })
}

impl Prose {
    fn note(&mut self, sentence: &[Phrase]) {
        for phrase in sentence {
            if let Meaning::Note(note) = &phrase.meaning
                && !self.notes.contains(note)
            {
                self.notes.push(note.clone());
            }
        }
    }

    fn add(&mut self, part: &Part, sentence: &[Phrase], draft: &mut Draft) {
        let is_passive = !part.section.is_active();
        if sentence.iter().any(|it| it.meaning == Meaning::Included) {
            let is_magic =
                sentence.iter().any(|it| it.meaning == Meaning::Feature(Feature::MagicWeapons));
            draft.features.extend(is_magic.then_some(Feature::MagicWeapons));
            draft.is_included = true;
            return;
        }
        let mut unread = account::unread(sentence, draft, part, self.idle.is_some());
        let mut next = draft.clone();
        if let (true, Err(place)) =
            (unread.is_empty(), Sentence::add(&mut next, sentence, is_passive))
        {
            unread.push(sentence[place].span.clone());
        }
        for phrase in sentence {
            match &phrase.meaning {
                Meaning::Idle(why) => _ = self.idle.get_or_insert_with(|| why.clone()),
                Meaning::WrongMean(amount) => self.faults.push(format!(
                    "it gives {} as the mean of {}, which is {}",
                    amount.stated.unwrap_or_default(),
                    amount.dice,
                    amount.mean
                )),
                _ => {}
            }
        }
        let Some(first) = unread.first() else {
            self.note(sentence);
            *draft = next;
            return;
        };
        let has_proviso = unread.iter().any(|span| {
            has_word(
                &part.text[span.clone()],
                &["if", "when", "while", "only", "provided", "whenever"],
            )
        });
        if !draft.has_effects() && draft.calls.is_empty() {
            let is_attack = draft.attack.is_some()
                || sentence.iter().any(|it| matches!(it.meaning, Meaning::Bonus(_)));
            let is_first = sentence
                .iter()
                .take_while(|it| it.span.start < first.start)
                .all(|it| !is_effect(&it.meaning));
            let mut next = draft.clone();
            if !is_attack && (is_passive || has_proviso && is_first) {
                // What follows depends on something unknown.
                draft
                    .guard
                    .tests
                    .extend(is_first.then_some(crate::domain::model::moves::Clause::Never));
            } else if Sentence::add(&mut next, &start_of(sentence, &unread), is_passive).is_ok() {
                *draft = next;
            }
        }
        let ends = sentence.first().zip(sentence.last());
        self.sentences.extend(ends.map(|(first, last)| first.span.start..last.span.end));
        self.unread.extend(unread);
    }
}

/// The roll and the first effects of a sentence, up to the clause that was not understood.
fn start_of(sentence: &[Phrase], unread: &[Range<usize>]) -> Vec<Phrase> {
    let is_unread = |phrase: &Phrase| unread.iter().any(|span| span.start == phrase.span.start);
    let first = sentence.iter().position(|it| is_effect(&it.meaning)).unwrap_or(sentence.len());
    let fault = (first..sentence.len()).find(|place| is_unread(&sentence[*place]));
    let is_joint = |place: &usize| {
        matches!(
            sentence[*place].meaning,
            Meaning::Call(Call::And | Call::Or) | Meaning::Instead(_)
        )
    };
    let end = fault.map_or(sentence.len(), |fault| (first..fault).rfind(is_joint).unwrap_or(fault));
    let is_sound = |place: usize| match &sentence[place].meaning {
        // With no damage, an effect is nothing without the words around it.
        meaning
            if is_effect(meaning)
                && !matches!(meaning, Meaning::Damage(_) | Meaning::Half | Meaning::Call(_)) =>
        {
            fault.is_some() && end < fault.unwrap_or(0)
        }
        meaning => {
            !is_unread(&sentence[place]) && (place < first || !is_guard(meaning) || fault.is_none())
        }
    };
    let is_half = |place: &usize| {
        sentence[*place].meaning == Meaning::Half
            && sentence[..end].iter().any(|it| matches!(it.meaning, Meaning::Save { .. }))
    };
    let places =
        (0..end).filter(|place| is_sound(*place)).chain((end..sentence.len()).filter(is_half));
    places.map(|place| sentence[place].clone()).collect()
}
