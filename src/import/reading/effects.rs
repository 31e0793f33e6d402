//! Adds the phrases of one sentence to a draft: what happens, and for how long.

use super::account::is_effect;
use super::draft::{OtherDamage, Standing, State};
use super::sentence::{Branch, Misfit, Sentence};
use crate::domain::dice::Dice;
use crate::domain::model::moves::{DamagePart, EndsOn, Until, Worsening};
use crate::domain::model::rules::{Deed, Moment, On, Whose};
use crate::import::wording::{Call, Meaning, Subject};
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

fn is_duration(meaning: &Meaning) -> bool {
    matches!(
        meaning,
        Meaning::Turns(_)
            | Meaning::Until(..)
            | Meaning::Lasting
            | Meaning::EndsOn(_)
            | Meaning::Concentration
    )
}

impl Sentence<'_> {
    #[allow(clippy::collapsible_match, reason = "a guard would fall through to later arms")]
    pub fn effect(&mut self, meaning: &Meaning, subject: Subject) -> Result<(), Misfit> {
        let is_idle = matches!(meaning, Meaning::Reposition(_));
        match meaning {
            Meaning::Half => self.halve()?,
            Meaning::Damage(part) if self.branch == Branch::Success => {
                self.damage_on_success(part)?
            }
            _ if self.branch == Branch::Success && is_effect(meaning) => {
                return if is_idle { Ok(()) } else { Err(Misfit) };
            }
            Meaning::Suffers if subject == Subject::Itself => return Err(Misfit),
            Meaning::Damage(part) => self.damage(part)?,
            Meaning::Do(_, Deed::Add(part))
                if self.draft.attack.is_some() || !self.is_passive && self.draft.has_begun() =>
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
            Meaning::Heal(dice) => self.blow(self.helped(subject)).heal = Some(dice.clone()),
            Meaning::Ward(dice) => self.blow(self.helped(subject)).ward = Some(dice.clone()),
            Meaning::Cure(name) => self.blow(self.helped(subject)).cures.push(name.clone()),
            Meaning::Drain(percent, element) => {
                let blow = self.draft.blows.iter_mut().rfind(|blow| !blow.damage.is_empty());
                blow.ok_or(Misfit)?.drain = Some((*percent, element.clone()));
            }
            Meaning::Wither if self.draft.blows.iter().all(|it| it.damage.is_empty()) => {
                return Err(Misfit);
            }
            Meaning::Wither => self.blow(Subject::Target).withers = true,
            Meaning::Reposition(way) => self.blow(Subject::Target).reposition = Some(*way),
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
            Meaning::Condition(name) => {
                let state = self.state_for(subject, name)?;
                state.names.extend((!state.has(name)).then(|| name.clone()));
            }
            Meaning::Bears(bearing) => self.state_for(subject, "")?.bearings.push(*bearing),
            Meaning::Do(on, deed) => self.deed(*on, deed, subject)?,
            _ if is_duration(meaning)
                || matches!(meaning, Meaning::Repeat | Meaning::Escape(_)) =>
            {
                // One that comes before its effect is taken up when the sentence ends.
                if !self.phrases[self.place..].iter().any(|it| is_effect(&it.meaning))
                    || self.state.is_some()
                {
                    self.last(meaning)?;
                }
            }
            Meaning::Stop => {
                let first = self.phrases.iter().position(|it| is_effect(&it.meaning)).unwrap_or(0);
                let early = self.phrases[..first].iter().filter(|it| is_duration(&it.meaning));
                early.into_iter().try_for_each(|it| self.last(&it.meaning))?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Healing is for an ally, though the prose calls that its target.
    fn helped(&self, subject: Subject) -> Subject {
        match subject {
            Subject::Target
                if self.draft.has_begun() && self.draft.blows[0].subject == Subject::Target =>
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
        is_lasting && !is_first && self.has(|it| matches!(it, Meaning::Damage(_)))
    }

    fn damage(&mut self, part: &DamagePart) -> Result<(), Misfit> {
        let marks = |it: &&crate::import::wording::Phrase| {
            matches!(
                it.meaning,
                Meaning::EachTurn { .. }
                    | Meaning::Suffers
                    | Meaning::Condition(_)
                    | Meaning::Save { .. }
            )
        };
        let is_each =
            |it: &crate::import::wording::Phrase| matches!(it.meaning, Meaning::EachTurn { .. });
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

    /// The state that a condition called `name`, or with no name any other lasting effect, joins.
    fn state_for(&mut self, subject: Subject, name: &str) -> Result<&mut State, Misfit> {
        if let Branch::Worse(worsening) = self.branch {
            let blow =
                self.draft.blows.iter_mut().rfind(|blow| blow.save.is_some()).ok_or(Misfit)?;
            let state = blow.states.last_mut().ok_or(Misfit)?;
            let place =
                state.worse.iter().position(|it| it.0 == worsening).unwrap_or(state.worse.len());
            state.worse.extend((place == state.worse.len()).then(|| (worsening, State::default())));
            return Ok(&mut state.worse[place].1);
        }
        let is_same_phrase =
            self.place > 0 && self.phrases[self.place - 1].span == self.phrases[self.place].span;
        let is_open = |state: &State| match name {
            "" if is_same_phrase => true,
            "prone" | "grappled" => false,
            _ if state.has("grappled") => {
                name == "restrained"
                    || name.is_empty() && self.blow.is_some_and(|_| !self.has(is_duration))
            }
            _ => {
                !state.is_timed && !state.has("prone")
                    || name.is_empty()
                        && !self.phrases[self.place..].iter().any(|it| is_duration(&it.meaning))
                        && !state.has("prone")
            }
        };
        let is_same = |blow: usize| {
            (self.draft.blows[blow].subject == Subject::Itself) == (subject == Subject::Itself)
        };
        let open = self.state.filter(|(blow, place)| {
            is_same(*blow)
                && self.guard.is_empty()
                && (self.is_within && name != "prone"
                    || is_open(&self.draft.blows[*blow].states[*place]))
        });
        // A condition that is named again is the same one.
        let named = self
            .draft
            .blows
            .iter()
            .enumerate()
            .find_map(|(blow, it)| Some((blow, it.states.iter().position(|it| it.has(name))?)));
        let named = named
            .filter(|(blow, _)| self.guard.is_empty() && self.blow.is_none_or(|own| own == *blow));
        let (blow, place) = match open.or(named) {
            Some(found) => found,
            // What holds an enemy does not befall the creature itself.
            None if subject == Subject::Itself
                && self
                    .draft
                    .blows
                    .first()
                    .is_some_and(|it| it.subject == Subject::Target && it.does_something())
                && !self.has(is_duration) =>
            {
                return Err(Misfit);
            }
            None => {
                let states = &mut self.blow(subject).states;
                states.push(State::default());
                let place = states.len() - 1;
                (self.blow.ok_or(Misfit)?, place)
            }
        };
        self.state = Some((blow, place));
        Ok(&mut self.draft.blows[blow].states[place])
    }

    /// Says how the state in hand ends.
    fn last(&mut self, meaning: &Meaning) -> Result<(), Misfit> {
        let is_escape = matches!(meaning, Meaning::Escape(_));
        let blows = self.draft.blows.iter().enumerate();
        let all = Vec::from_iter(blows.flat_map(|(at, blow)| {
            blow.states.iter().enumerate().map(move |(place, it)| ((at, place), it))
        }));
        let holds = all.iter().rfind(|(_, it)| {
            is_escape && (it.has("grappled") || it.has("restrained")) && it.escape.is_none()
        });
        let own = all
            .iter()
            .find(|(at, it)| Some(*at) == self.state && (!it.has("prone") || it.names.len() > 1));
        let Some(((blow, place), _)) = holds.or(own).or(all
            .iter()
            .rfind(|(_, it)| !it.has("prone") && (self.blow.is_none() || !is_duration(meaning))))
        else {
            // With nothing that lasts, it is about an idle effect.
            return if self.has(|it| matches!(it, Meaning::Damage(_)))
                && matches!(meaning, Meaning::Repeat)
            {
                Err(Misfit)
            } else {
                Ok(())
            };
        };
        let (blow, place) = (*blow, *place);
        let blow = &mut self.draft.blows[blow];
        let (state, is_own) = (&mut blow.states[place], blow.subject == Subject::Itself);
        let is_second = self.branch == Branch::Worse(Worsening::SecondFailure);
        let has_second = state.worse.iter().any(|it| it.0 == Worsening::SecondFailure);
        let is_of_worse = matches!(self.branch, Branch::Worse(_))
            || state.worse.last().is_some_and(|it| it.1.has("unconscious"));
        match meaning {
            // What a second failure brings lasts for good.
            Meaning::Repeat if has_second && (is_second || state.repeats) => return Err(Misfit),
            Meaning::Until(..) | Meaning::Turns(..10) if has_second && is_second => {
                return Err(Misfit);
            }
            Meaning::EndsOn(end) if is_of_worse && !state.worse.is_empty() => {
                state.worse.iter_mut().for_each(|it| it.1.ends_on = Some(*end));
                return Ok(());
            }
            Meaning::Repeat => state.repeats = true,
            _ if self.branch != Branch::Failure => return Ok(()),
            Meaning::Escape(save) => _ = state.escape.get_or_insert(save.clone()),
            Meaning::EndsOn(end) => state.ends_on = Some(*end),
            Meaning::Concentration => state.needs_concentration = true,
            _ if state.turns.is_some() || state.until.is_some() => {}
            Meaning::Turns(turns) => state.turns = Some(*turns),
            Meaning::Until(Until::EndOfNextTurn | Until::EndOfTurn, Subject::Target) if !is_own => {
                state.turns = Some(1)
            }
            // Inflicted as its bearer's turn starts, it lasts just that turn.
            Meaning::Until(_, Subject::Target)
                if self.draft.on.is_some_and(|on| on.moment == Moment::StartsTurn) =>
            {
                state.turns = Some(1)
            }
            Meaning::Until(until, _) => state.until = Some(*until),
            _ => {}
        }
        state.is_timed = true;
        Ok(())
    }

    /// A deed holds always, answers the entry's moment, or lasts a while as a state.
    fn deed(&mut self, on: On, deed: &Deed, subject: Subject) -> Result<(), Misfit> {
        let lasts =
            self.has(is_duration) || self.is_within || self.is_chosen() || self.draft.has_begun();
        let is_answer = self.draft.on.is_some_and(|own| answers(own.moment, on.moment));
        let mut rule = Standing { on, guard: Default::default(), deed: deed.clone() };
        let is_of_roll = self.draft.attack.is_some()
            && !self.draft.has_effects()
            && on.moment == Moment::Attacks
            && !self.has(is_duration);
        if is_of_roll {
            self.draft.standing.push(rule);
            return Ok(());
        }
        if lasts && !(is_answer && matches!(deed, Deed::Ac(_) | Deed::Bonus(_))) {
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
            (Some(_), _) => return Err(Misfit),
            (None, Subject::Itself) => on.whose,
            (None, Subject::Ally) => Whose::OwnOrAlly,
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
        rule.guard = self.draft.guard.clone();
        rule.guard.add(self.guard.clone());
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
