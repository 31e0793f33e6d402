//! What the numbers of a lineup stand for: its conditions, elements, saves and parts of damage.

use rustc_hash::FxHashMap;

use super::{CompiledAct, CompiledCondition, CompiledSave, ConditionId, ConditionSets, Conditions};
use crate::domain::engine::clock::TurnFlags;
use crate::domain::engine::counters::{Counter, Layout};
use crate::domain::model::moves::{Condition, DamagePart};
use crate::domain::text::{fold, same_name};

/// Words that match in any letter case.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Words {
    numbers: FxHashMap<String, u16>,
    words: Vec<String>,
}

impl Words {
    pub(in crate::domain::engine) fn add(&mut self, word: &str) -> u16 {
        *self.numbers.entry(fold(word)).or_insert_with(|| {
            self.words.push(word.trim().to_owned());
            (self.words.len() - 1) as u16
        })
    }

    pub(in crate::domain::engine) fn find(&self, word: &str) -> Option<u16> {
        self.numbers.get(&fold(word)).copied()
    }

    pub fn all(&self) -> &[String] {
        &self.words
    }
}

/// What the numbers in compiled moves and in effects stand for.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tables {
    pub conditions: Vec<CompiledCondition>,
    pub sets: ConditionSets,
    pub elements: Words,
    pub saves: Words,
    pub parts: Vec<DamagePart>,
    /// Tags, kinds, and the names of moves and rules.
    pub words: Words,
    /// The basic move.
    pub attack: CompiledAct,
    pub asked_of_turn: TurnFlags,
    pub last_round_asked: u8,
    /// How many acts are plain.
    pub act_count: usize,
    /// Someone starts under a spell, whose caster may have no move that concentrates.
    pub anyone_may_concentrate: bool,
    /// The saves that end conditions.
    pub repeated_saves: Vec<CompiledSave>,
    /// The hit points that cannot be regained, if any rule can lower a maximum.
    pub(in crate::domain::engine) maximum_lost: Option<Counter>,
    /// The counters of the conditions, with which each combatant's block starts.
    pub(in crate::domain::engine) layout: Layout,
}

impl Tables {
    pub(in crate::domain::engine) fn set_where(
        &self,
        holds: impl Fn(&CompiledCondition) -> bool,
    ) -> Conditions {
        let numbered = self.conditions.iter().zip(0..);
        numbered.fold(0, |set, (condition, bit)| set | Conditions::from(holds(condition)) << bit)
    }

    /// The conditions of these names. One that no move inflicts is nobody's.
    pub(in crate::domain::engine) fn named(&self, names: &[String]) -> Conditions {
        self.set_where(|condition| names.iter().any(|name| condition.row.answers_to(name)))
    }

    pub(in crate::domain::engine) fn named_one(&self, name: &String) -> Conditions {
        self.named(std::slice::from_ref(name))
    }

    pub(in crate::domain::engine) fn place_of(&self, row: &Condition) -> Option<ConditionId> {
        self.conditions.iter().position(|known| known.row == *row).map(|place| place as ConditionId)
    }

    /// Whether one who is down fails it with no roll, as the unconscious do.
    pub fn is_bodily(&self, save: u16) -> bool {
        ["str", "dex"].iter().any(|it| same_name(it, &self.saves.all()[usize::from(save)]))
    }
}
