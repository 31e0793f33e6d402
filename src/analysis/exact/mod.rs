//! Odds from following every way that a battle can go: one side at a time where the battle is
//! basic, and else through a graph of its states.

mod bits;
mod branch;
mod by_side;
mod figures;
mod follow;
mod forward;
mod frontier;
mod graph;
mod node;
mod packing;
mod plan;
mod starts;
mod states;
mod tolerance;
mod widths;

use by_side::{Failure, Question};
use figures::Figures;
use forward::push_forward;
use graph::Graph;
pub use graph::preferred_actions;
pub use plan::Plan;
pub(super) use starts::Lineups;
use starts::Start;

use super::budget::{Allowance, Budget};
use super::odds::{Odds, OddsError, if_it_fits};
use super::options::Play;
use super::sample::Arena;
use super::subject::Subject;
use crate::domain::engine::{Lineup, State};
use crate::domain::model::scenario::Side;

/// The most that a graph is given. One that needs more is nearly always far out of reach.
const GRAPH_ALLOWANCE: Allowance = Allowance::of(5_000, 520);

const SMALL_GRAPH: Allowance = Allowance::of(300, 48);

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
        let is_over = matches!(subject, Subject::Position(cast, state) if state.outcome(cast.lineup()).is_some());
        if by_side::suits(lineups.unsettled()) && !is_over {
            let spent_before = budget.spent();
            // Best play sweeps every pair, and of several heroes' states few go with any one of the foes'.
            if play == Play::Best && lineups.unsettled().side(Side::Party).count() > 1 {
                let small = budget.within(SMALL_GRAPH, |budget| {
                    self.solve_by_graph(subject, &lineups, play, budget)
                });
                if let Some(odds) = if_it_fits(small)? {
                    return Ok(odds);
                }
            }
            match solve_by_side(subject, &lineups, play, budget) {
                Ok(figures) => return Ok(figures.into_odds(subject.scenario())),
                Err(Failure::Final(error)) => return Err(error),
                Err(Failure::Sparse) => budget.refund(budget.spent() - spent_before),
            }
        }
        budget
            .within(GRAPH_ALLOWANCE, |budget| self.solve_by_graph(subject, &lineups, play, budget))
    }

    pub(super) fn solve_by_graph(
        &mut self,
        subject: &Subject,
        lineups: &Lineups,
        play: Play,
        budget: &mut Budget,
    ) -> Result<Odds, OddsError> {
        let mut figures = Figures::new(lineups.unsettled());
        let spent_before = budget.spent();
        for number in 0..lineups.count() {
            let (lineup, chance) = lineups.select(number);
            match play {
                Play::Auto => self.add_automatic(lineups, &lineup, chance, &mut figures, budget)?,
                Play::Best => add_best(lineups, &lineup, chance, &mut figures, budget)?,
            }
            lineups.foresee_the_rest(number, budget.spent() - spent_before, budget)?;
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

fn solve_by_side(
    subject: &Subject,
    lineups: &Lineups,
    play: Play,
    budget: &mut Budget,
) -> Result<Figures, Failure> {
    let chooser = (play == Play::Best).then_some(Side::Party);
    // One battle's length, halved, tells early of a battle that is far too long to follow.
    let mut likely_rounds = 0;
    if by_side::is_large(lineups.unsettled()) && chooser.is_none() {
        likely_rounds =
            Arena::new(subject, 0, budget.cancel()).play(0, None).map_err(OddsError::from)?.rounds
                / 2;
    }
    let (mut figures, spent_before) = (Figures::new(lineups.unsettled()), budget.spent());
    for number in 0..lineups.count() {
        let (lineup, chance) = &lineups.select(number);
        let start = &lineups.first_state(lineup);
        let more = Question { lineup, start, chance: *chance, chooser, likely_rounds }
            .solve(&figures, budget)?;
        figures.join(more);
        lineups.foresee_the_rest(number, budget.spent() - spent_before, budget)?;
    }
    Ok(figures)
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
