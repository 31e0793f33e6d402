//! The states of a battle and the chances between them, found by playing each turn every way.
//!
//! The round is no part of a state, so a battle of a thousand rounds is no larger for it.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::states::{NodeId, States};
use crate::analysis::budget::Budget;
use crate::analysis::odds::OddsError;
use crate::domain::engine::{Action, Branches, Id, Lineup, State, Status, Weapons, take_turn};
use crate::domain::scenario::Side;

/// No weight, mass or value that can happen is let below this. The product of two cannot then
/// underflow, so 0 always means "cannot happen" and never "too small to hold".
pub const FLOOR: f64 = 1e-150;

/// Where in a round a state lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Before a round's first turn. Every edge to here starts a new round.
    Opening,
    /// With this many turns left. Every edge from here leads to fewer, or to another stage.
    Midround(u8),
    Won(Side),
}

#[derive(Debug, Clone, Copy)]
pub struct Node {
    pub stage: Stage,
    pub actor: Id,
    /// None until it is expanded.
    move_count: u8,
    first_move: u32,
}

/// One choice at a node, or automatic play where nobody chooses.
#[derive(Debug, Clone)]
pub struct Move {
    edges: Range<u32>,
    /// The mean damage of the turn.
    pub damage: f64,
}

/// After an error it is half built, and must be dropped.
#[derive(Debug)]
pub struct Graph {
    lineup: Lineup,
    /// The side whose heroes have a move for each action.
    chooser: Option<Side>,
    states: States,
    nodes: Vec<Node>,
    moves: Vec<Move>,
    targets: Vec<NodeId>,
    weights: Vec<f64>,
    dice_bytes: usize,
    branches: Branches,
    before: State,
    after: State,
    results: Vec<(NodeId, f64)>,
}

/// The actions open to whoever acts, by preference: automatic play's first and Guard last.
pub fn preferred_actions(lineup: &Lineup, state: &State) -> Vec<Action> {
    let automatic =
        Branches::new(Weapons::Seen).collect(|chance| state.automatic_action(lineup, chance));
    let mut actions: Vec<Action> = state.legal_actions(lineup).collect();
    actions.sort_by_key(|action| automatic.iter().all(|(usual, _)| usual != action));
    actions
}

/// Only someone who chooses looks at a weapon.
fn weapons_for(chooser: Option<Side>) -> Weapons {
    if chooser.is_some() { Weapons::Seen } else { Weapons::Unseen }
}

impl Graph {
    pub fn new(
        lineup: &Lineup,
        chooser: Option<Side>,
        budget: &mut Budget,
    ) -> Result<Self, OddsError> {
        // The chances of each total are worked out when first needed, but paid for now.
        let all_dice: FxHashSet<_> = lineup.ids().flat_map(|id| &lineup[id].blows).collect();
        let mut dice_bytes = 0;
        for dice in all_dice {
            budget.spend(2 * u64::from(dice.dice_count()) * u64::from(dice.spread()))?;
            dice_bytes += size_of::<f64>() * dice.spread() as usize;
        }
        budget.hold(dice_bytes)?;
        let before = State::at(lineup, lineup.fresh(), Side::Party, 0, 1);
        let (nodes, moves, targets, weights, results) = Default::default();
        Ok(Self {
            lineup: lineup.clone(),
            chooser,
            states: States::new(lineup),
            nodes,
            moves,
            targets,
            weights,
            dice_bytes,
            branches: Branches::new(weapons_for(chooser)),
            after: before.clone(),
            before,
            results,
        })
    }

    /// Makes room at once for as much as `like` holds, unless that would weigh on the budget.
    pub fn reserve_like(&mut self, like: &Self) {
        const SMALL: usize = 20_000;
        if like.nodes.len() <= SMALL {
            self.states.reserve(like.nodes.len());
            self.nodes.reserve(like.nodes.len());
            self.moves.reserve(like.moves.len());
            self.targets.reserve(like.targets.len().min(8 * SMALL));
            self.weights.reserve(like.weights.len().min(8 * SMALL));
        }
    }

    pub fn weapons(&self) -> Weapons {
        weapons_for(self.chooser)
    }

    /// Whether this is the graph of `lineup` too, which may only start elsewhere in it.
    pub fn serves(&self, lineup: &Lineup) -> bool {
        self.lineup.size() == lineup.size()
            && lineup.ids().all(|id| self.lineup[id] == lineup[id])
            && self.states.has_room_for(lineup)
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    #[inline]
    pub fn node(&self, node: NodeId) -> Node {
        self.nodes[node as usize]
    }

    pub fn statuses(&self, node: NodeId) -> impl Iterator<Item = Status> {
        self.states.statuses(node)
    }

    /// Those of a chooser's hero are in the order of [`preferred_actions`].
    #[inline]
    pub fn moves(&self, node: NodeId) -> &[Move] {
        let node = self.node(node);
        &self.moves[node.first_move as usize..][..node.move_count.into()]
    }

    #[inline]
    pub fn edges(&self, chosen: &Move) -> impl ExactSizeIterator<Item = (NodeId, f64)> {
        let edges = chosen.edges.start as usize..chosen.edges.end as usize;
        self.targets[edges.clone()].iter().copied().zip(self.weights[edges].iter().copied())
    }

    /// What it holds, and what a walk over it needs for each node.
    pub fn bytes(&self) -> usize {
        const WALK_BYTES: usize = 24;
        self.states.bytes()
            + self.nodes.len() * (size_of::<Node>() + WALK_BYTES)
            + self.moves.len() * size_of::<Move>()
            + self.targets.len() * (size_of::<NodeId>() + size_of::<f64>())
            + size_of_val(&*self.results)
            + self.dice_bytes
    }

    /// The work of playing one branch and finding its node. A large table outgrows the caches.
    pub fn branch_work(&self) -> u64 {
        let lookup = match self.nodes.len() {
            0..100_000 => 50,
            100_000..1_000_000 => 100,
            _ => 200,
        };
        lookup + 6 * self.lineup.size() as u64
    }

    pub fn node_of(&mut self, state: &State) -> NodeId {
        number(&mut self.states, &mut self.nodes, state)
    }

    /// Finds the moves of a node that is not the end of the battle, unless they are known.
    #[inline(always)]
    pub fn expand(&mut self, node: NodeId, budget: &mut Budget) -> Result<(), OddsError> {
        if self.node(node).move_count > 0 { Ok(()) } else { self.find_moves(node, budget) }
    }

    #[inline(never)]
    fn find_moves(&mut self, node: NodeId, budget: &mut Budget) -> Result<(), OddsError> {
        budget.spend(self.branch_work())?;
        self.states.restore(node, &self.lineup, &mut self.before);
        let first_move = self.moves.len();
        let actor = &self.lineup[self.before.actor()];
        if actor.is_hero && self.chooser == Some(actor.side) {
            for action in preferred_actions(&self.lineup, &self.before) {
                self.add_move(Some(action), budget)?;
            }
        } else {
            self.add_move(None, budget)?;
        }
        let node = &mut self.nodes[node as usize];
        node.first_move = first_move as u32;
        node.move_count = (self.moves.len() - first_move) as u8;
        Ok(())
    }

    fn add_move(&mut self, choice: Option<Action>, budget: &mut Budget) -> Result<(), OddsError> {
        let mut damage = 0.0;
        self.results.clear();
        loop {
            self.after.copy_from(&self.before);
            let event = take_turn(&self.lineup, &mut self.after, choice, &mut self.branches);
            let target = number(&mut self.states, &mut self.nodes, &self.after);
            let weight = self.branches.weight();
            damage += weight * f64::from(event.damage());
            match self.results.last_mut() {
                Some((last, sum)) if *last == target => *sum += weight,
                _ => self.results.push((target, weight)),
            }
            budget.spend(self.branch_work())?;
            budget.hold(self.bytes())?;
            if !self.branches.advance() {
                break;
            }
        }
        let start = self.targets.len() as u32;
        self.results.sort_unstable_by_key(|(target, _)| *target);
        for same in self.results.chunk_by(|a, b| a.0 == b.0) {
            self.targets.push(same[0].0);
            self.weights.push(same.iter().map(|(_, weight)| weight).sum::<f64>().max(FLOOR));
        }
        self.moves.push(Move { edges: start..self.targets.len() as u32, damage });
        Ok(())
    }
}

#[inline]
fn number(states: &mut States, nodes: &mut Vec<Node>, state: &State) -> NodeId {
    let node = states.number(state);
    if node as usize == nodes.len() {
        let (stage, actor) = match (state.winner(), state.place()) {
            (Some(side), _) => (Stage::Won(side), Id(0)),
            (None, 0) => (Stage::Opening, state.actor()),
            (None, _) => (Stage::Midround(state.turns_left_in_round() as u8), state.actor()),
        };
        nodes.push(Node { stage, actor, move_count: 0, first_move: 0 });
    }
    node
}
