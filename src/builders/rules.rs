//! Making rules in code.

use std::fmt::Display;

use super::Draft;
use crate::domain::model::moves::{Condition, DefinitionError, MoveSpec, Step};
use crate::domain::model::rules::Rule;
use crate::domain::model::traits::Traits;
use crate::domain::schema::keys::RULE;

/// A rule in the making, which `docs/abilities.md` explains. The first mistake is told by
/// [`Self::build`].
///
/// ```
/// use skirmish::{Player, Rule};
///
/// let low_blow = Rule::builder("Low Blow", "hits").key("if", "advantage").key("once", "turn");
/// Player::default().traits_mut().add_rule(low_blow.key("do", "add 3d6").build()?);
/// # Ok::<(), skirmish::DefinitionError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct RuleBuilder(Draft<Rule>);

impl Rule {
    /// A rule that is looked at `on` a moment such as `hits`, and does nothing yet.
    pub fn builder(name: &str, on: &str) -> RuleBuilder {
        RuleBuilder(Draft::new(Self::default())).key("name", name).key("on", on)
    }
}

impl RuleBuilder {
    /// Sets any key of a rule in `docs/reference.md`, with commas between the items of a list.
    /// The name in `makes` is that of a built-in move, or else of one of its owner's.
    pub fn key(self, key: &str, value: impl Display) -> Self {
        Self(self.0.text(&RULE, key, value))
    }

    /// Has its owner make this move, which is none of its own and costs nothing.
    pub fn makes(self, made: MoveSpec) -> Self {
        Self(self.0.put(&RULE, "makes", Step::Row(made.into())))
    }

    /// Has a failed save inflict this, in place of the move's own condition.
    pub fn instead(self, condition: Condition) -> Self {
        Self(self.0.put(&RULE, "instead", condition))
    }

    /// Holds the rule to the game's limits. Its pools and moves are checked with its owner.
    pub fn build(self) -> Result<Rule, DefinitionError> {
        let name = self.0.it.title();
        self.0.build("rule", &name, Rule::check)
    }
}

impl Traits {
    /// Adds a rule after those that it has.
    pub fn add_rule(&mut self, rule: Rule) {
        self.rules.push(rule);
    }
}
