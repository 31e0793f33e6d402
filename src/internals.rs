//! What the benchmarks reach. Nothing here is promised to stay.

pub mod analysis {
    use crate::analysis::OddsOptions;
    pub use crate::analysis::{
        Axis, Cancel, Difficulty, Knob, Progress, balance, odds, review, roll_opponent,
        sensitivity, showcase, sweep,
    };
    pub use crate::storage::bundled::{SCENARIOS, content};

    /// The options for odds that follow each edit, and those for each point of a sweep.
    pub fn presets() -> [OddsOptions; 2] {
        [OddsOptions::quick(), OddsOptions::per_point()]
    }
}

pub mod hunt {
    use crate::analysis::{self, Cancel, OddsError, OddsOptions, Play};
    pub use crate::builtin::hunt_rules;
    pub use crate::domain::hunt::{Ending, Hunt, Rank, Reward, Rules, Stage};
    pub use crate::storage::hunt::read_rules;

    /// The odds that the screens show at once.
    pub fn quick_options() -> OddsOptions {
        OddsOptions::quick()
    }

    /// One step of `skirmish hunt --auto`, unless the hunt is over.
    pub fn advance_hunt(hunt: &mut Hunt, play: Play) -> Result<bool, OddsError> {
        analysis::advance_hunt(hunt, play, &Cancel::default())
    }
}

pub mod screens {
    pub use crate::terminal::{Modes, Mouse, OffscreenBattle};
}
