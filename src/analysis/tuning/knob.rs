//! A number of a scenario that can be varied.

use std::ops::RangeInclusive;

use super::axis::SpanError;
use crate::analysis::cancel::Cancelled;
use crate::analysis::odds::OddsError;
use crate::domain::creature::ROLLED_HEALTH;
use crate::domain::field::{Field, range_rule};
use crate::domain::member::Member;
use crate::domain::scenario::{ROUND_LIMITS, Scenario, Side};
use crate::domain::text::{grouped, same_name};

/// Each method takes the scenario that the knob was listed or found for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Knob {
    /// The round after which the battle is a draw.
    RoundLimit,
    /// A number of one entry.
    Member {
        /// The side that it stands on.
        side: Side,
        /// Its place among that side's entries, from 0.
        place: usize,
        /// Which of its numbers.
        field: Field,
    },
}

/// Why a sweep or a balance has no answer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum TuningError {
    #[error("{path} cannot be {}: {reason}", grouped(*.value))]
    Illegal { path: String, value: i64, reason: String },
    #[error(transparent)]
    Span(#[from] SpanError),
    #[error("a sweep varies one field or two different ones")]
    Axes,
    #[error(transparent)]
    Odds(#[from] OddsError),
}

impl From<Cancelled> for TuningError {
    fn from(cancelled: Cancelled) -> Self {
        Self::Odds(cancelled.into())
    }
}

/// `foes.1`.
pub(super) fn place_path(side: Side, place: usize) -> String {
    format!("{}.{}", side.key(), place + 1)
}

impl Knob {
    /// Every field of every member, and then the round limit.
    pub fn all(scenario: &Scenario) -> Vec<Self> {
        let mut knobs = Vec::new();
        for side in Side::BOTH {
            for (place, member) in scenario.members(side).iter().enumerate() {
                // The count leads the table of fields, but is seldom the one to change.
                let fields = Field::ALL[1..].iter().chain(&Field::ALL[..1]).copied();
                let fields = fields.filter(|field| field.applies_to(member));
                knobs.extend(fields.map(|field| Self::Member { side, place, field }));
            }
        }
        knobs.push(Self::RoundLimit);
        knobs
    }

    /// The field, unless it is the round limit.
    pub fn field(self) -> Option<Field> {
        match self {
            Self::RoundLimit => None,
            Self::Member { field, .. } => Some(field),
        }
    }

    /// `Dragon.health`, or `foes.1.health` where the name would not find it.
    pub fn path(self, scenario: &Scenario) -> String {
        let Self::Member { side, place, field } = self else { return "round_limit".into() };
        // A name with a dot could be read as a place, or as another's name and field.
        let name = unique_name(scenario, side, place).filter(|name| !name.contains('.'));
        format!("{}.{}", name.map_or_else(|| place_path(side, place), str::to_owned), field.path())
    }

    /// `Dragon health`, or `Zombie (foes 2) health` where the name is shared.
    pub fn label(self, scenario: &Scenario) -> String {
        let Self::Member { side, place, field } = self else { return "Round limit".into() };
        let name = scenario.members(side).get(place).map_or("", Member::name);
        match unique_name(scenario, side, place) {
            Some(_) => format!("{name} {}", field.label()),
            None => format!("{name} ({} {}) {}", side.key(), place + 1, field.label()),
        }
    }

    /// Its value, unless that is rolled or, for damage, left to the class or family.
    pub fn value(self, scenario: &Scenario) -> Option<i64> {
        match self {
            Self::RoundLimit => Some(scenario.round_limit().into()),
            Self::Member { side, place, field } => field.get(scenario.members(side).get(place)?),
        }
    }

    /// The scenario with this number set to `value`.
    pub fn apply(self, scenario: &Scenario, value: i64) -> Result<Scenario, TuningError> {
        let illegal = |reason| TuningError::Illegal { path: self.path(scenario), value, reason };
        if !self.range().contains(&value) {
            return Err(illegal(format!("it {}", range_rule(&self.range()))));
        }
        let mut draft = scenario.to_builder();
        match self {
            Self::RoundLimit => draft.round_limit = value as u32,
            Self::Member { side, place, field } => {
                let member = draft.sides[side as usize].get_mut(place);
                let member = member.ok_or_else(|| illegal("nobody stands there".into()))?;
                field.set(member, value).map_err(|error| illegal(format!("it {error}")))?;
            }
        }
        draft.build().map_err(|error| illegal(error.to_string()))
    }

    fn range(self) -> RangeInclusive<i64> {
        self.field().map_or(ROUND_LIMITS, Field::range)
    }

    /// The values that this scenario allows: a boss has one strength, and a side holds only so many.
    pub fn legal_range(self, scenario: &Scenario) -> RangeInclusive<i64> {
        let (low, high) = self.range().into_inner();
        if !matches!(self.field(), Some(Field::Count | Field::Actions | Field::AttackStrength)) {
            return low..=high;
        }
        let mut legal = (low..=high).filter(|value| self.apply(scenario, *value).is_ok());
        let first = legal.next().unwrap_or(low);
        first..=legal.next_back().unwrap_or(first)
    }

    /// Its value, or a middling one where it has none.
    pub fn anchor(self, scenario: &Scenario) -> i64 {
        const MIDDLING_DAMAGE: i64 = 6;
        self.value(scenario).unwrap_or_else(|| match self.field() {
            Some(Field::Health) => ROLLED_HEALTH.start().midpoint(*ROLLED_HEALTH.end()).into(),
            Some(Field::Damage) => MIDDLING_DAMAGE,
            _ => {
                let (low, high) = self.legal_range(scenario).into_inner();
                low.midpoint(high)
            }
        })
    }
}

fn unique_name(scenario: &Scenario, side: Side, place: usize) -> Option<&str> {
    let name = scenario.members(side).get(place)?.name();
    let members = Side::BOTH.into_iter().flat_map(|side| scenario.members(side));
    (members.filter(|member| same_name(member.name(), name)).count() == 1).then_some(name)
}
