//! Odds from playing many battles.
//!
//! A battle's dice come from the seed and its number, and the sample is only ever judged between
//! batches whose size the battles themselves decide. So threads cannot change the result.

mod arena;
mod blows;
mod dice;
mod ground;
mod pairs;
mod tally;

use std::ops::ControlFlow;

pub use arena::{Arena, turn_work};
pub use dice::following;
pub use ground::Ground;
pub use pairs::Pairs;
use tally::Tally;

use super::budget::MILLISECOND;
use super::cancel::{Cancel, Cancelled};
use super::estimate::Estimate;
use super::odds::Odds;
use super::options::{BATTLE_LIMIT, OddsOptions};
use super::question::Question;
use super::subject::Subject;
use crate::domain::engine::Action;
use crate::domain::model::scenario::Side;
use crate::domain::parallel::in_order;

const BATCH_WORK: u64 = MILLISECOND / 2;
/// The first reports come sooner, each after as much work as all before it.
const WORK_BETWEEN_REPORTS: u64 = 50 * MILLISECOND;

/// A sample is done as soon as it reaches any of these.
#[derive(Debug, Clone, Copy)]
pub struct Goal {
    pub battles: u64,
    pub precision: Option<f64>,
    pub work: u64,
    question: Question,
}

impl Goal {
    pub fn of(options: &OddsOptions) -> Self {
        let battles = options.battles.unwrap_or(BATTLE_LIMIT);
        let question = options.question;
        if options.precision.is_some() || options.battles.is_some() {
            return Self { battles, precision: options.precision, work: u64::MAX, question };
        }
        Self {
            battles,
            precision: Some(options.effort.precision),
            work: options.effort.sampling,
            question,
        }
    }

    /// How far along `tally` is: 1 or more when it is done.
    fn share(&self, tally: &Tally) -> f64 {
        let doubt = tally
            .endings()
            .iter()
            .map(Estimate::doubt)
            .fold(tally.asked(self.question).doubt(), f64::max);
        let of_precision = self.precision.map_or(0.0, |precision| (precision / doubt).powi(2));
        let of_battles = tally.battles as f64 / self.battles as f64;
        of_precision.max(of_battles).max(tally.work as f64 / self.work as f64)
    }
}

/// Samples with automatic play, and tells `report` how far along it is and the odds so far.
pub fn sample(
    subject: &Subject,
    options: &OddsOptions,
    cancel: &Cancel,
    report: impl FnMut(f64, Odds),
) -> Result<Odds, Cancelled> {
    sample_on(|| Arena::new(subject, options.seed, cancel), subject, options, report)
}

/// [`sample`] of the battles that are played on a `ground`, of which each thread gets its own.
pub fn sample_on<G: Ground>(
    ground: impl Fn() -> G + Sync,
    subject: &Subject,
    options: &OddsOptions,
    mut report: impl FnMut(f64, Odds),
) -> Result<Odds, Cancelled> {
    let goal = Goal::of(options);
    let mut total = first_batch(ground(), options)?;
    let batch = total.battles;
    let hire = || {
        let mut arena = ground();
        move |job: u64| {
            let first = (job + 1) * batch;
            Tally::of(&mut arena, first..goal.battles.min(first + batch), u64::MAX)
        }
    };
    let mut next_report = 0;
    let mut judge = |total: &Tally| {
        let share = goal.share(total);
        if share >= 1.0 {
            return ControlFlow::Break(Ok(()));
        }
        if total.work >= next_report {
            next_report = total.work + total.work.min(WORK_BETWEEN_REPORTS);
            report(share, total.odds(subject.scenario()));
        }
        ControlFlow::Continue(())
    };
    if judge(&total).is_continue() {
        let batches = goal.battles.div_ceil(batch) - 1;
        let stop = in_order(options.thread_count(), batches, hire, |tally| {
            match tally {
                Ok(tally) => total.add(&tally),
                Err(cancelled) => return ControlFlow::Break(Err(cancelled)),
            }
            judge(&total)
        });
        stop.transpose()?;
    }
    Ok(total.odds(subject.scenario()))
}

/// The odds from the first batch of [`sample`].
pub fn early_sample(
    subject: &Subject,
    options: &OddsOptions,
    cancel: &Cancel,
) -> Result<Odds, Cancelled> {
    Ok(first_batch(Arena::new(subject, options.seed, cancel), options)?.odds(subject.scenario()))
}

fn first_batch(mut ground: impl Ground, options: &OddsOptions) -> Result<Tally, Cancelled> {
    Tally::of(&mut ground, 0..Goal::of(options).battles, BATCH_WORK)
}

/// The party's chance, after an `opening` action if there is one, from `work` spent on this
/// thread or from one battle if that takes more.
pub fn rough_chance(
    subject: &Subject,
    opening: Option<Action>,
    work: u64,
    cancel: &Cancel,
) -> Result<Estimate, Cancelled> {
    let mut arena = Arena::new(subject, 0, cancel);
    let (mut wins, mut battles) = (0, 0);
    while arena.work() < work {
        wins += u64::from(arena.play(battles, opening)?.winner == Some(Side::Party));
        battles += 1;
    }
    Ok(Estimate::sampled(wins, battles))
}
