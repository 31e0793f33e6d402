//! Who stands on a side.

use std::borrow::Cow;

use crate::domain::model::creature::{Creature, CreatureSpec};
use crate::domain::model::moves::{BasicMove, MoveSpec};
use crate::domain::model::player::Player;
use crate::domain::model::traits::{Targeting, Traits};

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

    /// The level of a d20 hero.
    pub(crate) fn level(&self) -> Option<u32> {
        Some(self.hero()?.d20()?.choices.level())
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

    /// Whether a player, or best play, chooses for it.
    pub(crate) fn is_played(&self) -> bool {
        self.traits().played.unwrap_or(self.hero().is_some())
    }

    pub(crate) fn targeting(&self) -> Targeting {
        self.traits().target.unwrap_or(match self.who {
            _ if self.traits().tactic == super::traits::Tactic::Careless => Targeting::Random,
            Who::Hero(_) => Targeting::Weakest,
            Who::Creature(_) => Targeting::Random,
        })
    }

    /// The turns that it takes in one round, which is how it counts against a side's limit.
    pub(crate) fn turns_per_round(&self) -> u64 {
        u64::from(self.count) * u64::from(self.traits().actions)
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
