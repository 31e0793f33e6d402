//! What any combatant may have, and how it plays when left to itself.

use super::dice::Dice;

/// Numbers that any combatant may have, for modelling fights from other games.
///
/// ```
/// let mut bram = skirmish::Player::default();
/// bram.traits_mut().dodge = 75; // armor class 16 in a d20 game
/// bram.traits_mut().damage = Some("1d8+3".parse()?);
/// # Ok::<(), skirmish::DiceError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traits {
    /// Dice of its own, in place of its class's damage or a creature's attack.
    pub damage: Option<Dice>,
    /// Adds to its percent chance to avoid, and never wears off.
    pub dodge: u32,
    /// Takes from its target's percent chance to avoid.
    pub accuracy: u32,
    /// The percent chance that a blow of its own that lands is doubled.
    pub critical: u32,
    /// Taken off each blow against it.
    pub soak: u32,
    /// The turns that it takes in a row.
    pub actions: u32,
    /// Whom it picks in automatic play. Unset, heroes pick the weakest and creatures at random.
    pub target: Option<Targeting>,
}

impl Default for Traits {
    fn default() -> Self {
        Self { damage: None, dodge: 0, accuracy: 0, critical: 0, soak: 0, actions: 1, target: None }
    }
}

/// Which living enemy a combatant picks in automatic play.
///
/// ```
/// let mut hero = skirmish::Player::default();
/// hero.traits_mut().target = Some(skirmish::Targeting::First);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Targeting {
    /// The one with the least hit points plus durability; of equals, the first listed.
    Weakest,
    /// The first listed.
    First,
    /// Any, evenly.
    Random,
}

impl Targeting {
    pub(crate) const ALL: [Self; 3] = [Self::Weakest, Self::First, Self::Random];

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Weakest => "weakest",
            Self::First => "first",
            Self::Random => "random",
        }
    }
}

/// How a hero chooses its action in automatic play.
///
/// ```
/// let mut hero = skirmish::Player::default();
/// hero.set_tactic(skirmish::Tactic::Attack);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tactic {
    /// Drink when down to a quarter, else prepare, else expose, else attack.
    #[default]
    Standard,
    /// Always attack.
    Attack,
}

impl Tactic {
    pub(crate) const ALL: [Self; 2] = [Self::Standard, Self::Attack];

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Attack => "attack",
        }
    }
}
