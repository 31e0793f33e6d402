//! What the benchmarks reach. Nothing here is promised to stay.

pub mod hunt {
    use crate::analysis::{self, Cancel, OddsError, OddsOptions, Play};
    pub use crate::builtin::hunt_rules;
    pub use crate::domain::hunt::{Ending, Hunt, Rank, Reward, Stage};

    /// The odds that the screens show at once.
    pub fn quick_options() -> OddsOptions {
        OddsOptions::quick()
    }

    /// One step of `skirmish hunt --auto`, unless the hunt is over.
    pub fn advance_hunt(hunt: &mut Hunt, play: Play) -> Result<bool, OddsError> {
        analysis::advance_hunt(hunt, play, &Cancel::default())
    }
}
