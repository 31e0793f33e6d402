//! How deadly a fight is, in a word.

use crate::analysis::odds::Odds;
use crate::analysis::question::Question::{self, AnyoneDies, AnyoneDrops, PartyWins};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Trivial,
    Easy,
    Risky,
    Hard,
    Deadly,
    Overwhelming,
    Stalemate,
}

/// The percent of battles that end in a draw, in a stalemate.
const STALEMATE: u8 = 50;

impl Verdict {
    /// The first that holds is the verdict.
    pub const WORST_FIRST: [Self; 7] = [
        Self::Stalemate,
        Self::Overwhelming,
        Self::Deadly,
        Self::Hard,
        Self::Risky,
        Self::Easy,
        Self::Trivial,
    ];

    /// The chance that decides it, and its bar in percent.
    fn threshold(self) -> Option<(Question, u8)> {
        match self {
            Self::Overwhelming => Some((PartyWins, 50)),
            Self::Deadly => Some((AnyoneDies, 20)),
            Self::Hard => Some((AnyoneDies, 5)),
            Self::Risky => Some((AnyoneDrops, 25)),
            Self::Easy => Some((AnyoneDrops, 2)),
            Self::Trivial | Self::Stalemate => None,
        }
    }

    pub fn of(odds: &Odds) -> Self {
        if odds.draw.chance() >= f64::from(STALEMATE) / 100.0 {
            return Self::Stalemate;
        }
        let holds = |verdict: &Self| {
            verdict.threshold().is_some_and(|(question, percent)| {
                let is_under = question.of(odds).chance() < f64::from(percent) / 100.0;
                is_under == (question == PartyWins)
            })
        };
        Self::WORST_FIRST.into_iter().find(holds).unwrap_or(Self::Trivial)
    }

    pub fn word(self) -> &'static str {
        ["Trivial", "Easy", "Risky", "Hard", "Deadly", "Overwhelming", "Stalemate"][self as usize]
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Trivial => "Hardly anyone is ever in danger.",
            Self::Easy => "Someone may drop, with bad luck.",
            Self::Risky => "Someone may well drop, but a death is rare.",
            Self::Hard => "A death is a real risk.",
            Self::Deadly => "Be ready for a death.",
            Self::Overwhelming => "The party is likelier to fail than to win.",
            Self::Stalemate => "Neither side is likely to finish the other.",
        }
    }

    /// `anyone dies 20% or more`.
    pub fn rule(self) -> String {
        match self.threshold() {
            Some((PartyWins, percent)) => format!("party wins under {percent}%"),
            Some((question, percent)) => {
                format!("{} {percent}% or more", question.heading().to_lowercase())
            }
            None if self == Self::Stalemate => format!("a draw {STALEMATE}% or more"),
            None => "less than that".into(),
        }
    }
}
