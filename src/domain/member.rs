//! Who stands on a side.

use std::borrow::Cow;

use super::armor::PROPERTY_LIMIT;
use super::creature::{Creature, CreatureSpec};
use super::field::Field;
use super::moves::{BasicMove, MoveSpec};
use super::player::Player;
use super::text::{NameError, check_label, check_name};
use super::traits::{Targeting, Traits};

/// A hero or a creature.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Who {
    Hero(Player),
    Creature(CreatureSpec),
}

/// One entry of a side: a hero or a creature, and how many of it.
///
/// ```
/// use skirmish::{CreatureSpec, Family, Member};
///
/// let horde = Member::from(CreatureSpec::new(Family::zombie())).times(3);
/// assert_eq!((horde.name(), horde.count()), ("Zombie", 3));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Member {
    pub(crate) who: Who,
    pub(crate) count: u32,
}

/// Why a member cannot enter a battle.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum MemberFault {
    #[error("its {0} {1}")]
    Text(&'static str, NameError),
    #[error("its {} {}", .0.label(), .0.range_rule())]
    OutOfRange(Field),
    #[error("it is dead")]
    Dead,
    #[error("its armor may have at most {PROPERTY_LIMIT} properties")]
    TooManyProperties,
    #[error("a boss always has an attack strength of 3")]
    WeakBoss,
    #[error("a creature of the family Other must state its health and damage")]
    IncompleteOther,
}

impl Member {
    /// The same member, `count` times over.
    #[must_use]
    pub fn times(self, count: u32) -> Self {
        Self { count, ..self }
    }

    /// How many of it there are.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        match &self.who {
            Who::Hero(hero) => hero.name(),
            Who::Creature(creature) => creature.name(),
        }
    }

    /// The hero, if it is one.
    pub fn hero(&self) -> Option<&Player> {
        match &self.who {
            Who::Hero(hero) => Some(hero),
            Who::Creature(_) => None,
        }
    }

    /// The creature's description, if it is one.
    pub fn creature(&self) -> Option<&CreatureSpec> {
        match &self.who {
            Who::Hero(_) => None,
            Who::Creature(creature) => Some(creature),
        }
    }

    pub(crate) fn traits(&self) -> &Traits {
        match &self.who {
            Who::Hero(hero) => hero.traits(),
            Who::Creature(creature) => creature.traits(),
        }
    }

    pub(crate) fn traits_mut(&mut self) -> &mut Traits {
        match &mut self.who {
            Who::Hero(hero) => hero.traits_mut(),
            Who::Creature(creature) => creature.traits_mut(),
        }
    }

    /// Those that it lists, or else the basic moves of its kind.
    pub(crate) fn moves(&self) -> Cow<'_, [MoveSpec]> {
        match (&self.traits().moves, &self.who) {
            (Some(listed), _) => listed.into(),
            (None, Who::Hero(_)) => BasicMove::ALL.map(MoveSpec::from).to_vec().into(),
            (None, Who::Creature(_)) => vec![BasicMove::Attack.into()].into(),
        }
    }

    pub(crate) fn targeting(&self) -> Targeting {
        self.traits().target.unwrap_or(match self.who {
            Who::Hero(_) => Targeting::Weakest,
            Who::Creature(_) => Targeting::Random,
        })
    }

    /// The turns that it takes in one round, which is how it counts against a side's limit.
    pub(crate) fn turns_per_round(&self) -> u64 {
        u64::from(self.count) * u64::from(self.traits().actions)
    }

    pub(crate) fn check(&self) -> Result<(), MemberFault> {
        check_name(self.name()).map_err(|error| MemberFault::Text("name", error))?;
        // A hero with no hit points left is dead, which is said below.
        for field in Field::ALL.into_iter().filter(|field| *field != Field::HitPointsLeft) {
            if field.get(self).is_some_and(|value| !field.range().contains(&value)) {
                return Err(MemberFault::OutOfRange(field));
            }
        }
        match &self.who {
            Who::Hero(hero) => check_hero(hero),
            Who::Creature(creature) => check_creature(creature),
        }
    }
}

fn check_hero(hero: &Player) -> Result<(), MemberFault> {
    let armor = hero.armor();
    check_name(hero.class_name()).map_err(|error| MemberFault::Text("class", error))?;
    check_label(armor.kind()).map_err(|error| MemberFault::Text("armor type", error))?;
    for property in armor.properties() {
        check_name(property.name()).map_err(|error| MemberFault::Text("property", error))?;
    }
    if armor.properties().len() > PROPERTY_LIMIT {
        return Err(MemberFault::TooManyProperties);
    }
    if hero.is_alive() { Ok(()) } else { Err(MemberFault::Dead) }
}

fn check_creature(creature: &CreatureSpec) -> Result<(), MemberFault> {
    match &creature.family {
        Some(_) if creature.stated.is_weak_boss() => Err(MemberFault::WeakBoss),
        Some(family) => {
            check_name(family.weapon()).map_err(|error| MemberFault::Text("weapon", error))
        }
        None if creature.health.is_some() && creature.traits.damage.is_some() => Ok(()),
        None => Err(MemberFault::IncompleteOther),
    }
}

impl From<Player> for Member {
    fn from(hero: Player) -> Self {
        Self { who: Who::Hero(hero), count: 1 }
    }
}

impl From<CreatureSpec> for Member {
    fn from(creature: CreatureSpec) -> Self {
        Self { who: Who::Creature(creature), count: 1 }
    }
}

impl From<Creature> for Member {
    fn from(creature: Creature) -> Self {
        CreatureSpec::from(creature).into()
    }
}
