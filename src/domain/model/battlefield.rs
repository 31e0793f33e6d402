//! Where combatants stand, and the circumstances of a battle.

use super::side::Side;
use super::words::words;

/// Where a combatant stands on its side.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Rank {
    /// In the line.
    #[default]
    Front,
    /// Behind it.
    Back,
}

/// What a combatant stands behind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cover {
    /// +2 against ranged attacks, and to dex saves.
    Half,
    /// +5.
    ThreeQuarters,
}

/// How far a move reaches.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Range {
    /// Whom its maker can get at.
    Melee,
    /// Anyone, but badly while its maker is pressed.
    Ranged,
}

/// How a move that lands changes where its target stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Reposition {
    /// To the back.
    Push,
    /// To the front, and to the ground.
    Pull,
    /// To where its maker stood, who takes its place.
    Swap,
}

/// What being surprised costs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum SurpriseRule {
    /// The turns and reactions of round 1.
    #[default]
    LosesRound,
    /// Disadvantage on initiative.
    SlowStart,
}

words!(Rank: Front "front", Back "back");
words!(Cover: Half "half", ThreeQuarters "three-quarters");
words!(Range: Melee "melee", Ranged "ranged");
words!(Reposition: Push "push", Pull "pull", Swap "swap");
words!(SurpriseRule: LosesRound "2014", SlowStart "2024");

impl Cover {
    pub(crate) fn bonus(self) -> i32 {
        match self {
            Self::Half => 2,
            Self::ThreeQuarters => 5,
        }
    }
}

/// How one battle of a day is joined.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Circumstances {
    /// Nobody is aloft. Unset, a later wave is as the first.
    pub indoors: Option<bool>,
    /// The side that is caught unready.
    pub surprised: Option<Side>,
    /// What that costs it. Unset, a later wave is as the first.
    pub surprise_rule: Option<SurpriseRule>,
    /// The first rounds, in which nobody can make a melee move.
    pub distance: u32,
    /// The percent of the foes whose fall makes the rest leave. Unset, a later wave is as the first.
    pub morale: Option<u32>,
}

impl Circumstances {
    /// Those of a later wave, with what carries over from the `first`.
    pub(crate) fn after(self, first: Self) -> Self {
        Self {
            indoors: self.indoors.or(first.indoors),
            surprise_rule: self.surprise_rule.or(first.surprise_rule),
            morale: self.morale.or(first.morale),
            ..self
        }
    }
}
