//! The value of a knob that brings a chance nearest to a target.
//!
//! Chances move in steps and are not monotone, so only trying every value is sure to find it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::axis::{Axis, Span};
use super::error::TuningError;
use super::knob::Knob;
use super::sweep::{Point, sweep};
use crate::analysis::cancel::Cancel;
use crate::analysis::estimate::EQUAL;
use crate::analysis::exact::Solver;
use crate::analysis::find_odds::odds_by;
use crate::analysis::options::OddsOptions;
use crate::domain::model::scenario::Scenario;
use crate::domain::sorting::Order as _;

/// The values to either side of the best that are shown with it.
const NEIGHBOURS: i64 = 2;
/// How often a search moves on to a neighbour that turned out better.
const MOST_MOVES: usize = 8;
/// About how many values a search tries, for its progress.
const USUAL_TRIES: f64 = 20.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Balance {
    pub knob: Knob,
    /// From 0 to 1.
    pub target: f64,
    /// The nearest value found, and of equals the one nearest to the current value.
    pub value: i64,
    /// The odds with that value.
    pub odds: Point,
    /// The values tried just below and above it, in rising order.
    pub neighbours: Vec<Point>,
    /// Whether it saw chances on both sides of the target, or on it.
    pub reached: bool,
    /// Whether it searched, and left values untried.
    pub nearer_may_exist: bool,
    pub values_tried: usize,
}

/// The values tried so far.
struct Tried {
    target: f64,
    anchor: i64,
    points: BTreeMap<i64, Point>,
}

impl Tried {
    /// Positive where the chance is above the target.
    fn excess(&self, value: i64) -> f64 {
        self.points[&value].asked().chance() - self.target
    }

    fn least_miss(&self) -> f64 {
        self.points.keys().map(|value| self.excess(*value).abs()).fold(1.0, f64::min)
    }

    fn best(&self) -> i64 {
        let bar = self.least_miss() + EQUAL;
        let nearest = self.points.keys().copied().filter(|value| self.excess(*value).abs() <= bar);
        nearest.min_by_key(|value| value.abs_diff(self.anchor)).unwrap_or(self.anchor)
    }

    fn is_reached(&self) -> bool {
        let excesses = || self.points.keys().map(|value| self.excess(*value));
        excesses().any(|excess| excess >= -EQUAL) && excesses().any(|excess| excess <= EQUAL)
    }

    fn into_balance(self, knob: Knob, nearer_may_exist: bool) -> Balance {
        let value = self.best();
        let below = self.points.range(..value).rev().take(NEIGHBOURS as usize);
        let above = self.points.range(value + 1..).take(NEIGHBOURS as usize);
        let mut neighbours: Vec<Point> = below.chain(above).map(|(_, it)| it.clone()).collect();
        neighbours.order_by_key(|point| point.values[0]);
        Balance {
            knob,
            target: self.target,
            value,
            odds: self.points[&value].clone(),
            neighbours,
            reached: self.is_reached(),
            nearer_may_exist,
            values_tried: self.points.len(),
        }
    }
}

/// Tries every value of `span`, or else searches outward from the current value.
/// `target` is from 0 to 1, and `progress` is told the share that is done.
pub fn balance(
    scenario: &Scenario,
    knob: Knob,
    span: Option<Span>,
    target: f64,
    options: &OddsOptions,
    cancel: &Cancel,
    mut progress: impl FnMut(f64),
) -> Result<Balance, TuningError> {
    let mut tried = Tried { target, anchor: knob.anchor(scenario), points: BTreeMap::new() };
    if let Some(span) = span {
        let swept = sweep(scenario, &[Axis { knob, span }], options, cancel, |so_far| {
            progress(so_far.points.len() as f64 / so_far.total() as f64);
        })?;
        tried.points.extend(swept.points.into_iter().map(|point| (point.values[0], point)));
        return Ok(tried.into_balance(knob, false));
    }
    let (mut solver, mut tries) = (Solver::default(), 0.0);
    let evaluate = |value| {
        let subject = knob.apply(scenario, value)?.into();
        let odds = odds_by(&mut solver, &subject, options, cancel, &mut drop)?;
        tries += 1.0;
        progress(1.0 - f64::exp(-2.0 * tries / USUAL_TRIES));
        Ok(Point::new(vec![value], &odds, options.question))
    };
    let mut search = Search { tried, legal: knob.legal_range(scenario), evaluate };
    search.run()?;
    let left_some_out = search.tried.points.len() < search.legal.count();
    Ok(search.tried.into_balance(knob, left_some_out))
}

struct Search<F> {
    tried: Tried,
    legal: RangeInclusive<i64>,
    evaluate: F,
}

impl<F: FnMut(i64) -> Result<Point, TuningError>> Search<F> {
    /// Tries the legal value nearest to `value`, and gives that.
    fn try_near(&mut self, value: i64) -> Result<i64, TuningError> {
        let value = value.clamp(*self.legal.start(), *self.legal.end());
        if !self.tried.points.contains_key(&value) {
            self.tried.points.insert(value, (self.evaluate)(value)?);
        }
        Ok(value)
    }

    fn run(&mut self) -> Result<(), TuningError> {
        let anchor = self.try_near(self.tried.anchor)?;
        let sign = self.tried.excess(anchor).signum();
        let is_across = |tried: &Tried, value| tried.excess(value) * sign <= EQUAL;
        if let Some((short, across)) = self.stride_outward(anchor, is_across)? {
            self.bisect(short, across, is_across)?;
        }
        for _ in 0..MOST_MOVES {
            self.find_edge_of_step(self.tried.best(), anchor)?;
            let best = self.tried.best();
            for offset in -NEIGHBOURS..=NEIGHBOURS {
                self.try_near(best + offset)?;
            }
            if self.tried.best() == best {
                break;
            }
        }
        Ok(())
    }

    /// Doubles its stride both ways. Gives the last value short of the target and the first across.
    fn stride_outward(
        &mut self,
        anchor: i64,
        is_across: impl Fn(&Tried, i64) -> bool,
    ) -> Result<Option<(i64, i64)>, TuningError> {
        let mut stride = (anchor.abs() / 8).max(1);
        let mut reached = [anchor; 2];
        while !self.tried.is_reached() && reached != [*self.legal.start(), *self.legal.end()] {
            for (way, short) in [-1, 1].into_iter().zip(&mut reached) {
                let value = self.try_near(anchor + way * stride)?;
                if is_across(&self.tried, value) {
                    return Ok(Some((*short, value)));
                }
                *short = value;
            }
            stride *= 2;
        }
        Ok(None)
    }

    /// Of the values that are as good as `best`, tries the one nearest to `anchor`.
    fn find_edge_of_step(&mut self, best: i64, anchor: i64) -> Result<(), TuningError> {
        let between = self.tried.points.range(best.min(anchor)..=best.max(anchor));
        let others = between.map(|(value, _)| *value).filter(|value| *value != best);
        let Some(worse) = others.min_by_key(|value| value.abs_diff(best)) else { return Ok(()) };
        let bar = self.tried.least_miss() + EQUAL;
        self.bisect(worse, best, |tried, value| tried.excess(value).abs() <= bar)
    }

    /// Closes in from a value that fails `test` and one that passes, until they are neighbours.
    fn bisect(
        &mut self,
        mut failing: i64,
        mut passing: i64,
        test: impl Fn(&Tried, i64) -> bool,
    ) -> Result<(), TuningError> {
        while failing.abs_diff(passing) > 1 {
            let middle = self.try_near(failing.midpoint(passing))?;
            *(if test(&self.tried, middle) { &mut passing } else { &mut failing }) = middle;
        }
        Ok(())
    }
}
