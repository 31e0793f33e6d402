//! The one table of a member's numbers, for forms, files, sweeps and sensitivity.

use std::ops::RangeInclusive;

use crate::domain::dice::{CONSTANT_LIMIT, Dice};
use crate::domain::model::creature::{HEALTH, SIZE, STRENGTH};
use crate::domain::model::member::{Member, Who};
use crate::domain::model::side::SIDE_LIMIT;
use crate::domain::text::grouped;

/// A number that a hero or a creature has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Field {
    Count,
    /// Its maximum. An unhurt hero stays unhurt, and a wounded one keeps what it has left.
    HitPoints,
    HitPointsLeft,
    Potions,
    ArmorClass,
    Durability,
    Health,
    AttackStrength,
    WeaponStrength,
    Size,
    /// Its own damage, where that is a plain number.
    Damage,
    /// The number added to its own dice.
    DamageBonus,
    Dodge,
    Accuracy,
    Critical,
    Soak,
    Actions,
}

/// Why a field cannot take a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum FieldError {
    #[error("{}", .0.range_rule())]
    OutOfRange(Field),
    #[error("does not apply here")]
    NotApplicable,
    #[error("must be at most the hero's hit points, {}", grouped(*.0))]
    AboveMaximum(u32),
}

/// `must be a whole number from 1 to 99`.
pub fn range_rule(range: &RangeInclusive<i64>) -> String {
    format!("must be a whole number from {} to {}", grouped(*range.start()), grouped(*range.end()))
}

/// A whole number as people type it: `100`, ` +100 `, `100.0`, `1,000` or `1_000`.
pub fn parse_whole(text: &str) -> Option<i64> {
    let text = text.trim();
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    // Three zeros could as well be a European thousand.
    let is_zero = matches!(fraction, "0" | "00");
    let mut groups = whole.split([',', '_']);
    let leading = groups.next()?;
    let is_grouped = groups.all(|group| group.len() == 3) && !leading.is_empty();
    (is_zero && is_grouped).then(|| whole.replace([',', '_'], "").parse().ok())?
}

impl Field {
    pub const ALL: [Self; 17] = [
        Self::Count,
        Self::HitPoints,
        Self::HitPointsLeft,
        Self::Potions,
        Self::ArmorClass,
        Self::Durability,
        Self::Health,
        Self::AttackStrength,
        Self::WeaponStrength,
        Self::Size,
        Self::Damage,
        Self::DamageBonus,
        Self::Dodge,
        Self::Accuracy,
        Self::Critical,
        Self::Soak,
        Self::Actions,
    ];
    pub const TRAITS: [Self; 5] =
        [Self::Dodge, Self::Accuracy, Self::Critical, Self::Soak, Self::Actions];

    /// Its path within an entry, its label, and its range.
    fn row(self) -> (&'static str, &'static str, RangeInclusive<i64>) {
        let wide = |range: RangeInclusive<u32>| (*range.start()).into()..=(*range.end()).into();
        let constant = i64::from(CONSTANT_LIMIT);
        match self {
            Self::Count => ("count", "count", wide(1..=SIDE_LIMIT)),
            Self::HitPoints => ("hit_points", "hit points", wide(HEALTH)),
            Self::HitPointsLeft => ("hit_points_left", "hit points left", wide(HEALTH)),
            Self::Potions => ("potions", "potions", 0..=99),
            Self::ArmorClass => ("armor.armor_class", "armor class", 0..=100),
            Self::Durability => ("armor.durability", "durability", 0..=1_000_000),
            Self::Health => ("health", "health", wide(HEALTH)),
            Self::AttackStrength => ("attack_strength", "attack strength", wide(STRENGTH)),
            Self::WeaponStrength => ("weapon_strength", "weapon strength", wide(STRENGTH)),
            Self::Size => ("size", "size", wide(SIZE)),
            Self::Damage => ("damage", "damage", 0..=constant),
            Self::DamageBonus => ("damage.bonus", "damage bonus", -constant..=constant),
            Self::Dodge => ("dodge", "dodge", 0..=200),
            Self::Accuracy => ("accuracy", "accuracy", 0..=200),
            Self::Critical => ("critical", "critical", 0..=100),
            Self::Soak => ("soak", "soak", 0..=1_000_000),
            Self::Actions => ("actions", "actions", 1..=10),
        }
    }

    pub fn path(self) -> &'static str {
        self.row().0
    }

    pub fn label(self) -> &'static str {
        self.row().1
    }

    pub fn range(self) -> RangeInclusive<i64> {
        self.row().2
    }

    pub fn range_rule(self) -> String {
        range_rule(&self.range())
    }

    pub fn check(self, value: i64) -> Result<i64, FieldError> {
        self.range().contains(&value).then_some(value).ok_or(FieldError::OutOfRange(self))
    }

    /// Reads a typed value and holds it to the range.
    pub fn parse(self, text: &str) -> Result<i64, FieldError> {
        self.check(parse_whole(text).ok_or(FieldError::OutOfRange(self))?)
    }

    /// Whether `member` has this field, stated or still to be rolled.
    pub fn applies_to(self, member: &Member) -> bool {
        let own_damage = member.traits().damage.as_ref();
        match self {
            Self::HitPoints
            | Self::HitPointsLeft
            | Self::Potions
            | Self::ArmorClass
            | Self::Durability => member.hero().is_some(),
            Self::Health => member.creature().is_some(),
            Self::AttackStrength | Self::WeaponStrength | Self::Size => {
                member.creature().is_some_and(|creature| creature.family.is_some())
            }
            Self::Damage => own_damage.is_none_or(|dice| dice.fixed().is_some()),
            Self::DamageBonus => own_damage.is_some_and(|dice| dice.fixed().is_none()),
            _ => true,
        }
    }

    /// Its value, unless the member leaves it unstated or has no such field.
    pub fn get(self, member: &Member) -> Option<i64> {
        let traits = member.traits();
        let value = match self {
            Self::Count => member.count,
            Self::HitPoints => member.hero()?.max_hit_points(),
            Self::HitPointsLeft => member.hero()?.hit_points(),
            Self::Potions => member.hero()?.potions(),
            Self::ArmorClass => member.hero()?.armor().armor_class(),
            Self::Durability => member.hero()?.armor().durability(),
            Self::Health => member.creature()?.fixed_health()?,
            Self::AttackStrength => member.creature()?.stated.attack_strength?,
            Self::WeaponStrength => member.creature()?.stated.weapon_strength?,
            Self::Size => member.creature()?.stated.size?,
            Self::Damage => traits.damage.as_ref()?.fixed()?,
            Self::DamageBonus => {
                let dice = traits.damage.as_ref().filter(|dice| dice.fixed().is_none())?;
                return Some(dice.constant().into());
            }
            Self::Dodge => traits.dodge,
            Self::Accuracy => traits.accuracy,
            Self::Critical => traits.critical,
            Self::Soak => traits.soak,
            Self::Actions => traits.actions,
        };
        Some(value.into())
    }

    pub fn set(self, member: &mut Member, value: i64) -> Result<(), FieldError> {
        if !self.applies_to(member) {
            return Err(FieldError::NotApplicable);
        }
        let signed = self.check(value)? as i32;
        let value = signed.unsigned_abs();
        match (self, &mut member.who) {
            (Self::Count, _) => member.count = value,
            (Self::HitPoints, Who::Hero(hero)) => {
                let left = Some(hero.hit_points()).filter(|left| *left < hero.max_hit_points());
                hero.set_hit_points(value);
                hero.set_hit_points_left(left.unwrap_or(value));
            }
            (Self::HitPointsLeft, Who::Hero(hero)) if value > hero.max_hit_points() => {
                return Err(FieldError::AboveMaximum(hero.max_hit_points()));
            }
            (Self::HitPointsLeft, Who::Hero(hero)) => hero.set_hit_points_left(value),
            (Self::Potions, Who::Hero(hero)) => hero.set_potions(value),
            (Self::ArmorClass, Who::Hero(hero)) => hero.armor_mut().set_armor_class(value),
            (Self::Durability, Who::Hero(hero)) => hero.armor_mut().set_durability(value),
            (Self::Health, Who::Creature(spec)) => spec.health = Some(Dice::flat(signed)),
            (Self::AttackStrength, Who::Creature(spec)) => {
                spec.stated.attack_strength = Some(value);
            }
            (Self::WeaponStrength, Who::Creature(spec)) => {
                spec.stated.weapon_strength = Some(value);
            }
            (Self::Size, Who::Creature(spec)) => spec.stated.size = Some(value),
            (Self::Damage, _) => member.traits_mut().damage = Some(Dice::flat(signed)),
            (Self::DamageBonus, _) => {
                let own = &mut member.traits_mut().damage;
                *own = own.as_ref().map(|dice| dice.with_constant(signed));
            }
            (Self::Dodge, _) => member.traits_mut().dodge = value,
            (Self::Accuracy, _) => member.traits_mut().accuracy = value,
            (Self::Critical, _) => member.traits_mut().critical = value,
            (Self::Soak, _) => member.traits_mut().soak = value,
            (Self::Actions, _) => member.traits_mut().actions = value,
            _ => return Err(FieldError::NotApplicable),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{CreatureSpec, Family, Player};

    #[test]
    fn every_field_reads_back_both_ends_of_its_range_and_refuses_the_next() {
        let mut with_dice = Member::from(Player::new("Fred", "Fighter", *HEALTH.end()));
        with_dice.traits_mut().damage = "1d6".parse().ok();
        let members = [with_dice, CreatureSpec::new(Family::zombie()).into()];
        for field in Field::ALL {
            let mut member = members.iter().find(|m| field.applies_to(m)).unwrap().clone();
            let (low, high) = field.range().into_inner();
            for (inside, outside) in [(low, low - 1), (high, high + 1)] {
                assert_eq!(field.set(&mut member, inside), Ok(()));
                assert_eq!(field.set(&mut member, outside), Err(FieldError::OutOfRange(field)));
                assert_eq!(field.get(&member), Some(inside), "{field:?}");
            }
        }
    }

    #[test]
    fn whole_numbers_are_read_as_typed_and_never_guessed() {
        for text in ["1000", " +1000 ", "1000.0", "1,000", "1_000"] {
            assert_eq!(parse_whole(text), Some(1000), "{text}");
        }
        for text in ["", "1.5", "1.000", "1,5", ",100", "1 0", "ten"] {
            assert_eq!(parse_whole(text), None, "{text}");
        }
    }
}
