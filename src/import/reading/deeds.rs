//! Adds the phrases of one sentence to a draft: what changes a roll or a blow.

use super::account::{is_duration, names_an_action};
use super::draft::{Guard, Standing};
use super::sentence::{Misfit, Sentence};
use crate::domain::model::moves::{Clause, EndsOn, Fact, Until};
use crate::domain::model::rules::{Deed, Moment, On, Verb, Whose};
use crate::import::wording::{Call, Meaning, Subject};

impl Sentence<'_> {
    /// A deed holds always, answers the entry's moment, or lasts a while as a state.
    pub fn deed(&mut self, mut on: On, deed: &Deed, subject: Subject) -> Result<(), Misfit> {
        let (is_timed, moment) = (self.has(is_duration), self.draft.on.map(|it| it.moment));
        let is_attacked =
            moment.is_some_and(|it| answers(it, Moment::IsAttacked) && it != Moment::TakesDamage);
        let is_call = |it: &Meaning| matches!(it, Meaning::Call(call) if names_an_action(call));
        let is_of_roll = self.draft.attack.is_some() && !self.draft.has_effects()
            || self.phrases[..self.place].iter().any(|it| is_call(&it.meaning))
                && !self.draft.calls.is_empty();
        if is_of_roll && !is_timed && matches!(on.moment, Moment::Attacks | Moment::Hits) {
            let guard = std::mem::take(&mut self.guard);
            self.draft.meanwhile.push(Standing::new(on, guard, deed.clone()));
            return Ok(());
        }
        let mut deed = deed.clone();
        // "The attacker has disadvantage" is about the attack that sets it off.
        if is_attacked
            && on.moment == Moment::Attacks
            && !is_timed
            && !self.draft.has_begun()
            && matches!(deed, Deed::Verb(Verb::Disadvantage) | Deed::Bonus(_))
        {
            on.moment = Moment::IsAttacked;
        }
        if moment == Some(Moment::IsHit)
            && !is_timed
            && deed == Verb::Disadvantage.into()
            && on.moment == Moment::IsAttacked
        {
            (on.moment, deed) = (Moment::WouldBeHit, Verb::Reroll.into());
        }
        // A diverted attack is turned before its roll.
        if deed == Verb::Divert.into() && moment != Some(Moment::IsAttacked) {
            return Err(Misfit);
        }
        let is_answer = moment.is_some_and(|own| answers(own, on.moment));
        let mut rule = Standing::new(on, Guard::default(), deed.clone());
        // A save against a spell's being stopped is the rule's own.
        if let (Some(own), [blow], true) = (
            self.draft.on,
            &self.draft.blows[..],
            deed == Verb::Cancel.into() && is_answer && !self.draft.has_effects(),
        ) {
            (rule.on, rule.guard, rule.unless) = (own, self.draft.guard.clone(), blow.save.clone());
            (self.blow, self.draft.blows) = (None, Vec::new());
            self.draft.standing.push(rule);
            return Ok(());
        }
        let is_within = self.is_within && self.state.is_some();
        let lasts = is_timed
            || is_within
            || self.is_chosen()
            || self.draft.has_begun()
            || self.draft.span.is_some();
        if lasts && is_answer && is_timed && on.moment == Moment::FacesDamage {
            // A defence that is raised against a blow holds against that blow too.
            self.draft.standing.push(Standing { guard: self.draft.guard.clone(), ..rule.clone() });
        }
        if lasts && !(is_answer && !is_timed && matches!(deed, Deed::Ac(_) | Deed::Bonus(_))) {
            let follows_and =
                self.phrases[..self.place].iter().any(|it| it.meaning == Meaning::Call(Call::And));
            let is_foreign = subject == Subject::Itself
                && self.is_within
                && !follows_and
                && self
                    .state
                    .is_some_and(|(blow, _)| self.draft.blows[blow].subject != Subject::Itself);
            if is_foreign {
                return Err(Misfit);
            }
            let is_for_this_roll = self.draft.on.is_some_and(|on| on.moment == Moment::IsAttacked)
                && !self.has(is_duration);
            // What a state's rule asks is asked each time, and not as the state begins.
            let is_late = self.is_within || self.guard.tests.iter().any(|it| it.needs_a_moment());
            rule.guard = if is_late { std::mem::take(&mut self.guard) } else { Guard::default() };
            if is_answer && matches!(on.moment, Moment::IsAttacked | Moment::WouldBeHit) {
                self.draft.on.iter_mut().for_each(|own| own.moment = Moment::IsAttacked);
            }
            let state = self.state_for(subject, "")?;
            state.rules.push(rule);
            if is_for_this_roll && !state.is_timed {
                (state.until, state.ends_on, state.is_timed) =
                    (Some(Until::EndOfTurn), Some(EndsOn::Attacking), true);
            }
            return Ok(());
        }
        rule.on.whose = match (self.draft.on, subject) {
            (Some(own), _) if is_answer => own.whose,
            // Such a deed counts at any moment.
            (Some(own), _) if on.moment == Moment::Rests => own.whose,
            (None, _) if on.moment == Moment::Rests => return Err(Misfit),
            (Some(_), _) => return Err(Misfit),
            (None, Subject::Itself) => on.whose,
            (None, Subject::Ally) if self.draft.victims.has_itself => Whose::OwnOrAlly,
            (None, Subject::Ally) => Whose::Ally,
            // "The target takes more damage" is about the creature's own blow.
            (None, Subject::Target) if matches!(on.moment, Moment::Hits | Moment::Strikes) => {
                on.whose
            }
            (None, Subject::Target) if self.draft.victims.near.is_some() => Whose::Enemy,
            (None, Subject::Target)
                if matches!(on.moment, Moment::WouldBeHit | Moment::IsAttacked)
                    && !self.draft.has_begun() =>
            {
                on.whose
            }
            (None, Subject::Target) => return Err(Misfit),
        };
        rule.on.moment = self
            .draft
            .on
            .map(|own| own.moment)
            .filter(|own| deed.counts_at(*own))
            .unwrap_or(on.moment);
        // It is spent only on an attack that it turns into a miss.
        if is_attacked && deed.counts_at(Moment::WouldBeHit) && moment != Some(Moment::IsAttacked) {
            rule.on.moment = Moment::WouldBeHit;
        }
        rule.guard = self.draft.guard.clone();
        rule.guard.add(self.guard.clone());
        if is_attacked && matches!(rule.on.moment, Moment::FacesDamage | Moment::TakesDamage) {
            rule.guard.tests.push(Clause::Fact(Fact::Attack));
        }
        self.draft.standing.push(rule);
        Ok(())
    }
}

/// Whether a deed of the moment `usual` is a way to answer the moment `own`.
fn answers(own: Moment, usual: Moment) -> bool {
    use Moment::*;
    let families: [&[Moment]; 6] = [
        &[IsAttacked, WouldBeHit, IsHit, FacesDamage, TakesDamage],
        &[FacesDamage, TakesDamage, IsHurt, WouldFall],
        &[Attacks, WouldMiss, Misses],
        &[Hits, Strikes, Hurts],
        &[Saves, WouldFailSave, FailsSave],
        &[Falls, WouldFall],
    ];
    own == usual || families.iter().any(|family| family.contains(&own) && family.contains(&usual))
}
