//! An event in its place in a battle.

use crate::domain::engine::{Deed, Event, Id, Status};

/// One turn of a battle.
///
/// ```
/// use skirmish::{Battle, Scenario};
///
/// let mut battle = Battle::new(&Scenario::bundled("dragon-duel").unwrap(), 7);
/// let turn = battle.play_turn().unwrap();
/// assert_eq!((turn.number(), turn.round()), (1, 1));
/// assert!(["Fred", "Dragon"].contains(&battle.name(turn.actor()).unwrap()));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Turn {
    pub(crate) number: usize,
    pub(crate) round: u32,
    pub(crate) event: Event,
    /// How its subject stood before and after: the target, or the actor if there is none.
    pub(crate) before: Status,
    pub(crate) after: Status,
}

impl Turn {
    /// Its number in the battle, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Its round, from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// Who acted: a place among the combatants, counted from 0, the party first.
    pub fn actor(&self) -> usize {
        self.event.actor.index()
    }

    /// The place of the enemy that it was aimed at.
    pub fn target(&self) -> Option<usize> {
        self.event.target().map(Id::index)
    }

    /// The damage dealt, even where that is more than the target had left.
    pub fn damage(&self) -> u32 {
        self.event.damage()
    }

    /// Whether it was an attack that its target avoided.
    pub fn avoided(&self) -> bool {
        matches!(self.event.deed, Deed::Attack(attack) if attack.avoided)
    }

    /// Whether it killed its target.
    pub fn killed(&self) -> bool {
        !self.after.is_alive()
    }

    pub(crate) fn subject(&self) -> Id {
        self.event.target().unwrap_or(self.event.actor)
    }
}

/// What one combatant dealt and took.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub dealt: u64,
    pub taken: u64,
}
