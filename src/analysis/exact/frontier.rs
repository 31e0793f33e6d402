//! The chance that is still in play.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{FLOOR, Graph};
use super::node::Due;
use super::states::NodeId;

/// The states that the battle can be in, sorted by when they are due.
#[derive(Default)]
pub struct Frontier {
    /// Above 0 exactly for the nodes in the lists below.
    pub mass: Vec<f64>,
    pub opening: Vec<NodeId>,
    pub by_moment: Vec<Vec<NodeId>>,
    /// The time and number of each moment that has nodes.
    pub moments: BinaryHeap<Reverse<(u32, u16)>>,
    /// Their wave has been won, or the day has ended.
    pub before_wave: Vec<NodeId>,
    pub over: Vec<NodeId>,
}

impl Frontier {
    /// Makes room for all that `graph` has found.
    #[inline(always)]
    pub fn keep_up_with(&mut self, graph: &Graph) {
        if self.mass.len() < graph.nodes().len() {
            self.mass.resize(graph.nodes().len(), 0.0);
            self.by_moment.resize(graph.moments().count(), Vec::new());
        }
    }

    #[inline(always)]
    pub fn add_mass(&mut self, graph: &Graph, node: NodeId, mass: f64) {
        if self.mass[node as usize] == 0.0 {
            match graph.node(node).stage {
                Due::Opening => self.opening.push(node),
                Due::Midround(moment) => {
                    let due = &mut self.by_moment[usize::from(moment)];
                    if due.is_empty() {
                        self.moments.push(Reverse((graph.moments().time(moment), moment)));
                    }
                    due.push(node);
                }
                Due::BeforeWave => self.before_wave.push(node),
                Due::Over => self.over.push(node),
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
