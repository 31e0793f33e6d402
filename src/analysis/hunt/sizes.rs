//! Sizes each quarry by the engine's own odds.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::analysis::cancel::Cancel;
use crate::analysis::find_odds::odds;
use crate::analysis::options::{Method, OddsOptions};
use crate::domain::hunt::{Hunt, HuntError, Order, Outset, Rules, Trail};

/// The sizes to choose from, in percent. Each is about a thirtieth more than the last.
const SMALLEST: f64 = 35.0;
const STEP: f64 = 1.033;
const STEPS: u32 = 64;
/// Near an even match one step moves the chance by some ten points, so few battles tell.
const BATTLES: u64 = 48;

/// Begins hunts under one set of rules, and remembers the sizes that it has found.
#[derive(Debug)]
pub struct Sizes {
    rules: Arc<Rules>,
    known: FxHashMap<Order, u32>,
}

fn size_at(step: u32) -> u32 {
    // Plain multiplication gives the same on every platform, which a power need not.
    (0..step).fold(SMALLEST, |size, _| size * STEP) as u32
}

impl Sizes {
    /// With none found yet.
    pub fn new(rules: Arc<Rules>) -> Self {
        Self { rules, known: FxHashMap::default() }
    }

    /// Those that it begins hunts under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Rolls and sizes the whole trail.
    pub fn begin(&mut self, outset: &Outset) -> Result<Hunt, HuntError> {
        let Self { rules, known } = self;
        let hero = outset.hero(rules)?;
        let size_of = |order| *known.entry(order).or_insert_with(|| even_size(rules, order));
        let trail = Trail::roll(rules, outset.seed, outset.moon, size_of);
        Ok(Hunt::new(Arc::clone(rules), trail, hero))
    }
}

/// The smallest size at which the yardstick wins less than half of its battles.
fn even_size(rules: &Rules, order: Order) -> u32 {
    let options = OddsOptions::default().method(Method::Sample).battles(BATTLES).threads(1);
    let is_beaten = |step: &u32| {
        let trial = order.trial(rules, size_at(*step));
        let odds = trial.and_then(|it| odds(&it.into(), &options, &Cancel::default(), drop).ok());
        odds.is_some_and(|odds| odds.party_wins.chance() >= 0.5)
    };
    size_at(Vec::from_iter(1..STEPS).partition_point(is_beaten) as u32 + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::hunt::bundled_rules;

    #[test]
    fn a_quarry_is_larger_than_its_yardstick_can_handle_and_a_little_smaller_is_not() {
        let (rules, mut orders) = (bundled_rules(), Vec::new());
        Trail::roll(&rules, 5, 1, |order| {
            orders.push(order);
            100
        });
        for order in orders {
            let size = even_size(&rules, order);
            let chance = |percent: u32| {
                let trial = order.trial(&rules, size * percent / 100).unwrap();
                let options = OddsOptions::default().method(Method::Sample).battles(200).seed(9);
                odds(&trial.into(), &options, &Cancel::default(), drop).unwrap().party_wins.chance()
            };
            // The few battles that sized it leave the even match some ten points wide.
            assert!(chance(85) > 0.6 && chance(100) < 0.6, "{order:?} at {size}");
        }
    }
}
