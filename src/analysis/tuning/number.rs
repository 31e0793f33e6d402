//! The numbers of a hero or a creature: its fields, its other traits, and those of its moves.

use super::measure::{Facts, Measure};
use super::move_number::{MoveNumber, moves_of};
use crate::domain::model::member::{Member, Who};
use crate::domain::model::moves::{Act, BasicMove, Check, MoveKind, MoveSpec, limits};
use crate::domain::model::scenario::Scenario;
use crate::domain::model::wave::TurnOrder;
use crate::domain::schema::field::{Field, FieldError};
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
    /// Its bonus to initiative.
    Initiative,
    /// The hit points that it regains each turn.
    Regeneration,
    /// How many failed saves it turns into successes.
    LegendaryResistance,
    /// The largest blow that leaves it 1 hit point.
    Relentless,
    /// Its bonus to the save at this place among those that moves ask for, and then its others.
    Save(usize),
    /// The size of its pool at this place.
    Pool(usize),
    /// A number of the move at this place.
    Move(usize, MoveNumber),
}

/// What the moves and terms of a scenario bring into play.
pub struct Rules<'a> {
    rolls_to_hit: bool,
    rolls_initiative: bool,
    saves: Vec<&'a str>,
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

impl<'a> Rules<'a> {
    pub fn of(scenario: &'a Scenario) -> Self {
        let rolls_initiative = scenario.order() == TurnOrder::Initiative;
        let mut rules = Self { rolls_to_hit: false, rolls_initiative, saves: Vec::new() };
        for act in scenario.entries().flat_map(acts) {
            rules.rolls_to_hit |= matches!(act.check, Check::ToHit { .. });
            let asked = act.saves().map(|save| save.name.as_str());
            for name in asked.chain(act.concentration.then_some("con")) {
                rules.ask_for(name);
            }
        }
        if scenario.entries().any(|member| member.traits().fortitude) {
            rules.ask_for("con");
        }
        rules
    }

    fn ask_for(&mut self, save: &'a str) {
        if self.saves.len() < limits::WORDS && !self.asks_for(save) {
            self.saves.push(save);
        }
    }

    fn asks_for(&self, save: &str) -> bool {
        self.saves.iter().any(|asked| same_name(asked, save))
    }

    fn saves_of<'b>(&'b self, member: &'b Member) -> impl Iterator<Item = &'b str> {
        let stated = member.traits().saves.iter().map(|(name, _)| name.as_str());
        self.saves.iter().copied().chain(stated.filter(|name| !self.asks_for(name)))
    }
}

impl Number {
    /// Those that mean the same for any member, whether it has them or not.
    pub(super) fn shared(rules: &Rules<'_>) -> Vec<Self> {
        // The count leads the table of fields, but is seldom the one to change.
        let fields = Field::ALL[1..].iter().flat_map(|field| {
            let kin = match field {
                Field::Health => Some(Self::HealthBonus),
                Field::Dodge => Some(Self::Ac),
                _ => None,
            };
            [Self::Field(*field)].into_iter().chain(kin)
        });
        let traits = [Self::Initiative, Self::Regeneration, Self::LegendaryResistance];
        let others = traits.into_iter().chain([Self::Relentless, Self::Field(Field::Count)]);
        fields.chain(others).chain((0..rules.saves.len()).map(Self::Save)).collect()
    }

    /// Every number that `member` may have.
    pub(super) fn all_of(member: &Member, rules: &Rules<'_>) -> Vec<Self> {
        let (traits, mut all) = (member.traits(), Self::shared(rules));
        all.extend((rules.saves.len()..rules.saves_of(member).count()).map(Self::Save));
        all.extend((0..traits.pools.len()).map(Self::Pool));
        let listed = traits.moves.as_ref().map_or(0, Vec::len);
        for (place, spec) in moves_of(member).into_iter().enumerate() {
            let numbers = MoveNumber::all_of(spec, place < listed).into_iter();
            all.extend(numbers.map(|number| Self::Move(place, number)));
        }
        all
    }

    /// Unless `member` has no such number.
    pub(super) fn facts(self, member: &Member, rules: &Rules<'_>) -> Option<Facts> {
        let traits = member.traits();
        let stated = |path, value: u32, range| {
            Facts::new(path, Some(value.into()), range, Measure::Counter).in_play_if(value > 0)
        };
        Some(match self {
            Self::Field(field) => of_field(field, member, rules)?,
            Self::HealthBonus => {
                let dice = member.creature()?.health.as_ref().filter(|it| it.fixed().is_none())?;
                let mean = dice.lowest().midpoint(dice.highest()).into();
                Facts { measure: Measure::HealthBonus(mean), ..Facts::of_dice("health", dice) }
            }
            Self::Ac => Facts::new("ac", traits.ac().map(i64::from), limits::AC, Measure::D20)
                .in_play_if(rules.rolls_to_hit && traits.ac().is_some()),
            Self::Initiative => Facts::new(
                "initiative",
                Some(traits.initiative.into()),
                limits::BONUS,
                Measure::D20,
            )
            .in_play_if(rules.rolls_initiative),
            Self::Regeneration => stated("regeneration", traits.regeneration, limits::HIT_POINTS),
            Self::LegendaryResistance => {
                stated("legendary_resistance", traits.legendary_resistance, limits::COUNTER)
            }
            Self::Relentless => stated("relentless", traits.relentless, limits::HIT_POINTS),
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
                let facts = stated(&format!("pools.{}", pool.pool), pool.points, limits::COUNTER);
                Facts { label: format!("{} pool", pool.pool), ..facts.in_play_if(true) }
            }
            Self::Move(place, number) => number.facts(member, place)?,
        })
    }

    /// `value` is within its range.
    pub(super) fn set(
        self,
        member: &mut Member,
        value: i64,
        rules: &Rules<'_>,
    ) -> Result<(), FieldError> {
        match self {
            Self::Field(field) => field.set(member, value),
            _ => self.set_other(member, value as i32, rules).ok_or(FieldError::NotApplicable),
        }
    }

    fn set_other(self, member: &mut Member, value: i32, rules: &Rules<'_>) -> Option<()> {
        let amount = value.unsigned_abs();
        match (self, &mut member.who) {
            (Self::HealthBonus, Who::Creature(spec)) => {
                spec.health = Some(spec.health.as_ref()?.with_constant(value));
            }
            (Self::Ac, _) => member.traits_mut().set_ac(amount),
            (Self::Initiative, _) => member.traits_mut().initiative = value,
            (Self::Regeneration, _) => member.traits_mut().regeneration = amount,
            (Self::LegendaryResistance, _) => member.traits_mut().legendary_resistance = amount,
            (Self::Relentless, _) => member.traits_mut().relentless = amount,
            (Self::Save(place), _) => {
                let name = rules.saves_of(member).nth(place)?.to_owned();
                let saves = &mut member.traits_mut().saves;
                match saves.iter_mut().find(|(own, _)| same_name(own, &name)) {
                    Some((_, bonus)) => *bonus = value,
                    None => saves.extend((value != 0).then_some((name, value))),
                }
            }
            (Self::Pool(place), _) => member.traits_mut().pools.get_mut(place)?.points = amount,
            (Self::Move(place, number), _) => number.set(member, place, value)?,
            (Self::Field(_) | Self::HealthBonus, _) => return None,
        }
        Some(())
    }
}

fn of_field(field: Field, member: &Member, rules: &Rules<'_>) -> Option<Facts> {
    let attacks = || makes(member, BasicMove::Attack);
    let (value, mut range) = (field.get(member), field.range());
    let is_in_play = match field {
        _ if !field.applies_to(member) => return None,
        Field::Damage | Field::DamageBonus | Field::AttackStrength | Field::WeaponStrength => {
            attacks().then_some(true)?
        }
        Field::HitPointsLeft => value != Field::HitPoints.get(member),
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
