//! When another try at an exact answer is worth its cost.

use crate::analysis::cancel::Cancelled;
use crate::analysis::odds::{OddsError, if_it_fits};
use crate::domain::engine::State;

/// After a failure, the battle has to shrink to this share of its size before the next try.
const RETRY_SHARE: f64 = 0.92;

/// Remembers the smallest state of a battle that was too large to solve.
#[derive(Debug, Clone, Copy, Default)]
pub struct Reach {
    too_large: Option<f64>,
}

/// Roughly the logarithm of the number of states that can follow.
fn size(state: &State) -> f64 {
    let each = state.statuses().iter().filter(|one| one.is_alive());
    each.map(|one| (f64::from(one.toughness() + 1) * f64::from(one.potions + 1)).ln()).sum()
}

impl Reach {
    /// The answer of `solve`, unless `state` is too large for it or looks so.
    pub fn attempt<T>(
        &mut self,
        state: &State,
        solve: impl FnOnce() -> Result<T, OddsError>,
    ) -> Result<Option<T>, Cancelled> {
        if self.too_large.is_some_and(|too_large| size(state) > too_large * RETRY_SHARE) {
            return Ok(None);
        }
        let answer = if_it_fits(solve())?;
        if answer.is_none() {
            self.too_large = Some(size(state));
        }
        Ok(answer)
    }
}
