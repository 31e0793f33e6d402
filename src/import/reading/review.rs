//! Faults of a reading that show only once its whole entry is read.

use super::draft::{Blow, Draft};
use super::effects::is_deadly;
use super::prose::Prose;
use crate::import::lexer::has_word;
use crate::import::wording::{Call, Meaning, Phrase, Subject};

impl Prose {
    pub fn review(&mut self, text: &str, phrases: &[Phrase]) {
        let words = |phrase: &Phrase| &text[phrase.span.clone()];
        let is_attached = self.drafts.iter().flat_map(Draft::states).any(|it| it.has("attached"));
        let holds_back = |it: &Phrase| {
            it.meaning == Meaning::Given
                && has_word(words(it), &["attack", "attacks"])
                && ["can't", "cant", "doesn't", "doesnt"].iter().any(|no| words(it).contains(no))
                && !has_word(words(it), &["other", "another"])
        };
        if is_attached && phrases.iter().any(holds_back) {
            self.faults.push("no rule keeps it from attacking while it is attached".into());
        }
        for sentence in phrases.split(|it| it.meaning == Meaning::Stop) {
            if let Some(word) = unknown_state(text, sentence) {
                self.faults.push(format!("no rule for being {}", words(word)));
            }
        }
        let has_death =
            phrases.iter().any(|it| it.meaning == Meaning::Slay && it.subject == Subject::Target);
        let withering = phrases.iter().find(|it| it.meaning == Meaning::Wither).map_or("", words);
        for draft in &mut self.drafts {
            let is_bare = |blow: &Blow| blow.save.is_some() && !blow.does_something();
            if draft.has_effects()
                && draft.blows.last().is_some_and(is_bare)
                && self.idle.is_none()
                && self.unread.is_empty()
            {
                self.faults.push("it does not say what a failed save does".into());
            }
            for blow in draft.blows.iter_mut().filter(|it| it.damage.len() > 1) {
                let mut elements = blow.damage.iter().filter_map(|it| it.element.clone());
                let Some(named) = elements.find(|it| withering.contains(it.as_str())) else {
                    continue;
                };
                self.notes
                    .push(format!("all its damage lowers the maximum, and not only the {named}"));
                if let Some((_, element @ None)) = &mut blow.drain {
                    *element = Some(named);
                }
            }
            // The words that were not read may say whom it can kill.
            if has_death && !(self.unread.is_empty() && self.faults.is_empty()) {
                spare(draft);
            }
        }
    }
}

/// The last word of "takes 5 damage and is choking".
fn unknown_state<'a>(text: &str, sentence: &'a [Phrase]) -> Option<&'a Phrase> {
    let damage = sentence.iter().position(|it| matches!(it.meaning, Meaning::Damage(_)))?;
    let is_idle = sentence.iter().any(|it| matches!(it.meaning, Meaning::Idle(_)));
    let found = sentence[damage..].windows(2).find(|pair| {
        let between = text.get(pair[0].span.end..pair[1].span.start);
        pair[0].meaning == Meaning::Call(Call::And)
            && pair[1].meaning == Meaning::Loose
            && between.is_some_and(|it| matches!(it.trim(), "is" | "becomes"))
    })?;
    (!is_idle).then_some(&found[1])
}

/// Takes out the kill, and with it all but an attack or a save's own damage.
fn spare(draft: &mut Draft) {
    let is_harmful = |blow: &Blow| blow.save.is_some() && !blow.damage.iter().all(is_deadly);
    if draft.attack.is_none() && !draft.blows.iter().any(is_harmful) {
        *draft = Draft::default();
    }
    for blow in &mut draft.blows {
        blow.damage.retain(|it| !is_deadly(it));
        blow.states.iter_mut().for_each(|state| state.harm.retain(|it| !is_deadly(it)));
    }
}
