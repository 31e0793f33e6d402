//! All that can happen, with every outcome recorded, so that applying it needs no dice.
//!
//! Replays store effects under these names, so a field that is added needs a default.

mod rolls;
mod sink;

use super::action::{Action, Id};
use super::compiled::{ConditionId, Slot};
use super::status::{Rolled, WeaponPosition};
use crate::domain::engine::compiled::RuleId;
use crate::domain::model::battlefield::Rank;
use crate::domain::model::moves::{Edge, Until};
use crate::domain::model::side::Side;
pub use rolls::*;
use serde::{Deserialize, Serialize};
pub use sink::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Effect {
    /// The party rests, unless this is the first wave, and the wave's foes arrive.
    WaveBegan,
    /// A creature is rolled as it arrives. In a watched battle that has been done before.
    #[serde(skip)]
    Rolled {
        who: Id,
        health: u32,
        rolled: Rolled,
    },
    WeaponTossed {
        who: Id,
        weapon: WeaponPosition,
    },
    Initiative {
        who: Id,
        die: u8,
    },
    /// The order of turns is settled. Under initiative, `leader` means nothing.
    Ordered {
        leader: Side,
    },

    TurnBegan {
        who: Id,
    },
    DeathSave {
        who: Id,
        die: u8,
    },
    /// Whoever was due has arrived, and the round's first turn can start.
    RoundBegan,
    /// A rule is paid for, with a slot of this level or else 0. Unless a save stops it, it acts.
    Rule {
        who: Id,
        rule: RuleId,
        #[serde(default)]
        level: u8,
    },
    /// A rule is to miss its next moment.
    RuleStopped {
        who: Id,
        rule: RuleId,
    },
    /// It has missed that.
    RuleSkipped {
        who: Id,
        rule: RuleId,
    },
    /// The move that it has paid for comes to nothing.
    Cancelled {
        who: Id,
    },
    /// It has another main move to make.
    ActsAgain {
        who: Id,
    },
    /// The next step is paid for, as this move.
    Paid {
        who: Id,
        slot: Slot,
    },
    Moved {
        who: Id,
        rank: Rank,
        #[serde(default)]
        aloft: bool,
        why: MovedBy,
    },
    /// In its round, or called by another, who may split its hit points with it.
    Arrived {
        who: Id,
        by: Option<Id>,
        #[serde(default)]
        splits: bool,
    },
    Left {
        who: Id,
        why: Leaving,
    },
    /// Comes straight off hit points, after its parts.
    Harm {
        who: Id,
        amount: u32,
        /// The enemy who inflicted what harms it.
        by: Option<Id>,
    },
    TurnLost {
        who: Id,
    },

    /// The move is paid for.
    Chose {
        who: Id,
        action: Action,
    },
    /// A move that is set off and not chosen is paid for.
    Reacted {
        who: Id,
        slot: Slot,
    },
    Step {
        who: Id,
        slot: Slot,
        step: u8,
    },

    Attack(Attack),
    Prepared {
        who: Id,
    },
    Exposed {
        who: Id,
    },
    Guarded {
        who: Id,
    },

    AvoidRoll {
        actor: Id,
        target: Id,
        chance: u8,
        edge: Option<Edge>,
        #[serde(default)]
        avoided: bool,
    },
    AttackRoll(AttackRoll),
    Save(SaveRoll),
    Opening {
        who: Id,
    },
    Part(Part),
    Damage(Damage),
    Healed {
        who: Id,
        amount: u32,
        by: Healing,
    },
    Warded {
        who: Id,
        amount: u32,
    },
    Inflicted {
        who: Id,
        condition: ConditionId,
        /// 0 for no end.
        turns: u8,
        /// From 1, the place among the lineup's repeated saves of the one that ends it.
        until_save: u16,
        /// The one whose concentration holds it.
        held_by: Option<Id>,
        /// The one whose fall ends it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        gripped_by: Option<Id>,
        /// Who inflicted it, where a rule can ask.
        by: Option<Id>,
        until: Option<Until>,
    },
    /// So many more of its hit points cannot be regained until a long rest.
    MaximumLost {
        who: Id,
        amount: u32,
    },
    Immune {
        who: Id,
        condition: ConditionId,
    },
    ConditionEnded {
        who: Id,
        condition: ConditionId,
        by: Ending,
    },
    Gained {
        who: Id,
        pool: u8,
        points: u16,
    },

    /// Its conditions and cooldowns count down.
    CountedDown {
        who: Id,
    },
    Recharge {
        who: Id,
        slot: Slot,
        die: u8,
        #[serde(default)]
        ready: bool,
    },
    TurnEnded,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MovedBy {
    /// Its own melee move.
    ClosingIn,
    Rising,
    FallingBack,
    BreakingThrough,
    Push,
    Pull,
    Swap,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Leaving {
    /// It is under its `flees_below`.
    Flight,
    /// Its side's morale has broken.
    Rout,
    /// The concentration that held it here has ended.
    Dismissal,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Healing {
    /// This also takes the potion.
    Potion,
    Move,
    Drain,
    Rule,
}

/// Why a condition ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Time,
    Save,
    Cure,
    Spent,
    Concentration,
    /// The one who gripped it has fallen.
    Release,
    /// A worse one takes its place.
    Worsening,
}

impl Effect {
    /// The one that it happens to.
    pub fn subject(&self) -> Option<Id> {
        match *self {
            Self::WaveBegan | Self::Ordered { .. } | Self::RoundBegan | Self::TurnEnded => None,
            Self::Attack(Attack { target, .. })
            | Self::AvoidRoll { target, .. }
            | Self::AttackRoll(AttackRoll { target, .. })
            | Self::Part(Part { target, .. })
            | Self::Damage(Damage { target, .. }) => Some(target),
            Self::Rolled { who, .. }
            | Self::WeaponTossed { who, .. }
            | Self::Initiative { who, .. }
            | Self::TurnBegan { who }
            | Self::DeathSave { who, .. }
            | Self::Rule { who, .. }
            | Self::RuleStopped { who, .. }
            | Self::RuleSkipped { who, .. }
            | Self::Cancelled { who }
            | Self::ActsAgain { who }
            | Self::Paid { who, .. }
            | Self::Moved { who, .. }
            | Self::Arrived { who, .. }
            | Self::Left { who, .. }
            | Self::Harm { who, .. }
            | Self::TurnLost { who }
            | Self::Chose { who, .. }
            | Self::Reacted { who, .. }
            | Self::Step { who, .. }
            | Self::Prepared { who }
            | Self::Exposed { who }
            | Self::Guarded { who }
            | Self::Save(SaveRoll { who, .. })
            | Self::Opening { who }
            | Self::Healed { who, .. }
            | Self::Warded { who, .. }
            | Self::Inflicted { who, .. }
            | Self::MaximumLost { who, .. }
            | Self::Immune { who, .. }
            | Self::ConditionEnded { who, .. }
            | Self::Gained { who, .. }
            | Self::CountedDown { who }
            | Self::Recharge { who, .. } => Some(who),
        }
    }

    /// The one that strikes its subject.
    pub fn striker(&self) -> Option<Id> {
        match *self {
            Self::Attack(Attack { actor, .. })
            | Self::AvoidRoll { actor, .. }
            | Self::AttackRoll(AttackRoll { actor, .. })
            | Self::Damage(Damage { actor, .. }) => Some(actor),
            _ => None,
        }
    }

    /// Who is credited with how much damage.
    #[inline(always)]
    pub fn dealt(&self) -> Option<(Id, u32)> {
        match *self {
            Self::Damage(Damage { actor, amount, .. })
            | Self::Harm { by: Some(actor), amount, .. } => Some((actor, amount)),
            _ => None,
        }
    }

    /// Whether the move that it is a roll for lands.
    pub fn lands(&self) -> Option<bool> {
        match *self {
            Self::Attack(Attack { avoided, .. }) | Self::AvoidRoll { avoided, .. } => {
                Some(!avoided)
            }
            Self::AttackRoll(roll) => Some(roll.result.lands()),
            Self::Save(SaveRoll { purpose: SavePurpose::Move, result, .. }) => {
                Some(!result.passes())
            }
            _ => None,
        }
    }
}
