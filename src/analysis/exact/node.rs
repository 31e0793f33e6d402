//! What the solver keeps of a state besides its key: when in a round it is due, and its moves.

use rustc_hash::FxHashMap;

use crate::domain::engine::{Id, Phase, State, TurnFlags};
use crate::domain::model::scenario::Side;

/// Where in a day a state lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Due {
    BeforeWave,
    /// Before a round's first turn. Every edge to here starts a new round.
    Opening,
    /// At the moment of this number. Every edge from here leads to a later one, or to another stage.
    Midround(u16),
    Over,
}

#[derive(Debug, Clone, Copy)]
pub struct Node {
    pub stage: Due,
    pub actor: Id,
    pub winner: Option<Side>,
    /// None until it is expanded.
    pub(super) move_count: u16,
    pub(super) first_move: u32,
}

/// The moments of a round that have been met, numbered as they were.
#[derive(Debug, Default)]
pub struct Moments {
    numbers: FxHashMap<u32, u16>,
    /// The higher, the later in a round.
    times: Vec<u32>,
}

impl Moments {
    pub fn time(&self, moment: u16) -> u32 {
        self.times[usize::from(moment)]
    }

    pub fn count(&self) -> usize {
        self.times.len()
    }

    pub fn is_full(&self) -> bool {
        self.count() > u16::MAX.into()
    }

    fn number(&mut self, state: &State) -> u16 {
        let (phase, at) = (state.clock().phase, state.cursor());
        let in_move = u32::from(at.step) << 10 | u32::from(at.done) << 2 | at.stage as u32;
        let time = u32::from(!(state.turns_left_in_round() as u8)) << 24
            | u32::from(state.clock().extra_moves) << 21
            | (phase as u32) << 18
            | u32::from(state.clock().turn.has(TurnFlags::SHIFTED)) << 17
            | if phase.is_within_move() { in_move } else { 0 };
        *self.numbers.entry(time).or_insert_with(|| {
            self.times.push(time);
            (self.times.len() - 1) as u16
        })
    }
}

impl Node {
    pub fn of(state: &State, moments: &mut Moments) -> Self {
        let stage = match state.clock().phase {
            Phase::WaveStart => Due::BeforeWave,
            Phase::RoundStart => Due::Opening,
            Phase::Over => Due::Over,
            _ => Due::Midround(moments.number(state)),
        };
        let actor = if state.is_fighting() { state.actor() } else { Id(0) };
        Self { stage, actor, winner: state.winner(), move_count: 0, first_move: 0 }
    }
}
