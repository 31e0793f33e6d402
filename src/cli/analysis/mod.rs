//! The commands that ask about a scenario's odds, and what they share.

mod args;
mod balance;
mod chart;
mod json;
mod odds;
mod page;
mod progress;
mod sensitivity;
mod sweep;

pub use args::Usage;
pub use balance::Balance;
pub use json::Headline;
pub use odds::Odds;
pub use sensitivity::Sensitivity;
pub use sweep::Sweep;
