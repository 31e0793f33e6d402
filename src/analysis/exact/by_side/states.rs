//! Numbers the states of one side, in the order in which they are met.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use crate::domain::engine::{Lineup, Status};
use crate::domain::model::scenario::Side;

pub type SideState = u32;

/// The state in which all of a side are dead.
pub const DEFEATED: SideState = 0;

pub struct SideStates {
    /// The place of its first combatant.
    pub first: usize,
    fresh: Vec<Status>,
    /// All states, end to end.
    statuses: Vec<Status>,
    numbers: HashTable<(SideState, u64)>,
}

fn hash_of(statuses: &[Status]) -> u64 {
    let word = |it: &Status| {
        let flags = [
            it.potions,
            it.spell_prepared.into(),
            it.exposed.into(),
            it.guarding.into(),
            it.opening.into(),
            it.weapon as u8,
        ];
        flags
            .into_iter()
            .fold(u64::from(it.durability) << 20 | u64::from(it.hit_points), |word, flag| {
                word << 2 ^ u64::from(flag)
            })
    };
    statuses.iter().fold(0, |hash, status| FxBuildHasher.hash_one((hash, word(status))))
}

impl SideStates {
    pub fn new(lineup: &Lineup, side: Side) -> Self {
        let ids = lineup.present(side, 0);
        let fresh = lineup.fresh()[ids.start.into()..ids.end.into()].to_vec();
        let mut states = Self {
            first: ids.start.into(),
            fresh,
            statuses: Vec::new(),
            numbers: HashTable::new(),
        };
        states.number(&vec![Status::default(); lineup.size()]);
        states
    }

    pub fn count(&self) -> usize {
        self.numbers.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.statuses) + self.numbers.allocation_size()
    }

    pub fn statuses(&self, state: SideState) -> &[Status] {
        &self.statuses[state as usize * self.fresh.len()..][..self.fresh.len()]
    }

    /// Writes `state` over this side's part of `everyone`.
    pub fn write(&self, state: SideState, everyone: &mut [Status]) {
        everyone[self.first..][..self.fresh.len()].copy_from_slice(self.statuses(state));
    }

    /// The number of this side's part of `everyone`.
    pub fn number(&mut self, everyone: &[Status]) -> SideState {
        let (size, end) = (self.fresh.len(), self.statuses.len());
        // Nothing of the dead matters, and nothing heals a creature to the health that it rolled.
        let plain = |(now, fresh): (&Status, &Status)| match now.is_alive() {
            true => Status { max_hit_points: fresh.max_hit_points, ..*now },
            false => Status::default(),
        };
        self.statuses.extend(everyone[self.first..].iter().zip(&self.fresh).map(plain));
        let (known, new) = self.statuses.split_at(end);
        let hash = hash_of(new);
        let is_same = |&(state, its_hash): &(SideState, u64)| {
            its_hash == hash && known[state as usize * size..][..size] == *new
        };
        match self.numbers.entry(hash, is_same, |(_, hash)| *hash) {
            Entry::Occupied(known) => {
                self.statuses.truncate(end);
                known.get().0
            }
            Entry::Vacant(room) => room.insert(((end / size) as SideState, hash)).get().0,
        }
    }
}
