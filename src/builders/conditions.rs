//! Making conditions in code.

use std::fmt::Display;

use super::{Draft, named_after_keys};
use crate::domain::model::moves::{Condition, DefinitionError, Edge, EndsOn};
use crate::domain::model::rules::Rule;
use crate::domain::schema::keys::CONDITION;

/// A condition in the making. [`Self::key`] sets any key, and the commonest have methods of their
/// own. The first mistake is told by [`Self::build`].
///
/// ```
/// use skirmish::{Condition, Edge};
///
/// let burning = Condition::builder("burning").harm("1d4 fire").attacks(Edge::Disadvantage);
/// assert_eq!(burning.build()?.name(), "burning");
/// # Ok::<(), skirmish::DefinitionError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct ConditionBuilder(Draft<Condition>);

impl Condition {
    /// A condition that does nothing yet.
    pub fn builder(name: impl Into<String>) -> ConditionBuilder {
        Self::new(name).to_builder()
    }

    /// A copy to change.
    pub fn to_builder(&self) -> ConditionBuilder {
        ConditionBuilder(Draft::new(self.clone()))
    }
}

impl ConditionBuilder {
    /// Holds the condition to the game's limits.
    pub fn build(self) -> Result<Condition, DefinitionError> {
        let name = self.0.it.name.clone();
        self.0.build("condition", &name, Condition::check)
    }

    /// Sets any key of a condition in `docs/reference.md`, with commas between the items of a list.
    pub fn key(self, key: &str, value: impl Display) -> Self {
        Self(self.0.text(&CONDITION, key, value))
    }

    /// Adds a rule that holds for the bearer.
    pub fn rule(self, rule: Rule) -> Self {
        Self(self.0.add(&CONDITION, "rules", |it| it.put(&CONDITION, "rules", vec![rule])))
    }

    /// Adds a save to those that the bearer fails without a roll.
    pub fn fails_save(self, name: impl Into<String>) -> Self {
        Self(
            self.0.add(&CONDITION, "fails_saves", |it| {
                it.text(&CONDITION, "fails_saves", name.into())
            }),
        )
    }

    named_after_keys! { CONDITION;
        /// Gives the bearer's attacks advantage or disadvantage.
        attacks(edge: Edge);
        /// Gives attacks against the bearer advantage or disadvantage.
        attacked(edge: Edge);
        /// Keeps the bearer from making moves.
        loses_turn();
        /// Makes every d20 hit on the bearer critical.
        crits();
        /// Adds dice, such as `1d4` or `-1d4`, to the bearer's d20 attacks and saves.
        bonus(dice: &str);
        /// Makes the bearer take a part such as `1d4 fire` at the start of each of its turns.
        harm(part: &str);
        /// Makes the bearer deal this percent of its damage.
        deals(percent: u32);
        /// Makes the bearer take this percent of damage.
        takes(percent: u32);
        /// Adds to each of the bearer's blows that has damage.
        power(points: i32);
        /// Adds to the bearer's dodge.
        dodge(percent: i32);
        /// Adds to the bearer's accuracy.
        accuracy(percent: i32);
        /// Adds to the bearer's soak.
        soak(points: i32);
        /// Makes the bearer count as vulnerable to Attack.
        vulnerable();
        /// Makes enemies pick the bearer.
        taunts();
        /// Lets it be inflicted up to this many times over.
        stacks(most: u32);
        /// Says what uses it up.
        ends_on(ending: EndsOn);
    }
}
