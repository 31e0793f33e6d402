//! What a small step in each number does to the party's chance.

use std::sync::OnceLock;

use super::knob::Knob;
use super::measure::Measure;
use crate::analysis::budget::Budget;
use crate::analysis::cancel::{Cancel, Cancelled};
use crate::analysis::estimate::{EQUAL, Estimate};
use crate::analysis::exact::Solver;
use crate::analysis::odds::if_it_fits;
use crate::analysis::options::{Method, OddsOptions, Play};
use crate::analysis::sample::{Arena, Pairs};
use crate::analysis::subject::Subject;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::parallel::try_in_order;
use crate::domain::schema::field::Field;
use crate::domain::sorting::Order as _;

/// The battles for each step, unless the options say. They tell a change to about 0.2 points.
const BATTLES: u64 = 50_000;
/// All steps together may cost as much as this many points of a sweep.
const POINTS_OF_WORK: u64 = 40;

#[derive(Debug, Clone, PartialEq)]
pub struct Influence {
    pub knob: Knob,
    pub from: i64,
    pub to: i64,
    /// What the step adds to the party's chance, from -1 to 1.
    pub change: f64,
    /// Half the width of the change's 95% interval, unless it is exact.
    pub margin: Option<f64>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Sensitivity {
    /// The party's chance as the scenario stands.
    pub party_wins: Estimate,
    /// The largest change first, whichever its sign.
    pub effects: Vec<Influence>,
}

/// A knob's value and the one a small step up, or down where up is not allowed.
fn step(knob: Knob, scenario: &Scenario) -> Option<(Knob, i64, i64)> {
    let facts = knob.facts(scenario).filter(|_| !matches!(knob, Knob::Side { .. }))?;
    let (from, tenth) = (facts.value?, |of: i64| ((of + 5) / 10).max(1));
    let size = match facts.measure {
        Measure::Rounds => return None,
        // From 1 to 2 doubles a combatant, which is no small step.
        Measure::Like(Field::Count | Field::Actions) if from == 1 => return None,
        Measure::Like(Field::Durability) if from == 0 => 5,
        Measure::Like(
            Field::HitPoints
            | Field::HitPointsLeft
            | Field::Health
            | Field::Durability
            | Field::Damage,
        ) => tenth(from),
        Measure::HealthBonus(mean) => tenth(mean),
        Measure::Like(Field::ArmorClass | Field::Dodge | Field::Accuracy | Field::Critical) => 5,
        Measure::Percent => 10,
        Measure::Like(_) | Measure::D20 | Measure::Counter => 1,
    };
    let is_legal = |to: &i64| knob.apply(scenario, *to).is_ok();
    Some((knob, from, [from + size, from - size].into_iter().find(is_legal)?))
}

/// Steps every number that a member states or has from its class, with automatic play.
/// `OddsOptions::per_point` suits, and `progress` is told the share that is done.
pub fn sensitivity(
    scenario: &Scenario,
    options: &OddsOptions,
    cancel: &Cancel,
    mut progress: impl FnMut(f64),
) -> Result<Sensitivity, Cancelled> {
    let mut steps = Vec::new();
    for knob in Knob::all(scenario) {
        cancel.check()?;
        steps.extend(step(knob, scenario));
    }
    let parts = (steps.len() as u64).max(POINTS_OF_WORK);
    let share = |work: u64| work / parts * POINTS_OF_WORK;
    let solve = |subject: &Subject| {
        if options.method == Method::Sample {
            return Ok(None);
        }
        let mut allowance = options.effort.exact;
        allowance.work = share(allowance.work);
        let solved =
            Solver::default().solve(subject, Play::Auto, &mut Budget::new(allowance, cancel));
        Ok::<_, Cancelled>(if_it_fits(solved)?.map(|odds| odds.party_wins))
    };

    let as_it_stands = scenario.clone().into();
    let exact = solve(&as_it_stands)?;
    let wins = OnceLock::new();
    let wins = || {
        let play = || play(&as_it_stands, options, share(options.effort.sampling), cancel);
        wins.get_or_init(play).as_ref().map_err(|cancelled| *cancelled)
    };
    let measure = |at: usize| {
        let (knob, from, to) = steps[at];
        let Ok(stepped) = knob.apply(scenario, to).map(Subject::from) else { return Ok(None) };
        if let Some(before) = exact
            && let Some(after) = solve(&stepped)?
        {
            let change = after.chance() - before.chance();
            let change = if change.abs() < EQUAL { 0.0 } else { change };
            return Ok(Some(Influence { knob, from, to, change, margin: None }));
        }
        let pairs = replay(&stepped, wins()?, options, cancel)?;
        Ok(Some(Influence { knob, from, to, change: pairs.gain(), margin: Some(pairs.margin()) }))
    };

    let mut effects = Vec::new();
    try_in_order(options.thread_count(), steps.len(), measure, |effect| {
        effects.extend(effect);
        progress(effects.len() as f64 / steps.len() as f64);
    })?;
    effects.order_by(|a, b| b.change.abs().total_cmp(&a.change.abs()));
    let party_wins = match exact {
        Some(chance) => chance,
        None => {
            let wins = wins()?;
            Estimate::sampled(wins.iter().filter(|won| **won).count() as u64, wins.len() as u64)
        }
    };
    Ok(Sensitivity { party_wins, effects })
}

/// Whether the party wins each battle of a sample.
fn play(
    subject: &Subject,
    options: &OddsOptions,
    work: u64,
    cancel: &Cancel,
) -> Result<Vec<bool>, Cancelled> {
    let (battles, work) = options.battles.map_or((BATTLES, work), |battles| (battles, u64::MAX));
    let mut arena = Arena::new(subject, options.seed, cancel);
    let mut wins = Vec::new();
    while (wins.len() as u64) < battles && arena.work() <= work {
        wins.push(arena.play(wins.len() as u64, None)?.winner == Some(Side::Party));
    }
    Ok(wins)
}

/// Plays the battles of `wins` again, with the same dice.
fn replay(
    subject: &Subject,
    wins: &[bool],
    options: &OddsOptions,
    cancel: &Cancel,
) -> Result<Pairs, Cancelled> {
    let mut arena = Arena::new(subject, options.seed, cancel);
    let mut pairs = Pairs::default();
    // A step can turn a short battle into a stalemate, so this needs a bound of its own.
    let work = options.battles.map_or(2 * options.effort.sampling, |_| u64::MAX);
    for (number, won) in (0..).zip(wins) {
        pairs.add(*won, arena.play(number, None)?.winner == Some(Side::Party));
        if arena.work() > work {
            break;
        }
    }
    Ok(pairs)
}
