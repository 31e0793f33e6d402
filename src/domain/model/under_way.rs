//! A battle that is joined in the middle.

use super::moves::{Condition, PoolPoints, Save, Until};

/// What has happened to a combatant so far.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SoFar {
    /// Of a creature. A hero keeps its own.
    pub hit_points_left: Option<u32>,
    /// By the name of a pool, a move or a rule, or `reaction`.
    pub spent: Vec<PoolPoints>,
    pub conditions: Vec<Borne>,
    pub ward: u32,
    /// The hit points that it cannot regain until a long rest.
    pub maximum_lost: u32,
    pub failed_saves: u32,
    pub passed_saves: u32,
    pub grounded: bool,
    pub fled: bool,
    /// What the basic moves have left.
    pub exposed: bool,
    pub guarding: bool,
    pub opening: bool,
    /// Unset, a coin says.
    pub weapon_raised: Option<bool>,
}

/// A condition that a combatant starts with.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Borne {
    pub condition: Condition,
    pub turns: Option<u32>,
    /// The name of the combatant who inflicted it.
    pub source: Option<String>,
    /// It is repeated as each of the bearer's turns ends.
    pub save: Option<Save>,
    /// The source holds it up.
    pub concentration: bool,
    pub until: Option<Until>,
    pub stacks: u32,
    /// It ends when the source falls.
    pub grip: bool,
    /// What takes its place, once its save fails.
    pub worsens: Option<Condition>,
}

impl From<Condition> for Borne {
    fn from(condition: Condition) -> Self {
        let (turns, source, save, concentration, until) = Default::default();
        Self {
            condition,
            turns,
            source,
            save,
            concentration,
            until,
            stacks: 1,
            grip: false,
            worsens: None,
        }
    }
}

/// Where in its first wave a day starts. The names are those of combatants, numbered where shared.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StartingPoint {
    pub order: Vec<String>,
    pub turn: Option<String>,
    pub round: Option<u32>,
}

impl StartingPoint {
    /// Whether the battle's own start has passed.
    pub fn has_begun(&self) -> bool {
        self.turn.is_some() || self.round.is_some()
    }
}
