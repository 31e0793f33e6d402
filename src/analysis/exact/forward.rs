//! Pushes the chance of being in each state through a graph, a round at a time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::figures::Figures;
use super::frontier::Frontier;
use super::graph::Graph;
use super::node::Stage;
use super::plan::Policy;
use super::starts::Start;
use super::states::NodeId;
use super::tolerance::negligible_share;
use crate::analysis::budget::{Budget, MILLISECOND};
use crate::analysis::odds::{OddsError, if_it_fits};
use crate::domain::engine::{Lineup, Outcome};

const NODE_WORK: u64 = 15;
const EDGE_WORK: u64 = 2;
/// A state is not worth following with less than this share of the chance that may be ignored.
const FAINT: f64 = 1e-4;

/// A wave, and the rounds that were played before it. Each such battle is followed by itself, since
/// its own rounds count toward the limit and all toward the day's length.
type Battle = (u8, u32);

struct Flow<'a> {
    graph: &'a mut Graph,
    lineup: &'a Lineup,
    policy: Option<&'a Policy>,
    figures: &'a mut Figures,
    open: Frontier,
    battle: Battle,
    /// The states before each battle that is still to be followed.
    to_come: BTreeMap<Battle, Vec<(NodeId, f64)>>,
}

/// Adds to `figures` all that follows from `start`: by `policy`, or else by automatic play.
pub fn push_forward(
    graph: &mut Graph,
    lineup: &Lineup,
    start: &Start,
    policy: Option<&Policy>,
    figures: &mut Figures,
    budget: &mut Budget,
) -> Result<(), OddsError> {
    let mut negligible = start.mass * negligible_share(lineup);
    let (battle, (open, to_come)) = ((start.wave, start.rounds_before), Default::default());
    let mut flow = Flow { graph, lineup, policy, figures, open, battle, to_come };
    flow.open.keep_up_with(flow.graph);
    if flow.graph.node(start.node).stage == Stage::BeforeWave {
        flow.to_come.insert(battle, vec![(start.node, start.mass)]);
    } else {
        flow.open.add_mass(flow.graph, start.node, start.mass);
        flow.follow(start.round, flow.portion(&mut negligible), budget)?;
    }
    while let Some((battle, entries)) = flow.to_come.pop_first() {
        flow.battle = battle;
        for (node, mass) in entries {
            flow.play_event(node, mass, 1, budget)?;
        }
        flow.follow(1, flow.portion(&mut negligible), budget)?;
    }
    Ok(())
}

impl Flow<'_> {
    /// Takes out of `negligible` what one battle may leave.
    fn portion(&self, negligible: &mut f64) -> f64 {
        let waves_after = u32::from(self.lineup.wave_count() - 1 - self.battle.0);
        let portion = *negligible / f64::from(1 + self.to_come.len() as u32 + 8 * waves_after);
        *negligible -= portion;
        portion
    }

    /// Follows one battle from round `first` until all but `negligible` of it has ended.
    fn follow(
        &mut self,
        first: u32,
        mut negligible: f64,
        budget: &mut Budget,
    ) -> Result<(), OddsError> {
        let (spent_before, limit) = (budget.spent(), self.lineup.round_limit());
        let mut may_go_on_for_ever = false;
        for round in first..=limit {
            may_go_on_for_ever |= self.play_round(round, budget)?;
            if round == limit {
                break;
            }
            // Until then, even the faintest state may be needed for a proof.
            if may_go_on_for_ever && self.figures.has_seen_all_but_a_draw() {
                negligible -= self.drop_faint(negligible);
            }
            if self.open.next_round_mass() <= negligible {
                let grace = (budget.spent() - spent_before) / 2 + MILLISECOND;
                return self.seek_proofs(round + 1, grace, budget);
            }
        }
        self.call_a_draw(1.0);
        Ok(())
    }

    /// Plays a round, and says whether each state that could open it can open the next one too.
    fn play_round(&mut self, round: u32, budget: &mut Budget) -> Result<bool, OddsError> {
        // These are emptied first, since this round fills some of them again for the next.
        let opening = std::mem::take(&mut self.open.opening);
        let masses: Vec<f64> = opening.iter().map(|node| self.open.drain(*node)).collect();
        self.open.opening.reserve(opening.len());
        for (&node, mass) in opening.iter().zip(masses) {
            self.play_event(node, mass, round, budget)?;
        }
        budget.spend(NODE_WORK)?;
        while let Some(Reverse((_, moment))) = self.open.moments.pop() {
            budget.spend(NODE_WORK)?;
            let mut due = std::mem::take(&mut self.open.by_moment[usize::from(moment)]);
            for node in due.drain(..) {
                let mass = self.open.drain(node);
                self.play_event(node, mass, round, budget)?;
            }
            self.open.by_moment[usize::from(moment)] = due;
        }
        let (wave, rounds) = (self.battle.0, self.battle.1 + round);
        while let Some(node) = self.open.over.pop() {
            budget.spend(NODE_WORK * self.lineup.size() as u64)?;
            let (mass, state) = (self.open.drain(node), self.graph.state(node));
            self.figures.add_ending(
                Outcome { winner: state.winner(), rounds },
                self.lineup,
                state,
                mass,
            );
        }
        while let Some(node) = self.open.before_wave.pop() {
            let mass = self.open.drain(node);
            self.to_come.entry((wave + 1, rounds)).or_default().push((node, mass));
        }
        Ok(!opening.is_empty() && opening.iter().all(|node| self.open.mass[*node as usize] > 0.0))
    }

    #[inline(always)]
    fn play_event(
        &mut self,
        node: NodeId,
        mass: f64,
        round: u32,
        budget: &mut Budget,
    ) -> Result<(), OddsError> {
        self.graph.expand(node, budget)?;
        let graph = &*self.graph;
        self.open.keep_up_with(graph);
        let rounds_left = self.lineup.round_limit() + 1 - round;
        let pick = self.policy.map_or(0, |policy| policy.pick(node, self.battle.0, rounds_left));
        let chosen = &graph.moves(node)[pick];
        self.figures.add_damage(graph.node(node).actor, mass * chosen.damage);
        for (id, damage) in graph.reactions(chosen) {
            self.figures.add_damage(*id, mass * damage);
        }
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
            self.figures.leave_open(self.graph.state(node));
        }
        dropped
    }

    /// Ends every open battle in a draw, and counts `share` of its chance.
    fn call_a_draw(&mut self, share: f64) {
        let outcome = Outcome { winner: None, rounds: self.battle.1 + self.lineup.round_limit() };
        while let Some(node) = self.open.opening.pop() {
            let mass = share * std::mem::take(&mut self.open.mass[node as usize]);
            self.figures.add_ending(outcome, self.lineup, self.graph.state(node), mass);
        }
    }

    /// The figures are final, but what has not happened yet is only impossible if it never can.
    /// So this plays on for `grace` work, until no battle is open or a round changes nothing.
    fn seek_proofs(&mut self, from: u32, grace: u64, budget: &mut Budget) -> Result<(), OddsError> {
        let (deadline, unproved) = (budget.spent() + grace, self.open.opening.clone());
        for round in from..=self.lineup.round_limit() {
            let open_before = self.open.opening.len();
            if open_before == 0 {
                return Ok(());
            }
            // In a day, each further round would add battles to follow.
            let has_time = budget.spent() <= deadline && self.lineup.wave_count() == 1;
            let played = if has_time { if_it_fits(self.play_round(round, budget))? } else { None };
            let Some(kept_all) = played else {
                self.open.opening.clear();
                for node in unproved {
                    self.open.mass[node as usize] = 0.0;
                    self.figures.leave_open(self.graph.state(node));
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
