//! Adds the phrases of one sentence to a draft: the other actions and the spells that it names.

use super::account::{is_effect, names_an_action};
use super::draft::{Blow, Guard};
use super::sentence::{Misfit, Sentence};
use crate::domain::model::moves::{Clause, Whom};
use crate::import::wording::{Call, Gate, Meaning, Subject};

impl Sentence<'_> {
    pub fn call(&mut self, call: &Call) -> Result<(), Misfit> {
        let is_named = |it: &Meaning| matches!(it, Meaning::Call(call) if names_an_action(call));
        // After an end to one who is weak, the other outcome may as well befall everyone.
        let ends_the_weak = |blow: &Blow| {
            blow.guard.tests.iter().any(|it| matches!(it, Clause::Under(..)))
                && !blow.damage.is_empty()
        };
        if *call == Call::Otherwise
            && self.draft.has_begun()
            && !self.draft.blows.last().is_some_and(ends_the_weak)
        {
            let last = self.draft.blows.last().map(|it| &it.guard).filter(|it| it.gate.is_none());
            let Some([test]) = last.map(|it| &it.tests[..]) else { return Err(Misfit) };
            self.guard = Guard::of([test.clone().negated()]);
        }
        // "Until it attacks or uses Enlarge" makes neither.
        let ends =
            self.phrases[..self.place].iter().any(|it| matches!(it.meaning, Meaning::EndsOn(_)));
        let is_stray = match call {
            Call::Level(_) => {
                !self.has(is_named) && self.has(|it| is_effect(it) || matches!(it, Meaning::On(_)))
            }
            Call::AnySpell(_) => self.draft.states().next().is_some() && self.is_within,
            _ => false,
        };
        if is_stray {
            return Err(Misfit);
        }
        if !self.has(is_named) || ends {
            return Ok(());
        }
        // A rule makes its move at once, and not in a later turn.
        let lasts = self.has(|it| matches!(it, Meaning::Condition(_) | Meaning::Do(..)));
        let own = if lasts { &self.phrases[..self.place] } else { self.phrases };
        if self.draft.on.is_some()
            && own.iter().any(|it| matches!(it.meaning, Meaning::Until(..)))
            && names_an_action(call)
        {
            return Err(Misfit);
        }
        if matches!(call, Call::Cast(_)) && self.draft.blows.iter().any(|it| it.save.is_some()) {
            return Err(Misfit);
        }
        let is_gated = self.guard.gate == Some(Gate::TwoHits);
        let is_on_hit = self.had_calls
            && self.phrases[..self.place].iter().any(|it| it.meaning == Meaning::Hit);
        if !self.draft.has_begun() && !is_gated && !is_on_hit && self.draft.attack.is_none() {
            let is_first =
                !self.phrases[..self.place].iter().any(|it| matches!(it.meaning, Meaning::Call(_)));
            // "It makes three attacks. One with its bite ..."
            let spells_out = matches!(self.draft.calls.last(), Some(Call::Attacks(2.., _)))
                && matches!(call, Call::Own { count: Some(_), has_verb: false, .. });
            self.draft.calls.extend(
                (is_first
                    && !self.draft.calls.is_empty()
                    && *call != Call::Otherwise
                    && !spells_out)
                    .then_some(Call::Then),
            );
            // In a list of ways, a test holds for one action only, which has it among its own needs.
            let guard = std::mem::take(&mut self.guard);
            let is_of_health = |it: &Clause| matches!(it, Clause::Below(..) | Clause::Under(..));
            if self.had_calls && (guard.gate.is_some() || guard.tests.iter().any(is_of_health)) {
                return Err(Misfit);
            }
            if is_first && guard.is_empty() && names_an_action(call) && !self.draft.calls.is_empty()
            {
                self.draft.guard.tests.retain(|it| !matches!(it, Clause::Has(Whom::Target, _)));
            }
            if self.draft.calls.iter().all(|it| !names_an_action(it))
                && !self
                    .phrases
                    .iter()
                    .any(|it| matches!(it.meaning, Meaning::Call(Call::Swap(..))))
            {
                self.draft.guard.add(guard);
            }
            self.draft.calls.push(call.clone());
        } else if names_an_action(call)
            || self.blow.is_some_and(|place| !self.draft.blows[place].calls.is_empty())
        {
            // What follows only a failed save can wait for the condition that this brings.
            let saved = self.blow.map(|it| &self.draft.blows[it]).filter(|it| it.save.is_some());
            if let Some(blow) = saved.filter(|_| self.guard.is_empty() && names_an_action(call)) {
                let name = blow.states.first().and_then(|it| it.names.first()).ok_or(Misfit)?;
                self.guard = Guard::of([Clause::Has(Whom::Target, name.clone())]);
            }
            self.blow(Subject::Target).calls.push(call.clone());
        }
        Ok(())
    }
}
