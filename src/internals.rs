//! What the benchmarks reach. Nothing here is promised to stay.

pub mod analysis {
    use crate::analysis::OddsOptions;
    pub use crate::analysis::{
        Axis, Cancel, Difficulty, Knob, Progress, balance, odds, review, roll_opponent,
        sensitivity, showcase, solved_chance, sweep,
    };
    pub use crate::storage::bundled::{SCENARIOS, content};

    /// The options for odds that follow each edit, and those for each point of a sweep.
    pub fn presets() -> [OddsOptions; 2] {
        [OddsOptions::quick(), OddsOptions::per_point()]
    }
}

pub mod hunt {
    use crate::analysis::{self, Cancel};
    pub use crate::analysis::{Coach, Patience, Policy, chance_at_dusk, obvious_moves};
    pub use crate::domain::hunt::{
        Ending, Hunt, Offer, Outset, Party, Phase, Quarry, Reward, Rulebook, Visit,
    };
    pub use crate::narration::hunt::{build, title};
    pub use crate::storage::hunt::bundled_rules;
    use crate::storage::{Source, hunt};

    /// From all their files, joined.
    pub fn read_rules(text: &str) -> Result<Rulebook, String> {
        hunt::read_rules(&Source::new("the rules", text)).map_err(|error| error.to_string())
    }

    /// One step of `skirmish hunt --auto`, unless the hunt is over.
    pub fn advance_hunt(hunt: &mut Hunt, policy: Policy) -> bool {
        analysis::advance_hunt(hunt, policy, &Cancel::default()).unwrap_or(false)
    }
}

pub mod screens {
    pub use crate::terminal::{Modes, Mouse, OffscreenBattle};
}
