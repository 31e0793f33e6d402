//! Odds from following every way that a battle can go.

mod figures;
mod forward;
mod frontier;
mod graph;
mod packing;
mod plan;
mod starts;
mod states;

use figures::Figures;
use forward::push_forward;
use graph::Graph;
pub use graph::preferred_actions;
pub use plan::{Plan, first_best};
use starts::{Lineups, Starts};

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
        let mut lineups = Lineups::of(subject, budget)?;
        let mut figures = Figures::new(lineups.lineup().size());
        let spent_before = budget.spent();
        for number in 0..lineups.count() {
            let chance = lineups.select(number);
            match play {
                Play::Auto => self.add_automatic(&mut lineups, chance, &mut figures, budget)?,
                Play::Best => add_best(&mut lineups, chance, &mut figures, budget)?,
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
        lineups: &mut Lineups,
        chance: f64,
        figures: &mut Figures,
        budget: &mut Budget,
    ) -> Result<(), OddsError> {
        // A graph that has filled half of the budget would leave too little for this battle.
        let is_useful = |graph: &Graph| {
            graph.serves(lineups.lineup()) && budget.hold(2 * graph.bytes()).is_ok()
        };
        let mut graph = match self.graph.take() {
            Some(graph) if is_useful(&graph) => graph,
            last => {
                let mut graph = Graph::new(lineups.lineup(), None, budget)?;
                if let Some(last) = last {
                    graph.reserve_like(&last);
                }
                graph
            }
        };
        let lineup = lineups.lineup().clone();
        let starts = lineups.starts(chance, &mut graph, budget)?;
        push_forward(&mut graph, &lineup, &starts, None, figures, budget)?;
        self.graph = Some(graph);
        Ok(())
    }
}

fn add_best(
    lineups: &mut Lineups,
    chance: f64,
    figures: &mut Figures,
    budget: &mut Budget,
) -> Result<(), OddsError> {
    let lineup = lineups.lineup().clone();
    let mut graph = Graph::new(&lineup, Some(Side::Party), budget)?;
    let starts = lineups.starts(chance, &mut graph, budget)?;
    let mut plan = Plan::explore(graph, Side::Party, &starts, budget)?;
    let policy = plan.policy(starts.round, budget)?;
    if starts.nodes.iter().any(|(node, _)| plan.can_win_from(*node)) {
        figures.allow_party_win();
    }
    push_forward(&mut plan.graph, &lineup, &starts, Some(&policy), figures, budget)
}

/// All that can follow `state`, whatever the heroes of `side` choose.
pub fn plan_from(
    lineup: &Lineup,
    state: &State,
    side: Side,
    budget: &mut Budget,
) -> Result<Plan, OddsError> {
    let mut graph = Graph::new(lineup, Some(side), budget)?;
    let starts = Starts::at(state, lineup.round_limit(), &mut graph);
    Plan::explore(graph, side, &starts, budget)
}
