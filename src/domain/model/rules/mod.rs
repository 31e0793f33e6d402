//! Abilities as rows: a moment, tests, a limit or a cost, and what is done.

mod cost;
mod deed;
mod moment;

pub use cost::{Cost, Once, REACTION, RuleSave, slot_pool};
pub use deed::{Deed, Defence, Elements, Verb};
pub use moment::{Moment, On, Whose};

use super::moves::{Clause, Condition, Step};
use crate::domain::dice::Dice;

/// Something that happens to hold, for a combatant, the bearer of a condition or the maker of a move.
/// [`Rule::builder`] makes one.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rule {
    /// Empty, it goes by the name of what holds it.
    pub(crate) name: String,
    pub(crate) on: On,
    /// The key `if`.
    pub(crate) tests: Vec<Clause>,
    /// What else automatic play waits for.
    pub(crate) when: Vec<Clause>,
    pub(crate) once: Option<Once>,
    pub(crate) uses: Option<u32>,
    pub(crate) spends: Vec<Cost>,
    /// The one whom the moment is about must pass this.
    pub(crate) save: Option<RuleSave>,
    /// The target must fail this.
    pub(crate) unless: Option<RuleSave>,
    /// The key `do`.
    pub(crate) deeds: Vec<Deed>,
    /// What its dice gain for each level of a higher slot.
    pub(crate) grows: Option<Dice>,
    /// What a failed save inflicts, in place of the move's own condition.
    pub(crate) instead: Option<Condition>,
    pub(crate) makes: Option<Step>,
}

impl Rule {
    /// A rule of its owner's own moment, which does nothing yet.
    pub(crate) fn on(name: impl Into<String>, moment: Moment) -> Self {
        Self { name: name.into(), on: On { whose: Whose::Own, moment }, ..Self::default() }
    }

    #[must_use]
    pub(crate) fn testing(mut self, tests: impl IntoIterator<Item = Clause>) -> Self {
        self.tests.extend(tests);
        self
    }

    #[must_use]
    pub(crate) fn doing(mut self, deed: impl Into<Deed>) -> Self {
        self.deeds.push(deed.into());
        self
    }

    pub(crate) fn ends_its_holder(&self) -> bool {
        self.deeds.contains(&Deed::End(None))
    }

    /// Whether using it leaves less for later, so that a player is asked.
    pub(crate) fn has_a_price(&self) -> bool {
        self.uses.is_some() || !self.spends.is_empty()
    }
}
