//! Best play: each state's chance to win, swept backward from the round limit.

use super::graph::{FLOOR, Graph, Move, Stage};
use super::starts::Starts;
use super::states::NodeId;
use crate::analysis::budget::Budget;
use crate::analysis::estimate::Estimate;
use crate::analysis::odds::OddsError;
use crate::domain::engine::State;
use crate::domain::scenario::Side;

/// Actions this near to the best count as equal to it.
const TIE: f64 = 1e-12;
/// The most by which the sweeps that are left out may move a value.
const TOLERANCE: f64 = 1e-10;
/// A value is 1 only where the win is certain, as it is 0 only where there can be none.
const CEILING: f64 = 1.0 - f64::EPSILON;
const MOVE_WORK: u64 = 3;

/// Which move to make at each node, by the rounds that are left.
#[derive(Debug, Default)]
pub struct Policy {
    /// The last stands for all longer horizons too.
    layers: Vec<Vec<u8>>,
}

impl Policy {
    #[inline]
    pub fn pick(&self, node: NodeId, rounds_left: u32) -> usize {
        self.layers[(rounds_left as usize).min(self.layers.len()) - 1][node as usize].into()
    }
}

/// The first of `values` that is as good as the best.
pub fn first_best(values: &[f64]) -> usize {
    let best = values.iter().copied().fold(0.0, f64::max);
    values.iter().position(|value| *value >= best - TIE).unwrap_or(0)
}

/// All that can follow some starts, whatever one side's heroes choose.
#[derive(Debug)]
pub struct Plan {
    pub graph: Graph,
    side: Side,
    round_limit: u32,
    /// The first round in which each node can be reached.
    earliest: Vec<u16>,
    /// By the turns left, so that each comes after all that it leads to.
    midround: Vec<NodeId>,
    opening: Vec<NodeId>,
    /// With `horizon` rounds left, counting the present one. An opening node is only ever reached
    /// in the next round, so its value is that with one round fewer.
    values: Vec<f64>,
    horizon: u32,
    /// Whether a longer horizon would change nothing.
    is_settled: bool,
}

impl Plan {
    /// Takes a graph that holds nothing but `starts`.
    pub fn explore(
        mut graph: Graph,
        side: Side,
        starts: &Starts,
        budget: &mut Budget,
    ) -> Result<Self, OddsError> {
        let mut earliest = vec![starts.round as u16; graph.nodes().len()];
        let mut due: Vec<NodeId> = starts.nodes.iter().map(|(node, _)| *node).collect();
        let (mut opening, mut by_turns_left) = (Vec::new(), Vec::<Vec<NodeId>>::new());
        for round in starts.round..=starts.round_limit {
            let mut next_round = Vec::new();
            let mut visited = 0;
            while let Some(&node) = due.get(visited) {
                visited += 1;
                match graph.node(node).stage {
                    Stage::Won(_) => continue,
                    Stage::Opening => opening.push(node),
                    Stage::Midround(turns) => {
                        let turns = usize::from(turns);
                        by_turns_left.resize(by_turns_left.len().max(turns + 1), Vec::new());
                        by_turns_left[turns].push(node);
                    }
                }
                let known = graph.nodes().len();
                graph.expand(node, budget)?;
                for (target, found) in graph.nodes().iter().enumerate().skip(known) {
                    let is_next_round = found.stage == Stage::Opening;
                    earliest.push(round as u16 + u16::from(is_next_round));
                    if is_next_round { &mut next_round } else { &mut due }.push(target as NodeId);
                }
            }
            due = next_round;
        }
        Ok(Self {
            graph,
            side,
            round_limit: starts.round_limit,
            earliest,
            midround: by_turns_left.concat(),
            opening,
            values: Vec::new(),
            horizon: 0,
            is_settled: false,
        })
    }

    /// The moves that make the side's chance the highest, from `round` on.
    pub fn policy(&mut self, round: u32, budget: &mut Budget) -> Result<Policy, OddsError> {
        let mut policy = Policy::default();
        self.sweep((self.round_limit + 1).saturating_sub(round), Some(&mut policy), budget)?;
        Ok(policy)
    }

    /// Whether some play wins from `node`, in the round that was last swept for.
    pub fn can_win_from(&self, node: NodeId) -> bool {
        self.graph.moves(node).iter().any(|chosen| self.value_of(chosen) > 0.0)
    }

    /// The side's chance after each move in `state`, unless that lies outside what was explored.
    pub fn chances(
        &mut self,
        state: &State,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Estimate>>, OddsError> {
        let node = self.graph.node_of(state);
        if self.earliest.get(node as usize).is_none_or(|round| u32::from(*round) > state.round()) {
            return Ok(None);
        }
        let horizon = self.round_limit + 1 - state.round();
        if horizon < self.horizon || horizon > self.horizon && !self.is_settled {
            self.sweep(horizon, None, budget)?;
        }
        let values = self.graph.moves(node).iter().map(|chosen| self.value_of(chosen));
        Ok(Some(values.map(|value| Estimate::solved(value, value > 0.0, value < 1.0)).collect()))
    }

    fn sweep(
        &mut self,
        horizon: u32,
        mut policy: Option<&mut Policy>,
        budget: &mut Budget,
    ) -> Result<(), OddsError> {
        // Nothing is known until the sweep is through, and it may be stopped on the way.
        (self.horizon, self.is_settled) = (0, false);
        let is_won = |stage| f64::from(stage == Stage::Won(self.side));
        self.values = self.graph.nodes().iter().map(|node| is_won(node.stage)).collect();
        let mut picks = vec![0; policy.as_ref().map_or(0, |_| self.values.len())];
        let (mut openings, mut scratch) = (Vec::new(), Vec::new());
        for rounds_left in 1..=horizon {
            for (node, value) in self.opening.iter().zip(openings.drain(..)) {
                self.values[*node as usize] = value;
            }
            for &node in &self.midround {
                self.values[node as usize] = self.best(node, &mut picks, &mut scratch, budget)?;
            }
            let mut change = 0.0_f64;
            for &node in &self.opening {
                let (old, new) = (
                    self.values[node as usize],
                    self.best(node, &mut picks, &mut scratch, budget)?,
                );
                let proves_more = (old == 0.0) != (new == 0.0) || (old == 1.0) != (new == 1.0);
                change = change.max(if proves_more { 1.0 } else { new - old });
                openings.push(new);
            }
            if let Some(policy) = &mut policy {
                policy.layers.push(picks.clone());
                budget.hold(self.graph.bytes() + policy.layers.len() * picks.len())?;
            }
            // No later sweep changes a value by more than this one did.
            let is_settled = change * f64::from(self.round_limit) <= TOLERANCE;
            if is_settled || rounds_left == horizon {
                (self.horizon, self.is_settled) = (rounds_left, is_settled);
                break;
            }
        }
        Ok(())
    }

    /// The value of the best move at `node`. The move goes into `picks`, if those are kept.
    #[inline(always)]
    fn best(
        &self,
        node: NodeId,
        picks: &mut [u8],
        values: &mut Vec<f64>,
        budget: &mut Budget,
    ) -> Result<f64, OddsError> {
        let (mut best, mut work) = (0.0, 0);
        values.clear();
        for chosen in self.graph.moves(node) {
            let value = self.value_of(chosen);
            values.push(value);
            best = if value > best { value } else { best };
            work += MOVE_WORK + self.graph.edges(chosen).len() as u64;
        }
        if let Some(pick) = picks.get_mut(node as usize).filter(|_| values.len() > 1) {
            *pick = first_best(values) as u8;
        }
        budget.spend(work)?;
        Ok(best)
    }

    #[inline(always)]
    fn value_of(&self, chosen: &Move) -> f64 {
        let (mut sum, mut is_certain) = (0.0, true);
        for (target, weight) in self.graph.edges(chosen) {
            let value = self.values[target as usize];
            sum += weight * value;
            is_certain &= value == 1.0;
        }
        match (is_certain, sum > 0.0) {
            (true, _) => 1.0,
            (false, true) => sum.clamp(FLOOR, CEILING),
            (false, false) => 0.0,
        }
    }
}
