//! Abilities as rows: a moment, tests, a limit or a cost, and what is done.

mod cost;
mod deed;
mod moment;
mod shorthands;

pub use cost::{Cost, Once, REACTION, RuleSave, slot_pool};
pub use deed::{Deed, Defence, Elements, Verb};
pub use moment::{Moment, On, Whose};

use super::moves::{Clause, Condition, Step};
use crate::domain::dice::Dice;

/// Something that happens to hold, for a combatant, the bearer of a condition or the maker of a move.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rule {
    /// Empty, it goes by the name of what holds it.
    pub name: String,
    pub on: On,
    /// The key `if`.
    pub tests: Vec<Clause>,
    /// What else automatic play waits for.
    pub when: Vec<Clause>,
    pub once: Option<Once>,
    pub uses: Option<u32>,
    pub spends: Vec<Cost>,
    /// The one whom the moment is about must pass this.
    pub save: Option<RuleSave>,
    /// The target must fail this.
    pub unless: Option<RuleSave>,
    /// The key `do`.
    pub deeds: Vec<Deed>,
    /// What its dice gain for each level of a higher slot.
    pub grows: Option<Dice>,
    /// What a failed save inflicts, in place of the move's own condition.
    pub instead: Option<Condition>,
    pub makes: Option<Step>,
}

impl Rule {
    /// A rule of its owner's own moment, which does nothing yet.
    pub fn on(name: impl Into<String>, moment: Moment) -> Self {
        Self { name: name.into(), on: On { whose: Whose::Own, moment }, ..Self::default() }
    }

    #[must_use]
    pub fn testing(mut self, tests: impl IntoIterator<Item = Clause>) -> Self {
        self.tests.extend(tests);
        self
    }

    #[must_use]
    pub fn doing(mut self, deed: impl Into<Deed>) -> Self {
        self.deeds.push(deed.into());
        self
    }

    pub fn ends_its_holder(&self) -> bool {
        self.deeds.contains(&Deed::End(None))
    }

    /// Whether using it leaves less for later, so that a player is asked.
    pub fn has_a_price(&self) -> bool {
        self.uses.is_some() || !self.spends.is_empty()
    }
}
