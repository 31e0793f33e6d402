//! The keys that the JSON of every analysis has.

use serde::Serialize;

use super::args::MethodArgs;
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
    lower_bound: bool,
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
            lower_bound: false,
        }
    }

    /// For odds that were found as `method` says.
    pub fn found_by(self, method: &MethodArgs) -> Self {
        Self { lower_bound: method.is_best_play() && self.battles.is_some(), ..self }
    }
}

impl From<&Point> for Headline {
    fn from(point: &Point) -> Self {
        Self::new([point.party_wins, point.foes_win, point.draw], point.mean_rounds)
    }
}
