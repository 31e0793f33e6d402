//! The best move of a hero: solved where that is in reach, and otherwise searched for.

use std::sync::Arc;

use super::advice::{Advice, Basis, BetterMove};
use super::reach::Reach;
use crate::analysis::budget::{Allowance, Budget, MILLISECOND};
use crate::analysis::cancel::{Cancel, Cancelled};
use crate::analysis::estimate::Estimate;
use crate::analysis::exact::{Plan, plan_from, preferred_actions};
use crate::analysis::odds::{OddsError, if_it_fits};
use crate::analysis::search::{Aim, Certainty, Game, Learner, Verdict, race};
use crate::domain::battle::Cast;
use crate::domain::engine::{Action, State};

/// The work of the first answer, which is due within a frame.
const FIRST_LOOK: u64 = 4 * MILLISECOND;
/// Each further answer takes this many times the work of the last.
const GROWTH: u64 = 3;
/// Of the work of a search. The rest goes to playing the moves out.
const STUDY_PERCENT: u64 = 50;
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
    notes: [Notes; 2],
}

impl Coach {
    pub fn new(cast: Arc<Cast>, patience: Patience) -> Self {
        Self { cast, patience, notes: Default::default() }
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
        let (action, side) = (advice.recommended, advice.side);
        let (chances, basis) = if advice.basis == Basis::BestPlay {
            (advice.chance_after(action).zip(advice.chance_after(played)), advice.basis)
        } else {
            // The winner of a race was lucky too, so the two meet again under other dice.
            let game = Game { lineup: self.cast.lineup(), side, aim: Aim::Win, cancel };
            let learner = self.notes[side as usize].learner.as_ref();
            let again = race(game, learner, state, &[action, played], self.patience.search + 1)?;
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
        let (lineup, Patience { exact, search }) = (self.cast.lineup(), self.patience);
        let Some(hero) = state.chooser(lineup) else { return Ok(None) };
        let side = lineup[hero].side;
        let game = Game { lineup, side, aim: Aim::WinCheaply, cancel };
        let (notes, actions) = (&mut self.notes[side as usize], preferred_actions(lineup, state));
        let advice = |chances: Vec<Estimate>, recommended, basis| {
            let chances = actions.iter().copied().zip(chances).collect();
            Advice { side, chances, recommended, basis }
        };
        let searched = |Verdict { chances, best, certainty }| {
            advice(chances, actions[best], Basis::Searched(certainty))
        };

        let mut solved = notes.recall(game, state, exact)?;
        if solved.is_none() {
            if let Some(tell) = &mut so_far {
                tell(searched(race(game, notes.learner.as_ref(), state, &actions, FIRST_LOOK)?));
            }
            solved = notes.solve(game, state, exact)?;
        }
        if let Some(chances) = solved {
            let best =
                cheapest_of_the_best(game, state, &actions, &chances, search.min(FIRST_LOOK))?;
            return Ok(Some(advice(chances, best, Basis::BestPlay)));
        }
        let (mut left, mut stage) = (search, GROWTH * FIRST_LOOK);
        while let Some(tell) = so_far.as_mut().filter(|_| left > GROWTH * stage) {
            tell(searched(notes.search(game, state, &actions, stage)?));
            (left, stage) = (left - stage, GROWTH * stage);
        }
        Ok(Some(searched(notes.search(game, state, &actions, left)?)))
    }
}

/// Of the actions whose exact chance is nearly the highest, the one that leaves the side the most.
fn cheapest_of_the_best(
    game: Game,
    state: &State,
    actions: &[Action],
    chances: &[Estimate],
    work: u64,
) -> Result<Action, Cancelled> {
    let highest = chances.iter().map(Estimate::chance).fold(0.0, f64::max);
    // A slim chance is not to be halved for the sake of a potion.
    let is_near = |chance: &Estimate| chance.chance() >= highest * (1.0 - NEARLY_EQUAL);
    let near = actions.iter().zip(chances).filter(|(_, chance)| is_near(chance));
    let near: Vec<Action> = near.map(|(action, _)| *action).collect();
    Ok(near[if near.len() == 1 { 0 } else { race(game, None, state, &near, work)?.best }])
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
        let learner = self.learner.get_or_insert_with(|| Learner::new(game.lineup, 0));
        learner.study(game, state, study, drop)?;
        race(game, Some(learner), state, actions, work - study)
    }
}
