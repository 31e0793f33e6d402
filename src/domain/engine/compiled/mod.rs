//! Moves and conditions with every name turned into a number, as the rules read them.

mod clauses;
mod conditions;
mod rules;
mod tables;

pub use super::action::Slot;
use super::counters::Counter;
pub use super::status::Conditions;
use super::status::{Life, Status};
use crate::domain::dice::Dice;
use crate::domain::model::battlefield::{Range, Reposition};
use crate::domain::model::moves::{Aim, BasicMove, Until};
use crate::domain::model::reserves::Call;
pub use clauses::*;
pub use conditions::*;
pub use rules::*;
pub use tables::Tables;

/// A place among the lineup's conditions, and a bit of a status.
pub type ConditionId = u8;

/// A tag, a kind, or the name of a move or a rule.
pub type WordId = u16;

pub type SaveId = u16;

/// 0 is no element.
pub type ElementId = u16;

pub type PartId = u32;

/// The save that keeps up concentration, which every lineup knows.
pub const CONSTITUTION: SaveId = 0;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct CompiledMove {
    pub name: String,
    /// What is done, one after another. A move without `steps` has one.
    pub steps: Vec<CompiledStep>,
    pub has_steps: bool,
    pub basic: Option<BasicMove>,
    /// Whom it picks. A move with steps picks an enemy if any step needs one.
    pub aim: Aim,
    pub aid: Aid,
    pub nature: Nature,
    /// Made by a rule, it picks another enemy than the rule's target.
    pub picks_another: bool,
    /// How many its one step reaches.
    pub reach: u8,
    pub quick: bool,
    /// Otherwise only a rule makes it.
    pub is_chosen: bool,
    /// The same move at each higher price, and for one of those, which it is.
    pub larger: Vec<Slot>,
    pub variant: Option<Variant>,
    /// A higher price makes it stronger.
    pub grows: bool,
    pub takes_slot: bool,
    pub pays_for_steps: bool,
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
    /// Each of its steps is a plain act on one enemy.
    pub is_volley: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Variant {
    pub of: Slot,
    /// The levels of its slot above the spell's own, or the further costs that are paid.
    pub extra: u32,
}

/// What kind of move something is, for rules to ask about.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Nature {
    pub tags: Vec<WordId>,
    /// The level that it is cast at.
    pub spell_level: Option<u8>,
    pub range: Option<Range>,
    pub area: bool,
    pub quick: bool,
    pub is_attack: bool,
    /// Whether all its damage is magical, and whether any is.
    pub magical: bool,
    pub has_magical_part: bool,
    /// Those of its damage.
    pub elements: Vec<ElementId>,
}

/// What a move can do for those who are not on their feet.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Aid {
    pub heals: bool,
    pub cures: Conditions,
}

impl Aid {
    /// An ally's move aims at the down only to heal them, and at one who is out only to cure it.
    #[inline(always)]
    pub fn is_for(self, status: &Status) -> bool {
        status.stands()
            || self.heals && status.is_down()
            || status.life == Life::Out && status.has(self.cures)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CompiledStep {
    pub name: String,
    pub does: Does,
    /// As one of several steps, it is passed over unless these hold.
    pub needs: Vec<Test>,
    /// The move whose limits it is held to.
    pub pays: Option<Slot>,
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

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct CompiledAct {
    /// It is the basic move, whose damage is that of its maker's class or weapon.
    pub is_basic_attack: bool,
    /// If all that it does is its own roll of damage: its place among the lineup's such acts.
    pub plain: Option<u32>,
    pub nature: Nature,
    pub aim: Aim,
    pub reach: u8,
    pub check: CompiledCheck,
    pub damage: Vec<CompiledPart>,
    /// Whether it rolls its damage once for several targets.
    pub shares_its_roll: bool,
    /// Whether it has anything between its damage and its rider.
    pub does_more: bool,
    /// Conditions, and the percent that it deals to one who has any.
    pub exploits: Option<(Conditions, u32)>,
    pub drain: u32,
    pub reposition: Option<Reposition>,
    pub calls: Option<Call>,
    pub heal: Option<Dice>,
    pub ward: Option<Dice>,
    pub cures: Conditions,
    pub inflicts: Option<CompiledInfliction>,
    pub rider: Option<CompiledRider>,
    pub gains: Option<Spending>,
}

// A tag of its own is quicker to read than one that is folded into a field.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum CompiledCheck {
    #[default]
    Avoid,
    Sure,
    ToHit {
        bonus: i32,
        crit_on: i32,
    },
    Save(CompiledSave),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CompiledSave {
    pub save: SaveId,
    pub needed: i32,
    pub halves: bool,
    /// Of a save that is repeated: the condition that follows if it fails.
    pub worsens: Option<ConditionId>,
    /// Of a save that is repeated: it is against a spell.
    pub magical: bool,
    /// It is a bare d20, which nothing helps or hinders.
    pub is_flat: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CompiledPart {
    pub id: PartId,
    pub element: ElementId,
    pub dice: Dice,
    pub critical: Dice,
    pub magical: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CompiledInfliction {
    pub condition: ConditionId,
    pub turns: u8,
    pub until_save: u16,
    pub concentration: bool,
    /// It ends when its inflicter falls.
    pub grips: bool,
    pub until: Option<Until>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CompiledRider {
    pub save: Option<CompiledSave>,
    pub damage: Vec<CompiledPart>,
    pub inflicts: Option<CompiledInfliction>,
}

impl CompiledAct {
    /// Whether it is something to parry, avoid or strike back at.
    #[inline(always)]
    pub fn is_attack(&self) -> bool {
        self.nature.is_attack
    }

    #[inline(always)]
    pub fn aid(&self) -> Aid {
        Aid { heals: self.heal.is_some(), cures: self.cures }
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
    pub fn aid(&self) -> Aid {
        self.act().map_or(Aid::default(), CompiledAct::aid)
    }
}

impl Nature {
    #[inline(always)]
    pub fn is_ranged(&self) -> bool {
        self.range == Some(Range::Ranged)
    }
}

impl CompiledMove {
    #[inline]
    pub fn repositions(&self, how: Reposition) -> bool {
        self.acts().any(|act| act.reposition == Some(how))
    }

    pub fn acts(&self) -> impl Iterator<Item = &CompiledAct> {
        self.steps.iter().filter_map(|step| step.does.act())
    }

    #[inline(always)]
    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        self.when.as_deref().unwrap_or_default().iter().chain(&self.needs)
    }
}
