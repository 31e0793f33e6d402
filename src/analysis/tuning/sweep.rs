//! The odds along one field or two.

use super::axis::{Axis, vary};
use super::error::{POINT_LIMIT, SpanError, TuningError};
use crate::analysis::budget::Budget;
use crate::analysis::cancel::Cancel;
use crate::analysis::estimate::Estimate;
use crate::analysis::exact::Solver;
use crate::analysis::find_odds::odds_by;
use crate::analysis::odds::{Odds, if_it_fits};
use crate::analysis::options::{Method, OddsOptions, Play};
use crate::analysis::question::Question;
use crate::domain::model::scenario::Scenario;
use crate::domain::parallel::try_in_order;

/// Neighbouring points go to one solver, in runs of at most this many, to share its graph.
const LONGEST_RUN: usize = 32;

#[derive(Debug, Clone, PartialEq)]
pub struct Point {
    /// One for each axis.
    pub values: Vec<i64>,
    pub party_wins: Estimate,
    pub foes_win: Estimate,
    pub draw: Estimate,
    pub anyone_drops: Estimate,
    pub anyone_dies: Estimate,
    pub mean_rounds: f64,
    pub question: Question,
}

impl Point {
    pub fn new(values: Vec<i64>, odds: &Odds, question: Question) -> Self {
        let &Odds { party_wins, foes_win, draw, anyone_drops, anyone_dies, mean_rounds, .. } = odds;
        Self {
            values,
            party_wins,
            foes_win,
            draw,
            anyone_drops,
            anyone_dies,
            mean_rounds,
            question,
        }
    }

    /// The chance that was asked about.
    pub fn asked(&self) -> Estimate {
        [self.party_wins, self.anyone_drops, self.anyone_dies][self.question as usize]
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Sweep {
    pub axes: Vec<Axis>,
    /// In rising order, with the last axis changing fastest. Only the first few while it runs.
    pub points: Vec<Point>,
}

impl Sweep {
    /// How many points it has when it is done.
    pub fn total(&self) -> usize {
        self.axes.iter().map(|axis| axis.span.count() as usize).product()
    }
}

/// Every way to take one value from each list.
fn grid(lists: impl Iterator<Item = Vec<i64>>) -> Vec<Vec<i64>> {
    lists.fold(vec![Vec::new()], |heads, list| {
        let extend = |head: &Vec<i64>| -> Vec<Vec<i64>> {
            list.iter().map(|value| [head.as_slice(), &[*value]].concat()).collect()
        };
        heads.iter().flat_map(extend).collect()
    })
}

/// `options` hold for each point, and `OddsOptions::per_point` suits. Sampled points share their
/// dice. `progress` sees the sweep as it grows.
pub fn sweep(
    scenario: &Scenario,
    axes: &[Axis],
    options: &OddsOptions,
    cancel: &Cancel,
    mut progress: impl FnMut(&Sweep),
) -> Result<Sweep, TuningError> {
    if !(matches!(axes, [_]) || matches!(axes, [one, other] if one.knob != other.knob)) {
        return Err(TuningError::Axes);
    }
    let mut sweep = Sweep { axes: axes.to_vec(), points: Vec::new() };
    if sweep.total() as u64 > POINT_LIMIT {
        return Err(SpanError::TooManyPoints(sweep.total() as u64).into());
    }
    // Every limit of the game is a bound, so what is legal at the corners is legal between them.
    let corners = grid(axes.iter().map(|axis| axis.span.ends().to_vec())).into_iter();
    let corners = corners.map(|at| vary(scenario, axes, &at).map(|varied| (at, varied)));
    let corners = corners.collect::<Result<Vec<_>, _>>()?;
    let settings = grid(axes.iter().map(|axis| axis.span.values()));
    let Plan { options, run_length, solved } = plan(options, &corners, settings.len(), cancel)?;

    let runs: Vec<_> = settings.chunks(run_length).collect();
    let threads = options.thread_count();
    let options = options.threads(threads.div_ceil(runs.len()));
    let work = |run: usize| -> Result<Vec<Point>, TuningError> {
        let mut solver = Solver::default();
        // From the top down, since the graph of a larger number often holds those of smaller ones.
        let point = |values: &Vec<i64>| {
            if let Some(corner) = solved.iter().find(|corner| corner.values == *values) {
                return Ok(corner.clone());
            }
            let subject = vary(scenario, axes, values)?.into();
            Ok(Point::new(
                values.clone(),
                &odds_by(&mut solver, &subject, &options, cancel, &mut drop)?,
                options.question,
            ))
        };
        runs[run].iter().rev().map(point).collect()
    };
    try_in_order(threads, runs.len(), work, |points| {
        sweep.points.extend(points.into_iter().rev());
        progress(&sweep);
    })?;
    Ok(sweep)
}

struct Plan {
    /// For each point.
    options: OddsOptions,
    run_length: usize,
    /// The corners that were solved on the way.
    solved: Vec<Point>,
}

/// Plans a sweep from a try at its corners.
///
/// If none of those can be solved, no point is tried. The runs are long only where points are
/// cheap, so that progress is seen. None of this depends on the threads.
fn plan(
    options: &OddsOptions,
    corners: &[(Vec<i64>, Scenario)],
    points: usize,
    cancel: &Cancel,
) -> Result<Plan, TuningError> {
    let one_by_one = |options| Ok(Plan { options, run_length: 1, solved: Vec::new() });
    if options.method == Method::Sample || options.play == Play::Best || points < 2 * corners.len()
    {
        return one_by_one(*options);
    }
    let try_corner = |corner: usize| {
        let mut budget = Budget::new(options.effort.exact, cancel);
        let (values, varied) = corners[corner].clone();
        let solved = if_it_fits(Solver::default().solve(&varied.into(), Play::Auto, &mut budget))?;
        Ok::<_, TuningError>(
            solved.map(|odds| (budget.spent(), Point::new(values, &odds, options.question))),
        )
    };
    let mut tries = Vec::new();
    try_in_order(options.thread_count(), corners.len(), try_corner, |tried| tries.push(tried))?;
    if options.may_sample() && tries.iter().all(Option::is_none) {
        return one_by_one(options.method(Method::Sample));
    }
    let costs = tries.iter().map(|tried| tried.as_ref().map_or(u64::MAX, |(cost, _)| *cost));
    let dearest = costs.max().unwrap_or(u64::MAX);
    let affordable = (options.effort.exact.work / dearest.max(1)) as usize;
    // An even number of like runs leaves no core idle at the end.
    let runs = points.div_ceil(affordable.clamp(1, LONGEST_RUN)).next_multiple_of(2);
    Ok(Plan {
        options: *options,
        run_length: points.div_ceil(runs),
        solved: tries.into_iter().flatten().map(|(_, point)| point).collect(),
    })
}
