//! A number of a scenario that can be varied.

use std::ops::RangeInclusive;

use super::class;
use super::entries::{self, normal, place_path};
use super::error::TuningError;
use super::key_number::KeyNumber;
use super::measure::{Facts, Measure};
use super::number::{Number, Rules};
use crate::domain::classic::class::Blow;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::{Scenario, ScenarioBuilder, Side};
use crate::domain::schema::field::Field;
use crate::domain::schema::keys::SCENARIO;
use crate::domain::text::range_rule;

/// Each method takes the scenario that the knob was listed or found for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Knob {
    /// A number of the scenario itself, such as its round limit.
    Term(KeyNumber),
    /// A number of one entry.
    Member {
        /// The side that it stands on.
        side: Side,
        /// Its place among that side's entries, from 0, running on through the later waves.
        place: usize,
        /// Which of its numbers.
        number: Number,
    },
    /// One value for every entry of a side that has this number.
    Side {
        /// The foes are those of all waves.
        side: Side,
        /// Which of their numbers.
        number: Number,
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

impl Knob {
    /// The knobs worth offering: those that play a part, and have more than one legal value.
    pub fn all(scenario: &Scenario) -> Vec<Self> {
        let every = Self::every(scenario).into_iter().filter(|(_, facts)| facts.is_in_play);
        every.map(|(knob, _)| knob).filter(|knob| knob.why_fixed(scenario).is_none()).collect()
    }

    /// Every number of every member and side, those of classes in use, and the round limit.
    pub(super) fn every(scenario: &Scenario) -> Vec<(Self, Facts)> {
        let (rules, mut knobs) = (Rules::of(scenario), Vec::new());
        for side in Side::BOTH {
            for (place, member) in entries::of_side(scenario, side).enumerate() {
                let numbers = Number::all_of(member, &rules).into_iter();
                knobs.extend(numbers.map(|number| Self::Member { side, place, number }));
            }
        }
        for side in Side::BOTH {
            let numbers = Number::shared(&rules).into_iter();
            let numbers = numbers.filter(|number| *number != Number::Field(Field::HitPointsLeft));
            knobs.extend(numbers.map(|number| Self::Side { side, number }));
        }
        let mut listed = Vec::new();
        for (side, place, member) in class::heroes(scenario) {
            for blow in Blow::ALL.into_iter().filter(|blow| class::is_used(member, *blow)) {
                if !listed.contains(&(class::of(member), blow)) {
                    listed.push((class::of(member), blow));
                    knobs.push(Self::Class { side, place, blow });
                }
            }
        }
        knobs.extend(
            SCENARIO
                .iter()
                .flat_map(|key| KeyNumber::all_in(key, scenario.terms()))
                .map(Self::Term),
        );
        knobs.into_iter().filter_map(|it| Some((it, it.facts_under(scenario, &rules)?))).collect()
    }

    pub(super) fn facts(self, scenario: &Scenario) -> Option<Facts> {
        self.facts_under(scenario, &Rules::of(scenario))
    }

    fn facts_under(self, scenario: &Scenario, rules: &Rules) -> Option<Facts> {
        match self {
            Self::Term(number) => {
                let facts = number.facts(&SCENARIO, scenario.terms())?;
                let is_limit = number.key == "round_limit";
                Some(if is_limit {
                    Facts { measure: Measure::Rounds, ..facts.in_play_if(true) }
                } else {
                    facts
                })
            }
            Self::Member { side, place, number } => {
                number.facts(entries::at(scenario, side, place)?, rules)
            }
            Self::Side { side, number } => {
                let each =
                    entries::of_side(scenario, side).filter_map(|it| number.facts(it, rules));
                let mut each = Vec::from_iter(each);
                let is_usual =
                    matches!(number, Number::Field(Field::HitPoints | Field::Health) | Number::Ac);
                let is_in_play = is_usual && each.iter().filter(|it| it.is_in_play).count() > 1;
                let last = each.pop()?;
                let value = last.value.filter(|_| each.iter().all(|it| it.value == last.value));
                Some(Facts { value, is_in_play, ..last })
            }
            Self::Class { side, place, blow } => {
                let facts =
                    Facts::of_dice(blow.key(), class::at(scenario, side, place)?.dice(blow));
                let paths = [blow.key().to_owned()].into_iter().chain(facts.paths).collect();
                Some(Facts { paths, ..facts })
            }
        }
    }

    /// The member and the field, if that is what it is.
    pub(super) fn as_field(self, scenario: &Scenario) -> Option<(&Member, Field)> {
        let Self::Member { side, place, number: Number::Field(field) } = self else { return None };
        Some((entries::at(scenario, side, place)?, field))
    }

    /// The knob of each entry that it sets.
    pub(super) fn of_each(self, scenario: &Scenario) -> Vec<Self> {
        let Self::Side { side, number } = self else { return vec![self] };
        let (rules, members) = (Rules::of(scenario), entries::of_side(scenario, side).enumerate());
        let having = members.filter(|(_, member)| number.facts(member, &rules).is_some());
        having.map(|(place, _)| Self::Member { side, place, number }).collect()
    }

    /// `Dragon.health`, `Ghoul.Claws.to_hit` or `Wizard.spell`. Where the name would not find it,
    /// `foes.1.health` or `party.1.class.spell`.
    pub fn path(self, scenario: &Scenario) -> String {
        let key =
            self.facts(scenario).and_then(|it| it.paths.into_iter().next()).unwrap_or_default();
        let (name, by_place) = match self {
            Self::Term(_) => return key,
            Self::Member { side, place, .. } => {
                (unique_name(scenario, side, place), place_path(scenario, side, place))
            }
            Self::Side { side, .. } => (None, format!("{}.*", side.key())),
            Self::Class { side, place, .. } => {
                let by_place = format!("{}.class", place_path(scenario, side, place));
                (unique_class_name(scenario, side, place), by_place)
            }
        };
        // A name with a dot could be read as a place, or as another's name and field.
        format!("{}.{key}", name.filter(|name| !name.contains('.')).unwrap_or(&by_place))
    }

    /// `Dragon health`, or `Zombie (foes 2) health` where the name is shared.
    pub fn label(self, scenario: &Scenario) -> String {
        let what = self.facts(scenario).map(|facts| facts.label).unwrap_or_default();
        let at = |side, place| place_path(scenario, side, place).replace('.', " ");
        match self {
            Self::Term(_) => what
                .chars()
                .take(1)
                .flat_map(char::to_uppercase)
                .chain(what.chars().skip(1))
                .collect(),
            Self::Member { side, place, .. } => {
                let name = entries::at(scenario, side, place).map_or("", Member::name);
                match unique_name(scenario, side, place) {
                    Some(_) => format!("{name} {what}"),
                    None => format!("{name} ({}) {what}", at(side, place)),
                }
            }
            Self::Side { side: Side::Party, .. } => format!("Whole party {what}"),
            Self::Side { side: Side::Foes, .. } => format!("Every foe's {what}"),
            Self::Class { side, place, .. } => {
                let name = class::at(scenario, side, place).map_or("", |class| class.name());
                match unique_class_name(scenario, side, place) {
                    Some(_) => format!("{name} {what}"),
                    None => format!("{name} (class of {}) {what}", at(side, place)),
                }
            }
        }
    }

    /// Its value, unless that is rolled, unlimited, left to the class or family, or not the same
    /// for all of a side.
    pub fn value(self, scenario: &Scenario) -> Option<i64> {
        self.facts(scenario)?.value
    }

    /// The scenario with this number set to `value`. A count of 0 takes the entry out, so that
    /// the knobs of those after it move up.
    pub fn apply(self, scenario: &Scenario, value: i64) -> Result<Scenario, TuningError> {
        let illegal = |reason| TuningError::Illegal { path: self.path(scenario), value, reason };
        let range = self.facts(scenario).ok_or_else(|| illegal("nobody has it".into()))?.range;
        if !range.contains(&value) {
            return Err(illegal(format!("it {}", range_rule(&range))));
        }
        let (rules, mut draft) = (Rules::of(scenario), scenario.to_builder());
        for knob in self.of_each(scenario).into_iter().rev() {
            knob.set(&mut draft, scenario, value, &rules).map_err(illegal)?;
        }
        draft.build().map_err(|error| illegal(error.to_string()))
    }

    fn set(
        self,
        draft: &mut ScenarioBuilder,
        scenario: &Scenario,
        value: i64,
        rules: &Rules,
    ) -> Result<(), String> {
        match self {
            Self::Term(number) => {
                number.set(&SCENARIO, draft, value as i32).ok_or("it has no such key")?
            }
            Self::Member { side, place, number } => {
                let (wave, _, place) = entries::locate(scenario, side, place);
                let company = entries::company_mut(draft, side, wave);
                if self.removes(value) {
                    company.remove(place);
                } else {
                    let set = number.set(&mut company[place], value, rules);
                    set.map_err(|error| format!("it {error}"))?;
                }
            }
            Self::Class { side, place, blow } => {
                let class = class::at(scenario, side, place).ok_or("no hero stands there")?;
                class::set(draft, class, blow, value as i32);
            }
            Self::Side { .. } => {}
        }
        Ok(())
    }

    pub(super) fn removes(self, value: i64) -> bool {
        value == 0 && matches!(self, Self::Member { number: Number::Field(Field::Count), .. })
    }

    /// The values that this scenario allows: a boss has one strength, and a side holds only so many.
    pub fn legal_range(self, scenario: &Scenario) -> RangeInclusive<i64> {
        let Some(Facts { range, measure, .. }) = self.facts(scenario) else { return 0..=0 };
        if let Some((member, Field::HitPointsLeft)) = self.as_field(scenario) {
            let health = member.creature().map(|spec| (*spec.health_range().end()).into());
            return *range.start()
                ..=Field::HitPoints.get(member).or(health).unwrap_or(*range.end());
        }
        match self {
            Self::Term(number) if number.key == "round" => {
                return 1..=scenario.round_limit().into();
            }
            Self::Term(_) if measure == Measure::Rounds => {
                return scenario.start().round.unwrap_or(1).into()..=*range.end();
            }
            // With none of them, another key may be left naming a slot or a rule that is gone.
            Self::Member { number: Number::Trait(_), .. }
                if *range.start() == 0 && self.apply(scenario, 0).is_err() =>
            {
                return 1..=*range.end();
            }
            _ => {}
        }
        if !matches!(measure, Measure::Like(Field::Count | Field::Actions | Field::AttackStrength))
        {
            return range;
        }
        let mut legal = range.clone().filter(|value| self.apply(scenario, *value).is_ok());
        let first = legal.next().unwrap_or(*range.start());
        first..=legal.next_back().unwrap_or(first)
    }
}

fn unique_name(scenario: &Scenario, side: Side, place: usize) -> Option<&str> {
    let name = entries::at(scenario, side, place)?.name();
    let key = normal(name);
    (scenario.entries().filter(|member| normal(member.name()) == key).count() == 1).then_some(name)
}

/// The name of a hero's class, unless a member or a different class has it too.
fn unique_class_name(scenario: &Scenario, side: Side, place: usize) -> Option<&str> {
    let own = class::at(scenario, side, place)?;
    let is_same = |name| normal(name) == normal(own.name());
    let shares_name = |member| {
        is_same(Member::name(member))
            || class::of(member).is_some_and(|class| is_same(class.name()) && class != own)
    };
    (!scenario.entries().any(shares_name)).then(|| own.name())
}
