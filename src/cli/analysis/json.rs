//! The keys that the JSON of every analysis has.

use serde::Serialize;

use crate::analysis::{Estimate, Point};

pub fn method_key(is_exact: bool) -> &'static str {
    if is_exact { "exact" } else { "sample" }
}

#[derive(Debug, Serialize)]
pub struct Headline {
    method: &'static str,
    party_wins: f64,
    foes_win: f64,
    draw: f64,
    margin: f64,
    mean_rounds: f64,
    battles: Option<u64>,
}

impl Headline {
    pub fn new([party, foes, draw]: [Estimate; 3], mean_rounds: f64) -> Self {
        Self {
            method: method_key(party.is_exact()),
            party_wins: party.chance(),
            foes_win: foes.chance(),
            draw: draw.chance(),
            margin: party.margin(),
            mean_rounds,
            battles: party.battles(),
        }
    }
}

impl From<&Point> for Headline {
    fn from(point: &Point) -> Self {
        Self::new([point.party_wins, point.foes_win, point.draw], point.mean_rounds)
    }
}
