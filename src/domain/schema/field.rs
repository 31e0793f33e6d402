//! Handles on the numbers of a member that simple forms, rewards and sweeps treat specially.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::datum::Datum;
use super::key::Key;
use super::keys::MEMBER;
use crate::domain::dice::{CONSTANT_LIMIT, Dice};
use crate::domain::model::creature::HEALTH;
use crate::domain::model::member::{Member, Who};
use crate::domain::text::grouped;
pub use crate::domain::text::{parse_whole, range_rule};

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

    /// Its path within an entry.
    pub fn path(self) -> &'static str {
        match self {
            Self::Count => "count",
            Self::HitPoints => "hit_points",
            Self::HitPointsLeft => "hit_points_left",
            Self::Potions => "potions",
            Self::ArmorClass => "armor.armor_class",
            Self::Durability => "armor.durability",
            Self::Health => "health",
            Self::AttackStrength => "attack_strength",
            Self::WeaponStrength => "weapon_strength",
            Self::Size => "size",
            Self::Damage => "damage",
            Self::DamageBonus => "damage.bonus",
            Self::Dodge => "dodge",
            Self::Accuracy => "accuracy",
            Self::Critical => "critical",
            Self::Soak => "soak",
            Self::Actions => "actions",
        }
    }

    /// The key that it is, unless it is one number within dice.
    pub fn key(self) -> Option<&'static Key<Member>> {
        static KEYS: LazyLock<[Option<&Key<Member>>; Field::ALL.len()]> = LazyLock::new(|| {
            Field::ALL.map(|it| MEMBER.find(it.path()).filter(|key| key.shape.numbers().is_some()))
        });
        KEYS[self as usize]
    }

    pub fn label(self) -> String {
        self.path().trim_start_matches("armor.").replace(['_', '.'], " ")
    }

    pub fn range(self) -> RangeInclusive<i64> {
        let most = i64::from(CONSTANT_LIMIT);
        match (self, self.key().and_then(|key| key.shape.numbers())) {
            // To be down or dead is more than a small change.
            (Self::HitPointsLeft | Self::Health, _) => 1..=(*HEALTH.end()).into(),
            (_, Some((range, _))) => range,
            (Self::DamageBonus, _) => -most..=most,
            _ => 0..=most,
        }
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
            Self::Health => member.creature().is_some(),
            Self::Damage => own_damage.is_none_or(|dice| dice.fixed().is_some()),
            Self::DamageBonus => own_damage.is_some_and(|dice| dice.fixed().is_none()),
            _ => self.key().is_some_and(|key| key.lacks(member).is_none()),
        }
    }

    /// Its value, unless the member leaves it unstated or has no such field.
    pub fn get(self, member: &Member) -> Option<i64> {
        let damage = member.traits().damage.as_ref();
        Some(match self {
            Self::HitPointsLeft if member.hero().is_some() => member.hero()?.hit_points().into(),
            Self::Health => member.creature()?.fixed_health()?.into(),
            Self::Damage => damage?.fixed()?.into(),
            Self::DamageBonus => damage.filter(|dice| dice.fixed().is_none())?.constant().into(),
            _ => self.key()?.get(member)?.whole()?,
        })
    }

    pub fn set(self, member: &mut Member, value: i64) -> Result<(), FieldError> {
        if !self.applies_to(member) {
            return Err(FieldError::NotApplicable);
        }
        let signed = self.check(value)? as i32;
        match (self, &mut member.who) {
            (Self::HitPointsLeft, Who::Hero(hero)) if value > hero.max_hit_points().into() => {
                return Err(FieldError::AboveMaximum(hero.max_hit_points()));
            }
            (Self::Health, Who::Creature(spec)) => {
                spec.health = Some(Dice::flat(signed));
                let left = &mut spec.traits.so_far.hit_points_left;
                *left = left.map(|left| left.min(signed.unsigned_abs()));
            }
            (Self::Damage, _) => member.traits_mut().damage = Some(Dice::flat(signed)),
            (Self::DamageBonus, _) => {
                let own = &mut member.traits_mut().damage;
                *own = own.as_ref().map(|dice| dice.with_constant(signed));
            }
            _ => self.key().iter().for_each(|key| key.set(member, Some(Datum::Whole(value)))),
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
}
