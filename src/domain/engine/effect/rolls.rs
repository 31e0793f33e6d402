//! The rolls and the arithmetic that effects record.

use crate::domain::chance::Die;
use crate::domain::classic::class::Blow;
use crate::domain::engine::action::Id;
use crate::domain::engine::compiled::{ConditionId, PartId, SaveId};
use crate::domain::engine::status::WeaponPosition;
use crate::domain::model::moves::Edge;
use serde::{Deserialize, Serialize};

/// The basic move. Unless it is avoided, its [`Damage`] follows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    pub actor: Id,
    pub target: Id,
    pub source: Source,
    /// The percent chance that it had of being avoided.
    pub chance: u8,
    pub edge: Option<Edge>,
    #[serde(default)]
    pub avoided: bool,
    #[serde(default)]
    pub spell_kept: bool,
    pub next_weapon: WeaponPosition,
}

/// Why an attack's base damage is what it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Plain,
    Vulnerable,
    Opening,
    Weapon,
    Spell,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct AttackRoll {
    pub actor: Id,
    pub target: Id,
    pub die: Die,
    pub edge: Option<Edge>,
    pub bonus: i32,
    /// What the bonus dice of its conditions came to.
    pub bonus_dice: i32,
    /// The total that hits: the target's armor class, with the actor's accuracy taken off.
    pub needed: i32,
    pub result: AttackResult,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AttackResult {
    Miss,
    /// A rule has turned a hit into a miss.
    Turned,
    Hit,
    Critical,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaveRoll {
    pub who: Id,
    pub save: SaveId,
    pub purpose: SavePurpose,
    pub die: Die,
    pub bonus: i32,
    pub bonus_dice: i32,
    pub needed: i32,
    pub result: SaveResult,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SavePurpose {
    Move,
    Rider,
    ShakeOff(ConditionId),
    /// The one that a rule of the saver's own side asks for.
    Rule,
    Concentration,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SaveResult {
    Passed,
    Failed,
    /// A condition made it fail without a roll.
    Helpless,
    /// It failed, and a rule made it pass.
    Overruled,
}

/// One part of a blow or of harm, from its roll to what the target's nature leaves of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub target: Id,
    pub part: PartId,
    pub rolled: u32,
    #[serde(default)]
    pub dice_twice: bool,
    #[serde(default)]
    pub saved: bool,
    #[serde(default)]
    pub immune: bool,
    #[serde(default)]
    pub resisted: bool,
    #[serde(default)]
    pub doubled: bool,
    pub amount: u32,
}

/// A blow that landed, and each step of its arithmetic.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Damage {
    pub actor: Id,
    pub target: Id,
    /// The sum of its parts, or the roll of an Attack.
    pub base: u32,
    /// What the actor's conditions add to the base.
    pub power: i32,
    /// Whether it was doubled by the `critical` trait; for an Attack, by a weakness.
    #[serde(default)]
    pub critical: bool,
    #[serde(default)]
    pub weakness: bool,
    /// All the percents that it was multiplied by, together and rounded.
    pub percent: u16,
    #[serde(default)]
    pub guarded: bool,
    pub soaked: u32,
    /// What reached ward, armor and hit points, even where that is more than was left.
    pub amount: u32,
    /// The hit points that a rule left its target with, or 0.
    #[serde(default)]
    pub stays_at: u32,
    /// What rules took off it.
    #[serde(default)]
    pub lessened: u32,
    /// It was a critical hit on one who is down.
    #[serde(default)]
    pub fails_twice: bool,
}

impl Source {
    pub fn blow(self) -> Blow {
        Blow::chosen(self == Self::Spell, self != Self::Plain)
    }
}

impl AttackRoll {
    pub fn total(&self) -> i32 {
        i32::from(self.die.kept).saturating_add(self.bonus).saturating_add(self.bonus_dice)
    }
}

impl SaveRoll {
    pub fn total(&self) -> i32 {
        i32::from(self.die.kept).saturating_add(self.bonus).saturating_add(self.bonus_dice)
    }
}

impl AttackResult {
    pub fn lands(self) -> bool {
        matches!(self, Self::Hit | Self::Critical)
    }
}

impl SaveResult {
    pub fn passes(self) -> bool {
        matches!(self, Self::Passed | Self::Overruled)
    }
}
