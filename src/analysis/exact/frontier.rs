//! The chance that is still in play.

use super::graph::{FLOOR, Graph, Stage};
use super::states::NodeId;
use crate::domain::scenario::Side;

/// The states that the battle can be in, sorted by when they are due.
#[derive(Default)]
pub struct Frontier {
    /// Above 0 exactly for the nodes in the lists below.
    pub mass: Vec<f64>,
    pub opening: Vec<NodeId>,
    pub by_turns_left: Vec<Vec<NodeId>>,
    pub won: Vec<(NodeId, Side)>,
}

impl Frontier {
    #[inline(always)]
    pub fn add_mass(&mut self, graph: &Graph, node: NodeId, mass: f64) {
        if self.mass[node as usize] == 0.0 {
            match graph.node(node).stage {
                Stage::Opening => self.opening.push(node),
                Stage::Midround(turns) => self.by_turns_left[usize::from(turns)].push(node),
                Stage::Won(side) => self.won.push((node, side)),
            }
        }
        self.mass[node as usize] += mass;
    }

    pub fn drain(&mut self, node: NodeId) -> f64 {
        std::mem::take(&mut self.mass[node as usize]).max(FLOOR)
    }

    /// The chance that the next round is played.
    pub fn next_round_mass(&self) -> f64 {
        self.opening.iter().map(|node| self.mass[*node as usize]).sum()
    }
}
