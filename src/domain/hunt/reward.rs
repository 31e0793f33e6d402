//! What a win offers. Each only changes numbers that any hero has.

use crate::domain::armor::{Armor, PROPERTY_LIMIT, Property};
use crate::domain::class::Class;
use crate::domain::dice::{CONSTANT_LIMIT, Dice};
use crate::domain::field::Field;
use crate::domain::player::Player;
use crate::domain::text::counted;

/// Rest that no wound needs adds one hit point to the maximum for every so many.
const REST_PER_HIT_POINT: u32 = 2;
/// The chance to avoid of the smallest witch, beyond which accuracy does nothing.
const USEFUL_ACCURACY: u32 = 40;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reward {
    Boon(Boon, u32),
    /// Takes the place of the hero's, and takes on its properties and what durability it had left.
    Armor(Armor),
    /// A property that strikes the weakness of this name.
    Charm(String),
}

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

    fn grant(self, amount: u32, hero: &mut Player) {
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

impl Reward {
    /// `Rest 30`, `Garlic charm`: short enough for a list.
    pub fn title(&self) -> String {
        match self {
            Self::Boon(Boon::Rest, amount) => format!("Rest {amount}"),
            Self::Boon(Boon::Repair, amount) => format!("Repair {amount}"),
            Self::Boon(Boon::Potions, amount) => counted(*amount, "potion"),
            Self::Boon(Boon::HitPoints, amount) => format!("Vigor +{amount}"),
            Self::Boon(Boon::Damage, amount) => format!("Damage +{amount}"),
            Self::Boon(Boon::Critical, amount) => format!("Critical +{amount}"),
            Self::Boon(Boon::Accuracy, amount) => format!("Accuracy +{amount}"),
            Self::Boon(Boon::Dodge, amount) => format!("Dodge +{amount}"),
            Self::Boon(Boon::Soak, amount) => format!("Soak +{amount}"),
            Self::Armor(armor) => armor.kind().to_owned(),
            Self::Charm(weakness) => format!("{weakness} charm"),
        }
    }

    /// Whether it only makes up for what battles use up.
    pub fn is_recovery(&self) -> bool {
        matches!(self, Self::Boon(Boon::Rest | Boon::Repair | Boon::Potions, _))
    }

    /// With its amounts at `percent`, to the nearest whole number and never nothing.
    pub(super) fn scaled(&self, percent: u32) -> Self {
        let scale = |amount: u32| ((amount * percent + 50) / 100).max(1);
        let mut reward = self.clone();
        match &mut reward {
            Self::Boon(_, amount) => *amount = scale(*amount),
            Self::Armor(armor) => {
                armor.set_armor_class(raised(Field::ArmorClass, 0, scale(armor.armor_class())));
                armor.set_durability(scale(armor.durability()));
            }
            Self::Charm(_) => {}
        }
        reward
    }

    /// Reads nothing that a battle changes.
    pub(super) fn is_of_use(&self, hero: &Player) -> bool {
        let armor = hero.armor();
        match self {
            // A spell is never avoided.
            Self::Boon(Boon::Accuracy, _) => {
                hero.fighter().class().spell().is_none() && hero.traits().accuracy < USEFUL_ACCURACY
            }
            Self::Boon(..) => true,
            Self::Armor(new) => new.armor_class() > armor.armor_class(),
            Self::Charm(weakness) => {
                !armor.has_property(weakness) && armor.properties().len() < PROPERTY_LIMIT
            }
        }
    }

    /// `hero` as it would be with this reward.
    pub fn given_to(&self, hero: &Player) -> Player {
        let mut hero = hero.clone();
        match self {
            Self::Boon(boon, amount) => boon.grant(*amount, &mut hero),
            Self::Armor(new) => {
                hero.armor_mut().set_kind(new.kind());
                hero.armor_mut().set_armor_class(new.armor_class());
                Boon::Repair.grant(new.durability(), &mut hero);
            }
            Self::Charm(weakness) => {
                hero.armor_mut().add_property(Property { name: weakness.clone(), cover: 0 });
            }
        }
        hero
    }
}
