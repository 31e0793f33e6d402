//! Rules, with every name turned into a number.

use super::{
    CompiledPart, CompiledSave, ConditionId, Conditions, ElementId, Slot, Spending, Test, WordId,
};
use crate::domain::dice::Dice;
use crate::domain::engine::counters::Counter;
use crate::domain::model::rules::{Defence, On, Once, Rule, Verb};

/// A place among the rules of one combatant.
pub type RuleId = u16;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CompiledRule {
    pub name: String,
    pub word: WordId,
    /// As it was stated, for explaining it.
    pub row: Rule,
    pub on: On,
    /// It is in force only while its owner bears this.
    pub condition: Option<ConditionId>,
    pub tests: Vec<Test>,
    pub when: Vec<Test>,
    /// What its tests ask of a d20.
    pub margins: Vec<i32>,
    pub asks_for_a_one: bool,
    /// One who loses its turns cannot use it.
    pub needs_ability: bool,
    pub price: Price,
    /// 1 once it is used.
    pub once: Option<(Counter, Once)>,
    pub uses: Option<Counter>,
    /// 1 while it is to miss its next moment.
    pub skip: Option<Counter>,
    pub save: Option<RuleRoll>,
    pub unless: Option<RuleRoll>,
    /// By how many levels its slot is above the least. The last holds for all higher ones.
    pub deeds: Vec<Vec<CompiledDeed>>,
    pub instead: Option<ConditionId>,
    pub makes: Option<Slot>,
    /// That move is a listed one.
    pub makes_its_own: bool,
    /// It stands for that move's own `trigger`, and so heeds its `when`.
    pub is_trigger: bool,
    /// Of several owners of its name, only one acts in a moment: the strongest, or else the first.
    pub is_aura: bool,
    /// The most that its owner's rules of that name add up to.
    pub strength: i64,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Price {
    pub reaction: bool,
    pub quick: bool,
    pub points: Vec<Spending>,
    /// The level and the pool of each slot that would do, from the lowest.
    pub slots: Vec<(u8, u8)>,
    pub least_level: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RuleRoll {
    pub save: CompiledSave,
    pub plus_damage: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum CompiledDeed {
    Verb(Verb),
    /// Dice that never total below 0, and what to add to them.
    Bonus((Dice, i32)),
    Ac(i32),
    AcAtLeast(i32),
    CritOn(i32),
    Add(CompiledPart),
    Deal(u32),
    Defend(Guard),
    Reduce(Dice),
    AtMost(u32),
    StayAt(u32),
    Heal(Dice),
    Regain(Spending),
    /// These, or else the condition that holds the rule.
    End(Option<Conditions>),
    Skip(WordId),
}

/// A defence against one element, or against all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Guard {
    pub defence: Defence,
    pub element: Option<ElementId>,
    pub only_nonmagical: bool,
}

/// The rules of a combatant for one of its own moments.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct RulesAt {
    pub rules: Vec<RuleId>,
    /// Whether any is in force without a condition, and the conditions that hold the others.
    pub always: bool,
    pub conditions: Conditions,
}

impl CompiledRule {
    pub fn deeds_at(&self, level: u8) -> &[CompiledDeed] {
        let extra = usize::from(level.saturating_sub(self.price.least_level));
        &self.deeds[extra.min(self.deeds.len() - 1)]
    }

    /// Whether all that it does is to make a move, which can wait until the blow is over.
    pub fn only_makes(&self) -> bool {
        self.deeds[0].is_empty() && self.instead.is_none()
    }

    /// All the dice that it can roll.
    pub fn dice(&self) -> impl Iterator<Item = &Dice> {
        self.deeds.iter().flatten().flat_map(|deed| match deed {
            CompiledDeed::Add(part) => vec![&part.dice, &part.critical],
            CompiledDeed::Bonus((dice, _))
            | CompiledDeed::Reduce(dice)
            | CompiledDeed::Heal(dice) => vec![dice],
            _ => Vec::new(),
        })
    }
}

impl Guard {
    #[inline]
    pub fn covers(self, element: ElementId, is_magical: bool) -> bool {
        self.element.is_none_or(|own| own == element) && !(self.only_nonmagical && is_magical)
    }
}
