//! How the odds are to be found.

use std::num::NonZeroUsize;

use super::budget::{Allowance, MILLISECOND};
use super::question::Question;

/// The most battles in a sample. Up to here no tally can overflow.
pub const BATTLE_LIMIT: u64 = 10_000_000_000;

const LONGEST_STUDY: u64 = 2_000 * MILLISECOND;

/// Whether to solve a battle or to sample it.
///
/// ```
/// use skirmish::{Method, OddsOptions, Scenario};
///
/// let options = OddsOptions::default().method(Method::Sample).battles(1_000);
/// let odds = Scenario::bundled("dragon-duel").unwrap().odds_with(&options)?;
/// assert_eq!(odds.party_wins.battles(), Some(1_000));
/// # Ok::<(), skirmish::OddsError>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Exact where that fits a small budget, and otherwise sampled.
    #[default]
    Auto,
    /// Exact, or an error past a large budget.
    Exact,
    /// Sampled.
    Sample,
}

/// How the party's heroes choose. Everyone else always plays automatically.
///
/// ```
/// use skirmish::{OddsOptions, Play, Scenario};
///
/// let duel = Scenario::bundled("dragon-duel").unwrap();
/// let best = duel.odds_with(&OddsOptions::default().play(Play::Best))?;
/// assert_eq!(best.party_wins.to_string(), "77.1%");
/// # Ok::<(), skirmish::OddsError>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Play {
    /// By their tactics.
    #[default]
    Auto,
    /// So as to make the party's chance the highest. Where that is sampled, they follow a coach
    /// that comes close to it, and so the party's chance is a lower bound.
    Best,
}

/// What is spent where the options do not say.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Effort {
    /// For the exact attempt of [`Method::Auto`].
    pub exact: Allowance,
    /// Sampling stops at this precision or after this work.
    pub precision: f64,
    pub sampling: u64,
    pub best: BestEffort,
}

/// What best play gets beyond that.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct BestEffort {
    /// In place of the other exact attempt, since what it falls back on is only a bound.
    pub exact: Allowance,
    /// For the coach to learn the battle before it is sampled.
    pub study: u64,
    /// In place of the other sampling, since a coached battle costs far more.
    pub sampling: u64,
}

/// How to find the odds. The default is exact where that is quick, and else good to 0.1 points.
///
/// ```
/// use skirmish::{OddsOptions, Scenario};
///
/// let options = OddsOptions::default().precision(0.01).seed(7);
/// let odds = Scenario::bundled("night-raid").unwrap().odds_with(&options)?;
/// assert!(odds.party_wins.margin() <= 0.01);
/// # Ok::<(), skirmish::OddsError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct OddsOptions {
    pub(super) method: Method,
    pub(super) play: Play,
    pub(super) precision: Option<f64>,
    pub(super) battles: Option<u64>,
    pub(super) seed: u64,
    /// A sample goes on until this chance, too, is as precise as is wanted.
    pub(super) question: Question,
    threads: Option<NonZeroUsize>,
    pub(super) effort: Effort,
}

impl Default for OddsOptions {
    fn default() -> Self {
        Self::spending(Allowance::of(150, 16), 0.001, 4_000)
    }
}

impl OddsOptions {
    fn spending(exact: Allowance, precision: f64, sampling_milliseconds: u64) -> Self {
        let sampling = sampling_milliseconds * MILLISECOND;
        let (exact_milliseconds, study) = (sampling_milliseconds.clamp(1_000, 3_000), sampling);
        let study = study.min(LONGEST_STUDY);
        let best = BestEffort { exact: Allowance::of(exact_milliseconds, 400), study, sampling };
        let effort = Effort { exact, precision, sampling, best };
        let (method, play, precision, battles, seed, threads, question) = Default::default();
        Self { method, play, precision, battles, seed, threads, question, effort }
    }

    /// For odds that follow each edit: a first figure at once, and soon one good to 0.3 points.
    pub(crate) fn quick() -> Self {
        Self::spending(Allowance::of(20, 8), 0.003, 400)
    }

    /// For each of the many points of a sweep, a balance or a sensitivity chart.
    pub(crate) fn per_point() -> Self {
        let mut options = Self::spending(Allowance::of(100, 16), 0.005, 200);
        // Coaches that have studied less differ so much that they would hide the curve.
        let best = &mut options.effort.best;
        (best.study, best.sampling) = (LONGEST_STUDY, 1_000 * MILLISECOND);
        options
    }

    /// Sets the method.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets how the party's heroes choose.
    #[must_use]
    pub fn play(self, play: Play) -> Self {
        Self { play, ..self }
    }

    /// Samples until the margin is at most `precision`, however long that takes.
    /// It is a chance, so 0.001 is 0.1 points.
    #[must_use]
    pub fn precision(self, precision: f64) -> Self {
        Self { precision: Some(precision), ..self }
    }

    /// Samples this many battles, from 1 to ten billion, unless a stated precision comes first.
    #[must_use]
    pub fn battles(self, battles: u64) -> Self {
        Self { battles: Some(battles.clamp(1, BATTLE_LIMIT)), ..self }
    }

    /// Sets the seed of the sample's dice. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Uses this many threads, or one for each core if it is 0. The result is the same.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self }
    }

    pub(crate) fn asking(self, question: Question) -> Self {
        Self { question, ..self }
    }

    pub(super) fn thread_count(&self) -> usize {
        let cores = || std::thread::available_parallelism().ok();
        self.threads.or_else(cores).map_or(1, NonZeroUsize::get)
    }

    /// Whether sampling may stand in for an exact solution that is too large.
    pub(super) fn may_sample(&self) -> bool {
        self.method != Method::Exact
    }

    /// What an exact attempt may use.
    pub(super) fn allowance(&self) -> Allowance {
        match self.play {
            _ if !self.may_sample() => Allowance::GENEROUS,
            Play::Auto => self.effort.exact,
            Play::Best => self.effort.best.exact,
        }
    }
}
