//! A number of a scenario that can be varied.

use std::ops::RangeInclusive;

use super::axis::SpanError;
use super::caveats::usual_damage;
use super::class;
use crate::analysis::cancel::Cancelled;
use crate::analysis::odds::OddsError;
use crate::domain::class::Blow;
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
    /// A plain number of a class, or the bonus of its dice, for every hero of that class.
    Class {
        /// The side of the first hero who uses it.
        side: Side,
        /// That hero's place.
        place: usize,
        /// Which of the class's dice.
        blow: Blow,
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
    /// The knobs worth offering: not those with one legal value, nor what an unhurt hero has left.
    pub fn all(scenario: &Scenario) -> Vec<Self> {
        let is_unhurt = |knob: &Self| {
            let &Self::Member { side, place, field: Field::HitPointsLeft } = knob else {
                return false;
            };
            knob.value(scenario) == Field::HitPoints.get(&scenario.members(side)[place])
        };
        let mut knobs = Self::every(scenario);
        knobs.retain(|knob| !is_unhurt(knob) && knob.why_fixed(scenario).is_none());
        knobs
    }

    /// Every field of every member, the numbers of classes that are in use, and the round limit.
    pub(super) fn every(scenario: &Scenario) -> Vec<Self> {
        let mut knobs = Vec::new();
        for side in Side::BOTH {
            for (place, member) in scenario.members(side).iter().enumerate() {
                // The count leads the table of fields, but is seldom the one to change.
                let fields = Field::ALL[1..].iter().chain(&Field::ALL[..1]).copied();
                let fields = fields.filter(|field| field.applies_to(member));
                knobs.extend(fields.map(|field| Self::Member { side, place, field }));
            }
        }
        let mut listed = Vec::new();
        for (side, place, hero) in class::heroes(scenario) {
            for blow in Blow::ALL.into_iter().filter(|blow| class::is_used(hero, *blow)) {
                if !listed.contains(&(hero.fighter().class(), blow)) {
                    listed.push((hero.fighter().class(), blow));
                    knobs.push(Self::Class { side, place, blow });
                }
            }
        }
        knobs.push(Self::RoundLimit);
        knobs
    }

    /// The field that it is, or for a class is like. The round limit has none.
    pub(super) fn field(self, scenario: &Scenario) -> Option<Field> {
        match self {
            Self::RoundLimit => None,
            Self::Member { field, .. } => Some(field),
            Self::Class { side, place, blow } => {
                Some(class::number(class::at(scenario, side, place)?, blow).0)
            }
        }
    }

    /// `Dragon.health` or `Wizard.spell`. Where the name would not find it, `foes.1.health` or
    /// `party.1.class.spell`.
    pub fn path(self, scenario: &Scenario) -> String {
        let (name, by_place, key) = match self {
            Self::RoundLimit => return "round_limit".into(),
            Self::Member { side, place, field } => {
                (unique_name(scenario, side, place), place_path(side, place), field.path())
            }
            Self::Class { side, place, blow } => {
                let by_place = format!("{}.class", place_path(side, place));
                (unique_class_name(scenario, side, place), by_place, blow.key())
            }
        };
        // A name with a dot could be read as a place, or as another's name and field.
        format!("{}.{key}", name.filter(|name| !name.contains('.')).unwrap_or(&by_place))
    }

    /// `Dragon health`, or `Zombie (foes 2) health` where the name is shared.
    pub fn label(self, scenario: &Scenario) -> String {
        match self {
            Self::RoundLimit => "Round limit".into(),
            Self::Member { side, place, field } => {
                let name = scenario.members(side).get(place).map_or("", Member::name);
                match unique_name(scenario, side, place) {
                    Some(_) => format!("{name} {}", field.label()),
                    None => format!("{name} ({} {}) {}", side.key(), place + 1, field.label()),
                }
            }
            Self::Class { side, place, blow } => {
                let name = class::at(scenario, side, place).map_or("", |class| class.name());
                let is_bonus = self.field(scenario) == Some(Field::DamageBonus);
                let what = blow.key().replace('_', " ") + if is_bonus { " bonus" } else { "" };
                match unique_class_name(scenario, side, place) {
                    Some(_) => format!("{name} {what}"),
                    None => format!("{name} (class of {} {}) {what}", side.key(), place + 1),
                }
            }
        }
    }

    /// Its value, unless that is rolled or, for damage, left to the class or family.
    pub fn value(self, scenario: &Scenario) -> Option<i64> {
        match self {
            Self::RoundLimit => Some(scenario.round_limit().into()),
            Self::Member { side, place, field } => field.get(scenario.members(side).get(place)?),
            Self::Class { side, place, blow } => {
                Some(class::number(class::at(scenario, side, place)?, blow).1)
            }
        }
    }

    /// The scenario with this number set to `value`.
    pub fn apply(self, scenario: &Scenario, value: i64) -> Result<Scenario, TuningError> {
        let illegal = |reason| TuningError::Illegal { path: self.path(scenario), value, reason };
        if !self.range(scenario).contains(&value) {
            return Err(illegal(format!("it {}", range_rule(&self.range(scenario)))));
        }
        let mut draft = scenario.to_builder();
        match self {
            Self::RoundLimit => draft.round_limit = value as u32,
            Self::Member { side, place, field } => {
                let member = draft.sides[side as usize].get_mut(place);
                let member = member.ok_or_else(|| illegal("nobody stands there".into()))?;
                field.set(member, value).map_err(|error| illegal(format!("it {error}")))?;
            }
            Self::Class { side, place, blow } => {
                let class = class::at(scenario, side, place);
                let class = class.ok_or_else(|| illegal("no hero stands there".into()))?;
                class::set(&mut draft, class, blow, value as i32);
            }
        }
        draft.build().map_err(|error| illegal(error.to_string()))
    }

    fn range(self, scenario: &Scenario) -> RangeInclusive<i64> {
        self.field(scenario).map_or(ROUND_LIMITS, Field::range)
    }

    /// The values that this scenario allows: a boss has one strength, and a side holds only so many.
    pub fn legal_range(self, scenario: &Scenario) -> RangeInclusive<i64> {
        let (low, high) = self.range(scenario).into_inner();
        if let Self::Member { side, place, field: Field::HitPointsLeft } = self {
            let most = Self::Member { side, place, field: Field::HitPoints }.value(scenario);
            return low..=most.unwrap_or(high);
        }
        if !matches!(
            self.field(scenario),
            Some(Field::Count | Field::Actions | Field::AttackStrength)
        ) {
            return low..=high;
        }
        let mut legal = (low..=high).filter(|value| self.apply(scenario, *value).is_ok());
        let first = legal.next().unwrap_or(low);
        first..=legal.next_back().unwrap_or(first)
    }

    /// Its value, or a middling one where it has none.
    pub fn anchor(self, scenario: &Scenario) -> i64 {
        self.value(scenario).unwrap_or_else(|| match self {
            Self::Member { field: Field::Health, .. } => {
                ROLLED_HEALTH.start().midpoint(*ROLLED_HEALTH.end()).into()
            }
            Self::Member { side, place, field: Field::Damage } => {
                let usual = scenario.members(side).get(place).and_then(usual_damage);
                let middle = usual.map_or(0, |[least, most]| least.midpoint(most));
                i64::from(middle).min(*Field::Damage.range().end())
            }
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

/// The name of a hero's class, unless a member or a different class has it too.
fn unique_class_name(scenario: &Scenario, side: Side, place: usize) -> Option<&str> {
    let own = class::at(scenario, side, place)?;
    let shares_name = |member: &Member| {
        let class = member.hero().map(|hero| hero.fighter().class());
        same_name(member.name(), own.name())
            || class.is_some_and(|class| same_name(class.name(), own.name()) && class != own)
    };
    let mut members = Side::BOTH.into_iter().flat_map(|side| scenario.members(side));
    (!members.any(shares_name)).then(|| own.name())
}
