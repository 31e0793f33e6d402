//! How many battles each part of a verdict gets, unless the options ask for more.

use crate::analysis::budget::MILLISECOND;
use crate::analysis::cancel::{Cancel, Cancelled};
use crate::analysis::options::{Method, OddsOptions};
use crate::analysis::question::Question;
use crate::analysis::sample::Arena;
use crate::domain::model::scenario::Scenario;

/// They tell any chance to half a point, and one near a low bar far better.
const FOR_THE_ODDS: u64 = 40_000;
/// So many are enough for a fight that is near no bar.
const FOR_A_CLEAR_CASE: u64 = 15_000;
/// What each other way to play gets of the battles for the odds.
const SHARE_OF_OTHERS: u64 = 16;
/// What an exact attempt may cost, in battles, where so many fight that it seldom ends.
const FOR_SOLVING: u64 = 10_000;
const FEW: usize = 6;
/// What each point of work of a report's small steps may cost. There are 40.
const FOR_A_POINT: u64 = 7_000;

/// The mean work of one of its battles.
pub fn battle_work(scenario: &Scenario, cancel: &Cancel) -> Result<u64, Cancelled> {
    let (mut arena, mut battles) = (Arena::new(&scenario.clone().into(), 0, cancel), 0);
    while battles < 32 && arena.work() < MILLISECOND {
        arena.play(battles, None)?;
        battles += 1;
    }
    Ok((arena.work() / battles).max(1))
}

fn is_stated(options: &OddsOptions) -> bool {
    options.battles.is_some() || options.precision.is_some()
}

fn solving_little(mut options: OddsOptions, scenario: &Scenario, work: u64) -> OddsOptions {
    if scenario.combatants().count() > FEW {
        options.effort.exact.work = options.effort.exact.work.min(FOR_SOLVING * work);
    }
    options
}

/// The options for the three chances, where a battle takes this `work`.
pub fn for_the_odds(scenario: &Scenario, options: &OddsOptions, work: u64) -> OddsOptions {
    let options = solving_little(options.asking(Question::AnyoneDrops), scenario, work);
    let affordable = options.effort.sampling / work;
    if is_stated(&options) { options } else { options.battles(FOR_THE_ODDS.min(affordable)) }
}

/// The options for a first look, from those for the odds, unless the user has said how many to sample.
pub fn for_a_clear_case(asked: &OddsOptions, whole: OddsOptions) -> OddsOptions {
    match whole.battles {
        Some(battles) if !is_stated(asked) => whole.battles(battles.min(FOR_A_CLEAR_CASE)),
        _ => whole,
    }
}

/// The options for the small steps of a report, from those for each point of a sweep.
pub fn for_small_steps(
    scenario: &Scenario,
    options: &OddsOptions,
    cancel: &Cancel,
) -> Result<OddsOptions, Cancelled> {
    let work = battle_work(scenario, cancel)?;
    let mut options = solving_little(*options, scenario, work);
    if !is_stated(&options) {
        options.effort.sampling = options.effort.sampling.min(FOR_A_POINT * work);
    }
    Ok(options)
}

/// What the other ways to play a scenario are measured with.
pub struct Outlay {
    options: OddsOptions,
    /// Of a battle as it is stated.
    work: u64,
    /// How many of those the three chances were given.
    battles: u64,
    is_exact: bool,
}

impl Outlay {
    /// `options` are those that the odds were found with, from `sampled` battles unless exactly.
    pub fn new(options: OddsOptions, work: u64, sampled: Option<u64>) -> Self {
        let battles = options.battles.or(sampled).unwrap_or(FOR_THE_ODDS);
        Self { options, work, battles, is_exact: sampled.is_none() }
    }

    /// For `other`, which is one of `count` that are compared. It gets fewer where a battle of it
    /// costs far more.
    pub fn for_one_of(
        &self,
        count: usize,
        other: &Scenario,
        cancel: &Cancel,
    ) -> Result<OddsOptions, Cancelled> {
        const LEAST: u64 = 400;
        let affordable = (self.battles / 4).saturating_mul(self.work) / battle_work(other, cancel)?;
        let battles =
            (self.battles / SHARE_OF_OTHERS).min(affordable) / count.div_ceil(2).max(1) as u64;
        let mut options = self.options.battles(battles.max(LEAST.min(self.battles)));
        options.precision = None;
        options.effort.exact.work = options.effort.exact.work.min(20 * MILLISECOND);
        Ok(if self.is_exact { options } else { options.method(Method::Sample) })
    }
}
