//! The rewards and the prices that change one of the hero's numbers.

use crate::domain::classic::class::Class;
use crate::domain::dice::{CONSTANT_LIMIT, Dice};
use crate::domain::model::player::Player;
use crate::domain::schema::field::Field;

/// Rest that no wound needs adds one hit point to the maximum for every so many.
const REST_PER_HIT_POINT: u32 = 2;
/// The chance to avoid of the smallest witch, beyond which accuracy does nothing.
const USEFUL_ACCURACY: u32 = 40;

/// A reward that adds to one number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Boon {
    Rest,
    Repair,
    Potions,
    HitPoints,
    Damage,
    Critical,
    Accuracy,
    Dodge,
    Soak,
}

impl Boon {
    pub const ALL: [Self; 9] = [
        Self::Rest,
        Self::Repair,
        Self::Potions,
        Self::HitPoints,
        Self::Damage,
        Self::Critical,
        Self::Accuracy,
        Self::Dodge,
        Self::Soak,
    ];

    pub fn key(self) -> &'static str {
        match self {
            Self::Rest => "rest",
            Self::Repair => "repair",
            Self::Potions => "potions",
            Self::HitPoints => "hit_points",
            Self::Damage => "damage",
            Self::Critical => "critical",
            Self::Accuracy => "accuracy",
            Self::Dodge => "dodge",
            Self::Soak => "soak",
        }
    }

    pub(super) fn is_of_use(self, hero: &Player) -> bool {
        // A spell is never avoided.
        let can_miss = hero.fighter().class().spell().is_none();
        self != Self::Accuracy || can_miss && hero.traits().accuracy < USEFUL_ACCURACY
    }

    pub(super) fn grant(self, amount: u32, hero: &mut Player) {
        let raise = |field, value: &mut u32| *value = raised(field, *value, amount);
        match self {
            Self::Rest => {
                let spare = amount.saturating_sub(hero.max_hit_points() - hero.hit_points());
                hero.set_hit_points_left(hero.hit_points() + amount);
                Self::HitPoints.grant(spare / REST_PER_HIT_POINT, hero);
            }
            Self::Repair => {
                let durability = raised(Field::Durability, hero.armor().durability(), amount);
                hero.armor_mut().set_durability(durability);
            }
            Self::Potions => hero.set_potions(raised(Field::Potions, hero.potions(), amount)),
            Self::HitPoints => {
                let left = hero.hit_points() + amount;
                hero.set_hit_points(raised(Field::HitPoints, hero.max_hit_points(), amount));
                hero.set_hit_points_left(left);
            }
            Self::Damage => sharpen(hero, amount),
            Self::Critical => raise(Field::Critical, &mut hero.traits_mut().critical),
            Self::Accuracy => raise(Field::Accuracy, &mut hero.traits_mut().accuracy),
            Self::Dodge => raise(Field::Dodge, &mut hero.traits_mut().dodge),
            Self::Soak => raise(Field::Soak, &mut hero.traits_mut().soak),
        }
    }
}

/// The sum, kept within the field's range so that the hero can always enter a battle.
fn raised(field: Field, value: u32, amount: u32) -> u32 {
    value.saturating_add(amount).min(*field.range().end() as u32)
}

/// Adds to every kind of blow, by giving the hero a row of its own for its class.
fn sharpen(hero: &mut Player, amount: u32) {
    let sharper = |dice: &Dice| {
        dice.with_constant(dice.constant().saturating_add_unsigned(amount).min(CONSTANT_LIMIT))
    };
    let (class, was_prepared) = (hero.fighter().class(), hero.fighter().has_spell_prepared());
    let class = Class {
        damage: sharper(class.damage()),
        damage_vs_vulnerable: sharper(class.damage_vs_vulnerable()),
        spell: class.spell().map(sharper),
        ..class.clone()
    };
    hero.set_class_fighting_as(hero.class_name().to_owned(), class);
    if was_prepared {
        hero.prepare_spell();
    }
}

/// A price that takes from one number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Toll {
    Wound,
    /// Lowers the maximum of hit points.
    Wither,
    Potions,
    Armor,
}

impl Toll {
    pub const ALL: [Self; 4] = [Self::Wound, Self::Wither, Self::Potions, Self::Armor];

    pub fn key(self) -> &'static str {
        match self {
            Self::Wound => "wound",
            Self::Wither => "wither",
            Self::Potions => "pay_potions",
            Self::Armor => "pay_armor",
        }
    }

    /// No price kills.
    pub(super) fn can_pay(self, amount: u32, hero: &Player) -> bool {
        match self {
            Self::Wound => hero.hit_points() > amount,
            Self::Wither => hero.max_hit_points() > amount,
            Self::Potions => hero.potions() >= amount,
            Self::Armor => hero.armor().durability() >= amount,
        }
    }

    pub(super) fn take(self, amount: u32, hero: &mut Player) {
        match self {
            Self::Wound => hero.set_hit_points_left(hero.hit_points() - amount),
            Self::Wither => {
                let left = hero.hit_points();
                hero.set_hit_points(hero.max_hit_points() - amount);
                hero.set_hit_points_left(left);
            }
            Self::Potions => hero.set_potions(hero.potions() - amount),
            Self::Armor => _ = hero.armor_mut().take_damage(amount),
        }
    }
}
