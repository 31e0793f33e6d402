//! The party's chance at many moments of one battle.

use std::sync::Arc;

use super::reach::Reach;
use crate::analysis::budget::{Allowance, Budget, MILLISECOND};
use crate::analysis::cancel::{Cancel, Cancelled};
use crate::analysis::estimate::Estimate;
use crate::analysis::exact::Solver;
use crate::analysis::options::Play;
use crate::analysis::sample::rough_chance;
use crate::analysis::subject::Subject;
use crate::domain::battle::Cast;
use crate::domain::engine::State;
use crate::domain::model::scenario::Side;

const EXACT: Allowance = Allowance::of(25, 6);
const SAMPLING: u64 = 10 * MILLISECOND;

/// Keeps what it learns of a battle, so that each further answer takes a few milliseconds.
///
/// All its samples share their dice, so a graph of them moves only as the battle does.
#[derive(Debug)]
pub struct Forecaster {
    cast: Arc<Cast>,
    solver: Solver,
    reach: Reach,
}

impl Forecaster {
    pub fn new(cast: Arc<Cast>) -> Self {
        Self { cast, solver: Solver::default(), reach: Reach::default() }
    }

    /// The party's chance to win from `state`, with automatic play.
    pub fn chance(&mut self, state: &State, cancel: &Cancel) -> Result<Estimate, Cancelled> {
        if let Some(outcome) = state.outcome(self.cast.lineup()) {
            return Ok(Estimate::proved(outcome.winner == Some(Side::Party)));
        }
        let subject = Subject::Position(Arc::clone(&self.cast), Box::new(state.clone()));
        let solve = || self.solver.solve(&subject, Play::Auto, &mut Budget::new(EXACT, cancel));
        match self.reach.attempt(state, solve)? {
            Some(odds) => Ok(odds.party_wins),
            None => rough_chance(&subject, None, SAMPLING, cancel),
        }
    }
}
