//! The best move of a hero: solved where that is in reach, and otherwise searched for.

use std::borrow::Cow;
use std::sync::Arc;

use super::advice::{Advice, Basis, BetterMove};
use super::blind::{lineup_known_in, state_known};
use super::reach::Reach;
use crate::analysis::budget::{Allowance, Budget, MILLISECOND};
use crate::analysis::cancel::{Cancel, Cancelled};
use crate::analysis::estimate::Estimate;
use crate::analysis::exact::{Plan, plan_from, preferred_actions};
use crate::analysis::odds::{OddsError, if_it_fits};
use crate::analysis::search::{
    AMPLE_WORK, Aim, Certainty, FollowUp, Game, Learner, Verdict, foresee, race,
};
use crate::domain::battle::Cast;
use crate::domain::engine::{Action, Lineup, State};
use crate::domain::hunt::Hunt;

/// The work of the first answer, which is due within a frame.
const FIRST_LOOK: u64 = 4 * MILLISECOND;
/// Each further answer takes this many times the work of the last.
const GROWTH: u64 = 3;
/// Of the work of a search. The rest goes to playing the moves out.
const STUDY_PERCENT: u64 = 50;
/// With less work than this for a choice, it first studies for so many choices' worth.
const FIRST_STUDY_BELOW: u64 = 10 * MILLISECOND;
const HEAD_START: u64 = 12;
/// Exact chances within this share of the best count as equal to it.
const NEARLY_EQUAL: f64 = 0.000_5;

/// What a coach may spend on one piece of advice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Patience {
    exact: Allowance,
    search: u64,
}

impl Patience {
    /// For a person who has asked, and sees the answer sharpen.
    pub const ASKED: Self = Self::of_microseconds(300_000, 1_500_000);

    /// About this much time for a try at best play, and this much for a search if that fails.
    pub const fn of_microseconds(exact: u64, search: u64) -> Self {
        const MICROSECOND: u64 = MILLISECOND / 1_000;
        let exact = Allowance { work: exact * MICROSECOND, ..Allowance::of(0, 48) };
        Self { exact, search: search * MICROSECOND }
    }

    /// With a search that is so many times as long.
    #[must_use]
    pub const fn times(self, times: u64) -> Self {
        Self { search: self.search * times, ..self }
    }
}

/// What a coach has found out for one side.
#[derive(Debug, Default)]
struct Notes {
    plan: Option<Plan>,
    reach: Reach,
    learner: Option<Learner>,
}

/// Advises the heroes of one battle. What it solves or learns of it serves all later turns.
#[derive(Debug)]
pub struct Coach {
    cast: Arc<Cast>,
    patience: Patience,
    aim: Aim,
    /// The wave that the notes are of, and the lineup as it is known then, if that is not all of it.
    wave: u8,
    known: Option<Lineup>,
    notes: [Notes; 2],
}

impl Coach {
    /// One that plays to win, and of equal chances for the cheaper win.
    pub fn new(cast: Arc<Cast>, patience: Patience) -> Self {
        let (known, notes) = (lineup_known_in(&cast, 0), Default::default());
        Self { cast, patience, aim: Aim::WinCheaply, wave: 0, known, notes }
    }

    /// For tonight's battle. Before the last night it also counts what is carried to the next.
    pub fn of_hunt(hunt: &Hunt, patience: Patience) -> Option<Self> {
        let coach = Self::new(Arc::clone(hunt.battle()?.cast()), patience);
        let is_last = hunt.night() == hunt.trail().last_night();
        Some(if is_last { coach } else { Self { aim: Aim::Carry, ..coach } })
    }

    /// `state` without the rolls of later waves. What it noted without those of this wave is void.
    fn see<'s>(&mut self, state: &'s State) -> Cow<'s, State> {
        if std::mem::replace(&mut self.wave, state.wave()) != state.wave() {
            let known = lineup_known_in(&self.cast, state.wave());
            if known != self.known {
                (self.known, self.notes) = (known, Default::default());
            }
        }
        self.known.as_ref().map_or(Cow::Borrowed(state), |it| Cow::Owned(state_known(it, state)))
    }

    /// Whether `action` is clearly better than each of `others`, under dice of their own.
    pub fn is_clearly_better(
        &mut self,
        action: Action,
        others: &[Action],
        state: &State,
        cancel: &Cancel,
    ) -> Result<bool, Cancelled> {
        let actions = [&[action], others].concat();
        let again = self.race_again(self.aim, &actions, state, cancel)?;
        Ok(again.best == 0 && again.certainty == Certainty::Clear)
    }

    /// The winner of a race was lucky too, so it meets its rivals again under other dice.
    fn race_again(
        &mut self,
        aim: Aim,
        actions: &[Action],
        state: &State,
        cancel: &Cancel,
    ) -> Result<Verdict, Cancelled> {
        let state = &*self.see(state);
        let lineup = self.known.as_ref().unwrap_or(self.cast.lineup());
        let side = lineup[state.actor()].side;
        let (game, learner) =
            (Game { lineup, side, aim, cancel }, &self.notes[side as usize].learner);
        race(game, learner.as_ref(), state, actions, self.patience.search + 1)
    }

    /// There is no advice unless a hero is to choose.
    pub fn advise(&mut self, state: &State, cancel: &Cancel) -> Result<Option<Advice>, Cancelled> {
        self.think(state, cancel, None)
    }

    /// [`Coach::advise`] that tells `so_far` a first answer at once, and then ever better ones.
    pub fn advise_aloud(
        &mut self,
        state: &State,
        cancel: &Cancel,
        mut so_far: impl FnMut(Advice),
    ) -> Result<Option<Advice>, Cancelled> {
        self.think(state, cancel, Some(&mut so_far))
    }

    /// The move that it would have made in place of `played`, if that is surely better.
    pub fn better_than(
        &mut self,
        played: Action,
        state: &State,
        cancel: &Cancel,
    ) -> Result<Option<BetterMove>, Cancelled> {
        let advice = self.advise(state, cancel)?;
        let Some(advice) = advice.filter(|it| it.recommended != played) else { return Ok(None) };
        let action = advice.recommended;
        let (chances, basis) = if advice.basis == Basis::BestPlay {
            (advice.chance_after(action).zip(advice.chance_after(played)), advice.basis)
        } else {
            let again = self.race_again(Aim::Win, &[action, played], state, cancel)?;
            let is_sure = again.best == 0 && again.certainty == Certainty::Clear;
            (
                is_sure.then(|| (again.chances[0], again.chances[1])),
                Basis::Searched(again.certainty),
            )
        };
        Ok(chances.map(|(chance, chance_as_played)| BetterMove {
            action,
            chance,
            chance_as_played,
            basis,
        }))
    }

    /// For the questions that follow.
    pub fn set_patience(&mut self, patience: Patience) {
        self.patience = patience;
    }

    fn think(
        &mut self,
        state: &State,
        cancel: &Cancel,
        mut so_far: Option<&mut dyn FnMut(Advice)>,
    ) -> Result<Option<Advice>, Cancelled> {
        let state = &*self.see(state);
        let lineup = self.known.as_ref().unwrap_or(self.cast.lineup());
        let Patience { exact, search } = self.patience;
        let Some(hero) = state.chooser(lineup) else { return Ok(None) };
        let side = lineup[hero].side;
        let game = Game { lineup, side, aim: self.aim, cancel };
        let (notes, actions) = (&mut self.notes[side as usize], preferred_actions(lineup, state));
        let is_asked = so_far.is_some();
        let advice = |notes: &mut Notes, verdict: Verdict, basis| {
            let recommended = actions[verdict.best];
            let chances = actions.iter().copied().zip(verdict.chances).collect();
            let follow_up = match is_asked {
                true => notes.follow_up(game, (state, recommended), exact)?,
                false => FollowUp::default(),
            };
            Ok(Advice { side, chances, carried: verdict.carried, recommended, follow_up, basis })
        };
        let searched = |notes: &mut Notes, verdict: Verdict| {
            let basis = Basis::Searched(verdict.certainty);
            advice(notes, verdict, basis)
        };

        // The solver knows only the chance to win.
        let may_solve = self.aim != Aim::Carry;
        let mut solved = notes.recall(game, state, exact)?;
        if solved.is_none() {
            if let Some(tell) = &mut so_far {
                let verdict = race(game, notes.learner.as_ref(), state, &actions, FIRST_LOOK)?;
                tell(searched(notes, verdict)?);
            }
            solved = if may_solve { notes.solve(game, state, exact)? } else { None };
        }
        if let Some(chances) = solved {
            let best =
                cheapest_of_the_best(game, state, &actions, &chances, search.min(FIRST_LOOK))?;
            let verdict = Verdict {
                chances,
                carried: Vec::new(),
                best,
                certainty: Certainty::Clear,
                is_upset: false,
            };
            return advice(notes, verdict, Basis::BestPlay).map(Some);
        }
        let (mut left, mut stage) = (search, GROWTH * FIRST_LOOK);
        while let Some(tell) = so_far.as_mut().filter(|_| left > GROWTH * stage) {
            let verdict = notes.search(game, state, &actions, stage)?;
            tell(searched(notes, verdict)?);
            (left, stage) = (left - stage, GROWTH * stage);
        }
        let verdict = notes.search(game, state, &actions, left)?;
        searched(notes, verdict).map(Some)
    }
}

/// Of the actions whose exact chance is nearly the highest, the place of the one that leaves the side the most.
fn cheapest_of_the_best(
    game: Game,
    state: &State,
    actions: &[Action],
    chances: &[Estimate],
    work: u64,
) -> Result<usize, Cancelled> {
    let highest = chances.iter().map(Estimate::chance).fold(0.0, f64::max);
    // A slim chance is not to be halved for the sake of a potion.
    let is_near = |chance: &Estimate| chance.chance() >= highest * (1.0 - NEARLY_EQUAL);
    let places = Vec::from_iter((0..actions.len()).filter(|place| is_near(&chances[*place])));
    let near = Vec::from_iter(places.iter().map(|place| actions[*place]));
    Ok(places[if near.len() == 1 { 0 } else { race(game, None, state, &near, work)?.best }])
}

impl Notes {
    /// The exact chances, if `state` is among those that were solved before.
    fn recall(
        &mut self,
        game: Game,
        state: &State,
        allowance: Allowance,
    ) -> Result<Option<Vec<Estimate>>, Cancelled> {
        let Some(plan) = &mut self.plan else { return Ok(None) };
        Ok(if_it_fits(plan.chances(state, &mut Budget::new(allowance, game.cancel)))?.flatten())
    }

    fn solve(
        &mut self,
        game: Game,
        state: &State,
        allowance: Allowance,
    ) -> Result<Option<Vec<Estimate>>, Cancelled> {
        let solve = || -> Result<_, OddsError> {
            let mut budget = Budget::new(allowance, game.cancel);
            self.plan = None;
            let mut plan = plan_from(game.lineup, state, game.side, &mut budget)?;
            let chances = plan.chances(state, &mut budget)?;
            self.plan = Some(plan);
            Ok(chances)
        };
        Ok(self.reach.attempt(state, solve)?.flatten())
    }

    fn search(
        &mut self,
        game: Game,
        state: &State,
        actions: &[Action],
        work: u64,
    ) -> Result<Verdict, Cancelled> {
        let study = work / 100 * STUDY_PERCENT;
        let is_new = self.learner.is_none();
        let learner = self.learner.get_or_insert_with(|| Learner::new(game.lineup, 0));
        let openers = if work >= AMPLE_WORK { actions } else { &[] };
        // What it learns serves the whole battle, so a hasty coach does most of that at the start.
        let ahead = if is_new && work < FIRST_STUDY_BELOW { HEAD_START * work } else { 0 };
        learner.study(game, (state, openers), study + ahead, drop)?;
        race(game, Some(learner), state, actions, work - study)
    }

    fn follow_up(
        &mut self,
        game: Game,
        after: (&State, Action),
        allowance: Allowance,
    ) -> Result<FollowUp, Cancelled> {
        let solved = |state: &State| {
            let mut budget = Budget::new(allowance, game.cancel);
            let chances = self.plan.as_mut()?.chances(state, &mut budget).ok()??;
            let actions = preferred_actions(game.lineup, state).into_iter().zip(chances).rev();
            actions.max_by(|a, b| a.1.chance().total_cmp(&b.1.chance())).map(|(action, _)| action)
        };
        foresee(game, self.learner.as_ref(), after, solved)
    }
}
