//! The states of a battle and the chances between them, found by playing each turn every way.
//!
//! The round is no part of a state, so a battle of a thousand rounds is no larger for it.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::branch::{Dealt, play_branch};
use super::node::{Moments, Node};
use super::states::{NodeId, States};
use crate::analysis::budget::Budget;
use crate::analysis::odds::OddsError;
use crate::domain::engine::{Action, Branches, Id, Lineup, State, Weapons};
use crate::domain::model::scenario::Side;
use crate::domain::model::wave::TurnOrder;
use crate::domain::sorting::Order as _;

/// No weight, mass or value that can happen is let below this. The product of two cannot then
/// underflow, so 0 always means "cannot happen" and never "too small to hold".
pub const FLOOR: f64 = 1e-150;
/// The least that one order of initiative costs.
const ORDER_WORK: f64 = 100_000.0;

/// One choice at a node, or automatic play where nobody chooses.
#[derive(Debug, Clone)]
pub struct Choice {
    edges: Range<u32>,
    /// The mean damage that the actor deals.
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
    moments: Moments,
    moves: Vec<Choice>,
    /// The mean damage that others deal, by the first edge of the move that sets it off.
    reactions: FxHashMap<u32, Vec<(Id, f64)>>,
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
    actions.order_by_key(|action| automatic.iter().all(|(usual, _)| usual != action));
    actions
}

/// Only someone who chooses looks at a weapon.
pub fn weapons_for(chooser: Option<Side>) -> Weapons {
    if chooser.is_some() { Weapons::Seen } else { Weapons::Unseen }
}

/// Gives the bytes that the chances of all totals will take.
pub fn pay_for_dice(lineup: &Lineup, budget: &mut Budget) -> Result<usize, OddsError> {
    // The chances of each total are worked out when first needed, but paid for now.
    let blows = lineup.ids().flat_map(|id| &lineup[id].blows);
    let all_dice: FxHashSet<_> = blows.chain(lineup.dice_of_moves()).collect();
    if lineup.order() == TurnOrder::Initiative {
        for wave in 0..lineup.wave_count() {
            let present = Side::BOTH.map(|side| lineup.present(side, wave).len());
            let orders: f64 = (1..=present[0] + present[1]).map(|count| count as f64).product();
            budget.foresee(orders * ORDER_WORK)?;
        }
    }
    let mut dice_bytes = 0;
    for dice in all_dice {
        budget.spend(2 * u64::from(dice.dice_count()) * u64::from(dice.spread()))?;
        dice_bytes += size_of::<(u32, f64)>() * dice.spread() as usize;
    }
    budget.hold(dice_bytes)?;
    Ok(dice_bytes)
}

impl Graph {
    pub fn new(
        lineup: &Lineup,
        chooser: Option<Side>,
        budget: &mut Budget,
    ) -> Result<Self, OddsError> {
        let dice_bytes = pay_for_dice(lineup, budget)?;
        let before = State::new(lineup);
        let (nodes, moments, moves, reactions, targets, weights, results) = Default::default();
        Ok(Self {
            lineup: lineup.clone(),
            chooser,
            states: States::new(lineup),
            nodes,
            moments,
            moves,
            reactions,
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

    /// Whether this is the graph of `lineup` too, which may only start elsewhere in it.
    pub fn serves(&self, lineup: &Lineup) -> bool {
        self.lineup.plays_like(lineup) && self.states.has_room_for(lineup)
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    #[inline]
    pub fn node(&self, node: NodeId) -> Node {
        self.nodes[node as usize]
    }

    pub fn moments(&self) -> &Moments {
        &self.moments
    }

    /// The state of `node`, in round 1.
    pub fn state(&mut self, node: NodeId) -> &State {
        self.states.restore(node, &self.lineup, &mut self.before);
        &self.before
    }

    /// The mean damage that others than the actor deal in `chosen`.
    #[inline]
    pub fn reactions(&self, chosen: &Choice) -> &[(Id, f64)] {
        let known = (!self.reactions.is_empty()).then(|| self.reactions.get(&chosen.edges.start));
        known.flatten().map_or(&[], |dealt| dealt)
    }

    /// Those of a chooser's hero are in the order of [`preferred_actions`].
    #[inline]
    pub fn moves(&self, node: NodeId) -> &[Choice] {
        let node = self.node(node);
        &self.moves[node.first_move as usize..][..node.move_count.into()]
    }

    #[inline]
    pub fn edges(&self, chosen: &Choice) -> impl ExactSizeIterator<Item = (NodeId, f64)> {
        let edges = chosen.edges.start as usize..chosen.edges.end as usize;
        self.targets[edges.clone()].iter().copied().zip(self.weights[edges].iter().copied())
    }

    /// What it holds, and what a walk over it needs for each node.
    pub fn bytes(&self) -> usize {
        const WALK_BYTES: usize = 16;
        const REACTION_BYTES: usize = 128;
        self.states.bytes()
            + self.nodes.len() * (size_of::<Node>() + WALK_BYTES)
            + self.moves.len() * size_of::<Choice>()
            + self.targets.len() * (size_of::<NodeId>() + size_of::<f64>())
            + size_of_val(&*self.results)
            + self.reactions.len() * REACTION_BYTES
            + self.dice_bytes
    }

    /// The work of playing one branch and finding its node. A large table outgrows the caches.
    pub fn branch_work(&self) -> u64 {
        let lookup = match self.nodes.len() {
            0..100_000 => 50,
            100_000..1_000_000 => 100,
            _ => 200,
        };
        lookup + if self.lineup.is_basic() { 6 } else { 25 } * self.lineup.size() as u64
    }

    pub fn node_of(&mut self, state: &State) -> NodeId {
        number(&mut self.states, &mut self.nodes, &mut self.moments, &self.lineup, state)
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
        let (first_move, actor) = (self.moves.len(), self.node(node).actor);
        let chooses =
            |side| self.before.chooser(&self.lineup).is_some_and(|id| self.lineup[id].side == side);
        if self.chooser.is_some_and(chooses) {
            for action in preferred_actions(&self.lineup, &self.before) {
                self.add_move(actor, Some(action), budget)?;
            }
        } else {
            self.add_move(actor, None, budget)?;
        }
        let node = &mut self.nodes[node as usize];
        node.first_move = first_move as u32;
        node.move_count = (self.moves.len() - first_move) as u16;
        if self.moments.is_full() { Err(OddsError::TooMuchWork) } else { Ok(()) }
    }

    fn add_move(
        &mut self,
        actor: Id,
        choice: Option<Action>,
        budget: &mut Budget,
    ) -> Result<(), OddsError> {
        let (mut damage, mut by_others) = (0.0, Vec::<(Id, f64)>::new());
        let mut dealt = Dealt::by(actor);
        self.results.clear();
        loop {
            self.after.copy_from(&self.before);
            let Self { lineup, after, branches, .. } = self;
            play_branch(lineup, after, choice, branches, &mut dealt);
            let target =
                number(&mut self.states, &mut self.nodes, &mut self.moments, lineup, after);
            let weight = self.branches.weight();
            damage += weight * std::mem::take(&mut dealt.by_actor) as f64;
            while let Some((id, amount)) = dealt.by_others.pop() {
                match by_others.iter_mut().find(|(known, _)| *known == id) {
                    Some((_, sum)) => *sum += weight * f64::from(amount),
                    None => by_others.push((id, weight * f64::from(amount))),
                }
            }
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
        if !by_others.is_empty() {
            self.reactions.insert(start, by_others);
        }
        self.results.sort_unstable_by_key(|(target, _)| *target);
        for same in self.results.chunk_by(|a, b| a.0 == b.0) {
            self.targets.push(same[0].0);
            self.weights.push(same.iter().map(|(_, weight)| weight).sum::<f64>().max(FLOOR));
        }
        self.moves.push(Choice { edges: start..self.targets.len() as u32, damage });
        Ok(())
    }
}

#[inline]
fn number(
    states: &mut States,
    nodes: &mut Vec<Node>,
    moments: &mut Moments,
    lineup: &Lineup,
    state: &State,
) -> NodeId {
    let node = states.number(lineup, state);
    if node as usize == nodes.len() {
        nodes.push(Node::of(state, moments));
    }
    node
}
