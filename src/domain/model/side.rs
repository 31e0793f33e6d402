//! The party and the foes.

/// The most combatants on a side, each counted once per action.
pub const SIDE_LIMIT: u32 = 100;

/// One of the two sides of a battle.
///
/// ```
/// assert_eq!(skirmish::Side::Party.enemy(), skirmish::Side::Foes);
/// ```
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The side whose chances the odds give.
    Party,
    /// Its enemies.
    Foes,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Party, Self::Foes];

    /// The other side.
    #[inline(always)]
    #[must_use]
    pub fn enemy(self) -> Self {
        match self {
            Self::Party => Self::Foes,
            Self::Foes => Self::Party,
        }
    }

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Party => "party",
            Self::Foes => "foes",
        }
    }
}
