//! The choice between solving a battle and sampling it.

use super::budget::{Allowance, Budget};
use super::cancel::Cancel;
use super::exact::Solver;
use super::odds::{Odds, OddsError};
use super::options::{Method, OddsOptions, Play};
use super::sample::{early_sample, sample};
use super::search::sample_coached;
use super::subject::Subject;
use crate::domain::battle::Battle;
use crate::domain::model::scenario::Scenario;

/// The share of the exact budget after which a rough figure is better than more waiting.
const EARLY_SAMPLE_AT: f64 = 0.4;

/// News from work on the odds.
#[derive(Debug, Clone, PartialEq)]
pub enum Progress {
    /// The share of the exact budget that is spent.
    Solving(f64),
    /// A small sample, to show while an exact attempt that may yet fail goes on.
    EarlySample(Odds),
    /// The share that is done of the coach's study, which comes before a sample of best play.
    Studying(f64),
    /// The share of the sample that is done, and the odds so far.
    Sampling(f64, Odds),
}

/// The odds of `subject`. A sample tells `progress` its odds as they sharpen.
pub fn odds(
    subject: &Subject,
    options: &OddsOptions,
    cancel: &Cancel,
    mut progress: impl FnMut(Progress),
) -> Result<Odds, OddsError> {
    let mut owes_an_early_sample = options.may_sample() && options.play == Play::Auto;
    odds_by(&mut Solver::default(), subject, options, cancel, &mut |news| {
        if matches!(news, Progress::Solving(EARLY_SAMPLE_AT..))
            && std::mem::take(&mut owes_an_early_sample)
            && let Ok(odds) = early_sample(subject, options, cancel)
        {
            progress(Progress::EarlySample(odds));
        }
        progress(news);
    })
}

/// [`odds`] with a solver that may know a like battle already.
pub(super) fn odds_by(
    solver: &mut Solver,
    subject: &Subject,
    options: &OddsOptions,
    cancel: &Cancel,
    progress: &mut dyn FnMut(Progress),
) -> Result<Odds, OddsError> {
    if options.method != Method::Sample {
        let allowance = options.allowance();
        let mut report = |share| progress(Progress::Solving(share));
        let mut budget = Budget::new(allowance, cancel)
            .on_threads(options.thread_count())
            .reporting_to(&mut report);
        let solved = solver.solve(subject, options.play, &mut budget);
        if solved.is_ok() || !options.may_sample() {
            return solved;
        }
    }
    let mut report = |share, odds: Option<Odds>| {
        progress(odds.map_or(Progress::Studying(share), |odds| Progress::Sampling(share, odds)));
    };
    Ok(match options.play {
        Play::Auto => sample(subject, options, cancel, |share, odds| report(share, Some(odds)))?,
        Play::Best => sample_coached(subject, options, cancel, report)?,
    })
}

fn default_odds(subject: &Subject) -> Odds {
    match odds(subject, &OddsOptions::default(), &Cancel::default(), drop) {
        Ok(odds) => odds,
        Err(error) => unreachable!("sampling fails only when it is cancelled, but {error}"),
    }
}

impl Scenario {
    /// Its odds with automatic play: exact where that is quick, and otherwise sampled.
    pub fn odds(&self) -> Odds {
        default_odds(&self.clone().into())
    }

    /// Its odds, found as `options` say.
    pub fn odds_with(&self, options: &OddsOptions) -> Result<Odds, OddsError> {
        odds(&self.clone().into(), options, &Cancel::default(), drop)
    }
}

impl Battle {
    /// The odds from here on with automatic play, over all dice and not only its seed's.
    pub fn odds(&self) -> Odds {
        default_odds(&self.into())
    }

    /// The odds from here on, found as `options` say.
    pub fn odds_with(&self, options: &OddsOptions) -> Result<Odds, OddsError> {
        odds(&self.into(), options, &Cancel::default(), drop)
    }
}

/// The party's exact chance, unless that takes more than about so many milliseconds.
pub fn solved_chance(scenario: &Scenario, play: Play, milliseconds: u64) -> Option<f64> {
    let cancel = Cancel::default();
    let mut budget = Budget::new(Allowance::of(milliseconds, 400), &cancel);
    let odds = Solver::default().solve(&scenario.clone().into(), play, &mut budget);
    odds.ok().map(|odds| odds.party_wins.chance())
}
