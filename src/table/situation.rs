//! How everything stands between two entries. A saved table holds these as they are written here,
//! so a field that is added needs a default.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::domain::model::battlefield::Rank;
use crate::domain::model::moves::Until;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Situation {
    /// By seat.
    pub standings: Vec<Standing>,
    /// The seats of this wave, in their order of turns.
    pub order: Vec<usize>,
    pub clock: TableClock,
    /// The first is asked first.
    pub dues: Vec<Due>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TableClock {
    /// From 0.
    #[serde(skip_serializing_if = "is_default")]
    pub wave: usize,
    /// It is 0 while initiative is rolled.
    pub round: u32,
    /// The seat whose turn it is.
    pub turn: Option<usize>,
    /// Whether that one has done anything yet.
    #[serde(skip_serializing_if = "is_default")]
    pub has_acted: bool,
    /// The move that it made last in this turn.
    #[serde(skip_serializing_if = "is_default")]
    pub last_move: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub is_over: bool,
}

/// How one combatant stands.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Standing {
    pub hit_points: u32,
    pub maximum: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub durability: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub ward: u32,
    /// In place of its own.
    #[serde(skip_serializing_if = "is_default")]
    pub ac: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub initiative: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub presence: Presence,
    #[serde(skip_serializing_if = "is_default")]
    pub failed_saves: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub passed_saves: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub rank: Rank,
    /// By the names of its supplies.
    #[serde(skip_serializing_if = "is_default")]
    pub spent: BTreeMap<String, u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub conditions: Vec<Lingering>,
    /// What it concentrates on.
    #[serde(skip_serializing_if = "is_default")]
    pub concentration: Option<String>,
    /// Its rules that miss their next moment.
    #[serde(skip_serializing_if = "is_default")]
    pub stopped: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    #[default]
    Stands,
    Down,
    Stable,
    Dead,
    Fled,
    /// It arrives in a later round.
    Coming,
    Removed,
}

/// A condition that someone bears, and how it ends.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lingering {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub turns: Option<u32>,
    /// It began in its bearer's present turn, which does not count.
    #[serde(skip_serializing_if = "is_default")]
    pub is_new: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub source: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub save: Option<Saving>,
    /// The condition in its place, once that save fails.
    #[serde(skip_serializing_if = "is_default")]
    pub worsens: Option<String>,
    /// It ends with its source's concentration.
    #[serde(skip_serializing_if = "is_default")]
    pub is_held: bool,
    /// It ends when its source falls.
    #[serde(skip_serializing_if = "is_default")]
    pub is_grip: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub until: Option<Until>,
    #[serde(skip_serializing_if = "is_default")]
    pub extra_stacks: u32,
}

/// A save's name, and the total that passes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saving(pub String, pub u32);

/// One line of the log. With a seat, the text follows that one's name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note(pub NoteKind, pub Option<usize>, pub String);

/// What a note tells of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NoteKind {
    Round,
    Turn,
    Move,
    Hit,
    Miss,
    Heal,
    Condition,
    Save,
    Down,
    Death,
    Plain,
}

impl Presence {
    /// Whether it is there and alive.
    pub fn is_present(self) -> bool {
        matches!(self, Self::Stands | Self::Down | Self::Stable)
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Stands => "up",
            Self::Down => "down",
            Self::Stable => "stable",
            Self::Dead => "dead",
            Self::Fled => "gone",
            Self::Coming => "still to come",
            Self::Removed => "removed",
        }
    }
}

impl Standing {
    pub fn spent_of(&self, supply: &str) -> u32 {
        self.spent.get(supply).copied().unwrap_or(0)
    }

    pub fn set_spent(&mut self, supply: &str, spent: u32) {
        self.spent.insert(supply.to_owned(), spent);
        self.spent.retain(|_, spent| *spent > 0);
    }
}

impl std::fmt::Display for Saving {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.0, self.1)
    }
}

impl Situation {
    /// Every seat that it names.
    pub(super) fn seats_named(&self) -> impl Iterator<Item = usize> {
        let threatened = self.dues.iter().flat_map(Due::threatened);
        let borne = self.standings.iter().flat_map(|standing| &standing.conditions);
        let sources = borne.chain(threatened).filter_map(|it| it.source);
        let asked = self.dues.iter().map(|due| due.who);
        self.order.iter().copied().chain(self.clock.turn).chain(sources).chain(asked)
    }
}

/// A roll that is waited for. Other entries can be made meanwhile.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Due {
    pub who: usize,
    pub roll: Awaited,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Awaited {
    Initiative,
    DeathSave,
    Concentration(Saving),
    ShakeOff {
        condition: String,
        save: Saving,
    },
    Recharge {
        supply: String,
        least: u32,
    },
    /// With the text of its dice and element.
    Harm {
        condition: String,
        damage: String,
    },
    Healing {
        rule: String,
        dice: String,
    },
    /// It has fallen, unless this rule keeps it up. `before` is how it stood.
    StayUp {
        rule: String,
        save: Option<Saving>,
        hit_points: u32,
        before: Box<Standing>,
    },
    Threat(Threat),
}

/// What a move does to one who has yet to save against it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Threat {
    pub name: String,
    pub save: Saving,
    pub damage: u32,
    pub damage_if_saved: u32,
    pub elements: Vec<String>,
    pub conditions: Vec<Lingering>,
}

impl Due {
    /// The conditions that its answer may bring.
    fn threatened(&self) -> &[Lingering] {
        match &self.roll {
            Awaited::Threat(threat) => &threat.conditions,
            Awaited::StayUp { before, .. } => &before.conditions,
            _ => &[],
        }
    }
}
