//! Where in a day a state lies.

use super::action::{Id, Slot};
use crate::domain::model::battlefield::Rank;
use crate::domain::model::moves::Fact;
use crate::domain::model::side::Side;

/// The most parts of one move's damage.
pub const PARTS: usize = 8;

/// The most main moves of a turn, beyond the first.
pub const MOST_EXTRA_MOVES: u8 = 7;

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
    /// The round, as far as any rule asks about it. The solver keeps this, and not the round.
    pub early_round: u8,
    pub turn: TurnFlags,
    pub extra_moves: u8,
}

/// What has been done in this turn. Only what something asks about is noted, so that like states are equal.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct TurnFlags(pub u8);

impl TurnFlags {
    pub const QUICK: Self = Self(1);
    pub const QUICK_SPELL: Self = Self(2);
    pub const SLOT: Self = Self(4);
    pub const ATTACK: Self = Self(8);
    /// The actor has fallen back or broken through.
    pub const SHIFTED: Self = Self(16);
    pub const THROUGH: Self = Self(32);

    #[inline(always)]
    pub fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    pub(super) fn ask_about(&mut self, fact: Fact) {
        self.0 |= match fact {
            Fact::Quick => Self::QUICK.0,
            Fact::AfterQuickSpell => Self::QUICK_SPELL.0,
            Fact::AfterSlot => Self::SLOT.0,
            Fact::AfterAttack => Self::ATTACK.0,
            _ => 0,
        };
    }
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
    pub slot: Slot,
    pub step: u8,
    pub stage: StepPart,
    /// Whom the move picked, unless a step is to pick anew.
    pub picked: Option<Id>,
    /// The step's first target and its present one, and how many it has been through.
    pub first: Id,
    pub target: Id,
    pub done: u8,
    /// Where they are not taken in listed order: those of the side that it has been through, and the
    /// rank in which it started.
    pub caught: u128,
    pub rank: Rank,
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
        early_round: 0,
        turn: TurnFlags(0),
        extra_moves: 0,
    };

    /// The wave that [`Phase::WaveStart`] starts.
    #[inline(always)]
    pub fn next_wave(&self) -> u8 {
        self.wave + u8::from(self.round > 0)
    }
}
