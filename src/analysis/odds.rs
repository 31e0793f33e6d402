//! The odds of a battle, and the choice between solving and sampling it.

use super::budget::{Allowance, Budget};
use super::cancel::{Cancel, Cancelled};
use super::estimate::Estimate;
use super::exact::Solver;
use super::options::{Method, OddsOptions, Play};
use super::sample::{early_sample, sample};
use super::subject::Subject;
use crate::domain::battle::Battle;
use crate::domain::scenario::{Scenario, Side};

/// The share of the exact budget after which a rough figure is better than more waiting.
const EARLY_SAMPLE_AT: f64 = 0.4;

/// Who wins a battle, how often, how soon, and at what cost.
///
/// ```
/// let odds = skirmish::Scenario::bundled("dragon-duel").unwrap().odds();
/// assert!((odds.party_wins.chance() - 0.548_654_903).abs() < 1e-9);
/// assert_eq!(odds.rounds_at(0.5), 11);
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// The chance that the party wins.
    pub party_wins: Estimate,
    /// The chance that the foes win.
    pub foes_win: Estimate,
    /// The chance that both sides stand at the round limit.
    pub draw: Estimate,
    /// The chance that the battle ends in each round. The first is that of round 1.
    pub lengths: Vec<f64>,
    /// The mean length of the battle.
    pub mean_rounds: f64,
    /// The party, then the foes.
    pub combatants: Vec<Fate>,
}

/// What a battle holds for one combatant.
///
/// ```
/// let odds = skirmish::Scenario::bundled("dragon-duel").unwrap().odds();
/// let fred = &odds.combatants[0];
/// assert_eq!(format!("{} lives: {}", fred.name, fred.survives), "Fred lives: 54.9%");
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Fate {
    /// Its name, numbered if it is shared.
    pub name: String,
    /// Its side.
    pub side: Side,
    /// The chance that it is alive at the end.
    pub survives: Estimate,
    /// Its mean hit points or health at the end, counting 0 where it is dead.
    pub hit_points_left: f64,
    /// The mean damage that it deals from here on.
    pub damage_dealt: f64,
}

/// Why there are no odds.
///
/// ```
/// use skirmish::{Method, OddsError, OddsOptions, Play, Scenario};
///
/// let options = OddsOptions::default().play(Play::Best).method(Method::Sample);
/// let error = Scenario::bundled("dragon-duel").unwrap().odds_with(&options).unwrap_err();
/// assert_eq!(error, OddsError::BestPlayCannotBeSampled);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OddsError {
    /// An exact answer would take more work than its budget allows.
    #[error("this battle is too large to solve exactly: it takes more work than the budget allows")]
    TooMuchWork,
    /// An exact answer would take more memory than its budget allows.
    #[error(
        "this battle is too large to solve exactly: it takes more memory than the budget allows"
    )]
    TooMuchMemory,
    /// Best play was asked for together with sampling.
    #[error("best play is solved exactly, and cannot be sampled")]
    BestPlayCannotBeSampled,
    /// The program no longer wanted the answer.
    #[doc(hidden)]
    #[error("{}", Cancelled)]
    Cancelled,
}

impl From<Cancelled> for OddsError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// The answer of an exact attempt, or `None` if it was too large.
pub(super) fn if_it_fits<T>(attempt: Result<T, OddsError>) -> Result<Option<T>, Cancelled> {
    match attempt {
        Err(OddsError::Cancelled) => Err(Cancelled),
        attempt => Ok(attempt.ok()),
    }
}

/// News from work on the odds.
#[derive(Debug, Clone, PartialEq)]
pub enum Progress {
    /// The share of the exact budget that is spent.
    Solving(f64),
    /// A small sample, to show while an exact attempt that may yet fail goes on.
    EarlySample(Odds),
    /// The share of the sample that is done, and the odds so far.
    Sampling(f64, Odds),
}

impl Odds {
    pub(super) fn new(
        scenario: &Scenario,
        [party_wins, foes_win, draw]: [Estimate; 3],
        mut lengths: Vec<f64>,
        survival_health_and_damage: impl Fn(usize) -> (Estimate, f64, f64),
    ) -> Self {
        lengths.truncate(lengths.iter().rposition(|chance| *chance > 0.0).map_or(0, |at| at + 1));
        let mean_rounds = lengths.iter().zip(1..).map(|(chance, n)| chance * f64::from(n)).sum();
        let named = scenario.combatants().zip(scenario.combatant_names()).enumerate();
        let fates = named.map(|(place, ((side, _), name))| {
            let (survives, hit_points_left, damage_dealt) = survival_health_and_damage(place);
            Fate { name, side, survives, hit_points_left, damage_dealt }
        });
        Self { party_wins, foes_win, draw, lengths, mean_rounds, combatants: fates.collect() }
    }

    /// The round by whose end `share` of all battles are over: 0.5 gives the median length.
    pub fn rounds_at(&self, share: f64) -> u32 {
        let mut over = 0.0;
        let earlier = self.lengths.iter().take_while(|chance| {
            over += **chance;
            over < share - 1e-9 || over == 0.0
        });
        (earlier.count() + 1).min(self.lengths.len()) as u32
    }

    /// The lengths of all but the rarest battles, in at most `most` even spans of rounds.
    pub(crate) fn length_bars(&self, most: usize) -> Vec<LengthBar> {
        let (first, last) = (self.rounds_at(0.001), self.rounds_at(0.999));
        let shown = &self.lengths[first as usize - 1..last as usize];
        let span = shown.len().div_ceil(most.max(1));
        let bars = shown.chunks(span).zip((first..).step_by(span));
        bars.map(|(chances, first)| LengthBar {
            rounds: first..=first + chances.len() as u32 - 1,
            chance: chances.iter().sum(),
        })
        .collect()
    }
}

/// The chance that a battle ends within a span of rounds.
#[derive(Debug, Clone, PartialEq)]
pub struct LengthBar {
    pub rounds: std::ops::RangeInclusive<u32>,
    pub chance: f64,
}

/// The odds of `subject`. A sample tells `progress` its odds as they sharpen.
pub fn odds(
    subject: &Subject,
    options: &OddsOptions,
    cancel: &Cancel,
    mut progress: impl FnMut(Progress),
) -> Result<Odds, OddsError> {
    let mut owes_an_early_sample = options.may_sample();
    odds_by(&mut Solver::default(), subject, options, cancel, |news| {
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
    mut progress: impl FnMut(Progress),
) -> Result<Odds, OddsError> {
    if options.method == Method::Sample && options.play == Play::Best {
        return Err(OddsError::BestPlayCannotBeSampled);
    }
    if options.method != Method::Sample {
        let allowance =
            if options.may_sample() { options.effort.exact } else { Allowance::GENEROUS };
        let mut report = |share| progress(Progress::Solving(share));
        let mut budget = Budget::new(allowance, cancel).reporting_to(&mut report);
        let solved = solver.solve(subject, options.play, &mut budget);
        if solved.is_ok() || !options.may_sample() {
            return solved;
        }
    }
    Ok(sample(subject, options, cancel, |share, odds| progress(Progress::Sampling(share, odds)))?)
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
