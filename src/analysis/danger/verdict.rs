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
}

impl Verdict {
    /// The first that holds is the verdict.
    pub const WORST_FIRST: [Self; 6] =
        [Self::Overwhelming, Self::Deadly, Self::Hard, Self::Risky, Self::Easy, Self::Trivial];

    /// The chance that decides it, and its bar in percent.
    fn threshold(self) -> Option<(Question, u8)> {
        match self {
            Self::Overwhelming => Some((PartyWins, 50)),
            Self::Deadly => Some((AnyoneDies, 20)),
            Self::Hard => Some((AnyoneDies, 5)),
            Self::Risky => Some((AnyoneDrops, 25)),
            Self::Easy => Some((AnyoneDrops, 2)),
            Self::Trivial => None,
        }
    }

    pub fn of(odds: &Odds) -> Self {
        let holds = |verdict: &Self| {
            verdict.threshold().is_none_or(|(question, percent)| {
                let is_under = question.of(odds).chance() < f64::from(percent) / 100.0;
                is_under == (question == PartyWins)
            })
        };
        Self::WORST_FIRST.into_iter().find(holds).unwrap_or(Self::Trivial)
    }

    pub fn word(self) -> &'static str {
        ["Trivial", "Easy", "Risky", "Hard", "Deadly", "Overwhelming"][self as usize]
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Trivial => "Hardly anyone is ever in danger.",
            Self::Easy => "Someone may drop, with bad luck.",
            Self::Risky => "Someone may well drop, but a death is rare.",
            Self::Hard => "A death is a real risk.",
            Self::Deadly => "Be ready for a death.",
            Self::Overwhelming => "The party is likelier to fail than to win.",
        }
    }

    /// `anyone dies 20% or more`.
    pub fn rule(self) -> String {
        match self.threshold() {
            Some((PartyWins, percent)) => format!("party wins under {percent}%"),
            Some((question, percent)) => {
                format!("{} {percent}% or more", question.heading().to_lowercase())
            }
            None => "less than that".into(),
        }
    }
}
