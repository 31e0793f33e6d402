//! Heroes.

use std::fmt;
use std::sync::Arc;

use crate::domain::classic::armor::{Armor, wound};
use crate::domain::classic::class::{Blow, Class};
use crate::domain::classic::fighter::Fighter;
use crate::domain::dice::Dice;
use crate::domain::model::d20::{D20Hero, HeroChoices};
use crate::domain::model::traits::{Tactic, Traits};

pub const DEFAULT_NAME: &str = "Fred";
pub const DEFAULT_CLASS: &str = "Fighter";
pub const DEFAULT_HIT_POINTS: u32 = 100;

/// A hero. The default is Fred, a Fighter with 100 hit points and the default armor.
///
/// Its numbers are held to the game's limits when it enters a [`Scenario`](crate::Scenario).
///
/// ```
/// use skirmish::{Armor, Player};
///
/// let plate = Armor::new("plate mail", 10, 100, ["Walk on water"]);
/// let mut fred = Player::new("Fred", "Fighter", 100).with_armor(plate);
/// assert_eq!(fred.take_damage(29).to_string(), "You have 71 points of armor left");
/// assert_eq!(fred.take_damage(84).to_string(), "You have 87 hit points left");
/// assert_eq!(fred.take_damage(87).to_string(), "You are dead");
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Player {
    name: String,
    class_name: String,
    fighter: Fighter,
    max_hit_points: u32,
    hit_points: u32,
    armor: Armor,
    potions: u32,
    traits: Traits,
    /// What it was built from, if it has a level.
    d20: Option<Arc<D20Hero>>,
}

/// How a hero stands after a blow.
///
/// ```
/// use skirmish::{Player, Report};
///
/// let report = Player::default().take_damage(99);
/// assert_eq!(report, Report::HitPointsLeft(1));
/// assert_eq!(report.to_string(), "You have 1 hit point left");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Report {
    /// The armor holds, with this durability.
    ArmorLeft(u32),
    /// The armor is gone, and the hero has these hit points.
    HitPointsLeft(u32),
    /// The hero is dead.
    Dead,
}

impl Player {
    /// A hero who goes by `class_name` and fights as `class`, such as a Bard who fights as a Warrior.
    pub fn fighting_as(
        name: impl Into<String>,
        class_name: impl Into<String>,
        class: Class,
        hit_points: u32,
    ) -> Self {
        Self {
            name: name.into(),
            class_name: class_name.into(),
            fighter: Fighter::new(class),
            max_hit_points: hit_points,
            hit_points,
            armor: Armor::default(),
            potions: 0,
            traits: Traits::default(),
            d20: None,
        }
    }

    /// The same hero in `armor`.
    #[must_use]
    pub fn with_armor(self, armor: Armor) -> Self {
        Self { armor, ..self }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Sets its name.
    pub fn set_name(&mut self, name: impl Into<String>) {
        self.name = name.into();
    }

    /// Its class, as it was typed.
    pub fn class_name(&self) -> &str {
        &self.class_name
    }

    /// Makes it go by `class_name` and fight as `class`, with no spell prepared.
    pub(crate) fn set_class_fighting_as(&mut self, class_name: impl Into<String>, class: Class) {
        self.class_name = class_name.into();
        self.fighter = Fighter::new(class);
    }

    /// How it fights.
    pub fn fighter(&self) -> &Fighter {
        &self.fighter
    }

    /// Prepares its spell, and says whether it has one to prepare.
    pub fn prepare_spell(&mut self) -> bool {
        self.fighter.prepare_spell()
    }

    /// The hit points that it has now, and starts a battle with.
    pub fn hit_points(&self) -> u32 {
        self.hit_points
    }

    /// Its hit points when unhurt.
    pub fn max_hit_points(&self) -> u32 {
        self.max_hit_points
    }

    /// Sets its maximum hit points, and leaves it unhurt.
    pub fn set_hit_points(&mut self, hit_points: u32) {
        self.max_hit_points = hit_points;
        self.hit_points = hit_points;
    }

    /// Wounds or heals it to `hit_points`, up to its maximum.
    pub fn set_hit_points_left(&mut self, hit_points: u32) {
        self.hit_points = hit_points.min(self.max_hit_points);
    }

    /// Whether it has hit points.
    pub fn is_alive(&self) -> bool {
        self.hit_points > 0
    }

    /// Its armor.
    pub fn armor(&self) -> &Armor {
        &self.armor
    }

    /// Its armor, to change.
    pub fn armor_mut(&mut self) -> &mut Armor {
        &mut self.armor
    }

    /// Sets its armor.
    pub fn set_armor(&mut self, armor: Armor) {
        self.armor = armor;
    }

    /// The potions that it carries.
    pub fn potions(&self) -> u32 {
        self.potions
    }

    /// Sets its potions.
    pub fn set_potions(&mut self, potions: u32) {
        self.potions = potions;
    }

    /// How it chooses in automatic play.
    pub fn tactic(&self) -> Tactic {
        self.traits.tactic
    }

    /// Sets its tactic.
    pub fn set_tactic(&mut self, tactic: Tactic) {
        self.traits.tactic = tactic;
    }

    /// Its traits.
    pub fn traits(&self) -> &Traits {
        &self.traits
    }

    /// Its traits, to change.
    pub fn traits_mut(&mut self) -> &mut Traits {
        &mut self.traits
    }

    pub(crate) fn d20(&self) -> Option<&D20Hero> {
        self.d20.as_deref()
    }

    pub(crate) fn set_d20(&mut self, d20: Option<D20Hero>) {
        self.d20 = d20.map(Arc::new);
    }

    /// What a hero with a level is built from, under the name that it has now.
    pub(crate) fn choices(&self) -> Option<HeroChoices> {
        Some(HeroChoices { name: self.name.clone(), ..self.d20()?.choices.clone() })
    }

    /// Takes a blow on its armor first, and reports how it stands.
    pub fn take_damage(&mut self, damage: u32) -> Report {
        let mut durability = self.armor.durability();
        wound(&mut durability, &mut self.hit_points, damage);
        self.armor.set_durability(durability);
        match (durability, self.hit_points) {
            (0, 0) => Report::Dead,
            (0, hit_points) => Report::HitPointsLeft(hit_points),
            (durability, _) => Report::ArmorLeft(durability),
        }
    }

    /// Dice of its own replace its class's, but never its spell.
    pub(crate) fn dice(&self, blow: Blow) -> &Dice {
        match (&self.traits.damage, blow) {
            (Some(own), Blow::Plain | Blow::Strong) => own,
            _ => self.fighter.class().dice(blow),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Player - name = {}, charClass = {}, hitPoints = {}\n{}",
            self.name, self.class_name, self.hit_points, self.armor
        )
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ArmorLeft(1) => f.write_str("You have 1 point of armor left"),
            Self::ArmorLeft(left) => write!(f, "You have {left} points of armor left"),
            Self::HitPointsLeft(1) => f.write_str("You have 1 hit point left"),
            Self::HitPointsLeft(left) => write!(f, "You have {left} hit points left"),
            Self::Dead => f.write_str("You are dead"),
        }
    }
}
