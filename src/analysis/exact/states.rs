//! Numbers the states of a battle, in the order in which they are met.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::packing::Packing;
use crate::analysis::sample::following;
use crate::domain::engine::{Lineup, State};

pub type NodeId = u32;

#[derive(Debug)]
pub struct States {
    packing: Packing,
    /// All keys, end to end.
    keys: Vec<u64>,
    /// Each number with its key's hash, so that growing the table reads no keys.
    numbers: HashTable<(NodeId, u32)>,
    key: Vec<u64>,
}

fn hash_of(key: &[u64]) -> u32 {
    key.iter().fold(0, |hash, word| following(hash ^ word)) as u32
}

/// The table reads both ends of a hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

fn key_of(keys: &[u64], words: usize, node: NodeId) -> &[u64] {
    &keys[node as usize * words..][..words]
}

impl States {
    pub fn new(lineup: &Lineup) -> Self {
        let packing = Packing::new(lineup);
        let (keys, numbers) = Default::default();
        Self { key: vec![0; packing.words()], packing, keys, numbers }
    }

    pub fn has_room_for(&self, lineup: &Lineup) -> bool {
        self.packing.has_room_for(lineup)
    }

    pub fn reserve(&mut self, states: usize) {
        self.keys.reserve(states * self.packing.words());
        self.numbers.reserve(states, |(_, hash)| widen(*hash));
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.keys) + self.numbers.allocation_size()
    }

    /// The number of `state`. If it is new, that is the count of those before it.
    #[inline]
    pub fn number(&mut self, lineup: &Lineup, state: &State) -> NodeId {
        self.packing.pack(lineup, state, &mut self.key);
        let (keys, key) = (&mut self.keys, &self.key);
        let hash = hash_of(key);
        let is_same = |&(node, its_hash): &(NodeId, u32)| {
            its_hash == hash && key_of(keys, key.len(), node).iter().eq(key)
        };
        let fresh = self.numbers.len() as NodeId;
        match self.numbers.entry(widen(hash), is_same, |(_, hash)| widen(*hash)) {
            Entry::Occupied(known) => known.get().0,
            Entry::Vacant(room) => {
                room.insert((fresh, hash));
                keys.extend_from_slice(key);
                fresh
            }
        }
    }

    /// Makes `state` that of `node`, in round 1.
    #[inline]
    pub fn restore(&self, node: NodeId, lineup: &Lineup, state: &mut State) {
        let key = key_of(&self.keys, self.packing.words(), node);
        state.restore(lineup, |statuses, counters| {
            self.packing.unpack(lineup, key, statuses, counters)
        });
    }
}
