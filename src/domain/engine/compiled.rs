//! Moves and conditions with every name turned into a number, as the rules read them.

use super::counters::Counter;
use crate::domain::dice::Dice;
use crate::domain::model::moves::{Aim, BasicMove, Condition, Trigger, Whom};

/// A place among the lineup's conditions, and a bit of a status.
pub type ConditionId = u8;
pub type SaveId = u16;
/// 0 is no element.
pub type ElementId = u16;
pub type PartId = u32;

/// The save of fortitude and concentration, which every lineup knows.
pub const CONSTITUTION: SaveId = 0;

/// The conditions in a set, from the lowest.
#[inline(always)]
pub fn conditions_in(mut set: u64) -> impl Iterator<Item = ConditionId> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let lowest = (set != 0).then(|| set.trailing_zeros() as ConditionId);
            set &= set.wrapping_sub(1);
            lowest
        },
    )
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CompiledMove {
    pub name: String,
    /// What is done, one after another. A move without `steps` has one.
    pub steps: Vec<CompiledStep>,
    pub has_steps: bool,
    pub basic: Option<BasicMove>,
    /// Whom it picks. A move with steps picks an enemy if any step needs one.
    pub aim: Aim,
    pub heals: bool,
    /// How many its one step reaches.
    pub reach: u8,
    pub quick: bool,
    pub trigger: Option<Trigger>,
    pub concentration: bool,
    pub uses: Option<Counter>,
    pub spends: Option<Spending>,
    /// The timer, and the turns that it is set to.
    pub cooldown: Option<(Counter, u32)>,
    /// 1 while it waits, and the least die that readies it.
    pub recharge: Option<(Counter, u8)>,
    /// Unstated only for a basic move, which then has its habit.
    pub when: Option<Vec<Test>>,
    pub needs: Vec<Test>,
    /// Whether it has any clause, and whether it has any limit. Most moves have neither.
    pub has_tests: bool,
    pub has_limits: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CompiledStep {
    pub name: String,
    pub does: Does,
    /// As one of several steps, it is passed over unless these hold.
    pub needs: Vec<Test>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[repr(u8)]
#[expect(clippy::large_enum_variant, reason = "the sampler reads an act without following a box")]
pub enum Does {
    Basic(BasicMove),
    Act(CompiledAct),
}

/// Points of the pool at this place in its owner's list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Spending {
    pub pool: u8,
    pub points: u16,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CompiledAct {
    pub aim: Aim,
    pub reach: u8,
    pub check: CompiledCheck,
    pub damage: Vec<CompiledPart>,
    /// Whether it rolls its damage once for several targets.
    pub shares_its_roll: bool,
    /// Whether it has anything between its damage and its rider.
    pub does_more: bool,
    /// Conditions, and the percent that it deals to one who has any.
    pub exploits: (u64, u32),
    pub drain: u32,
    /// With the save that spares the target.
    pub withers: Option<Option<CompiledSave>>,
    pub heal: Option<Dice>,
    pub ward: Option<Dice>,
    pub cures: u64,
    pub inflicts: Option<CompiledInfliction>,
    pub rider: Option<CompiledRider>,
    pub gains: Option<Spending>,
}

// A tag of its own is quicker to read than one that is folded into a field.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum CompiledCheck {
    Avoid,
    Sure,
    ToHit { bonus: i32, crit_on: i32 },
    Save(CompiledSave),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CompiledSave {
    pub save: SaveId,
    pub needed: i32,
    pub halves: bool,
    /// Of a save that is repeated: the condition that follows if it fails.
    pub worsens: Option<ConditionId>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CompiledPart {
    pub id: PartId,
    pub element: ElementId,
    pub dice: Dice,
    pub critical: Dice,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CompiledInfliction {
    pub condition: ConditionId,
    pub turns: u8,
    pub until_save: u16,
    pub concentration: bool,
    /// It ends when its inflicter falls.
    pub grips: bool,
    /// The condition in its place, if the save fails by 5 or more.
    pub by_five: Option<ConditionId>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CompiledRider {
    pub save: Option<CompiledSave>,
    pub damage: Vec<CompiledPart>,
    pub inflicts: Option<CompiledInfliction>,
}

/// A clause.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Test {
    Below(Whom, u32),
    Has(Whom, u64),
    Lacks(Whom, u64),
    AllyDown,
    Enemies(u32),
    Never,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CompiledCondition {
    pub row: Condition,
    /// It and any other of its name, which it replaces.
    pub namesakes: u64,
    /// Dice that never total below 0, and what to add to them.
    pub bonus: Option<(Dice, i32)>,
    pub harm: Option<CompiledPart>,
    /// Each is there only if some move needs it, and is 0 for one who lacks the condition.
    pub timer: Option<Counter>,
    pub until_save: Option<Counter>,
    pub extra_stacks: Option<Counter>,
    /// An id, plus 1.
    pub held_by: Option<Counter>,
    pub gripped_by: Option<Counter>,
}

/// The conditions that have each key.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ConditionSets {
    /// With advantage, and with disadvantage.
    pub attacks: [u64; 2],
    pub attacked: [u64; 2],
    /// With either key.
    pub edges: u64,
    pub loses_turn: u64,
    pub crits: u64,
    pub bonus: u64,
    pub harm: u64,
    pub deals: u64,
    pub takes: u64,
    /// With `power`, `dodge`, `accuracy` or `soak`.
    pub shifts: u64,
    pub vulnerable: u64,
    pub taunts: u64,
    pub timed: u64,
    pub until_save: u64,
    pub held: u64,
    pub gripped: u64,
    pub no_healing: u64,
    /// By [`EndsOn`](crate::domain::model::moves::EndsOn).
    pub ends_on: [u64; 3],
    /// By save.
    pub fails: Vec<u64>,
}

impl CompiledAct {
    /// Whether it is something to parry, avoid or strike back at.
    #[inline(always)]
    pub fn is_attack(&self) -> bool {
        self.aim == Aim::Enemy
            && matches!(self.check, CompiledCheck::Avoid | CompiledCheck::ToHit { .. })
    }
}

impl Does {
    #[inline(always)]
    pub fn aim(&self) -> Aim {
        match self {
            Self::Basic(BasicMove::Attack | BasicMove::Expose) => Aim::Enemy,
            Self::Basic(_) => Aim::Itself,
            Self::Act(act) => act.aim,
        }
    }

    #[inline(always)]
    pub fn act(&self) -> Option<&CompiledAct> {
        match self {
            Self::Basic(_) => None,
            Self::Act(act) => Some(act),
        }
    }

    #[inline(always)]
    pub fn heals(&self) -> bool {
        self.act().is_some_and(|act| act.heal.is_some())
    }
}

impl CompiledMove {
    pub fn acts(&self) -> impl Iterator<Item = &CompiledAct> {
        self.steps.iter().filter_map(|step| step.does.act())
    }

    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        self.when.iter().flatten().chain(&self.needs)
    }
}

impl Test {
    #[inline(always)]
    pub fn looks_at_target(&self) -> bool {
        matches!(
            self,
            Self::Below(Whom::Target, _)
                | Self::Has(Whom::Target, _)
                | Self::Lacks(Whom::Target, _)
        )
    }
}

impl CompiledCondition {
    pub fn counters(&self) -> impl Iterator<Item = Counter> {
        [self.timer, self.until_save, self.extra_stacks, self.held_by, self.gripped_by]
            .into_iter()
            .flatten()
    }
}
