//! Reads one part sentence by sentence. A sentence that is not understood adds nothing, but for
//! the roll and the damage that the entry starts with.

use std::ops::Range;

use super::account::{self, Around, is_duration, is_effect, is_guard};
use super::draft::Draft;

use super::parts::Part;
use super::sentence::Sentence;
use super::voids::{contradiction, lingers, own_clause, void};
use crate::domain::model::moves::Clause;
use crate::domain::model::rules::Deed;
use crate::import::assumptions::Assumptions;
use crate::import::block::Section;
use crate::import::lexer::has_word;
use crate::import::wording::{Call, Feature, Meaning, Phrase, Subject};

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

pub fn read(part: &Part, mut phrases: Vec<Phrase>, assumed: &Assumptions) -> Prose {
    if account::is_colour(&phrases, part) {
        return Prose::idle(
            account::topic(&phrases)
                .map_or("it names no roll, damage, condition or action", |it| it),
        );
    }
    let (mut prose, mut draft) = (Prose::default(), Draft::default());
    let is_passive = !part.section.is_active();
    for sentence in phrases.split_inclusive_mut(|it| it.meaning == Meaning::Stop) {
        account::drop_mentions(sentence, part);
    }
    let start = phrases
        .iter()
        .position(|it| is_duration(&it.meaning) || matches!(it.meaning, Meaning::Condition(_)));
    let end = start.unwrap_or(phrases.len());
    // Until something has begun, "while glowing" is a proviso like any other.
    for phrase in phrases[..end].iter_mut().filter(|it| it.meaning == Meaning::During) {
        phrase.meaning = Meaning::Opener;
    }
    let is_weighty = |it: &Phrase| {
        is_effect(&it.meaning) || matches!(it.meaning, Meaning::Save { .. } | Meaning::Included)
    };
    let last = phrases.iter().rfind(|it| is_weighty(it)).map_or(0, |it| it.span.start);
    let (mut is_later, mut is_left) = (false, false);
    for (number, sentence) in phrases.split_inclusive(|it| it.meaning == Meaning::Stop).enumerate()
    {
        let has = |test: fn(&Meaning) -> bool| sentence.iter().any(|it| test(&it.meaning));
        // The days after a battle go on until a sentence speaks of a turn or an attack again.
        is_later = has(|it| *it == Meaning::Later)
            || is_later
                && !has(|it| {
                    matches!(
                        it,
                        Meaning::EachTurn { .. }
                            | Meaning::Repeat
                            | Meaning::Until(..)
                            | Meaning::Pace(_)
                            | Meaning::On(_)
                            | Meaning::Call(Call::Own { .. })
                    )
                })
                && (!has(|it| matches!(it, Meaning::While(_))) || draft.states().next().is_none())
                && (!draft.has_effects()
                    || has(|it| matches!(it, Meaning::Fail | Meaning::Succeed))
                    || !has(|it| matches!(it, Meaning::Save { .. } | Meaning::Damage(_))));
        if is_later && !has(|it| matches!(it, Meaning::Later | Meaning::Bonus(_))) {
            continue;
        }
        let is_lead = !draft.has_begun() && draft.attack.is_none() && draft.calls.is_empty();
        if !is_passive && lingers(sentence, part) {
            prose.notes.push("its area strikes as it is made, and everyone then leaves it".into());
            let is_repeated = draft.has_effects();
            is_left = is_repeated;
            if !is_repeated {
                let each = |it: &Phrase| match it.meaning {
                    Meaning::On(_) => Phrase { meaning: Meaning::Each, ..it.clone() },
                    _ => it.clone(),
                };
                prose.add(part, &Vec::from_iter(sentence.iter().map(each)), &mut draft, true);
            }
            continue;
        }
        is_left &= has(|it| matches!(it, Meaning::Fail | Meaning::Succeed));
        if is_left {
            continue;
        }
        let has_matter = !is_lead
            || prose.idle.is_some()
            || !draft.features.is_empty()
            || !draft.standing.is_empty();
        let sentence = match void(sentence, assumed, has_matter) {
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
            // What is said to be for later, or of no use, has no roll before it and no blow after.
            Some((place, _, is_for_all))
                if let Some(weighty) = contradiction(sentence, place, is_for_all, &phrases) =>
            {
                prose.unread.push(weighty.span.clone());
                prose
                    .sentences
                    .extend(sentence.last().map(|last| sentence[0].span.start..last.span.end));
                break;
            }
            Some((place, why, is_for_all)) if !has(|it| matches!(it, Meaning::Bonus(_))) => {
                prose.note(&Vec::from_iter(
                    sentence.iter().filter(|it| it.span == sentence[place].span).cloned(),
                ));
                prose.idle = prose.idle.take().or(why);
                let has_other_setting = ["above water", "out of water", "on land"]
                    .iter()
                    .any(|it| part.text.contains(it));
                let is_setting =
                    has(|it| matches!(it, Meaning::Assume(_, true))) && !has_other_setting;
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
        let is_standing = |it: &Phrase| {
            it.subject == Subject::Itself && matches!(it.meaning, Meaning::Do(..))
                || matches!(it.meaning, Meaning::Always(_))
        };
        let stands_alone = part.section == Section::Trait
            && draft.on.is_some()
            && sentence.iter().any(is_standing)
            && !has(is_duration)
            && !has(|it| matches!(it, Meaning::While(_) | Meaning::Fail));
        let starts_anew = has(|it| matches!(it, Meaning::On(_) | Meaning::Pace(_)))
            && has(is_effect)
            && sentence
                .iter()
                .take_while(|it| !is_effect(&it.meaning))
                .all(|it| !matches!(it.meaning, Meaning::While(_)))
            && !has(|it| *it == Meaning::Fail);
        // "If the target is prone, it can bite as a bonus action" follows the blow that fells it.
        let starts_anew = starts_anew
            && (draft.states().next().is_none() || has(|it| matches!(it, Meaning::On(_))));
        let is_over = draft.has_effects() || !draft.calls.is_empty() || !draft.standing.is_empty();
        let is_same = |it: &Phrase| matches!(it.meaning, Meaning::On(on) if Some(on) == draft.on && draft.states().next().is_some());
        if is_passive && is_over && (stands_alone || starts_anew && !sentence.iter().any(is_same)) {
            prose.drafts.push(std::mem::take(&mut draft));
        }
        let has_more = sentence.last().is_some_and(|it| it.span.start < last);
        let detail = account::detail(sentence, &draft, part).filter(|_| has_matter);
        prose.add(part, detail.as_deref().unwrap_or(sentence), &mut draft, has_more);
    }
    prose.drafts.push(draft);
    prose.review(part.text, &phrases);
    prose
}

impl Prose {
    pub fn idle(why: impl Into<String>) -> Self {
        Self { idle: Some(why.into()), ..Self::default() }
    }

    fn note(&mut self, sentence: &[Phrase]) {
        for phrase in sentence {
            let (all, text) = match &phrase.meaning {
                Meaning::Note(note) => (&mut self.notes, note),
                Meaning::Gap(gap) => (&mut self.faults, gap),
                _ => continue,
            };
            if !all.contains(text) {
                all.push(text.clone());
            }
        }
    }

    fn add(&mut self, part: &Part, sentence: &[Phrase], draft: &mut Draft, has_more: bool) {
        let is_passive = !part.section.is_active();
        if sentence.iter().any(|it| it.meaning == Meaning::Included) && draft.attack.is_none() {
            let is_magic =
                sentence.iter().any(|it| it.meaning == Meaning::Feature(Feature::MagicWeapons));
            draft.features.extend(is_magic.then_some(Feature::MagicWeapons));
            draft.is_included = true;
            // It may speak of the sentence before.
            draft.standing.retain(|it| {
                !it.guard.is_empty() || !matches!(it.deed, Deed::Ac(_) | Deed::Add(_))
            });
            return;
        }
        let mut unread = account::unread(
            sentence,
            draft,
            part,
            Around { is_idle: self.idle.is_some(), has_more },
        );
        let topic = |it: &Phrase| {
            if let Meaning::Idle(why) = &it.meaning { Some(why.clone()) } else { None }
        };
        self.idle = self.idle.take().or_else(|| sentence.iter().find_map(topic));
        let mut next = draft.clone();
        // What it goes on to do follows the moment that it has answered.
        next.on = next.on.or(next.answered.filter(|_| part.section == Section::Reaction));
        if let (true, Err(place)) =
            (unread.is_empty(), Sentence::add(&mut next, sentence, is_passive))
        {
            unread.push(sentence[place].span.clone());
        }
        for phrase in sentence {
            if let Meaning::WrongMean(amount) = &phrase.meaning {
                self.faults.push(format!(
                    "it gives {} as the mean of {}, which is {}",
                    amount.stated.unwrap_or_default(),
                    amount.dice,
                    amount.mean
                ));
            }
        }
        let Some(first) = unread.first() else {
            self.note(sentence);
            *draft = next;
            return;
        };
        let has_proviso =
            unread.iter().any(|span| {
                has_word(
                    &part.text[span.clone()],
                    &["if", "when", "while", "only", "provided", "whenever", "hit"],
                )
            }) || sentence.iter().any(|it| it.meaning == Meaning::Proviso && it.span == *first);
        // After an outcome that was not read, an attack's next sentence is not its damage.
        let is_past_the_hit = draft.attack.is_some()
            && self.sentences.last().is_some_and(|it| part.text[it.clone()].starts_with("Hit"));
        if !draft.has_effects() && draft.calls.is_empty() && !is_past_the_hit {
            let is_attack = draft.attack.is_some()
                || sentence.iter().any(|it| matches!(it.meaning, Meaning::Bonus(_)));
            let is_first = sentence
                .iter()
                .take_while(|it| it.span.start < first.start)
                .all(|it| !is_effect(&it.meaning));
            let mut next = draft.clone();
            // With no roll, the unread words before some dice may say that they are no harm.
            let has_save = draft.has_begun()
                || sentence.iter().any(|it| matches!(it.meaning, Meaning::Save { .. }));
            let is_bare =
                !has_save && sentence.iter().any(|it| matches!(it.meaning, Meaning::Damage(_)));
            let start = start_of(sentence, &unread);
            let loses_its_save = !draft.has_begun()
                && start.iter().all(|it| !matches!(it.meaning, Meaning::Save { .. }))
                && sentence.iter().any(|it| part.text[it.span.clone()].contains("DC"));
            if !is_attack && (is_passive || loses_its_save || (has_proviso || is_bare) && is_first)
            {
                // What follows depends on something unknown.
                draft.guard.tests.extend(is_first.then_some(Clause::Never));
            } else if Sentence::add(&mut next, &start, is_passive).is_ok() {
                *draft = next;
            }
        }
        // Whatever else it says of that save, what is kept does not go on without it.
        if sentence.iter().any(|it| it.meaning == Meaning::Repeat) {
            let saved = draft.blows.iter_mut().rfind(|it| it.save.is_some());
            let states = saved.into_iter().flat_map(|it| &mut it.states);
            states.filter(|it| !it.has("prone")).for_each(|it| it.repeats = true);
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
