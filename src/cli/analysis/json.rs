//! The keys that the JSON of every analysis has.

use serde::Serialize;

use super::args::MethodArgs;
use crate::analysis::{Estimate, Odds, Point, Question, RuleBook};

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

/// A headline with the chances that `--for` can ask about. Its `margin` is that of the one asked.
#[derive(Debug, Serialize)]
pub struct Answer {
    #[serde(flatten)]
    headline: Headline,
    anyone_drops: f64,
    anyone_dies: f64,
    #[serde(rename = "for")]
    question: &'static str,
}

impl Answer {
    pub fn new(odds: &Odds, question: Question) -> Self {
        Self::from(&Point::new(Vec::new(), odds, question))
    }

    pub fn found_by(self, method: &MethodArgs) -> Self {
        Self { headline: self.headline.found_by(method), ..self }
    }
}

impl From<&Point> for Answer {
    fn from(point: &Point) -> Self {
        let headline =
            Headline::new([point.party_wins, point.foes_win, point.draw], point.mean_rounds);
        Self {
            headline: Headline { margin: point.asked().margin(), ..headline },
            anyone_drops: point.anyone_drops.chance(),
            anyone_dies: point.anyone_dies.chance(),
            question: point.question.key(),
        }
    }
}

#[derive(Debug, Serialize)]
pub struct RuleBookJson {
    xp: Option<u64>,
    rating: Option<String>,
    rating_note: Option<String>,
}

impl RuleBookJson {
    pub fn of(book: Option<&RuleBook>) -> Self {
        Self {
            xp: book.map(|it| it.xp),
            rating: book.and_then(|it| Some(it.rating?.word().to_lowercase())),
            rating_note: book.and_then(|it| it.difference.clone()),
        }
    }
}
