//! The fight that is wished for.

use std::fmt;
use std::str::FromStr;

use crate::analysis::danger::{Ground, Verdict};
use crate::analysis::estimate::points;
use crate::analysis::question::Question;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::{Scenario, ScenarioBuilder, Side};
use crate::domain::text::same_name;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Target {
    /// From 0 to 1.
    Chance(f64),
    Verdict(Verdict),
}

#[derive(Debug, thiserror::Error)]
#[error("must be a number from 0 to 100, or trivial, easy, risky, hard, deadly or overwhelming")]
pub struct TargetError;

impl FromStr for Target {
    type Err = TargetError;

    fn from_str(text: &str) -> Result<Self, TargetError> {
        let mut verdicts = Verdict::WORST_FIRST.into_iter().filter(|it| *it != Verdict::Stalemate);
        let verdict = verdicts.find(|it| same_name(it.word(), text.trim())).map(Self::Verdict);
        let percent = text.trim().trim_end_matches('%').trim_end().parse::<f64>().ok();
        let chance =
            percent.filter(|it| (0.0..=100.0).contains(it)).map(|it| Self::Chance(it / 100.0));
        verdict.or(chance).ok_or(TargetError)
    }
}

/// As it is typed.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Chance(chance) => write!(f, "{}%", (chance * 1e4).round() / 1e2),
            Self::Verdict(verdict) => f.write_str(verdict.word()),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Wish {
    /// The party and the terms. Its foes are kept, and those that are found join the last wave.
    pub scenario: ScenarioBuilder,
    /// The chance that a target in percent is about.
    pub question: Question,
    pub target: Target,
    pub within: Option<f64>,
    pub offers: usize,
    /// The most foes in a group.
    pub most: u32,
}

/// The values of one chance that would do.
#[derive(Debug, Clone, Copy)]
pub struct Band {
    pub question: Question,
    pub middle: f64,
    pub reach: f64,
    /// The chance of a death must stay under this.
    pub most_deaths: f64,
}

impl Wish {
    pub const USUAL_OFFERS: usize = 5;
    pub const USUAL_MOST: u32 = 12;

    pub fn new(scenario: ScenarioBuilder, question: Question, target: Target) -> Self {
        let (offers, most) = (Self::USUAL_OFFERS, Self::USUAL_MOST);
        Self { scenario, question, target, within: None, offers, most }
    }

    pub fn band(&self) -> Band {
        let verdict = match self.target {
            Target::Verdict(verdict) => verdict,
            Target::Chance(middle) => {
                // 3 points, and less near 0 and 100.
                let usual = (middle.min(1.0 - middle) * 0.3).clamp(0.01, 0.03);
                let reach = self.within.unwrap_or(usual);
                return Band { question: self.question, middle, reach, most_deaths: f64::MAX };
            }
        };
        let bar = |verdict: Verdict, ground| verdict.bar(ground).unwrap_or_default() / 100.0;
        let [easy, risky] = [Verdict::Easy, Verdict::Risky].map(|it| bar(it, Ground::Drops));
        let [hard, deadly] = [Verdict::Hard, Verdict::Deadly].map(|it| bar(it, Ground::Dies));
        let (question, low, high, most_deaths) = match verdict {
            Verdict::Trivial => (Question::AnyoneDrops, -easy, easy, hard),
            Verdict::Easy => (Question::AnyoneDrops, easy, risky, hard),
            Verdict::Risky => (Question::AnyoneDrops, risky, 0.9, hard),
            Verdict::Hard => (Question::AnyoneDies, hard, deadly, f64::MAX),
            Verdict::Deadly => (Question::AnyoneDies, deadly, 0.6, f64::MAX),
            _ => (
                Question::PartyWins,
                0.05,
                1.0 - bar(Verdict::Overwhelming, Ground::Fails),
                f64::MAX,
            ),
        };
        Band { question, middle: low.midpoint(high), reach: (high - low) / 2.0, most_deaths }
    }

    /// What it asks for, as a sentence without its full stop.
    pub fn in_words(&self) -> String {
        let (subject, target) = (self.question.subject(), self.target);
        match target {
            Target::Verdict(_) => format!("The verdict is to be {target}"),
            Target::Chance(_) => {
                format!("{subject} is to be {target}, within {} points", points(self.band().reach))
            }
        }
    }

    pub fn kept(&self) -> &[Member] {
        self.scenario.waves.last().map_or(&self.scenario.sides[Side::Foes as usize], |it| &it.foes)
    }

    pub(super) fn against(&self, foes: &[Member]) -> Option<Scenario> {
        let mut scenario = self.scenario.clone();
        let first = &mut scenario.sides[Side::Foes as usize];
        *scenario.waves.last_mut().map_or(first, |wave| &mut wave.foes) = foes.to_vec();
        scenario.build().ok()
    }
}
