//! The commands that ask about a scenario's odds, and what they share.

mod args;
mod balance;
mod chart;
mod compare;
mod danger;
mod encounter;
mod json;
mod matchups;
mod odds;
mod page;
mod progress;
mod question;
mod report;
mod sensitivity;
mod sweep;

pub use args::Usage;
pub use balance::Balance;
pub use compare::Compare;
pub use danger::Danger;
pub use encounter::Encounter;
pub use json::Headline;
pub use matchups::Matchups;
pub use odds::Odds;
pub use page::{Align, Page};
pub use report::Report;
pub use sensitivity::Sensitivity;
pub use sweep::Sweep;
