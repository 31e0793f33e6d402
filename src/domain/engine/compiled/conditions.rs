//! Conditions as the rules read them.

use super::{CompiledPart, ConditionId, Conditions};
use crate::domain::dice::Dice;
use crate::domain::engine::counters::Counter;
use crate::domain::model::moves::Condition;

/// The conditions in a set, from the lowest.
#[inline(always)]
pub fn conditions_in(mut set: Conditions) -> impl Iterator<Item = ConditionId> {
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
pub struct CompiledCondition {
    pub row: Condition,
    /// It and any other of its name, which it replaces.
    pub namesakes: Conditions,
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
    pub source: Option<Counter>,
    /// What it waits for in the turns of its source.
    pub until: Option<Counter>,
}

/// The conditions that have each key.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ConditionSets {
    /// With advantage, and with disadvantage.
    pub attacks: [Conditions; 2],
    pub attacked: [Conditions; 2],
    pub attacked_from_afar: [Conditions; 2],
    /// With any of those keys.
    pub edges: Conditions,
    pub loses_turn: Conditions,
    pub takes_out: Conditions,
    /// With that key, or `loses_turn`.
    pub grounds: Conditions,
    pub flies: Conditions,
    pub slips: Conditions,
    pub no_reactions: Conditions,
    pub until: Conditions,
    pub crits: Conditions,
    pub bonus: Conditions,
    pub harm: Conditions,
    pub deals: Conditions,
    pub takes: Conditions,
    /// With `power`, `dodge`, `accuracy` or `soak`.
    pub shifts: Conditions,
    pub vulnerable: Conditions,
    pub taunts: Conditions,
    pub timed: Conditions,
    pub until_save: Conditions,
    pub held: Conditions,
    pub gripped: Conditions,
    pub no_healing: Conditions,
    /// By [`EndsOn`](crate::domain::model::moves::EndsOn).
    pub ends_on: [Conditions; 3],
    /// By save.
    pub fails: Vec<Conditions>,
}

impl CompiledCondition {
    pub fn counters(&self) -> impl Iterator<Item = Counter> {
        [
            self.timer,
            self.until_save,
            self.extra_stacks,
            self.held_by,
            self.gripped_by,
            self.source,
            self.until,
        ]
        .into_iter()
        .flatten()
    }
}
