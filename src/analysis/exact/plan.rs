//! Best play: each state's chance to win, swept backward from the round limit.

use std::cmp::Reverse;
use std::rc::Rc;

use super::graph::{Choice, FLOOR, Graph};
use super::node::Due;
use super::starts::Start;
use super::states::NodeId;
use crate::analysis::budget::Budget;
use crate::analysis::estimate::Estimate;
use crate::analysis::odds::OddsError;
use crate::domain::engine::{Lineup, State};
use crate::domain::model::scenario::Side;
use crate::domain::sorting::Order as _;

/// Actions this near to the best count as equal to it.
pub const TIE: f64 = 1e-12;
/// The most by which the sweeps that are left out may move a value.
pub const TOLERANCE: f64 = 1e-10;
/// A value is 1 only where the win is certain, as it is 0 only where there can be none.
const CEILING: f64 = 1.0 - f64::EPSILON;
const MOVE_WORK: u64 = 3;

/// Which move to make at each node, by the wave and the rounds that are left in it.
#[derive(Debug, Default)]
pub struct Policy {
    /// The last of a wave stands for all longer horizons too. Like layers are held once.
    layers: Vec<Vec<Rc<[u16]>>>,
    bytes: usize,
}

impl Policy {
    #[inline]
    pub fn pick(&self, node: NodeId, wave: u8, rounds_left: u32) -> usize {
        let layers = &self.layers[usize::from(wave)];
        layers[(rounds_left as usize).min(layers.len()) - 1][node as usize].into()
    }

    fn add_layer(&mut self, wave: usize, picks: &[u16]) {
        let same = self.layers[wave].last().filter(|last| ***last == *picks).cloned();
        self.bytes += if same.is_some() { 0 } else { size_of_val(picks) };
        self.layers[wave].push(same.unwrap_or_else(|| picks.into()));
    }
}

/// The first of `values` that is as good as the best.
pub fn first_best(values: &[f64]) -> usize {
    let best = values.iter().copied().fold(0.0, f64::max);
    values.iter().position(|value| *value >= best - TIE).unwrap_or(0)
}

/// All that can follow a start, whatever one side's heroes choose.
#[derive(Debug)]
pub struct Plan {
    pub graph: Graph,
    round_limit: u32,
    /// The first round of its wave in which each node can be reached.
    earliest: Vec<u16>,
    waves: Vec<WavePlan>,
    /// With its wave's `horizon` rounds left, counting the present one. An opening node is only ever
    /// reached in the next round, so its value is that with one round fewer.
    values: Vec<f64>,
    /// The waves from this one on have the values of their entries.
    entered_from: usize,
}

#[derive(Debug, Default)]
struct WavePlan {
    /// The nodes before it.
    entries: Vec<NodeId>,
    /// From the latest in a round, so that each comes after all that it leads to.
    midround: Vec<NodeId>,
    opening: Vec<NodeId>,
    horizon: u32,
    /// Whether a longer horizon would change nothing.
    is_settled: bool,
}

impl Plan {
    /// Takes a graph that holds nothing but `start`.
    pub fn explore(
        graph: Graph,
        lineup: &Lineup,
        side: Side,
        start: &Start,
        budget: &mut Budget,
    ) -> Result<Self, OddsError> {
        let waves: Vec<WavePlan> = (0..lineup.wave_count()).map(|_| WavePlan::default()).collect();
        let (round_limit, earliest, entered_from) =
            (lineup.round_limit(), vec![start.round as u16], waves.len());
        let mut plan =
            Self { graph, round_limit, earliest, waves, values: Vec::new(), entered_from };
        let (mut due, mut round) = (vec![start.node], start.round);
        for wave in usize::from(start.wave)..plan.waves.len() {
            (due, round) = (plan.explore_wave(wave, due, round, budget)?, 0);
        }
        plan.values =
            plan.graph.nodes().iter().map(|node| f64::from(node.winner == Some(side))).collect();
        Ok(plan)
    }

    /// Finds all that follows `due` within a wave, and gives the entries of the next.
    fn explore_wave(
        &mut self,
        wave: usize,
        mut due: Vec<NodeId>,
        first: u32,
        budget: &mut Budget,
    ) -> Result<Vec<NodeId>, OddsError> {
        let (graph, plan) = (&mut self.graph, &mut self.waves[wave]);
        let (mut next_wave, mut midround) = (Vec::new(), Vec::new());
        for round in first..=self.round_limit {
            let mut next_round = Vec::new();
            let mut visited = 0;
            while let Some(&node) = due.get(visited) {
                visited += 1;
                match graph.node(node).stage {
                    Due::Over => continue,
                    Due::BeforeWave => plan.entries.push(node),
                    Due::Opening => plan.opening.push(node),
                    Due::Midround(moment) => {
                        midround.push((Reverse(graph.moments().time(moment)), node))
                    }
                }
                let known = graph.nodes().len();
                graph.expand(node, budget)?;
                for (target, found) in graph.nodes().iter().enumerate().skip(known) {
                    self.earliest.push(round as u16 + u16::from(found.stage == Due::Opening));
                    let list = match found.stage {
                        Due::Opening => &mut next_round,
                        Due::BeforeWave => &mut next_wave,
                        _ => &mut due,
                    };
                    list.push(target as NodeId);
                }
            }
            due = next_round;
        }
        midround.order_by_key(|(time, _)| *time);
        plan.midround = midround.into_iter().map(|(_, node)| node).collect();
        Ok(next_wave)
    }

    /// The moves that make the side's chance the highest, from `start` on.
    pub fn policy(&mut self, start: &Start, budget: &mut Budget) -> Result<Policy, OddsError> {
        let mut policy = Policy { layers: vec![Vec::new(); self.waves.len()], bytes: 0 };
        let wave = usize::from(start.wave);
        self.enter_from(wave + usize::from(start.round > 0), Some(&mut policy), budget)?;
        if start.round > 0 {
            self.sweep(
                wave,
                (self.round_limit + 1).saturating_sub(start.round),
                Some(&mut policy),
                budget,
            )?;
        }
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
        let (node, wave, round) =
            (self.graph.node_of(state), usize::from(state.wave()), state.clock().round);
        if self.earliest.get(node as usize).is_none_or(|earliest| u32::from(*earliest) > round) {
            return Ok(None);
        }
        self.enter_from(wave + 1, None, budget)?;
        let (horizon, swept) = (self.round_limit + 1 - round, &self.waves[wave]);
        if horizon < swept.horizon || horizon > swept.horizon && !swept.is_settled {
            self.sweep(wave, horizon, None, budget)?;
        }
        let values = self.graph.moves(node).iter().map(|chosen| self.value_of(chosen));
        Ok(Some(values.map(|value| Estimate::solved(value, value > 0.0, value < 1.0)).collect()))
    }

    /// Finds the values of the entries of each wave, from the last back to `first`.
    fn enter_from(
        &mut self,
        first: usize,
        mut policy: Option<&mut Policy>,
        budget: &mut Budget,
    ) -> Result<(), OddsError> {
        for wave in (first..self.entered_from).rev() {
            let openings = self.sweep(wave, self.round_limit, policy.as_deref_mut(), budget)?;
            let plan = &mut self.waves[wave];
            // The openings are now a round ahead of the rest, which only a settled wave bears.
            plan.horizon *= u32::from(plan.is_settled);
            plan.opening
                .iter()
                .zip(openings)
                .for_each(|(node, value)| self.values[*node as usize] = value);
            for &node in &self.waves[wave].entries {
                self.values[node as usize] = self.best(node, &mut [], &mut Vec::new(), budget)?;
            }
            self.entered_from = wave;
        }
        Ok(())
    }

    /// Gives the values of the wave's opening nodes with `horizon` rounds left.
    fn sweep(
        &mut self,
        wave: usize,
        horizon: u32,
        mut policy: Option<&mut Policy>,
        budget: &mut Budget,
    ) -> Result<Vec<f64>, OddsError> {
        // Nothing is known until the sweep is through, and it may be stopped on the way.
        (self.waves[wave].horizon, self.waves[wave].is_settled) = (0, false);
        let mut picks = vec![0; policy.as_ref().map_or(0, |_| self.values.len())];
        let (mut openings, mut scratch) = (vec![0.0; self.waves[wave].opening.len()], Vec::new());
        for rounds_left in 1..=horizon {
            let plan = &self.waves[wave];
            for (node, value) in plan.opening.iter().zip(openings.drain(..)) {
                self.values[*node as usize] = value;
            }
            for &node in &plan.midround {
                self.values[node as usize] = self.best(node, &mut picks, &mut scratch, budget)?;
            }
            let mut change = 0.0_f64;
            for &node in &plan.opening {
                let (old, new) = (
                    self.values[node as usize],
                    self.best(node, &mut picks, &mut scratch, budget)?,
                );
                let proves_more = (old == 0.0) != (new == 0.0) || (old == 1.0) != (new == 1.0);
                change = change.max(if proves_more { 1.0 } else { new - old });
                openings.push(new);
            }
            if let Some(policy) = &mut policy {
                policy.add_layer(wave, &picks);
                budget.hold(self.graph.bytes() + policy.bytes)?;
            }
            // No later sweep changes a value by more than this one did.
            let is_settled = change * f64::from(self.round_limit) <= TOLERANCE;
            if is_settled || rounds_left == horizon {
                (self.waves[wave].horizon, self.waves[wave].is_settled) = (rounds_left, is_settled);
                break;
            }
        }
        Ok(openings)
    }

    /// The value of the best move at `node`. The move goes into `picks`, if those are kept.
    #[inline(always)]
    fn best(
        &self,
        node: NodeId,
        picks: &mut [u16],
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
            *pick = first_best(values) as u16;
        }
        budget.spend(work)?;
        Ok(best)
    }

    #[inline(always)]
    fn value_of(&self, chosen: &Choice) -> f64 {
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
