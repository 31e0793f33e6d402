//! The Hunt: one hero, seven nights, on the rules of any other battle.
//!
//! The [`Rules`] and a seed roll a [`Trail`], which holds every night's offer. A [`Hunt`] is a
//! hero's way along it.

mod pack;
mod progress;
mod quarry;
mod reward;
mod rules;
mod score;
#[cfg(test)]
pub mod tests;
mod trail;

pub use progress::{Ending, Hunt, Night, Stage};
pub use quarry::{Quarry, Rank};
pub use reward::{Boon, Reward};
pub use rules::{FamilyRules, Kit, NightRules, RankRules, Rules, Terms};
pub use score::{Record, Score};
pub use trail::Trail;
