//! Adds the phrases of one sentence to a draft: who, the roll and the moment.

use super::account::{is_effect, is_guard, names_an_action};
use super::draft::{Blow, Draft, Guard, Standing, State};
use crate::domain::model::battlefield::Range;
use crate::domain::model::moves::{Clause, Fact, OnSave, Save, Whom, Worsening};
use crate::domain::model::rules::{Moment, On, Whose};
use crate::import::wording::{Feature, Gate, Meaning, Pace, Phrase, Subject};

/// Which outcome of a save the sentence speaks of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Branch {
    Failure,
    Success,
    Either,
    Worse(Worsening),
    /// The failure of a save that a state asks for again and again.
    Toll,
}

/// The phrase in hand does not fit what was read before it.
pub struct Misfit;

pub struct Sentence<'a> {
    pub draft: &'a mut Draft,
    pub phrases: &'a [Phrase],
    /// The place of the phrase in hand.
    pub place: usize,
    pub is_passive: bool,
    pub branch: Branch,
    /// What the effects that follow depend on.
    pub guard: Guard,
    /// The blow that effects go to, once this sentence has one.
    pub blow: Option<usize>,
    /// The blow and the state that this sentence last spoke of.
    pub state: Option<(usize, usize)>,
    /// It speaks of what holds while that state does.
    pub is_within: bool,
    /// The standing rules that earlier sentences made.
    pub standing: usize,
    /// It has named turns as the moment that sets the draft off.
    pub sets_off: bool,
    /// How many rules of its move earlier sentences made, and whether they named actions.
    pub meanwhile: usize,
    pub had_calls: bool,
}

impl<'a> Sentence<'a> {
    /// Gives the place of the first phrase that does not fit.
    pub fn add(draft: &'a mut Draft, phrases: &'a [Phrase], is_passive: bool) -> Result<(), usize> {
        let (guard, blow, state, is_within) = Default::default();
        let (standing, branch) = (draft.standing.len(), Branch::Failure);
        let (meanwhile, had_calls) =
            (draft.meanwhile.len(), draft.calls.iter().any(names_an_action));
        let mut own = Self {
            draft,
            meanwhile,
            had_calls,
            phrases,
            place: 0,
            is_passive,
            branch,
            guard,
            blow,
            state,
            is_within,
            standing,
            sets_off: false,
        };
        for (place, phrase) in phrases.iter().enumerate() {
            own.place = place;
            own.take(phrase).map_err(|Misfit| place)?;
        }
        own.finish()
            .map_err(|Misfit| phrases.iter().position(|it| is_guard(&it.meaning)).unwrap_or(0))
    }

    pub fn has(&self, test: impl Fn(&Meaning) -> bool) -> bool {
        self.phrases.iter().any(|it| test(&it.meaning))
    }

    fn is_next(&self, test: impl Fn(&Meaning) -> bool) -> bool {
        self.phrases.get(self.place + 1).is_some_and(|it| test(&it.meaning))
    }

    /// Whether it is made by choice, and does not simply hold.
    pub fn is_chosen(&self) -> bool {
        let is_paced = |pace: Option<Pace>| matches!(pace, Some(Pace::Action | Pace::Quick));
        let is_here = self.has(|it| matches!(it, Meaning::Pace(pace) if is_paced(Some(*pace))));
        !self.is_passive || self.draft.on.is_none() && (is_paced(self.draft.pace) || is_here)
    }

    fn take(&mut self, phrase: &Phrase) -> Result<(), Misfit> {
        let is_early = !self.draft.has_effects();
        let sets_off = matches!(phrase.meaning, Meaning::EachTurn { .. })
            && !self.is_harm()
            && (is_early || self.is_passive && self.draft.on.is_none());
        let has_more = self.phrases[self.place..].iter().any(|it| is_effect(&it.meaning));
        let (draft, subject) = (&mut *self.draft, phrase.subject);
        match &phrase.meaning {
            Meaning::Attack(_) | Meaning::Bonus(_) if draft.has_begun() => return Err(Misfit),
            Meaning::Attack(range) => {
                let both = vec![Range::Melee, Range::Ranged];
                draft.attack.get_or_insert_default().labelled =
                    range.map_or(both, |range| vec![range]);
            }
            Meaning::Bonus(bonus) => {
                draft.attack.get_or_insert_default().bonus.get_or_insert(*bonus);
            }
            Meaning::SpellAttack => draft.attack.get_or_insert_default().is_spell = true,
            Meaning::Reach(range) => draft.attack.iter_mut().for_each(|it| it.shown.push(*range)),
            Meaning::Count(count) if is_early => draft.victims.count = Some(*count),
            Meaning::Each
                if self.guard.gate == Some(Gate::TwoHits) || self.had_calls && has_more =>
            {
                return Err(Misfit);
            }
            Meaning::Each if is_early => draft.victims.is_each = true,
            Meaning::ItselfToo => draft.victims.has_itself = true,
            Meaning::Subject(Subject::Ally) if !draft.has_begun() => draft.is_for_allies = true,
            // One move has one side as its targets.
            Meaning::Subject(Subject::Ally)
                if has_more
                    && draft.blows.iter().any(|it| it.subject == Subject::Target)
                    && !draft.is_for_allies =>
            {
                return Err(Misfit);
            }
            Meaning::Area(area) if is_early || draft.attack.is_none() => {
                draft.victims.area.get_or_insert(*area);
            }
            Meaning::Near(feet) if is_early => draft.victims.near = Some(*feet),
            // A burst around the one who was hit.
            Meaning::Each | Meaning::Area(_)
                if draft.attack.is_some()
                    || !draft.victims.is_each
                        && draft.victims.area.is_none()
                        && draft.victims.count.is_none_or(|it| it < 2) =>
            {
                if self.phrases[self.place..]
                    .iter()
                    .any(|it| is_effect(&it.meaning) || matches!(it.meaning, Meaning::Save { .. }))
                {
                    return Err(Misfit);
                }
                draft.victims.is_each |= draft.attack.is_none();
            }
            Meaning::Save { save, is_late } => self.save(save, *is_late)?,
            Meaning::Fail if self.branch == Branch::Toll => {}
            Meaning::Fail => self.fail()?,
            Meaning::Succeed => self.branch = Branch::Success,
            Meaning::Either => self.branch = Branch::Either,
            Meaning::ByFive => self.fail_badly(),
            Meaning::SecondFailure => self.branch = Branch::Worse(Worsening::SecondFailure),
            Meaning::Test(test) => self.guard(Guard::of([test.clone()]))?,
            Meaning::Needs(test) => {
                let rules = draft.standing.iter_mut().map(|it| &mut it.guard);
                rules.chain([&mut draft.guard]).for_each(|it| it.tests.push(test.clone()));
            }
            Meaning::With(part) => self.guard(Guard { with: vec![*part], ..Guard::default() })?,
            Meaning::Gate(gate) => self.guard(Guard { gate: Some(*gate), ..Guard::default() })?,
            Meaning::While(name) => self.during(name, subject)?,
            Meaning::During if draft.states().next().is_none() && draft.span.is_none() => {
                return Err(Misfit);
            }
            Meaning::During => self.during("", subject)?,
            Meaning::On(on) => self.set_off(*on)?,
            Meaning::EachTurn { whose, is_start } if sets_off => {
                self.sets_off = true;
                let whose = if *whose == Subject::Itself { Whose::Own } else { Whose::Enemy };
                self.set_off(On {
                    whose,
                    moment: if *is_start { Moment::StartsTurn } else { Moment::EndsTurn },
                })?;
            }
            Meaning::Once(_) if draft.attack.is_some() && has_more => return Err(Misfit),
            Meaning::Once(once) => draft.once = Some(*once),
            Meaning::SafeAfter(safety) => draft.safety = Some(*safety),
            Meaning::Cooldown => draft.has_cooldown = true,
            // What follows its attacks does not make them quick.
            Meaning::Pace(_) if self.had_calls => {}
            Meaning::Pace(pace)
                if !draft.has_begun()
                    || draft.on.is_none() && draft.attack.is_none() && self.blow == Some(0) =>
            {
                draft.pace = Some(*pace)
            }
            Meaning::Call(call) => self.call(call)?,
            meaning => self.effect(meaning, subject)?,
        }
        Ok(())
    }

    fn set_off(&mut self, on: On) -> Result<(), Misfit> {
        let is_late = self.draft.has_effects() && self.blow.is_none();
        let is_aura = self.draft.span.is_some()
            && self.draft.attack.is_none()
            && self.draft.calls.is_empty()
            && (on.whose == Whose::Enemy || on.moment == Moment::IsHit);
        match self.draft.on {
            // It is they who hit.
            _ if self.draft.is_for_allies
                && on == (On { whose: Whose::Own, moment: Moment::Hits }) =>
            {
                return Err(Misfit);
            }
            // An action may raise an aura for a while.
            _ if !self.is_passive
                && (self.draft.has_begun() || on.moment != Moment::Kills && !is_aura) =>
            {
                return Err(Misfit);
            }
            Some(old) if old.moment != on.moment => return Err(Misfit),
            _ if !self.draft.has_effects() => self.draft.on = Some(on),
            None if is_late => return Err(Misfit),
            _ => self.draft.on = Some(on),
        }
        Ok(())
    }

    /// The blow that an effect on `subject` belongs to.
    pub fn blow(&mut self, subject: Subject) -> &mut Blow {
        let guard = std::mem::take(&mut self.guard);
        let draft = &mut *self.draft;
        if !draft.has_begun() && !draft.calls.iter().any(names_an_action) {
            draft.guard.add(guard);
            draft.blows = vec![Blow { subject, ..Blow::default() }];
            self.blow = Some(0);
            return &mut draft.blows[0];
        }
        let fits = |blow: &Blow| {
            blow.subject == subject || blow.subject != Subject::Itself && subject != Subject::Itself
        };
        let last = draft.blows.iter().rposition(|blow| blow.guard.is_empty() && fits(blow));
        let place =
            self.blow.or(last).filter(|place| guard.is_empty() && fits(&draft.blows[*place]));
        let place = place.unwrap_or_else(|| {
            let mut own =
                self.blow.map(|place| draft.blows[place].guard.clone()).unwrap_or_default();
            own.add(guard);
            draft.blows.push(Blow { guard: own, subject, ..Blow::default() });
            draft.blows.len() - 1
        });
        self.blow = Some(place);
        &mut draft.blows[place]
    }

    fn save(&mut self, save: &Save, is_late: bool) -> Result<(), Misfit> {
        let has_attack = self.draft.attack.is_some();
        if self.draft.states().next().is_some()
            && (self.blow.is_none()
                || self.state.is_some()
                    && !self.has(|it| matches!(it, Meaning::Bonus(_)))
                    && self.is_next(|it| matches!(it, Meaning::EachTurn { .. })))
            && self.has(|it| matches!(it, Meaning::EachTurn { .. }))
        {
            let is_paid = self.phrases[self.place..]
                .iter()
                .any(|it| matches!(it.meaning, Meaning::Damage(_)));
            self.last_state().filter(|_| is_paid && !is_late).ok_or(Misfit)?.toll_save =
                Some(save.clone());
            self.branch = Branch::Toll;
            return Ok(());
        }
        // It may be about the sentence before.
        let is_alone = !self.has(|it| is_effect(it) && *it != Meaning::Half);
        let is_late = is_late && (self.blow.is_some() || is_alone && self.draft.has_effects());
        let halves = self.is_next(|it| *it == Meaning::Half);
        let blow = self.blow(Subject::Target);
        let mut own =
            Blow { guard: blow.guard.clone(), save: Some(save.clone()), ..Blow::default() };
        match (is_late, blow.save.is_some()) {
            (true, true) => return Err(Misfit),
            (true, _)
                if has_attack
                    && blow.guard.is_empty()
                    && blow.reposition.is_some()
                    && blow.states.is_empty() =>
            {
                own.reposition = blow.reposition.take()
            }
            (true, _) if has_attack && blow.guard.is_empty() => match blow.states.pop() {
                Some(state) => {
                    own.states.push(state);
                    own.damage.extend(
                        (halves && blow.damage.len() > 1).then(|| blow.damage.pop()).flatten(),
                    );
                }
                None if blow.damage.len() > 1 => own.damage.extend(blow.damage.pop()),
                None => return Err(Misfit),
            },
            (false, has_save) if has_save || blow.does_something() => {}
            _ => {
                blow.save = own.save;
                return Ok(());
            }
        }
        self.draft.blows.push(own);
        (self.blow, self.state, self.branch) =
            (Some(self.draft.blows.len() - 1), None, Branch::Failure);
        Ok(())
    }

    /// It goes on with the last save, or with its repeat if that was the last thing said.
    fn fail(&mut self) -> Result<(), Misfit> {
        let place = self.draft.blows.iter().rposition(|blow| blow.save.is_some()).ok_or(Misfit)?;
        let is_repeated_by_rule = |state: &State| state.rules.iter().any(|it| it.unless.is_some());
        // Only the save at a turn's end can cost damage, so one at its start is moved there.
        if self.blow.is_none() && self.has(|it| matches!(it, Meaning::Damage(_))) {
            for state in &mut self.draft.blows[place].states {
                let is_at_start =
                    |it: &mut Standing| it.unless.is_some() && it.on.moment == Moment::StartsTurn;
                state.repeats |= state.rules.extract_if(.., is_at_start).count() > 0;
            }
        }
        if self.blow.is_none() && self.draft.blows[place].states.iter().any(is_repeated_by_rule) {
            return Err(Misfit);
        }
        let is_repeat =
            self.blow.is_none() && self.draft.blows[place].states.iter().any(|it| it.repeats);
        self.branch =
            if is_repeat { Branch::Worse(Worsening::SecondFailure) } else { Branch::Failure };
        self.blow = Some(place);
        Ok(())
    }

    /// A bad failure worsens what any failure inflicts. Where that is nothing, it is a test.
    fn fail_badly(&mut self) {
        let last = self.draft.blows.iter().rfind(|blow| blow.save.is_some());
        // Nor can what ends sooner take the place of what goes on.
        let ends_sooner = self.has(|it| matches!(it, Meaning::Until(..)))
            && !self.has(|it| *it == Meaning::Repeat);
        let is_long =
            |it: &State| it.is_timed && it.until.is_none() && it.turns.is_none_or(|it| it >= 10);
        match last
            .filter(|it| {
                it.guard.is_empty() && it.states.iter().all(|it| ends_sooner && is_long(it))
            })
            .and_then(|it| it.save.as_ref())
        {
            Some(save) if self.draft.on.is_none() => {
                let is_its_own = Clause::Fact(Fact::Concentration).negated();
                self.guard =
                    Guard::of([Clause::By(5), Clause::Save(save.name.clone()), is_its_own]);
                (self.branch, self.blow) = (Branch::Failure, None);
            }
            _ => self.branch = Branch::Worse(Worsening::ByFive),
        }
    }

    pub fn halve(&mut self) -> Result<(), Misfit> {
        let blow = self.draft.blows.iter_mut().rfind(|blow| blow.save.is_some());
        let blow = blow.filter(|it| !it.damage.is_empty() || !it.withers && it.states.is_empty());
        blow.and_then(|it| it.save.as_mut()).ok_or(Misfit)?.on_save = OnSave::Half;
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Misfit> {
        let guard = std::mem::take(&mut self.guard);
        let has_standing = self.draft.standing.len() > self.standing;
        if self.draft.has_effects() {
            // A proviso with nothing after it may still be about something that matters.
            return if guard.is_empty() || has_standing || !self.has(is_effect) {
                Ok(())
            } else {
                Err(Misfit)
            };
        }
        if has_standing {
            self.draft.answered = self.draft.on.or(self.draft.answered);
            self.draft.on = self.draft.on.filter(|_| self.draft.has_begun());
        } else if self.has(|it| matches!(it, Meaning::Feature(own) if *own != Feature::Slips))
            && !guard.is_empty()
        {
            return Err(Misfit);
        } else if !self.has(|it| matches!(it, Meaning::Idle(_)))
            || self.has(|it| matches!(it, Meaning::On(_)))
            || self.draft.features.contains(&Feature::Slips)
            || !self.is_passive
            || guard.tests.iter().any(|it| matches!(it, Clause::Below(Whom::Itself, _)))
        {
            self.draft.guard.add(guard);
        }
        Ok(())
    }
}
