//! Giving someone a set of moves.

use super::keys::TRAITS;
use crate::domain::model::move_set::MoveSet;
use crate::domain::model::traits::Traits;

impl MoveSet {
    /// Replaces the moves, the pools and the rules, and whatever else the set states.
    pub fn give_to(&self, traits: &mut Traits) {
        (traits.moves, traits.pools, traits.rules) = Default::default();
        TRAITS.stated(&self.traits).for_each(|(key, datum)| key.set(traits, Some(datum)));
    }
}
