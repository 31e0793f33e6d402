//! What the end of a battle is worth to a side.

use crate::domain::engine::{Life, Lineup, POTION_HIT_POINTS, State, Status};
use crate::domain::model::scenario::Side;

/// Of equal wins, the sooner is better.
const HASTE: f32 = 0.002;

/// Where battles follow: the part of a win that depends on what is carried, and the share of that
/// which a thief who gets away is worth. It is under a half, so any win beats any other end.
const CARRIED: f32 = 0.48;
const ROBBERY: f32 = 0.12;
/// How far below nothing what is carried still counts.
const RUIN: f32 = 0.3;
/// The share of its maximum that the scar of a fall counts against a member.
const SCAR: f32 = 0.25;

/// One bit for each of a side's first 64, by its place there.
pub type Members = u64;

/// What a side plays for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Win,
    /// Also, where the chances are nearly equal, to keep its members, hit points and potions.
    WinCheaply,
    /// To win, and nearly as much to be fit for the battles that follow.
    Carry,
}

impl Aim {
    /// From 0 to 1. A loss counts for a little if it was close, which shows the way to a win.
    /// Those who have `fallen` on the way keep a scar.
    pub fn score(self, lineup: &Lineup, end: &State, side: Side, fallen: Members) -> f32 {
        // The part of the score that depends on how it was won or lost.
        let margin = match self {
            Self::Win => 0.04,
            Self::WinCheaply | Self::Carry => 0.12,
        };
        if self == Self::Carry && end.winner() != Some(side.enemy()) {
            let is_robbed = lineup.side(side.enemy()).any(|id| end.has_fled(lineup, id));
            let kept = carried(lineup, end, side, fallen) / whole(lineup, side)
                - if is_robbed { ROBBERY } else { 0.0 }
                - HASTE * end.round() as f32;
            // Even a ruinous win is better for a member more.
            let kept = (kept + RUIN) / (1.0 + RUIN);
            let least = if end.winner() == Some(side) { 1.0 - CARRIED } else { 0.0 };
            least + CARRIED * kept.max(0.0)
        } else if end.winner() == Some(side) {
            let delay = 1.0 + HASTE * end.round() as f32;
            1.0 - margin * (1.0 - strength_left(lineup, end, side) / delay)
        } else {
            margin * (1.0 - strength_left(lineup, end, side.enemy()))
        }
    }
}

fn whole(lineup: &Lineup, side: Side) -> f32 {
    let each = lineup.side(side).map(|id| {
        let fresh = &lineup.fresh()[id.index()];
        fresh.max_hit_points + u32::from(fresh.potions) * POTION_HIT_POINTS
    });
    each.sum::<u32>().max(1) as f32
}

fn scars(lineup: &Lineup, side: Side, fallen: Members) -> f32 {
    let scarred = lineup.side(side).zip(0..Members::BITS).filter(|it| fallen >> it.1 & 1 == 1);
    scarred.map(|(id, _)| SCAR * lineup.fresh()[id.index()].max_hit_points as f32).sum()
}

/// What the scars of the `fallen` will take from the score of a win.
pub fn score_of_scars(lineup: &Lineup, side: Side, fallen: Members) -> f32 {
    CARRIED * scars(lineup, side, fallen) / whole(lineup, side) / (1.0 + RUIN)
}

/// The hit points that a side takes into its next battle. A potion counts for most of what it
/// heals. The dead count against the rest, and so do the scars of the `fallen`, even if they are up.
pub fn carried(lineup: &Lineup, end: &State, side: Side, fallen: Members) -> f32 {
    let each = lineup.side(side).map(|id| {
        let (now, most) = (&end[id], lineup.fresh()[id.index()].max_hit_points as f32);
        let potions = f32::from(now.potions) * POTION_HIT_POINTS as f32 * 0.8;
        match now.life {
            Life::Dead => potions - most,
            _ => potions + now.hit_points as f32,
        }
    });
    each.sum::<f32>() - scars(lineup, side, fallen)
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
