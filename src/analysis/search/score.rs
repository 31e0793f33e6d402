//! What the end of a battle is worth to a side.

use crate::domain::engine::{Lineup, POTION_HIT_POINTS, State, Status};
use crate::domain::model::scenario::Side;

/// Of equal wins, the sooner is better.
const HASTE: f32 = 0.002;

/// What a side plays for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Win,
    /// Also, where the chances are nearly equal, to keep its members, hit points and potions.
    WinCheaply,
}

impl Aim {
    /// From 0 to 1. A loss counts for a little if it was close, which shows the way to a win.
    pub fn score(self, lineup: &Lineup, end: &State, side: Side) -> f32 {
        // The part of the score that depends on how it was won or lost.
        let margin = match self {
            Self::Win => 0.04,
            Self::WinCheaply => 0.12,
        };
        if end.winner() == Some(side) {
            let delay = 1.0 + HASTE * end.round() as f32;
            1.0 - margin * (1.0 - strength_left(lineup, end, side) / delay)
        } else {
            margin * (1.0 - strength_left(lineup, end, side.enemy()))
        }
    }
}

/// The share of its strength that a side has left. Being alive is a third of a member's.
pub fn strength_left(lineup: &Lineup, state: &State, side: Side) -> f32 {
    let (mut left, mut whole) = (0, 0);
    for id in lineup.side(side) {
        let (now, fresh) = (&state[id], &lineup.fresh()[id.index()]);
        let stores =
            |it: &Status| it.durability + u32::from(it.potions) * POTION_HIT_POINTS * 3 / 4;
        let life = fresh.max_hit_points / 2;
        left += u64::from(now.is_alive()) * u64::from(life + now.hit_points + stores(now));
        whole += u64::from(life + fresh.max_hit_points + stores(fresh));
    }
    left as f32 / whole.max(1) as f32
}
