//! The values that a knob is to take.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use super::caveats::usual_damage;
use super::error::{POINT_LIMIT, SpanError, TuningError};
use super::knob::Knob;
use super::measure::Measure;
use super::number::Number;
use crate::domain::classic::class::Blow;
use crate::domain::model::scenario::Scenario;
use crate::domain::schema::field::{Field, parse_whole};
use crate::domain::sorting::Order as _;

/// `40..90:10`: whole numbers from one end to the other, both included. Never empty.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    from: i64,
    to: i64,
    step: u64,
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

impl Knob {
    /// Its value, or a middling one where it has none.
    pub fn anchor(self, scenario: &Scenario) -> i64 {
        let Some(facts) = self.facts(scenario) else { return 0 };
        let middle = |least: u32, most| i64::from(least.midpoint(most)).min(*facts.range.end());
        facts.value.unwrap_or_else(|| match (self, self.as_field(scenario)) {
            (Self::Side { .. }, _) => {
                let each = self.of_each(scenario);
                each.iter().map(|knob| knob.anchor(scenario)).sum::<i64>() / each.len() as i64
            }
            (Self::Member { side, place, number: Number::Ac }, _) => {
                let dodge = Self::Member { side, place, number: Number::Field(Field::Dodge) };
                dodge.anchor(scenario) / 5 + 1
            }
            (_, Some((member, Field::Health))) => {
                let range = member.creature().map_or(1..=1, |spec| spec.health_range());
                middle(*range.start(), *range.end())
            }
            (_, Some((member, Field::Damage))) => {
                usual_damage(member).map_or(0, |[least, most]| middle(least, most))
            }
            _ if facts.measure == Measure::Counter => 3,
            _ => {
                let (low, high) = self.legal_range(scenario).into_inner();
                low.midpoint(high)
            }
        })
    }
}

impl Axis {
    /// A range worth looking at around the knob's value, in about `points` round steps at most.
    pub fn around(knob: Knob, scenario: &Scenario, points: u32) -> Self {
        let now = knob.anchor(scenario);
        let (from, to) = match knob.facts(scenario).map_or(Measure::Rounds, |it| it.measure) {
            Measure::Like(Field::HitPoints | Field::HitPointsLeft | Field::Health) => {
                (now / 2, now + (now / 2).max(10))
            }
            Measure::HealthBonus(mean) => (now - mean / 2, now + (mean / 2).max(10)),
            Measure::Like(Field::Durability) => (0, (2 * now).max(50)),
            Measure::Like(Field::Damage) => (now / 3, (2 * now).max(10)),
            Measure::Like(Field::DamageBonus) | Measure::D20 => (now - 5, now + 5),
            Measure::Like(Field::Soak | Field::Potions | Field::Count) | Measure::Counter => {
                (0, (2 * now).max(5))
            }
            Measure::Like(Field::Actions) => (1, now + 3),
            Measure::Like(_) | Measure::Percent => (0, now.max(100)),
            Measure::Rounds => (1, (2 * now).clamp(10, 50)),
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

/// Whether setting another knob may move this one too, so that it must be set after it.
fn follows(knob: Knob) -> bool {
    matches!(
        knob,
        Knob::Member { number: Number::Field(Field::HitPointsLeft), .. }
            | Knob::Class { blow: Blow::Strong, .. }
    )
}

impl Knob {
    /// The scenario with each knob at its value.
    pub fn apply_all(
        scenario: &Scenario,
        settings: &[(Knob, i64)],
    ) -> Result<Scenario, TuningError> {
        let place = |knob| if let Knob::Member { place, .. } = knob { place } else { 0 };
        let (mut removals, mut settings): (Vec<_>, Vec<_>) =
            settings.iter().copied().partition(|(knob, value)| knob.removes(*value));
        // An entry shrinks to one, and goes only at the end, so that the others keep their places.
        settings.extend(removals.iter().map(|(knob, _)| (*knob, 1)));
        removals.order_by_key(|(knob, _)| Reverse(place(*knob)));
        // A side goes before any one of it. A value that is lowered goes first, in case it makes room
        // on a side for one that is raised.
        settings.order_by_key(|(knob, value)| {
            (
                !matches!(knob, Knob::Side { .. }),
                follows(*knob),
                knob.value(scenario) < Some(*value),
            )
        });
        let mut all = settings.into_iter().chain(removals);
        all.try_fold(scenario.clone(), |varied, (knob, value)| knob.apply(&varied, value))
    }
}

/// The scenario with each axis's knob at its value.
pub(super) fn vary(
    scenario: &Scenario,
    axes: &[Axis],
    values: &[i64],
) -> Result<Scenario, TuningError> {
    let settings = axes.iter().map(|axis| axis.knob).zip(values.iter().copied());
    Knob::apply_all(scenario, &Vec::from_iter(settings))
}
