//! The Hunt: seven nights along a branching trail, on the rules of any other battle.
//!
//! The [`Rulebook`] and a seed roll a [`Trail`] of quarries and places. A [`Hunt`] is a [`Party`]'s
//! way along it, and each stop ends in a choice among [`Offer`]s.

mod boon;
mod changes;
mod consequences;
mod counter;
mod offer;
mod outset;
mod party;
mod progress;
mod quarry;
mod reward;
mod roll;
mod rulebook;
mod score;
mod slots;
mod taking;
#[cfg(test)]
pub mod tests;
mod trail;

pub use boon::{Boon, Toll};
pub use changes::{Changes, Quirk};
pub use consequences::Consequences;
pub use offer::{Gamble, Offer};
pub use outset::{Outset, day_of, seed_of_day};
pub use party::Party;
pub use progress::{Ending, Hunt, Phase, Visit};
pub use quarry::{Grade, Quarry};
pub use reward::{Named, Pile, Reward};
pub use rulebook::{
    Bearers, Companion, Foe, GradeRow, Kit, KitMove, Leg, Lesson, Moon, Need, NightRow, Pack,
    Place, PlaceKind, Region, Relic, Rulebook, Terms, Unlock,
};
pub use score::{Record, Score, highest_moon};
pub use slots::{known_moves, plain_name};
pub use trail::{Site, Stop, Trail};
