//! The values that a knob is to take.

use std::fmt;
use std::str::FromStr;

use super::knob::{Knob, TuningError};
use crate::domain::class::Blow;
use crate::domain::field::{Field, parse_whole};
use crate::domain::scenario::Scenario;
use crate::domain::text::{grouped, printable};

/// The most points in a sweep, or values in a balance's range.
pub const POINT_LIMIT: u64 = 10_000;

/// `40..90:10`: whole numbers from one end to the other, both included. Never empty.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    from: i64,
    to: i64,
    step: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SpanError {
    #[error("\"{}\" is not a range of whole numbers, such as 40..90 or 40..90:10", printable(.0))]
    Malformed(String),
    #[error("the range {0}..{1} is empty: the lower end comes first")]
    Empty(i64, i64),
    #[error("the step must be 1 or more, not {0}")]
    Step(i64),
    #[error("that is {} points, and the most is {}", grouped(*.0), grouped(POINT_LIMIT))]
    TooManyPoints(u64),
}

impl Span {
    pub fn new(from: i64, to: i64, step: i64) -> Result<Self, SpanError> {
        let span = Self { from, to, step: step.unsigned_abs() };
        match () {
            () if step < 1 => Err(SpanError::Step(step)),
            () if from > to => Err(SpanError::Empty(from, to)),
            () if span.count() > POINT_LIMIT => Err(SpanError::TooManyPoints(span.count())),
            () => Ok(span),
        }
    }

    pub fn count(&self) -> u64 {
        self.to.abs_diff(self.from).div_ceil(self.step).saturating_add(1)
    }

    /// The last step is shorter where a whole one would pass the upper end.
    pub fn values(&self) -> Vec<i64> {
        (self.from..self.to).step_by(self.step as usize).chain([self.to]).collect()
    }

    pub fn ends(&self) -> [i64; 2] {
        [self.from, self.to]
    }
}

impl FromStr for Span {
    type Err = SpanError;

    fn from_str(text: &str) -> Result<Self, SpanError> {
        let malformed = || SpanError::Malformed(text.into());
        let (ends, step) = text.split_once(':').unwrap_or((text, "1"));
        let (from, to) = ends.split_once("..").ok_or_else(malformed)?;
        let to = to.strip_prefix('=').unwrap_or(to);
        let number = |text| parse_whole(text).ok_or_else(malformed);
        Self::new(number(from)?, number(to)?, number(step)?)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.from, self.to)?;
        if self.step > 1 { write!(f, ":{}", self.step) } else { Ok(()) }
    }
}

/// One direction of a sweep.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Axis {
    /// What is varied.
    pub knob: Knob,
    /// The values that it takes.
    pub span: Span,
}

impl Axis {
    /// A range worth looking at around the knob's value, in about `points` round steps at most.
    pub fn around(knob: Knob, scenario: &Scenario, points: u32) -> Self {
        let now = knob.anchor(scenario);
        let (from, to) = match knob.field(scenario) {
            Some(Field::HitPoints | Field::HitPointsLeft | Field::Health) => {
                (now / 2, now + (now / 2).max(10))
            }
            Some(Field::Durability) => (0, (2 * now).max(50)),
            Some(Field::Damage) => (now / 3, (2 * now).max(10)),
            Some(Field::DamageBonus) => (now - 5, now + 5),
            Some(Field::Soak | Field::Potions | Field::Count) => (0, (2 * now).max(5)),
            Some(Field::Actions) => (1, now + 3),
            Some(Field::Dodge | Field::Accuracy) => (0, now.max(100)),
            Some(_) => (0, 100),
            None => (1, (2 * now).clamp(10, 50)),
        };
        let least_step = (to - from).unsigned_abs().div_ceil(u64::from(points.max(2)) - 1);
        let round_steps = (0..8).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let step = round_steps.into_iter().find(|step| *step >= least_step).unwrap_or(least_step);
        let (lowest, highest) = knob.legal_range(scenario).into_inner();
        let rounded = |end: i64| (end - end.rem_euclid(step as i64)).clamp(lowest, highest);
        let (from, to) = (rounded(from), rounded(to + step as i64 - 1));
        // A range that the limits have cut down needs no long steps.
        let step = if to.abs_diff(from) < points.into() { 1 } else { step };
        Self { knob, span: Span { from, to, step } }
    }
}

/// Whether setting another knob may move this one too, so that it must be set last.
fn follows(knob: Knob) -> bool {
    matches!(
        knob,
        Knob::Member { field: Field::HitPointsLeft, .. } | Knob::Class { blow: Blow::Strong, .. }
    )
}

/// The scenario with each axis's knob at its value.
pub(super) fn vary(
    scenario: &Scenario,
    axes: &[Axis],
    values: &[i64],
) -> Result<Scenario, TuningError> {
    // A value that is lowered goes first, in case it makes room on a side for one that is raised.
    let mut settings: Vec<_> = axes.iter().map(|axis| axis.knob).zip(values).collect();
    settings.sort_by_key(|(knob, value)| (follows(*knob), knob.value(scenario) < Some(**value)));
    settings
        .into_iter()
        .try_fold(scenario.clone(), |varied, (knob, value)| knob.apply(&varied, *value))
}
