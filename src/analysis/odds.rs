//! The odds of a battle, and why there may be none.

use super::cancel::Cancelled;
use super::estimate::Estimate;
use crate::domain::model::scenario::{Scenario, Side};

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
    /// The party, then the foes of each wave.
    pub combatants: Vec<Fate>,
    /// The chance that one of the party is ever at 0 hit points.
    pub anyone_drops: Estimate,
    /// The chance that one of the party is dead at the end.
    pub anyone_dies: Estimate,
    /// Each battle of the day, the first included.
    pub waves: Vec<WaveOdds>,
    /// The chance of the rarest courses, which an exact solution did not follow to their end.
    /// No chance is off by more. It is 0 for a sample.
    pub unfollowed: f64,
}

/// How far into a day the party gets.
///
/// ```
/// let odds = skirmish::Scenario::bundled("dragon-duel").unwrap().odds();
/// assert_eq!((odds.waves[0].reached.chance(), odds.waves[0].won), (1.0, odds.party_wins));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct WaveOdds {
    /// The chance that the party wins all the waves before it.
    pub reached: Estimate,
    /// The chance that it wins this one too.
    pub won: Estimate,
}

/// The chances that all ways of finding the odds count.
pub(super) struct Chances {
    /// A win, a loss and a draw.
    pub endings: [Estimate; 3],
    pub anyone_drops: Estimate,
    pub anyone_dies: Estimate,
    /// For each wave but the last.
    pub waves_won: Vec<Estimate>,
    pub unfollowed: f64,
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
/// use skirmish::{Method, OddsError, OddsOptions, Scenario};
///
/// let options = OddsOptions::default().method(Method::Exact);
/// let horde = "first = 'initiative'\nparty = {}\nfoes = { creature = 'Witch', count = 100 }";
/// let error = Scenario::from_toml(horde).unwrap().odds_with(&options).unwrap_err();
/// assert_eq!(error, OddsError::TooMuchWork);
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
    /// This is never given: a sample of best play is a lower bound on it.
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

impl Odds {
    pub(super) fn new(
        scenario: &Scenario,
        chances: Chances,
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
        let Chances {
            endings: [party_wins, foes_win, draw],
            anyone_drops,
            anyone_dies,
            waves_won,
            unfollowed,
        } = chances;
        let mut reached = Estimate::proved(true);
        let wave = |won| WaveOdds { reached: std::mem::replace(&mut reached, won), won };
        let waves = waves_won.into_iter().chain([party_wins]).map(wave).collect();
        let combatants = fates.collect();
        Self {
            party_wins,
            foes_win,
            draw,
            lengths,
            mean_rounds,
            combatants,
            anyone_drops,
            anyone_dies,
            waves,
            unfollowed,
        }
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
