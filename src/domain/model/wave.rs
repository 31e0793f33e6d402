//! The further battles of a day, and the order of turns in each.

use crate::domain::model::member::Member;
use crate::domain::model::side::Side;

/// A further battle, after a rest.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Wave {
    pub(crate) rest: Rest,
    pub(crate) circumstances: super::battlefield::Circumstances,
    pub(crate) foes: Vec<Member>,
}

/// What the party regains before a wave. No rest gives back potions or durability.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rest {
    /// The down get up with 1 hit point, and conditions end.
    #[default]
    None,
    /// Also half its maximum hit points each, and what `regains` names.
    Short,
    /// Also all hit points, uses and pools.
    Long,
}

/// Who goes when, in each battle of a scenario.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum TurnOrder {
    /// The sides alternate, and a coin says which leads.
    #[default]
    Coin,
    /// The sides alternate, and this one leads.
    Led(Side),
    /// Each combatant rolls a d20 and adds its initiative.
    Initiative,
}

impl Rest {
    pub(crate) const ALL: [Self; 3] = [Self::None, Self::Short, Self::Long];

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Short => "short",
            Self::Long => "long",
        }
    }
}

impl TurnOrder {
    pub const ALL: [Self; 4] =
        [Self::Led(Side::Party), Self::Led(Side::Foes), Self::Coin, Self::Initiative];

    pub fn key(self) -> &'static str {
        match self {
            Self::Coin => "coin",
            Self::Led(side) => side.key(),
            Self::Initiative => "initiative",
        }
    }

    pub fn leader(self) -> Option<Side> {
        match self {
            Self::Led(side) => Some(side),
            Self::Coin | Self::Initiative => None,
        }
    }
}
