//! Odds from following every way that a battle can go.

mod bits;
mod figures;
mod forward;
mod frontier;
mod graph;
mod node;
mod packing;
mod plan;
mod starts;
mod states;
mod tolerance;

use figures::Figures;
use forward::push_forward;
use graph::Graph;
pub use graph::preferred_actions;
pub use plan::{Plan, first_best};
use starts::{Lineups, Start};

use super::budget::Budget;
use super::odds::{Odds, OddsError};
use super::options::Play;
use super::subject::Subject;
use crate::domain::engine::{Lineup, State};
use crate::domain::scenario::Side;

/// Solves battles, and keeps the last graph in case the next battle only starts elsewhere in it.
#[derive(Debug, Default)]
pub struct Solver {
    graph: Option<Graph>,
}

impl Solver {
    pub fn solve(
        &mut self,
        subject: &Subject,
        play: Play,
        budget: &mut Budget,
    ) -> Result<Odds, OddsError> {
        let lineups = Lineups::of(subject, budget)?;
        let mut figures = Figures::new(lineups.unsettled());
        let spent_before = budget.spent();
        for number in 0..lineups.count() {
            let (lineup, chance) = lineups.select(number);
            match play {
                Play::Auto => {
                    self.add_automatic(&lineups, &lineup, chance, &mut figures, budget)?
                }
                Play::Best => add_best(&lineups, &lineup, chance, &mut figures, budget)?,
            }
            // The first lineups have the weakest blows, and so the most states: several times the
            // mean. If the rest are far out of reach even so, there is no use in going on.
            let mean_work = (budget.spent() - spent_before) as f64 / (number + 1) as f64;
            budget.foresee(mean_work * (lineups.count() - number - 1) as f64 / 8.0)?;
        }
        Ok(figures.into_odds(subject.scenario()))
    }

    fn add_automatic(
        &mut self,
        lineups: &Lineups,
        lineup: &Lineup,
        chance: f64,
        figures: &mut Figures,
        budget: &mut Budget,
    ) -> Result<(), OddsError> {
        // A graph that has filled half of the budget would leave too little for this battle.
        let is_useful =
            |graph: &Graph| graph.serves(lineup) && budget.hold(2 * graph.bytes()).is_ok();
        let mut graph = match self.graph.take() {
            Some(graph) if is_useful(&graph) => graph,
            last => {
                let mut graph = Graph::new(lineup, None, budget)?;
                if let Some(last) = last {
                    graph.reserve_like(&last);
                }
                graph
            }
        };
        let start = lineups.start(lineup, chance, &mut graph);
        push_forward(&mut graph, lineup, &start, None, figures, budget)?;
        self.graph = Some(graph);
        Ok(())
    }
}

fn add_best(
    lineups: &Lineups,
    lineup: &Lineup,
    chance: f64,
    figures: &mut Figures,
    budget: &mut Budget,
) -> Result<(), OddsError> {
    let mut graph = Graph::new(lineup, Some(Side::Party), budget)?;
    let start = lineups.start(lineup, chance, &mut graph);
    let mut plan = Plan::explore(graph, lineup, Side::Party, &start, budget)?;
    let policy = plan.policy(&start, budget)?;
    if plan.can_win_from(start.node) {
        figures.allow_party_win();
    }
    push_forward(&mut plan.graph, lineup, &start, Some(&policy), figures, budget)
}

/// All that can follow `state`, whatever the heroes of `side` choose.
pub fn plan_from(
    lineup: &Lineup,
    state: &State,
    side: Side,
    budget: &mut Budget,
) -> Result<Plan, OddsError> {
    let mut graph = Graph::new(lineup, Some(side), budget)?;
    let start = Start::at(state, 1.0, &mut graph);
    Plan::explore(graph, lineup, side, &start, budget)
}
