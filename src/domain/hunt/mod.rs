//! The Hunt: seven nights along a branching trail, on the rules of any other battle.
//!
//! The [`Rules`] and a seed roll a [`Trail`] of quarries and places. A [`Hunt`] is a [`Party`]'s
//! way along it, and each stop ends in a choice among [`Offer`]s.

mod bends;
mod boon;
mod offer;
mod outset;
mod party;
mod progress;
mod quarry;
mod reward;
mod roll;
mod rules;
mod score;
mod slots;
#[cfg(test)]
pub mod tests;
mod trail;

pub use bends::Bends;
pub use boon::{Boon, Toll};
pub use offer::Offer;
pub use outset::{HuntError, Outset, day_of, seed_of_day};
pub use party::Party;
pub use progress::{Ending, Hunt, Stage, Visit};
pub use quarry::{Quarry, Rank};
pub use reward::{Named, Pile, Reward};
pub use roll::Order;
pub use rules::{
    Companion, Kit, Leg, Moon, NightRules, Pack, Place, PlaceKind, RankRules, Relic, Rules, Terms,
    Whom,
};
pub use score::{Record, Score, highest_moon};
pub use slots::known_moves;
pub use trail::{Site, Stop, Trail};
