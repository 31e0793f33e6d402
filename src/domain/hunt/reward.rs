//! What a stop can give the party, or take from it.

use super::boon::{Boon, Toll};
use crate::domain::classic::armor::Armor;
use crate::domain::model::words::words;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reward {
    Boon(Boon, u32),
    Toll(Toll, u32),
    /// Each of the party regains this percent of its maximum.
    Heal(u32),
    /// Silver, which also adds to the score.
    Treasure(u32),
    /// Silver to pay.
    Pay(u32),
    /// Gives the hero's armor a better armor class, and adds to its durability.
    Plating(Armor),
    /// A property that strikes the weakness of this name.
    Charm(String),
    /// Something that the rules know by this name.
    Named(Named, String),
    /// Stands for one of a pile, which the seed picks among those that suit the party.
    Draw(Pile),
}

/// What is done with a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Named {
    Learn,
    Upgrade,
    Relic,
    Recruit,
    /// Armor in place of the hero's.
    Wear,
    /// Rids a member of its scars.
    Tend,
    /// Rids the party of a curse.
    Lift,
    Forget,
    GiveRelic,
    Dismiss,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pile {
    Of(Named),
    /// The charm against the boss.
    Bane,
    /// The charm that strikes the most creatures ahead, but for the boss's.
    Charm,
}

words!(Named: Learn "learn", Upgrade "upgrade", Relic "relic", Recruit "recruit", Wear "wear",
    Tend "tend", Lift "lift", Forget "forget", GiveRelic "give_relic", Dismiss "dismiss");

impl Named {
    pub fn is_price(self) -> bool {
        matches!(self, Self::Forget | Self::GiveRelic | Self::Dismiss)
    }
}

impl Pile {
    pub fn all() -> Vec<Self> {
        Named::ALL.map(Self::Of).into_iter().chain([Self::Bane, Self::Charm]).collect()
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Of(named) => named.key(),
            Self::Bane => "bane",
            Self::Charm => "charm",
        }
    }
}
