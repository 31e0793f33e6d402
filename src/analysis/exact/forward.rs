//! Pushes the chance of being in each state through a graph, a round at a time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::figures::Figures;
use super::follow::{FAINT, OpenBattle, Openings, Terms, follow};
use super::frontier::Frontier;
use super::graph::Graph;
use super::node::Due;
use super::plan::Policy;
use super::starts::Start;
use super::states::NodeId;
use super::tolerance::negligible_share;
use crate::analysis::budget::Budget;
use crate::analysis::odds::OddsError;
use crate::domain::engine::{Lineup, Outcome};

const NODE_WORK: u64 = 15;
const EDGE_WORK: u64 = 2;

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
    if flow.graph.node(start.node).stage == Due::BeforeWave {
        flow.to_come.insert(battle, vec![(start.node, start.mass)]);
    } else {
        flow.open.add_mass(flow.graph, start.node, start.mass);
        flow.follow(start.round, flow.portion(&mut negligible), budget)?;
    }
    while let Some((battle, entries)) = flow.to_come.pop_first() {
        flow.battle = battle;
        let first = lineup.first_round(battle.0);
        for (node, mass) in entries {
            flow.play_event(node, mass, first, budget)?;
        }
        flow.follow(first, flow.portion(&mut negligible), budget)?;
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

    fn follow(
        &mut self,
        first: u32,
        negligible: f64,
        budget: &mut Budget,
    ) -> Result<(), OddsError> {
        let (round_limit, has_policy) = (self.lineup.round_limit(), self.policy.is_some());
        // In a day, each further round would add battles to follow.
        let seeks_proofs = self.lineup.wave_count() == 1;
        follow(self, first, Terms { round_limit, negligible, has_policy, seeks_proofs }, budget)?;
        self.open.opening.drain(..).for_each(|node| self.open.mass[node as usize] = 0.0);
        Ok(())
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
}

impl OpenBattle for Flow<'_> {
    fn play_round(&mut self, round: u32, budget: &mut Budget) -> Result<Openings, OddsError> {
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
        let kept_all =
            !opening.is_empty() && opening.iter().all(|node| self.open.mass[*node as usize] > 0.0);
        Ok(match (kept_all, opening.len() == self.open.opening.len()) {
            (false, _) => Openings::Other,
            (true, false) => Openings::More,
            (true, true) => Openings::Same,
        })
    }

    fn open_mass(&self) -> f64 {
        self.open.next_round_mass()
    }

    fn alive(&mut self) -> Vec<bool> {
        let mut alive = vec![false; self.lineup.size()];
        for &node in &self.open.opening {
            let statuses = self.graph.state(node).statuses();
            alive.iter_mut().zip(statuses).for_each(|(alive, status)| *alive |= status.is_alive());
        }
        alive
    }

    fn drop_faint(&mut self, most: f64) -> f64 {
        let (Frontier { mass, opening, .. }, mut dropped) = (&mut self.open, 0.0);
        opening.retain(|node| {
            let mass = &mut mass[*node as usize];
            let is_faint = *mass < (most - dropped) * FAINT;
            if is_faint {
                dropped += std::mem::take(mass);
            }
            !is_faint
        });
        dropped
    }

    fn call_a_draw(&mut self, share: f64) {
        let outcome = Outcome { winner: None, rounds: self.battle.1 + self.lineup.round_limit() };
        for &node in &self.open.opening {
            let mass = share * self.open.mass[node as usize];
            self.figures.add_ending(outcome, self.lineup, self.graph.state(node), mass);
        }
    }

    fn figures(&mut self) -> &mut Figures {
        self.figures
    }
}
