//! Adds the phrases of one sentence to a draft: which state an effect joins, and how that ends.

use super::account::is_duration;
use super::conditions::is_inside;
use super::draft::{Guard, Standing, State};
use super::sentence::{Branch, Misfit, Sentence};
use crate::domain::model::moves::{Until, Worsening};
use crate::domain::model::rules::{Deed, Moment, On, Whose};
use crate::import::wording::{Meaning, Subject};

impl Sentence<'_> {
    /// The state that a condition called `name`, or with no name any other lasting effect, joins.
    pub fn state_for(&mut self, subject: Subject, name: &str) -> Result<&mut State, Misfit> {
        if let Branch::Worse(worsening) = self.branch {
            let blow =
                self.draft.blows.iter_mut().rfind(|blow| blow.save.is_some()).ok_or(Misfit)?;
            let state = blow.states.last_mut().ok_or(Misfit)?;
            let place =
                state.worse.iter().position(|it| it.0 == worsening).unwrap_or(state.worse.len());
            state.worse.extend((place == state.worse.len()).then(|| (worsening, State::default())));
            return Ok(&mut state.worse[place].1);
        }
        if self.branch == Branch::Toll {
            return Err(Misfit);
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
        // What goes on after one is swallowed, or set alight, is part of that.
        let goes_on = |it: &String| it == "burning" || is_inside(it) && !self.has(is_duration);
        let inside = self.draft.blows.iter().enumerate().rev().find_map(|(blow, it)| {
            Some((blow, it.states.iter().position(|it| it.names.iter().any(goes_on))?))
        });
        let inside = inside.filter(|_| {
            name.is_empty()
                && subject == Subject::Target
                && self.guard.is_empty()
                && self.has(|it| matches!(it, Meaning::EachTurn { .. }))
        });
        let (blow, place) = match open.or(named).or(inside) {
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

    /// The one in hand, or else the last that is more than a fall.
    pub fn last_state(&mut self) -> Option<&mut State> {
        match self.state {
            Some((blow, place)) => self.draft.blows[blow].states.get_mut(place),
            None => (self.draft.blows.iter_mut().flat_map(|it| &mut it.states))
                .rfind(|it| !it.has("prone")),
        }
    }

    /// Says how the state in hand ends.
    pub fn last(&mut self, meaning: &Meaning) -> Result<(), Misfit> {
        let is_escape = matches!(meaning, Meaning::Escape(_));
        let blows = self.draft.blows.iter().enumerate();
        let all = Vec::from_iter(blows.flat_map(|(at, blow)| {
            blow.states.iter().enumerate().map(move |(place, it)| ((at, place), it))
        }));
        // What a worse failure adds to a fall lasts one turn, as the fall does.
        let is_longer =
            matches!(meaning, Meaning::Turns(2..) | Meaning::Lasting | Meaning::EndsOn(_));
        let is_on_fall = all.last().is_some_and(|(_, it)| it.has("prone") && !it.worse.is_empty());
        if is_longer && is_on_fall && self.branch == Branch::Worse(Worsening::ByFive) {
            return Err(Misfit);
        }
        let holds = all.iter().rfind(|(_, it)| {
            is_escape && (it.has("grappled") || it.has("restrained")) && it.escape.is_none()
        });
        if is_escape && holds.is_none() && is_on_fall {
            return Err(Misfit);
        }
        let own = all
            .iter()
            .find(|(at, it)| Some(*at) == self.state && (!it.has("prone") || it.names.len() > 1));
        let Some(((blow, place), _)) = holds.or(own).or(all
            .iter()
            .rfind(|(_, it)| !it.has("prone") && (self.blow.is_none() || !is_duration(meaning))))
        else {
            if is_duration(meaning) {
                self.draft.span.get_or_insert(meaning.clone());
            }
            // With nothing that lasts, it is about an idle effect, or one that is still to be named.
            return if self.has(|it| matches!(it, Meaning::Damage(_)))
                && matches!(meaning, Meaning::Repeat)
            {
                Err(Misfit)
            } else {
                Ok(())
            };
        };
        let (blow, place) = (*blow, *place);
        let is_at_start =
            self.draft.on == Some(On { whose: Whose::Enemy, moment: Moment::StartsTurn });
        let blow = &mut self.draft.blows[blow];
        let (state, is_own) = (&mut blow.states[place], blow.subject == Subject::Itself);
        let is_second = self.branch == Branch::Worse(Worsening::SecondFailure);
        let has_second = state.worse.iter().any(|it| it.0 == Worsening::SecondFailure);
        let is_of_worse = matches!(self.branch, Branch::Worse(_))
            || state.worse.last().is_some_and(|it| it.1.has("unconscious"));
        match meaning {
            Meaning::Repeat | Meaning::Until(..) | Meaning::Turns(..10)
                if has_second && (is_second || state.repeats && *meaning == Meaning::Repeat) =>
            {
                let worse = &mut state.worse.last_mut().ok_or(Misfit)?.1;
                match meaning {
                    Meaning::Repeat => worse.repeats = true,
                    Meaning::Turns(turns) => worse.turns = Some(*turns),
                    _ => worse.turns = Some(1),
                }
            }
            Meaning::EndsOn(end) if is_of_worse && !state.worse.is_empty() => {
                state.worse.iter_mut().for_each(|it| it.1.ends_on = Some(*end));
                return Ok(());
            }
            Meaning::Repeat => state.repeats = true,
            Meaning::SuccessEnds if state.toll_save.is_some() => {
                match (state.toll_save.take(), &blow.save) {
                    (own, None) => state.escape = own,
                    (own, first) if own == *first => state.repeats = true,
                    _ => return Err(Misfit),
                }
            }
            Meaning::SuccessEnds => return Ok(()),
            Meaning::RepeatAt(moment) => {
                let on = On { whose: Whose::Own, moment: *moment };
                let rule = Standing::new(on, Guard::default(), Deed::End(None));
                state
                    .rules
                    .push(Standing { unless: Some(blow.save.clone().ok_or(Misfit)?), ..rule });
                state.is_timed |= *moment == Moment::StartsTurn;
                return Ok(());
            }
            Meaning::Closes(rule) => {
                let guard = Guard::of(rule.tests.iter().cloned());
                state.rules.push(Standing::new(rule.on, guard, Deed::End(None)));
                state.is_timed |= !state.harm.is_empty();
                return Ok(());
            }
            // What a worse failure brings lasts as long as the other would have.
            Meaning::Turns(..10) | Meaning::Until(..)
                if self.branch == Branch::Worse(Worsening::ByFive)
                    && !state.worse.is_empty()
                    && state.turns != Some(1)
                    && state.until.is_none()
                    && !state.has("prone") =>
            {
                return Err(Misfit);
            }

            _ if self.branch != Branch::Failure => return Ok(()),
            // Such a state has an escape that stands only until the block gives one.
            Meaning::Escape(save) if state.names.first().is_some_and(|it| is_inside(it)) => {
                state.escape = Some(save.clone())
            }
            Meaning::Escape(save) => _ = state.escape.get_or_insert(save.clone()),
            Meaning::EndsOn(end) => state.ends_on = Some(*end),
            Meaning::Concentration => state.needs_concentration = true,
            Meaning::Turns(turns @ 2) if state.turns == Some(10) => state.turns = Some(*turns),
            _ if state.turns.is_some() || state.until.is_some() => {}
            Meaning::Turns(turns) => state.turns = Some(*turns),
            // Inflicted as its bearer's turn starts, it lasts just that turn.
            Meaning::Until(Until::EndOfTurn, Subject::Target) if is_at_start => {
                state.until = Some(Until::EndOfTurn)
            }
            Meaning::Until(Until::NextTurn, Subject::Target) if !is_own => {
                let on = On { whose: Whose::Own, moment: Moment::StartsTurn };
                state.rules.push(Standing::new(on, Guard::default(), Deed::End(None)));
                // The turn that has just started is not its next.
                state.turns = Some(1 + u32::from(is_at_start));
            }
            Meaning::Until(_, Subject::Target) if !is_own => state.turns = Some(1),
            Meaning::Until(until, _) => state.until = Some(*until),
            _ => {}
        }
        state.is_timed = true;
        Ok(())
    }
}
