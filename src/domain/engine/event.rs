//! What a combatant may choose, and the record of what came of it.

use crate::domain::class::Blow;

/// A combatant's place in a battle: the party first, then the foes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(pub u8);

impl Id {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What a hero may do with its turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Action {
    Attack(Id),
    Prepare,
    Expose(Id),
    Guard,
    Drink,
}

impl Action {
    /// The enemy that it is aimed at.
    pub fn target(self) -> Option<Id> {
        match self {
            Self::Attack(target) | Self::Expose(target) => Some(target),
            Self::Prepare | Self::Guard | Self::Drink => None,
        }
    }
}

/// How a creature holds its weapon for its next attack.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum WeaponPosition {
    /// Also for whoever has no weapon to toss for.
    #[default]
    Lowered,
    Raised,
    /// The coin is left until the attack, because nobody is looking.
    Untossed,
}

/// Why an attack's base damage is what it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Plain,
    Vulnerable,
    Opening,
    Weapon,
    Spell,
}

impl Source {
    pub fn blow(self) -> Blow {
        Blow::chosen(self == Self::Spell, self != Self::Plain)
    }
}

/// An attack and each step of its arithmetic. One that was avoided has no damage or modifiers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Attack {
    pub target: Id,
    pub source: Source,
    pub avoided: bool,
    pub base: u32,
    pub critical: bool,
    pub weakness: bool,
    pub guarded: bool,
    pub soaked: u32,
    /// What reached armor and hit points, even where that is more than was left.
    pub damage: u32,
    pub spell_kept: bool,
    pub next_weapon: WeaponPosition,
}

/// What came of a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Deed {
    Attack(Attack),
    Prepare,
    Expose { target: Id },
    Guard,
    Drink { healed: u32 },
}

/// One turn, with every outcome recorded, so that applying it needs no dice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Event {
    pub actor: Id,
    pub deed: Deed,
}

impl Event {
    /// The choice that led to it.
    pub fn action(&self) -> Action {
        match self.deed {
            Deed::Attack(attack) => Action::Attack(attack.target),
            Deed::Prepare => Action::Prepare,
            Deed::Expose { target } => Action::Expose(target),
            Deed::Guard => Action::Guard,
            Deed::Drink { .. } => Action::Drink,
        }
    }

    /// The enemy that it was aimed at.
    pub fn target(&self) -> Option<Id> {
        self.action().target()
    }

    #[inline(always)]
    pub fn damage(&self) -> u32 {
        match self.deed {
            Deed::Attack(attack) => attack.damage,
            _ => 0,
        }
    }
}
