//! Adds the phrases of one sentence to a draft: what happens.

use super::account::{is_duration, is_effect, is_guard, names_an_action};
use super::draft::{Guard, OtherDamage, Standing};
use super::sentence::{Branch, Misfit, Sentence};
use crate::domain::dice::Dice;
use crate::domain::model::moves::{Clause, DamagePart, OnSave, Whom, Worsening};
use crate::domain::model::rules::{Deed, Moment, Rule};
use crate::import::wording::{Call, Meaning, Phrase, Subject};
use crate::import::worth::Middle;

/// More damage than any hero has hit points, twice over.
const DEADLY: u32 = 9_999;

pub fn is_deadly(part: &DamagePart) -> bool {
    part.dice.middle() >= f64::from(DEADLY)
}

/// A death is the outcome of a roll or a test, and else only talk.
fn leads_to_death(meaning: &Meaning) -> bool {
    matches!(meaning, Meaning::Save { .. } | Meaning::Fail | Meaning::Test(_))
}

fn standing(rule: &Rule, guard: &Guard) -> Vec<Standing> {
    let mut guard = guard.clone();
    guard.tests.extend(rule.tests.iter().cloned());
    rule.deeds.iter().map(|deed| Standing::new(rule.on, guard.clone(), deed.clone())).collect()
}

impl Sentence<'_> {
    #[allow(clippy::collapsible_match, reason = "a guard would fall through to later arms")]
    pub fn effect(&mut self, meaning: &Meaning, subject: Subject) -> Result<(), Misfit> {
        let is_idle = matches!(meaning, Meaning::Reposition(_));
        match meaning {
            // A blow has only a failure's outcomes, and a hit's.
            _ if self.branch == Branch::Either && is_effect(meaning) => {
                if subject == Subject::Target && !is_idle && *meaning != Meaning::Wither {
                    return Err(Misfit);
                }
                self.branch = Branch::Failure;
                self.effect(meaning, subject)?
            }
            Meaning::Half if self.branch == Branch::Toll => {
                self.last_state().and_then(|it| it.toll_save.as_mut()).ok_or(Misfit)?.on_save =
                    OnSave::Half
            }
            Meaning::Half => self.halve()?,
            Meaning::Damage(part) if self.is_toll() => {
                let state = self.last_state().ok_or(Misfit)?;
                state.toll.push(part.clone());
                state.is_singled_out = true;
            }
            Meaning::Damage(part) if self.branch == Branch::Success => {
                self.damage_on_success(part)?
            }
            Meaning::Reposition(_) | Meaning::Wither | Meaning::Drain(..)
                if matches!(self.branch, Branch::Worse(_)) =>
            {
                return Err(Misfit);
            }
            _ if self.branch == Branch::Success && is_effect(meaning) => {
                return if is_idle { Ok(()) } else { Err(Misfit) };
            }
            Meaning::Suffers if subject == Subject::Itself => return Err(Misfit),
            Meaning::Damage(_) if self.is_offered_for_a_condition() => return Err(Misfit),
            Meaning::Damage(part) => self.damage(part)?,
            Meaning::Do(_, Deed::Add(part))
                if self.draft.attack.is_some()
                    || !self.is_passive
                        && self.draft.has_begun()
                        && self.draft.blows[0].subject == Subject::Target =>
            {
                self.damage(part)?
            }
            Meaning::Slay if subject != Subject::Target || !self.has(leads_to_death) => {
                return Err(Misfit);
            }
            Meaning::Slay => self.damage(&DamagePart {
                dice: Dice::of_amount(DEADLY),
                element: None,
                magical: false,
            })?,
            Meaning::Befalls(_)
                if subject != Subject::Target
                    || self.branch != Branch::Failure
                    || !self.draft.has_begun() =>
            {
                return Err(Misfit);
            }
            Meaning::Befalls(deed) => self.blow(subject).deeds.push(deed.clone()),
            Meaning::Shifts => self.draft.shifts = true,
            Meaning::Always(rule) => {
                let mut guard = self.guard.clone();
                guard.add(if self.is_chosen() {
                    Guard::default()
                } else {
                    self.draft.guard.clone()
                });
                self.draft.standing.extend(standing(rule, &guard));
            }
            Meaning::Meanwhile(rule)
                if !self.is_chosen()
                    && self.draft.attack.is_none()
                    && self.draft.on.is_none_or(|it| it.moment == Moment::IsAttacked)
                    && !self.draft.has_begun() =>
            {
                rule.deeds.iter().try_for_each(|deed| self.deed(rule.on, deed, subject))?
            }
            // It has to say whom it singles out.
            Meaning::Meanwhile(rule)
                if rule.tests.is_empty()
                    && (self.is_within
                        || self.guard.is_empty() && self.has(|it| *it == Meaning::Loose)) =>
            {
                return Err(Misfit);
            }
            Meaning::Meanwhile(rule) => {
                self.draft.meanwhile.extend(standing(rule, &std::mem::take(&mut self.guard)))
            }
            Meaning::Instead(part) => {
                let blow = self.blow.map(|place| &mut self.draft.blows[place]).ok_or(Misfit)?;
                let (parts, replaces) = (part.iter().cloned().collect(), blow.damage.len());
                blow.others.push(OtherDamage { parts, replaces, ..OtherDamage::default() });
            }
            Meaning::Variant(variant) => {
                let other = self.blow.and_then(|place| self.draft.blows[place].others.last_mut());
                other
                    .into_iter()
                    .for_each(|other| other.variant = other.variant.or(Some(*variant)));
            }
            // A step cannot wait for the one before it to hit.
            Meaning::Heal(_) | Meaning::Ward(_)
                if !self.draft.calls.is_empty() && self.has(|it| *it == Meaning::Hit) =>
            {
                return Err(Misfit);
            }
            Meaning::Heal(dice) => self.blow(self.helped(subject)).heal = Some(dice.clone()),
            Meaning::Ward(dice) => self.blow(self.helped(subject)).ward = Some(dice.clone()),
            // It only tells how its own condition ends.
            Meaning::Cure(name)
                if self.draft.states().any(|it| it.has(name)) && name != "grappled" => {}
            Meaning::Cure(name)
                if self.draft.blows.iter().any(|it| it.subject == Subject::Ally) =>
            {
                self.blow(Subject::Ally).cures.push(name.clone())
            }
            Meaning::Cure(name)
                if self.draft.has_effects()
                    && self
                        .draft
                        .guard
                        .tests
                        .contains(&Clause::Has(Whom::Target, name.clone())) =>
            {
                self.blow(Subject::Target).cures.push(name.clone())
            }
            Meaning::Cure(name) => self.blow(self.helped(subject)).cures.push(name.clone()),
            Meaning::Drain(percent, element) => {
                let blow = self.draft.blows.iter_mut().rfind(|blow| !blow.damage.is_empty());
                blow.ok_or(Misfit)?.drain = Some((*percent, element.clone()));
            }
            Meaning::Wither if self.draft.blows.iter().all(|it| it.damage.is_empty()) => {
                return Err(Misfit);
            }
            Meaning::Wither => self.blow(Subject::Target).withers = true,
            Meaning::Reposition(_) if self.is_second_choice() => {}
            Meaning::Reposition(way) => self.blow(Subject::Target).reposition = Some(*way),
            Meaning::LetsGo => {
                let blow = self
                    .draft
                    .blows
                    .iter_mut()
                    .rfind(|it| it.subject == Subject::Target && it.does_something());
                let blow = blow.filter(|it| {
                    it.states.iter().all(|it| !it.has("grappled") && !it.has("swallowed"))
                });
                blow.into_iter().for_each(|it| it.cures.push("grappled".into()));
            }
            Meaning::Split => self.blow(Subject::Itself).splits = true,
            Meaning::Summon(count) => {
                let words = self.phrases[self.place].span.clone();
                self.blow(Subject::Itself).summons =
                    Some(((count.middle() as u32).clamp(1, 20), words));
            }
            Meaning::GrabInstead => self.draft.may_grab_instead = true,
            Meaning::Feature(_)
                if self.draft.has_begun() && !self.has(|it| matches!(it, Meaning::Idle(_))) =>
            {
                return Err(Misfit);
            }
            Meaning::Feature(_) if self.draft.has_begun() => {}
            Meaning::Feature(feature) => self.draft.features.push(feature.clone()),
            // Of "charmed or frightened", it picks the first.
            Meaning::Condition(_) if self.is_second_choice() => {}
            // In "it attacks, then falls prone", who falls is not told.
            Meaning::Condition(_) if self.follows_its_attacks() => return Err(Misfit),
            Meaning::Condition(name) => {
                let before = &self.phrases[..self.place];
                if before.iter().any(|it| it.meaning == Meaning::Repeat)
                    && self.has(|it| *it == Meaning::Fail)
                {
                    self.branch = Branch::Worse(Worsening::SecondFailure);
                }
                let state = self.state_for(subject, name)?;
                state.names.extend((!state.has(name)).then(|| name.clone()));
            }
            Meaning::Bears(bearing) => self.state_for(subject, "")?.bearings.push(*bearing),
            Meaning::Do(on, deed) => self.deed(*on, deed, subject)?,
            _ if is_duration(meaning)
                || matches!(
                    meaning,
                    Meaning::Repeat
                        | Meaning::RepeatAt(_)
                        | Meaning::SuccessEnds
                        | Meaning::Closes(_)
                        | Meaning::Escape(_)
                ) =>
            {
                // One that comes before its effect is taken up when the sentence ends.
                if !self.phrases[self.place..].iter().any(|it| is_effect(&it.meaning))
                    || self.state.is_some()
                    || *meaning == Meaning::Repeat && self.has(|it| *it == Meaning::Fail)
                {
                    self.last(meaning)?;
                }
            }
            Meaning::Stop => {
                let lasts = |it: &Phrase| {
                    is_effect(&it.meaning)
                        && !matches!(it.meaning, Meaning::Damage(_) | Meaning::Half)
                };
                let first = self
                    .phrases
                    .iter()
                    .position(lasts)
                    .or(self.phrases.iter().position(|it| is_effect(&it.meaning)));
                let early =
                    self.phrases[..first.unwrap_or(0)].iter().filter(|it| is_duration(&it.meaning));
                early.into_iter().try_for_each(|it| self.last(&it.meaning))?;
                let state = self.state.map(|(blow, place)| &self.draft.blows[blow].states[place]);
                let is_open =
                    state.is_some_and(|it| !it.is_timed && !it.has("prone") && !it.has("grappled"));
                if let Some(span) = self.draft.span.clone().filter(|_| is_open) {
                    self.last(&span)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether the damage in hand is that of a save which is made again.
    fn is_toll(&self) -> bool {
        let repeats = self.draft.states().last().is_some_and(|it| it.repeats);
        let is_failed_repeat =
            self.phrases[..self.place].iter().any(|it| it.meaning == Meaning::Repeat)
                && self.has(|it| *it == Meaning::Fail);
        self.branch == Branch::Toll
            || repeats
                && (is_failed_repeat || self.branch == Branch::Worse(Worsening::SecondFailure))
    }

    fn follows_its_attacks(&self) -> bool {
        let before = &self.phrases[..self.place];
        let is_call =
            |it: &Phrase| matches!(&it.meaning, Meaning::Call(call) if names_an_action(call));
        let is_roll =
            |it: &Meaning| matches!(it, Meaning::Save { .. } | Meaning::Hit | Meaning::Gate(_));
        self.phrases[self.place].follows_comma && before.iter().any(is_call) && !self.has(is_roll)
    }

    /// "It falls prone or takes 2d6 damage" is one or the other.
    fn is_offered_for_a_condition(&self) -> bool {
        let before = self.phrases[..self.place].iter().map(|it| &it.meaning);
        let mut before = before.rev().filter(|it| **it != Meaning::Suffers);
        before.next() == Some(&Meaning::Call(Call::Or))
            && matches!(before.next(), Some(Meaning::Condition(_)))
    }

    fn is_second_choice(&self) -> bool {
        let is_listed = |it: &&Phrase| {
            matches!(
                it.meaning,
                Meaning::Condition(_) | Meaning::Reposition(_) | Meaning::Call(Call::Or)
            )
        };
        let before = Vec::from_iter(self.phrases[..self.place].iter().rev().take_while(is_listed));
        let mut list =
            before.iter().copied().chain(self.phrases[self.place..].iter().take_while(is_listed));
        let first = before.iter().rfind(|it| it.meaning != Meaning::Call(Call::Or));
        first.is_some_and(|first| {
            list.any(|it| it.meaning == Meaning::Call(Call::Or) && it.span.start > first.span.start)
        })
    }

    /// Healing is for an ally, though the prose calls that its target.
    fn helped(&self, subject: Subject) -> Subject {
        match subject {
            Subject::Target
                if self.draft.blows.first().is_some_and(|it| {
                    it.subject == Subject::Target && (it.save.is_some() || !it.damage.is_empty())
                }) =>
            {
                Subject::Itself
            }
            Subject::Target => Subject::Ally,
            subject => subject,
        }
    }

    fn damage_on_success(&mut self, part: &DamagePart) -> Result<(), Misfit> {
        let blow = self.draft.blows.iter().rfind(|blow| blow.save.is_some()).ok_or(Misfit)?;
        let whole: f64 = blow.damage.iter().map(|part| part.dice.middle()).sum();
        if (whole / 2.0 - part.dice.middle()).abs() <= 1.0 { self.halve() } else { Err(Misfit) }
    }

    /// Whether the sentence has damage that goes on from turn to turn.
    pub fn is_harm(&self) -> bool {
        let is_lasting = self.draft.has_begun() || !self.draft.calls.is_empty();
        let is_first = self.is_passive
            && self.draft.on.is_none()
            && self.draft.blows.len() <= 1
            && self.draft.states().next().is_none();
        let is_its_moment = self.sets_off
            || self.has(|it| matches!(it, Meaning::On(_)))
                && !self.has(|it| matches!(it, Meaning::Condition(_) | Meaning::While(_)));
        is_lasting && !is_first && !is_its_moment && self.has(|it| matches!(it, Meaning::Damage(_)))
    }

    fn damage(&mut self, part: &DamagePart) -> Result<(), Misfit> {
        let marks = |it: &&Phrase| {
            matches!(
                it.meaning,
                Meaning::EachTurn { .. }
                    | Meaning::Suffers
                    | Meaning::Condition(_)
                    | Meaning::Save { .. }
            )
        };
        let is_repeat = |it: &Phrase| it.meaning == Meaning::Repeat;
        let is_again = self.blow.is_none()
            && self.draft.blows.last().is_some_and(|it| it.damage.contains(part));
        if self.phrases[..self.place].iter().any(is_repeat)
            || is_again
                && !self.is_harm()
                && !self.has(|it| matches!(it, Meaning::Save { .. }) || is_guard(it))
        {
            return Err(Misfit);
        }
        let is_each = |it: &Phrase| matches!(it.meaning, Meaning::EachTurn { .. });
        let is_next = self.phrases[self.place..].iter().find(marks).is_some_and(is_each);
        let is_listed_first = !self.draft.has_effects() && self.draft.attack.is_some();
        if (is_next || self.phrases[..self.place].iter().any(is_each))
            && self.is_harm()
            && !is_listed_first
        {
            self.state_for(Subject::Target, "")?.harm.push(part.clone());
            return Ok(());
        }
        let previous = self.phrases[..self.place].iter().rfind(|it| {
            is_effect(&it.meaning)
                || matches!(
                    it.meaning,
                    Meaning::Test(_) | Meaning::Variant(_) | Meaning::Save { .. }
                )
        });
        let continues_other =
            previous.is_some_and(|it| matches!(it.meaning, Meaning::Instead(Some(_))));
        // Dice in a later sentence are more damage only if something is said to deal or take them.
        let is_stray = self.draft.has_effects()
            && !self.has(|it| {
                matches!(
                    it,
                    Meaning::Suffers
                        | Meaning::Do(..)
                        | Meaning::Save { .. }
                        | Meaning::Fail
                        | Meaning::Slay
                        | Meaning::Hit
                        | Meaning::Test(_)
                        | Meaning::Gate(_)
                )
            });
        if self.branch != Branch::Failure || (self.is_within || is_stray) && self.blow.is_none() {
            return Err(Misfit);
        }
        let blow = self.blow(Subject::Target);
        match blow.others.last_mut().filter(|_| continues_other) {
            Some(other) => other.parts.push(part.clone()),
            None => blow.damage.push(part.clone()),
        }
        Ok(())
    }
}
