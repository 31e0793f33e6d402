//! The numbers of a hero or a creature: its fields, its other traits, and those of its moves and rules.

use super::key_number::KeyNumber;
use super::measure::{Facts, Measure};
use super::move_number::{self, moves_of, numbers_of};
use crate::domain::model::member::{Member, Who};
use crate::domain::model::moves::{Act, BasicMove, Check, MoveKind, MoveSpec, limits};
use crate::domain::model::repertoire::Repertoire;
use crate::domain::model::scenario::Scenario;
use crate::domain::model::traits::Traits;
use crate::domain::model::wave::TurnOrder;
use crate::domain::schema::field::{Field, FieldError};
use crate::domain::schema::keys::{RULE, TRAITS};
use crate::domain::schema::shape::Shape;
use crate::domain::text::same_name;

/// A number that a member may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Number {
    /// One of the table of fields.
    Field(Field),
    /// What is added to its dice of health.
    HealthBonus,
    /// Its dodge, as an armor class of a d20 game.
    Ac,
    /// The number in any other of its keys.
    Trait(KeyNumber),
    /// Its bonus to the save at this place among those that moves ask for, and then its others.
    Save(usize),
    /// The size of its pool at this place.
    Pool(usize),
    /// A number of the move at this place.
    Move(usize, KeyNumber),
    /// A number of the rule at this place.
    Rule(usize, KeyNumber),
}

/// What the moves and terms of a scenario bring into play.
pub struct Rules {
    rolls_to_hit: bool,
    rolls_initiative: bool,
    saves: Vec<String>,
}

fn acts(member: &Member) -> impl Iterator<Item = &Act> {
    let listed = member.traits().moves.iter().flatten();
    listed.flat_map(MoveSpec::with_rows).filter_map(MoveSpec::act)
}

/// Whether `member` lists this basic move, or has it as a step.
pub fn makes(member: &Member, basic: BasicMove) -> bool {
    let own = member.moves();
    own.iter().flat_map(MoveSpec::with_rows).any(|spec| spec.kind == MoveKind::Basic(basic))
}

impl Rules {
    pub fn of(scenario: &Scenario) -> Self {
        let rolls_initiative = scenario.order() == TurnOrder::Initiative;
        let mut rules = Self { rolls_to_hit: false, rolls_initiative, saves: Vec::new() };
        for act in scenario.entries().flat_map(acts) {
            rules.rolls_to_hit |= matches!(act.check, Check::ToHit { .. });
            let asked = act.saves().map(|save| save.name.as_str());
            for name in asked.chain(act.concentration.then_some("con")) {
                rules.ask_for(name);
            }
        }
        for member in scenario.entries() {
            let stated = Repertoire::of(member).rules.into_iter().cloned();
            for rule in member.traits().shorthand_rules().into_iter().chain(stated) {
                rule.save.iter().chain(&rule.unless).for_each(|it| rules.ask_for(&it.save.name));
            }
        }
        rules
    }

    fn ask_for(&mut self, save: &str) {
        if self.saves.len() < limits::WORDS && !self.asks_for(save) {
            self.saves.push(save.to_owned());
        }
    }

    fn asks_for(&self, save: &str) -> bool {
        self.saves.iter().any(|asked| same_name(asked, save))
    }

    fn saves_of<'b>(&'b self, member: &'b Member) -> impl Iterator<Item = &'b str> {
        let stated = member.traits().saves.iter().map(|(name, _)| name.as_str());
        self.saves.iter().map(String::as_str).chain(stated.filter(|name| !self.asks_for(name)))
    }
}

/// Those of its keys that have no handle of their own.
fn own_numbers(traits: &Traits) -> impl Iterator<Item = Number> {
    let keys = TRAITS.iter().filter(|key| Field::ALL.iter().all(|it| it.path() != key.path));
    keys.filter(|key| !matches!(key.shape.item(), Shape::Move | Shape::Rule))
        .flat_map(|key| KeyNumber::all_in(key, traits))
        .map(Number::Trait)
}

impl Number {
    /// Those that mean the same for any member, whether it has them or not.
    pub(super) fn shared(rules: &Rules) -> Vec<Self> {
        // The count leads the table of fields, but is seldom the one to change.
        let fields = Field::ALL[1..].iter().flat_map(|field| {
            let kin = match field {
                Field::Health => Some(Self::HealthBonus),
                Field::Dodge => Some(Self::Ac),
                _ => None,
            };
            [Self::Field(*field)].into_iter().chain(kin)
        });
        let plain = Traits::default();
        let others = own_numbers(&plain).chain([Self::Field(Field::Count)]);
        fields.chain(others).chain((0..rules.saves.len()).map(Self::Save)).collect()
    }

    /// Every number that `member` may have.
    pub(super) fn all_of(member: &Member, rules: &Rules) -> Vec<Self> {
        let (traits, mut all) = (member.traits(), Self::shared(rules));
        all.extend((rules.saves.len()..rules.saves_of(member).count()).map(Self::Save));
        all.extend(Vec::from_iter(own_numbers(traits).filter(|it| !all.contains(it))));
        all.extend((0..traits.pools.len()).map(Self::Pool));
        let listed = traits.moves.as_ref().map_or(0, Vec::len);
        for (place, spec) in moves_of(member).into_iter().enumerate() {
            let numbers = numbers_of(spec, place < listed).into_iter();
            all.extend(numbers.map(|number| Self::Move(place, number)));
        }
        for (place, rule) in traits.rules.iter().enumerate() {
            let numbers = RULE.iter().flat_map(|key| KeyNumber::all_in(key, rule));
            all.extend(numbers.map(|number| Self::Rule(place, number)));
        }
        all
    }

    /// Unless `member` has no such number.
    pub(super) fn facts(self, member: &Member, rules: &Rules) -> Option<Facts> {
        let traits = member.traits();
        Some(match self {
            Self::Field(field) => of_field(field, member, rules)?,
            Self::HealthBonus => {
                let dice = member.creature()?.health.as_ref().filter(|it| it.fixed().is_none())?;
                let mean = dice.lowest().midpoint(dice.highest()).into();
                Facts { measure: Measure::HealthBonus(mean), ..Facts::of_dice("health", dice) }
            }
            Self::Ac => Facts::new("ac", traits.ac().map(i64::from), limits::AC, Measure::D20)
                .in_play_if(rules.rolls_to_hit && traits.ac().is_some()),
            Self::Trait(number) if number.key == "initiative" => {
                let facts = number.facts(&TRAITS, traits)?.in_play_if(rules.rolls_initiative);
                Facts { value: Some(traits.initiative.into()), ..facts }
            }
            Self::Trait(number) => number.facts(&TRAITS, traits)?,
            Self::Save(place) => {
                let name = rules.saves_of(member).nth(place)?;
                let bonus = traits.saves.iter().find(|(own, _)| same_name(own, name));
                let bonus = Some(bonus.map_or(0, |(_, bonus)| (*bonus).into()));
                let facts =
                    Facts::new(&format!("saves.{name}"), bonus, limits::BONUS, Measure::D20);
                Facts { label: format!("{name} save"), ..facts.in_play_if(rules.asks_for(name)) }
            }
            Self::Pool(place) => {
                let pool = traits.pools.get(place)?;
                let (path, points) = (format!("pools.{}", pool.pool), Some(pool.points.into()));
                let facts = Facts::new(&path, points, limits::POINTS, Measure::Counter);
                Facts { label: format!("{} pool", pool.pool), ..facts }
            }
            Self::Move(place, number) => move_number::of_move(member, place, number)?,
            Self::Rule(place, number) => move_number::of_rule(member, place, number)?,
        })
    }

    /// `value` is within its range.
    pub(super) fn set(
        self,
        member: &mut Member,
        value: i64,
        rules: &Rules,
    ) -> Result<(), FieldError> {
        match self {
            Self::Field(field) => field.set(member, value),
            _ => self.set_other(member, value as i32, rules).ok_or(FieldError::NotApplicable),
        }
    }

    fn set_other(self, member: &mut Member, value: i32, rules: &Rules) -> Option<()> {
        let amount = value.unsigned_abs();
        match (self, &mut member.who) {
            (Self::HealthBonus, Who::Creature(spec)) => {
                spec.health = Some(spec.health.as_ref()?.with_constant(value));
                let (most, so_far) = (*spec.health_range().end(), &mut spec.traits.so_far);
                so_far.hit_points_left = so_far.hit_points_left.map(|left| left.min(most));
            }
            (Self::Ac, _) => member.traits_mut().set_ac(amount),
            (Self::Trait(number), _) => number.set(&TRAITS, member.traits_mut(), value)?,
            (Self::Save(place), _) => {
                let name = rules.saves_of(member).nth(place)?.to_owned();
                let saves = &mut member.traits_mut().saves;
                match saves.iter_mut().find(|(own, _)| same_name(own, &name)) {
                    Some((_, bonus)) => *bonus = value,
                    None => saves.extend((value != 0).then_some((name, value))),
                }
            }
            (Self::Pool(place), _) => member.traits_mut().pools.get_mut(place)?.points = amount,
            (Self::Move(place, number), _) => move_number::set(member, place, number, value)?,
            (Self::Rule(place, number), _) => {
                number.set(&RULE, member.traits_mut().rules.get_mut(place)?, value)?;
            }
            (Self::Field(_) | Self::HealthBonus, _) => return None,
        }
        Some(())
    }
}

fn of_field(field: Field, member: &Member, rules: &Rules) -> Option<Facts> {
    let attacks = || makes(member, BasicMove::Attack);
    let (value, mut range) = (field.get(member), field.range());
    let is_in_play = match field {
        _ if !field.applies_to(member) => return None,
        Field::Damage | Field::DamageBonus | Field::AttackStrength | Field::WeaponStrength => {
            attacks().then_some(true)?
        }
        Field::HitPointsLeft => value != Field::HitPoints.get(member) && value != Some(0),
        Field::Potions => makes(member, BasicMove::Drink),
        Field::Dodge => !rules.rolls_to_hit || member.traits().ac().is_none(),
        // In a d20 game, nobody has these who does not state them.
        Field::ArmorClass | Field::Durability | Field::Accuracy | Field::Soak => {
            !rules.rolls_to_hit || attacks() || value != Some(0)
        }
        Field::Critical => {
            attacks() || acts(member).any(|act| act.check == Check::Avoid && !act.damage.is_empty())
        }
        Field::Count => {
            range = 0..=*range.end();
            true
        }
        _ => true,
    };
    let mut facts = Facts::new(field.path(), value, range, Measure::Like(field));
    facts.paths.extend(field.path().strip_prefix("armor.").map(str::to_owned));
    Some(Facts { label: field.label(), is_in_play, ..facts })
}
