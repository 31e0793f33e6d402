//! Solves a basic battle one side at a time.
//!
//! A basic turn reads little of its own side, only the actor's [`Stance`], so it is played once for
//! each state of the enemy and not for each pair of states. That makes it a sparse operator, which
//! is applied to a dense grid of all pairs. A pair then costs 8 bytes, and no search in a table.
//!
//! [`Stance`]: crate::domain::engine::Stance

mod best;
mod grid;
mod states;
mod turns;

use self::best::{best_picks, explore};
use self::grid::Grid;
use self::turns::Turns;
use super::branch::{Dealt, play_branch};
use super::figures::Figures;
use super::follow::{Terms, follow};
use super::graph::{FLOOR, pay_for_dice, weapons_for};
use super::tolerance::negligible_share;
use crate::analysis::budget::Budget;
use crate::analysis::odds::OddsError;
use crate::domain::engine::{Branches, Id, Lineup, State};
use crate::domain::model::scenario::Side;

/// With more, a side has too many states to list, or so few that a graph is quicker.
const MOST_COMBATANTS: usize = 10;
/// A second thread pays from about this product of everyone's toughness.
const LARGE: f64 = 30_000.0;
const START_WORK: u64 = 300;
/// What a graph spends on finding one edge.
const GRAPH_EDGE_WORK: u64 = 60;

/// Why there is no solution by sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    /// Few of its pairs can happen, so a graph may still solve it.
    Sparse,
    Final(OddsError),
}

impl From<OddsError> for Failure {
    fn from(error: OddsError) -> Self {
        Self::Final(error)
    }
}

pub fn suits(lineup: &Lineup) -> bool {
    lineup.is_basic() && lineup.size() <= MOST_COMBATANTS
}

pub fn is_large(lineup: &Lineup) -> bool {
    lineup.fresh().iter().map(|fresh| f64::from(fresh.toughness())).product::<f64>() > LARGE
}

/// One battle of a lineup to solve.
pub struct Question<'a> {
    pub lineup: &'a Lineup,
    pub start: &'a State,
    pub chance: f64,
    pub chooser: Option<Side>,
    /// A round that the battle is likely to reach, or 0.
    pub likely_rounds: u32,
}

impl Question<'_> {
    /// What it adds to `figures`.
    pub fn solve(&self, figures: &Figures, budget: &mut Budget) -> Result<Figures, Failure> {
        let dice_bytes = pay_for_dice(self.lineup, budget)?;
        let led_by = |leader| {
            move |budget: &mut Budget| {
                let mut figures = figures.sequel();
                self.solve_led_by(leader, dice_bytes, &mut figures, budget).map(|()| figures)
            }
        };
        let known = if self.start.is_fighting() {
            Some(self.start.leader())
        } else {
            self.lineup.order().leader()
        };
        if let Some(leader) = known {
            return led_by(leader)(budget);
        }
        let [first, second] = budget.in_halves(is_large(self.lineup), Side::BOTH.map(led_by))?;
        let mut both = first;
        both.join(second);
        Ok(both)
    }

    fn solve_led_by(
        &self,
        leader: Side,
        dice_bytes: usize,
        figures: &mut Figures,
        budget: &mut Budget,
    ) -> Result<(), Failure> {
        let (lineup, mut turns) = (self.lineup, Turns::new(self.lineup, self.chooser, dice_bytes));
        let starts = self.starts(leader, &mut turns, budget)?;
        let order = &lineup.wave(0).alternating[leader as usize];
        let mut living = (0..order.len()).filter(|slot| self.start[order[*slot]].is_alive());
        let schedule = (&order[..], living.nth(self.start.place()).unwrap_or(0));
        let (round, round_limit) = (self.start.round().max(1), lineup.round_limit());
        let unless_cancelled = |failure| {
            move |error| if error == OddsError::Cancelled { Failure::Final(error) } else { failure }
        };

        let mut picks = None;
        if self.chooser.is_some() {
            let rounds = round_limit + 1 - round;
            explore(&mut turns, schedule, rounds, budget)
                .map_err(unless_cancelled(Failure::Sparse))?;
            if picks.insert(best_picks(&turns, schedule, rounds, &starts, budget)?).can_win {
                figures.allow_party_win();
            }
        }
        let negligible =
            starts.iter().map(|(_, mass)| mass).sum::<f64>() * negligible_share(lineup);
        let terms =
            Terms { round_limit, negligible, has_policy: picks.is_some(), seeks_proofs: true };
        let mut grid = Grid::new(&mut turns, schedule, &starts, picks.as_ref(), figures);
        grid.likely_rounds = self.likely_rounds;
        follow(&mut grid, round, terms, budget).map_err(|error| {
            let is_sparse = 4 * grid.most_edges * GRAPH_EDGE_WORK < budget.spent();
            unless_cancelled(if is_sparse { Failure::Sparse } else { Failure::Final(error) })(error)
        })
    }

    /// The pairs of states before the first turn, with their chances.
    fn starts(
        &self,
        leader: Side,
        turns: &mut Turns,
        budget: &mut Budget,
    ) -> Result<Vec<([u32; 2], f64)>, OddsError> {
        let (mut starts, mut state) = (Vec::new(), self.start.clone());
        let mut branches = Branches::new(weapons_for(self.chooser));
        loop {
            if !self.start.is_fighting() {
                state.copy_from(self.start);
                play_branch(self.lineup, &mut state, None, &mut branches, &mut Dealt::by(Id(0)));
            }
            if state.leader() == leader {
                let pair = turns.sides.each_mut().map(|side| side.number(state.statuses()));
                starts.push((pair, (self.chance * branches.weight()).max(FLOOR)));
            }
            budget.spend(START_WORK)?;
            budget.hold(
                turns.bytes()
                    + size_of_val(&*starts)
                    + size_of::<f64>() * turns.counts().iter().product::<usize>(),
            )?;
            if !branches.advance() {
                return Ok(starts);
            }
        }
    }
}
