//! The chance to win after each action that a hero can take.

use std::sync::Arc;

use super::reach::Reach;
use crate::analysis::budget::{Allowance, Budget, MILLISECOND};
use crate::analysis::cancel::{Cancel, Cancelled};
use crate::analysis::estimate::Estimate;
use crate::analysis::exact::{Plan, first_best, plan_from, preferred_actions};
use crate::analysis::odds::{OddsError, if_it_fits};
use crate::analysis::sample::{Arena, Pairs};
use crate::analysis::subject::Subject;
use crate::domain::battle::Cast;
use crate::domain::engine::{Action, State};
use crate::domain::scenario::Side;

/// Enough for a margin of half a point.
const MOST_BATTLES: u64 = 40_000;

/// What a coach may spend on one piece of advice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Patience {
    exact: Allowance,
    sampling: u64,
}

impl Patience {
    /// For a person who has asked, and will wait half a second.
    pub const ASKED: Self = Self::of_microseconds(500_000, 150_000);

    /// About this much time for a try at best play, and this much for sampling if that fails.
    pub const fn of_microseconds(exact: u64, sampling: u64) -> Self {
        const MICROSECOND: u64 = MILLISECOND / 1_000;
        let exact = Allowance { work: exact * MICROSECOND, ..Allowance::of(0, 48) };
        Self { exact, sampling: sampling * MICROSECOND }
    }
}

/// How the chances of a piece of advice were found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// Exactly, with the side's heroes at their best from then on.
    BestPlay,
    /// From battles that share their dice, with automatic play from then on.
    Sampled,
}

impl Basis {
    pub fn describe(self) -> &'static str {
        match self {
            Self::BestPlay => "exact, with best play afterwards",
            Self::Sampled => "sampled, with automatic play afterwards",
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Advice {
    /// The side of the hero who is to act. The chances are this side's.
    pub side: Side,
    /// Each legal action with the chance to win after it: automatic play's first, Guard last.
    pub chances: Vec<(Action, Estimate)>,
    /// A sampled action has to beat automatic play's by more than luck to be this.
    pub recommended: Action,
    pub basis: Basis,
}

impl Advice {
    pub fn chance_after(&self, action: Action) -> Option<Estimate> {
        self.chances.iter().find(|(listed, _)| *listed == action).map(|(_, chance)| *chance)
    }
}

/// Advises the heroes of one battle. Once it has solved the battle, later turns cost nothing.
#[derive(Debug)]
pub struct Coach {
    cast: Arc<Cast>,
    patience: Patience,
    plans: [Option<Plan>; 2],
    reach: [Reach; 2],
}

impl Coach {
    pub fn new(cast: Arc<Cast>, patience: Patience) -> Self {
        Self { cast, patience, plans: Default::default(), reach: Default::default() }
    }

    /// There is no advice unless a hero is to choose.
    pub fn advise(&mut self, state: &State, cancel: &Cancel) -> Result<Option<Advice>, Cancelled> {
        let lineup = self.cast.lineup();
        let Some(hero) = state.chooser(lineup) else { return Ok(None) };
        let side = lineup[hero].side;
        let actions = preferred_actions(lineup, state);
        let (chances, best, basis) = match self.solve(state, side, cancel)? {
            Some(chances) => {
                let values: Vec<f64> = chances.iter().map(Estimate::chance).collect();
                (chances, first_best(&values), Basis::BestPlay)
            }
            None => {
                let (chances, best) = self.sample(state, side, &actions, cancel)?;
                (chances, best, Basis::Sampled)
            }
        };
        let recommended = actions[best];
        let chances = actions.into_iter().zip(chances).collect();
        Ok(Some(Advice { side, chances, recommended, basis }))
    }

    fn solve(
        &mut self,
        state: &State,
        side: Side,
        cancel: &Cancel,
    ) -> Result<Option<Vec<Estimate>>, Cancelled> {
        let kept = &mut self.plans[side as usize];
        let budget = || Budget::new(self.patience.exact, cancel);
        if let Some(plan) = kept
            && let Some(chances) = if_it_fits(plan.chances(state, &mut budget()))?.flatten()
        {
            return Ok(Some(chances));
        }
        let solve_afresh = || -> Result<_, OddsError> {
            let mut budget = budget();
            *kept = None;
            let mut plan = plan_from(self.cast.lineup(), state, side, &mut budget)?;
            let chances = plan.chances(state, &mut budget)?;
            *kept = Some(plan);
            Ok(chances)
        };
        Ok(self.reach[side as usize].attempt(state, solve_afresh)?.flatten())
    }

    /// The chance after each action, and the place of the best.
    fn sample(
        &self,
        state: &State,
        side: Side,
        actions: &[Action],
        cancel: &Cancel,
    ) -> Result<(Vec<Estimate>, usize), Cancelled> {
        let subject = Subject::Position(Arc::clone(&self.cast), state.clone());
        // Each turn has other dice, so that one run of luck cannot mislead a whole battle.
        let seed = u64::from(state.round()) << 8 | state.place() as u64;
        let mut arena = Arena::new(&subject, seed, cancel);
        let mut against_automatic = vec![Pairs::default(); actions.len()];
        'sampling: for number in 0..MOST_BATTLES {
            let mut automatic_wins = None;
            for (action, pairs) in actions.iter().zip(&mut against_automatic) {
                if arena.work() >= self.patience.sampling {
                    break 'sampling;
                }
                let wins = arena.play(number, Some(*action))?.winner == Some(side);
                pairs.add(*automatic_wins.get_or_insert(wins), wins);
            }
        }
        let assured_gains: Vec<f64> =
            against_automatic.iter().map(|pairs| pairs.gain() - pairs.margin() / 2.0).collect();
        let best = first_best(&assured_gains);
        Ok((against_automatic.iter().map(Pairs::chance_after).collect(), best))
    }
}
