//! Who fights in one battle, once the creatures are rolled.

use std::ops::Index;

use crate::domain::engine::{Id, Lineup};
use crate::domain::model::creature::Creature;
use crate::domain::model::member::Who;
use crate::domain::model::player::Player;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::model::traits::Traits;

/// A hero, or a creature as it was rolled.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Figure {
    Hero(Player),
    Creature(Creature),
}

/// One fighter of a battle, as it was at the start.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Combatant {
    /// Numbered where it is shared.
    pub name: String,
    pub side: Side,
    pub figure: Figure,
}

impl Combatant {
    pub fn hero(&self) -> Option<&Player> {
        match &self.figure {
            Figure::Hero(hero) => Some(hero),
            Figure::Creature(_) => None,
        }
    }

    pub fn creature(&self) -> Option<&Creature> {
        match &self.figure {
            Figure::Hero(_) => None,
            Figure::Creature(creature) => Some(creature),
        }
    }

    pub fn traits(&self) -> &Traits {
        match &self.figure {
            Figure::Hero(hero) => hero.traits(),
            Figure::Creature(creature) => creature.traits(),
        }
    }

    /// A hero's maximum hit points, or the health that a creature began with.
    pub fn max_hit_points(&self) -> u32 {
        match &self.figure {
            Figure::Hero(hero) => hero.max_hit_points(),
            Figure::Creature(creature) => creature.health(),
        }
    }
}

/// The combatants, both as people see them and as the rules do.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cast {
    scenario: Scenario,
    combatants: Vec<Combatant>,
    lineup: Lineup,
}

impl Cast {
    /// Asks `creature_for` for each creature in the order of ids.
    pub(super) fn new<E>(
        scenario: &Scenario,
        mut creature_for: impl FnMut(
            &crate::domain::model::creature::CreatureSpec,
        ) -> Result<Creature, E>,
    ) -> Result<Self, E> {
        let mut lineup = Lineup::new(scenario);
        let mut combatants = Vec::new();
        let named = scenario.combatants().zip(scenario.combatant_names());
        for (id, ((side, member), name)) in lineup.ids().zip(named) {
            let figure = match &member.who {
                Who::Hero(hero) => Figure::Hero(hero.clone()),
                Who::Creature(spec) => {
                    let creature = creature_for(spec)?;
                    lineup.settle(id, creature.stats(), Some(creature.health()));
                    Figure::Creature(creature)
                }
            };
            combatants.push(Combatant { name, side, figure });
        }
        Ok(Self { scenario: scenario.clone(), combatants, lineup })
    }

    /// The scenario that it was rolled from.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn combatants(&self) -> &[Combatant] {
        &self.combatants
    }

    pub fn lineup(&self) -> &Lineup {
        &self.lineup
    }
}

impl Index<Id> for Cast {
    type Output = Combatant;

    fn index(&self, id: Id) -> &Combatant {
        &self.combatants[id.index()]
    }
}
