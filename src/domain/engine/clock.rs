//! Where in a day a state lies.

use super::action::Id;
use crate::domain::model::side::Side;

/// The most parts of one move's damage.
pub const PARTS: usize = 8;

/// How a battle ended.
///
/// ```
/// use skirmish::{Battle, Scenario};
///
/// let scenario = Scenario::bundled("fred-and-sally").unwrap();
/// let outcome = Battle::new(&scenario, 7).play_to_end();
/// assert_eq!(outcome.winner, Some(skirmish::Side::Foes));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The side that won, or `None` for a draw.
    pub winner: Option<Side>,
    /// The round in which it ended, counting those of earlier waves.
    pub rounds: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Clock {
    pub wave: u8,
    /// Within the wave. It is 0 before the first wave begins.
    pub round: u32,
    /// The rounds of earlier waves.
    pub rounds_before: u32,
    /// Which side leads, where they alternate.
    pub leader: Side,
    /// How many turns of the living come before this one in the round.
    pub place: u8,
    pub phase: Phase,
    pub winner: Option<Side>,
    /// Whether one of the party has been down.
    pub anyone_was_down: bool,
}

/// What comes next. The phases of a turn are in their order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    WaveStart,
    /// The start of a round's first turn.
    RoundStart,
    TurnStart,
    /// A quick move or the main move.
    Quick,
    /// The rest of the quick move, which only the solver stops within.
    MidQuick,
    Main,
    MidMain,
    TurnEnd,
    Over,
}

/// How far a move has come.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Cursor {
    pub slot: u8,
    pub step: u8,
    pub stage: StepPart,
    /// Whom the move picked, unless a step is to pick anew.
    pub picked: Option<Id>,
    /// The step's first target and its present one, and how many it has been through.
    pub first: Id,
    pub target: Id,
    pub done: u8,
    /// The damage that was rolled once for all targets.
    pub shared: [u32; PARTS],
}

/// What comes next within a step.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum StepPart {
    #[default]
    Aim,
    Strike,
    Rider,
}

impl Phase {
    pub const ALL: [Self; 9] = [
        Self::WaveStart,
        Self::RoundStart,
        Self::TurnStart,
        Self::Quick,
        Self::MidQuick,
        Self::Main,
        Self::MidMain,
        Self::TurnEnd,
        Self::Over,
    ];

    #[inline(always)]
    pub fn starts_turn(self) -> bool {
        matches!(self, Self::RoundStart | Self::TurnStart)
    }

    #[inline(always)]
    pub fn is_within_turn(self) -> bool {
        (Self::Quick..=Self::TurnEnd).contains(&self)
    }

    pub fn is_within_move(self) -> bool {
        matches!(self, Self::MidQuick | Self::MidMain)
    }
}

impl StepPart {
    pub const ALL: [Self; 3] = [Self::Aim, Self::Strike, Self::Rider];
}

impl Clock {
    pub const DAWN: Self = Self {
        wave: 0,
        round: 0,
        rounds_before: 0,
        leader: Side::Party,
        place: 0,
        phase: Phase::WaveStart,
        winner: None,
        anyone_was_down: false,
    };

    /// The wave that [`Phase::WaveStart`] starts.
    #[inline(always)]
    pub fn next_wave(&self) -> u8 {
        self.wave + u8::from(self.round > 0)
    }
}
