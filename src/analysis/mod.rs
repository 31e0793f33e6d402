//! Questions about battles: their odds, best play, and what to change.
//!
//! Every call blocks, and stops within moments of its [`Cancel`]. Budgets are counted in work and
//! not in seconds, so the same question has the same answer on every machine.

mod budget;
mod builds;
mod cancel;
mod danger;
mod encounter;
mod estimate;
mod exact;
mod find_odds;
mod hunt;
mod live;
mod matchups;
mod mend;
mod odds;
mod options;
mod question;
mod sample;
mod search;
mod subject;
#[cfg(test)]
mod tests;
mod tuning;

pub use builds::{BUILD_LIMIT, BuildDamage, COMPARED_ACS, Comparison, Plot};
pub use cancel::Cancel;
pub use danger::{
    Aftermath, Blame, Danger, Ground, Left, Peril, RuleBook, Ruling, Verdict, danger,
    for_small_steps,
};
pub use encounter::{Offer, Target, Wish, encounter};
pub use estimate::{Estimate, points};
pub use find_odds::{Progress, odds, solved_chance};
pub use hunt::{Policy, advance_hunt, chance_at_dusk, obvious_moves, play_hunt};
pub use live::*;
pub use matchups::Matchups;
pub use mend::{Mend, Remedy, mends};
pub use odds::{Fate, LengthBar, Odds, OddsError, WaveOdds};
pub use options::{BATTLE_LIMIT, Method, OddsOptions, Play};
pub use question::Question;
pub use subject::Subject;
pub use tuning::*;
