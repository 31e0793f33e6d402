//! Pushes the chance of being in each state through a graph, a round at a time.

use super::figures::Figures;
use super::frontier::Frontier;
use super::graph::Graph;
use super::plan::Policy;
use super::starts::Starts;
use super::states::NodeId;
use crate::analysis::budget::{Budget, MILLISECOND};
use crate::analysis::odds::{OddsError, if_it_fits};
use crate::domain::engine::{Lineup, Outcome, POTION_HIT_POINTS};
use crate::domain::scenario::Side;

const NODE_WORK: u64 = 15;
const EDGE_WORK: u64 = 2;
/// The most by which battles that are not followed to their end may move any figure.
const TOLERANCE: f64 = 1e-10;
/// A state is not worth following with less than this share of the chance that may be ignored.
const FAINT: f64 = 1e-4;

struct Flow<'a> {
    graph: &'a mut Graph,
    policy: Option<&'a Policy>,
    figures: &'a mut Figures,
    round_limit: u32,
    combatants: u64,
    open: Frontier,
}

/// The most that one battle can add to any figure: its length, hit points or damage.
fn largest_figure(lineup: &Lineup) -> f64 {
    let blows = lineup.ids().flat_map(|id| &lineup[id].blows);
    let overkill = 4 * blows.map(|dice| dice.highest()).max().unwrap_or(0);
    let most_taken = lineup.ids().zip(lineup.fresh()).map(|(id, fresh)| {
        let healing = POTION_HIT_POINTS * u32::from(fresh.potions);
        f64::from(lineup[id].max_hit_points + fresh.toughness() + healing + overkill)
    });
    most_taken.sum::<f64>().max(lineup.round_limit().into())
}

/// Adds to `figures` all that follows from `starts`: by `policy`, or else by automatic play.
pub fn push_forward(
    graph: &mut Graph,
    lineup: &Lineup,
    starts: &Starts,
    policy: Option<&Policy>,
    figures: &mut Figures,
    budget: &mut Budget,
) -> Result<(), OddsError> {
    let spent_before = budget.spent();
    let mut open = Frontier {
        mass: vec![0.0; graph.nodes().len()],
        by_turns_left: vec![Vec::new(); lineup.order(Side::Party).len()],
        ..Frontier::default()
    };
    let mut negligible = 0.0;
    let negligible_share = TOLERANCE / largest_figure(lineup);
    for &(node, mass) in &starts.nodes {
        open.add_mass(graph, node, mass);
        negligible += mass * negligible_share;
    }
    let (round_limit, combatants) = (starts.round_limit, lineup.size() as u64);
    let mut flow = Flow { graph, policy, figures, round_limit, combatants, open };
    let mut may_go_on_for_ever = false;
    for round in starts.round..=starts.round_limit {
        may_go_on_for_ever |= flow.play_round(round, budget)?;
        if round == starts.round_limit {
            break;
        }
        // Until then, even the faintest state may be needed for a proof.
        if may_go_on_for_ever && flow.figures.has_seen_all_but_a_draw() {
            negligible -= flow.drop_faint(negligible);
        }
        if flow.open.next_round_mass() <= negligible {
            let grace = (budget.spent() - spent_before) / 2 + MILLISECOND;
            return flow.seek_proofs(round + 1, grace, budget);
        }
    }
    flow.call_a_draw(1.0);
    Ok(())
}

impl Flow<'_> {
    /// Plays a round, and says whether each state that could open it can open the next one too.
    fn play_round(&mut self, round: u32, budget: &mut Budget) -> Result<bool, OddsError> {
        // These are emptied first, since this round fills some of them again for the next.
        let opening = std::mem::take(&mut self.open.opening);
        let masses: Vec<f64> = opening.iter().map(|node| self.open.drain(*node)).collect();
        self.open.opening.reserve(opening.len());
        for (&node, mass) in opening.iter().zip(masses) {
            self.play_turn(node, mass, round, budget)?;
        }
        budget.spend(NODE_WORK * self.open.by_turns_left.len() as u64)?;
        for turns_left in (1..self.open.by_turns_left.len()).rev() {
            let mut due = std::mem::take(&mut self.open.by_turns_left[turns_left]);
            for node in due.drain(..) {
                let mass = self.open.drain(node);
                self.play_turn(node, mass, round, budget)?;
            }
            self.open.by_turns_left[turns_left] = due;
        }
        while let Some((node, winner)) = self.open.won.pop() {
            budget.spend(NODE_WORK * self.combatants)?;
            let (outcome, mass) =
                (Outcome { winner: Some(winner), rounds: round }, self.open.drain(node));
            self.figures.add_ending(outcome, self.graph.statuses(node), mass);
        }
        Ok(!opening.is_empty() && opening.iter().all(|node| self.open.mass[*node as usize] > 0.0))
    }

    #[inline(always)]
    fn play_turn(
        &mut self,
        node: NodeId,
        mass: f64,
        round: u32,
        budget: &mut Budget,
    ) -> Result<(), OddsError> {
        self.graph.expand(node, budget)?;
        let graph = &*self.graph;
        if self.open.mass.len() < graph.nodes().len() {
            self.open.mass.resize(graph.nodes().len(), 0.0);
        }
        let rounds_left = self.round_limit + 1 - round;
        let chosen = &graph.moves(node)[self.policy.map_or(0, |it| it.pick(node, rounds_left))];
        self.figures.add_damage(graph.node(node).actor, mass * chosen.damage);
        for (target, weight) in graph.edges(chosen) {
            self.open.add_mass(graph, target, mass * weight);
        }
        budget.spend(NODE_WORK + EDGE_WORK * graph.edges(chosen).len() as u64)
    }

    /// Forgets the least likely states, with a chance of `most` in all, and gives that chance.
    /// Long after the likely battles are over, these would still make up most of the work.
    fn drop_faint(&mut self, most: f64) -> f64 {
        let Frontier { mass, opening, .. } = &mut self.open;
        let (mut dropped, mut last) = (0.0, None);
        opening.retain(|node| {
            let mass = &mut mass[*node as usize];
            let is_faint = *mass < (most - dropped) * FAINT;
            if is_faint {
                (dropped, last) = (dropped + std::mem::take(mass), Some(*node));
            }
            !is_faint
        });
        if let Some(node) = last {
            self.figures.leave_open(self.graph.statuses(node));
        }
        dropped
    }

    /// Ends every open battle in a draw, and counts `share` of its chance.
    fn call_a_draw(&mut self, share: f64) {
        let outcome = Outcome { winner: None, rounds: self.round_limit };
        for &node in &self.open.opening {
            let mass = share * self.open.mass[node as usize];
            self.figures.add_ending(outcome, self.graph.statuses(node), mass);
        }
    }

    /// The figures are final, but what has not happened yet is only impossible if it never can.
    /// So this plays on for `grace` work, until no battle is open or a round changes nothing.
    fn seek_proofs(&mut self, from: u32, grace: u64, budget: &mut Budget) -> Result<(), OddsError> {
        let (deadline, unproved) = (budget.spent() + grace, self.open.opening.clone());
        for round in from..=self.round_limit {
            let open_before = self.open.opening.len();
            if open_before == 0 {
                return Ok(());
            }
            let has_time = budget.spent() <= deadline;
            let played = if has_time { if_it_fits(self.play_round(round, budget))? } else { None };
            let Some(kept_all) = played else {
                for node in unproved {
                    self.figures.leave_open(self.graph.statuses(node));
                }
                return Ok(());
            };
            let repeats = kept_all && open_before == self.open.opening.len();
            // A policy may still change as the limit nears.
            if repeats && (self.policy.is_none() || self.figures.has_seen_all_but_a_draw()) {
                break;
            }
        }
        self.call_a_draw(0.0);
        Ok(())
    }
}
