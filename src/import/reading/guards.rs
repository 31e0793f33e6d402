//! Adds the phrases of one sentence to a draft: what has to hold, and for which effect.

use super::account::is_effect;
use super::draft::{Blow, Guard};
use super::sentence::{Branch, Misfit, Sentence};
use crate::domain::model::moves::{Clause, DamagePart, Whom};
use crate::import::wording::{Call, Feature, Meaning, Phrase, Subject};
use crate::import::worth::Middle;

impl Sentence<'_> {
    /// Whether the guard in hand is about the effect before it, and not about those after.
    fn is_afterthought(&self) -> bool {
        let says = |it: &&Phrase| {
            is_effect(&it.meaning)
                || matches!(
                    it.meaning,
                    Meaning::Call(Call::And | Call::Or) | Meaning::Save { .. } | Meaning::Fail
                )
        };
        let before =
            self.phrases[..self.place].iter().rfind(says).is_some_and(|it| is_effect(&it.meaning));
        let after = self.phrases[self.place..]
            .iter()
            .find(says)
            .is_some_and(|it| !matches!(it.meaning, Meaning::Call(Call::And | Call::Or)));
        let is_other = matches!(
            self.phrases[..self.place].iter().rfind(says),
            Some(Phrase { meaning: Meaning::Instead(_) | Meaning::Call(_), .. })
        );
        let is_same_phrase = self.phrases[..self.place]
            .iter()
            .rev()
            .take_while(|it| it.span == self.phrases[self.place].span)
            .any(|it| is_effect(&it.meaning));
        is_same_phrase
            || before
                && (!after
                    || is_other
                    || self.draft.standing.len() > self.standing
                    || self.draft.meanwhile.len() > self.meanwhile)
    }

    pub fn guard(&mut self, guard: Guard) -> Result<(), Misfit> {
        let span = &self.phrases[self.place].span;
        let mut own = self.phrases[..self.place].iter().rev().take_while(|it| it.span == *span);
        if own.any(|it| matches!(it.meaning, Meaning::On(_)))
            && self.draft.standing.len() == self.standing
        {
            // It would narrow what an earlier sentence had the same moment do.
            let is_new = |it: &Clause| !self.draft.guard.tests.contains(it);
            if self.blow.is_none() && self.draft.has_effects() && guard.tests.iter().any(is_new) {
                return Err(Misfit);
            }
            self.draft.guard.add(guard);
            return Ok(());
        }
        if !self.is_afterthought() {
            self.guard.add(guard);
            return Ok(());
        }
        let last = self.phrases[..self.place].iter().rfind(|it| is_effect(&it.meaning));
        let since = self.phrases[..self.place]
            .iter()
            .rev()
            .take_while(|it| !matches!(it.meaning, Meaning::Variant(_) | Meaning::Suffers));
        let is_other = since.into_iter().any(|it| matches!(it.meaning, Meaning::Instead(_)));
        let (draft, last) = (&mut *self.draft, &last.ok_or(Misfit)?.meaning);
        let state = self.state.and_then(|(blow, place)| draft.blows[blow].states.get_mut(place));
        if let (Meaning::Do(..), Some(rule)) = (last, state.and_then(|it| it.rules.last_mut())) {
            rule.guard.add(guard);
            return Ok(());
        }
        let is_of_roll = guard.gate.is_some() || guard.tests.iter().any(Clause::needs_a_moment);
        let is_lone = draft.blows.len() == 1 && draft.attack.is_none();
        let blow = self.blow.map(|place| &mut draft.blows[place]);
        let mut own = Blow { guard: guard.clone(), ..Blow::default() };
        match (last, blow) {
            (Meaning::Do(..), _) if draft.standing.len() > self.standing => {
                // "on attacks against X and on saves against Y" has a guard for each.
                let from = if is_of_roll { draft.standing.len() - 1 } else { self.standing };
                draft.standing[from..].iter_mut().for_each(|rule| rule.guard.add(guard.clone()));
            }
            (Meaning::Always(_), _) => draft.standing[self.standing..]
                .iter_mut()
                .for_each(|rule| rule.guard.add(guard.clone())),
            (Meaning::Meanwhile(_) | Meaning::Do(..), None)
                if let Some(rule) = draft.meanwhile.last_mut() =>
            {
                rule.guard.add(guard)
            }
            (Meaning::Feature(Feature::Slips), _) => draft.guard.add(guard),
            (Meaning::Feature(_), _) => return Err(Misfit),
            // In "two attacks, or three if it is bloodied" it holds for one way only.
            (Meaning::Call(_), None)
                if draft.calls.contains(&Call::Or)
                    && guard
                        .tests
                        .iter()
                        .any(|it| matches!(it, Clause::Below(Whom::Itself, _))) =>
            {
                return Err(Misfit);
            }
            // Nor does what a stand-in for one attack needs hold for the rest.
            (Meaning::Call(_), None)
                if draft.calls.iter().any(|it| matches!(it, Call::Swap(..))) =>
            {
                let is_of_target = |it: &Clause| matches!(it, Clause::Has(Whom::Target, _));
                if guard.tests.iter().any(is_of_target) {
                    return Err(Misfit);
                }
                draft.guard.add(guard)
            }
            (Meaning::Call(_), None) => draft.guard.add(guard),
            (Meaning::Instead(_) | Meaning::Damage(_), Some(blow)) if is_other && !is_of_roll => {
                blow.others.last_mut().ok_or(Misfit)?.tests.extend(guard.tests)
            }
            (Meaning::Instead(Some(more)), Some(blow)) if is_of_roll => {
                blow.others.pop();
                own.damage
                    .push(difference(more, blow.damage.first().ok_or(Misfit)?).ok_or(Misfit)?);
                self.open(own);
            }
            (_, Some(blow))
                if !blow.guard.is_empty() || blow.subject == Subject::Itself && !is_lone =>
            {
                blow.guard.add(guard)
            }
            (Meaning::Damage(_) | Meaning::Do(..), Some(blow))
                if blow.damage.len() > 1 && blow.save.is_none() =>
            {
                own.damage.extend(blow.damage.pop());
                self.open(own);
            }
            (_, Some(_)) if is_lone => draft.guard.add(guard),
            (Meaning::Condition(_) | Meaning::Bears(_), Some(blow)) if blow.save.is_none() => {
                own.states.extend(blow.states.pop());
                self.open(own);
            }
            (_, Some(blow)) if self.blow != Some(0) => blow.guard.add(guard),
            _ => return Err(Misfit),
        }
        Ok(())
    }

    fn open(&mut self, blow: Blow) {
        let place = self.draft.blows.len();
        (self.blow, self.state) = (Some(place), (!blow.states.is_empty()).then_some((place, 0)));
        self.draft.blows.push(blow);
    }

    /// "While poisoned" adds to a condition that this entry inflicts, and is else a test.
    pub fn during(&mut self, name: &str, subject: Subject) -> Result<(), Misfit> {
        let blows = self.draft.blows.iter().enumerate().rev();
        let mut states = blows.flat_map(|(at, blow)| {
            blow.states.iter().enumerate().rev().map(move |(place, it)| ((at, place), it))
        });
        let Some((found, _)) = states.find(|(_, state)| name.is_empty() || state.has(name)) else {
            // "In addition" goes on under the test of its own health that the last rule had.
            let last = self.draft.standing.last().filter(|_| name.is_empty());
            let health = last.into_iter().flat_map(|it| &it.guard.tests).filter(|it| {
                matches!(it, Clause::Below(Whom::Itself, _) | Clause::Under(Whom::Itself, _))
            });
            self.guard.tests.extend(health.cloned());
            let whom = if subject == Subject::Itself { Whom::Itself } else { Whom::Target };
            return if name.is_empty() {
                Ok(())
            } else {
                self.guard(Guard::of([Clause::Has(whom, name.into())]))
            };
        };
        // "It is restrained until the grapple ends."
        if let Some((blow, place)) = self
            .state
            .filter(|own| *own > found && !self.is_within && self.branch == Branch::Failure)
            && !self.draft.blows[blow].states[place].is_timed
            && self.draft.blows[blow].save == self.draft.blows[found.0].save
        {
            let own = self.draft.blows[blow].states.remove(place);
            let state = &mut self.draft.blows[found.0].states[found.1];
            state.names.extend(own.names);
            state.bearings.extend(own.bearings);
            state.rules.extend(own.rules);
            state.harm.extend(own.harm);
        }
        (self.state, self.is_within) = (Some(found), true);
        Ok(())
    }
}

/// The dice that make `less` into `more`.
pub fn difference(more: &DamagePart, less: &DamagePart) -> Option<DamagePart> {
    let [(count, sides), (fewer, same)] = [more, less]
        .map(|it| (it.dice.dice_count(), it.dice.spread() / it.dice.dice_count().max(1) + 1));
    let dice = match count.checked_sub(fewer).filter(|more| sides == same && *more > 0) {
        Some(count) => format!("{count}d{sides}{:+}", more.dice.constant() - less.dice.constant()),
        // Of other dice, only the mean can be made up.
        None => Some((more.dice.middle() - less.dice.middle()).round())
            .filter(|it| *it > 0.0)?
            .to_string(),
    };
    Some(DamagePart { dice: dice.parse().ok()?, ..more.clone() })
}
