//! Making conditions in code.

use super::check::{Checked, DefinitionError, FlawCause, parsed};
use super::condition::{Condition, Edge, EndsOn};
use super::phrases::PhraseError;

/// A condition in the making. Each method is the key of that name in a file, which
/// `docs/moves.md` explains. The first mistake is told by [`Self::build`].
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
pub struct ConditionBuilder {
    condition: Condition,
    checked: Checked,
}

impl Condition {
    /// A condition that does nothing yet.
    pub fn builder(name: impl Into<String>) -> ConditionBuilder {
        Self::new(name).to_builder()
    }

    /// A copy to change.
    pub fn to_builder(&self) -> ConditionBuilder {
        ConditionBuilder { condition: self.clone(), checked: Ok(()) }
    }
}

impl ConditionBuilder {
    /// Holds the condition to the game's limits.
    pub fn build(self) -> Result<Condition, DefinitionError> {
        let checked = self.checked.and_then(|()| self.condition.check());
        checked.map_err(|flaw| DefinitionError::new("condition", &self.condition.name, flaw))?;
        Ok(self.condition)
    }

    fn with(mut self, change: impl FnOnce(&mut Condition)) -> Self {
        change(&mut self.condition);
        self
    }

    fn try_with(mut self, change: impl FnOnce(&mut Condition) -> Checked) -> Self {
        self.checked = self.checked.and_then(|()| change(&mut self.condition));
        self
    }

    /// Gives the bearer's attacks advantage or disadvantage.
    pub fn attacks(self, edge: Edge) -> Self {
        self.with(|it| it.attacks = Some(edge))
    }

    /// Gives attacks against the bearer advantage or disadvantage.
    pub fn attacked(self, edge: Edge) -> Self {
        self.with(|it| it.attacked = Some(edge))
    }

    /// Keeps the bearer from making moves.
    pub fn loses_turn(self) -> Self {
        self.with(|it| it.loses_turn = true)
    }

    /// Makes every d20 hit on the bearer critical.
    pub fn crits(self) -> Self {
        self.with(|it| it.crits = true)
    }

    /// Adds a save to those that the bearer fails without a roll.
    pub fn fails_save(self, name: impl Into<String>) -> Self {
        self.with(|it| it.fails_saves.push(super::save_name(&name.into())))
    }

    /// Adds dice, such as `1d4` or `-1d4`, to the bearer's d20 attacks and saves.
    pub fn bonus(self, dice: &str) -> Self {
        let flaw = |error| FlawCause::Phrase(PhraseError::Dice(error)).at("bonus");
        self.try_with(|it| dice.parse().map(|dice| it.bonus = Some(dice)).map_err(flaw))
    }

    /// Makes the bearer take a part such as `1d4 fire` at the start of each of its turns.
    pub fn harm(self, part: &str) -> Self {
        self.try_with(|it| parsed("harm", part).map(|part| it.harm = Some(part)))
    }

    /// Makes the bearer deal this percent of its damage.
    pub fn deals(self, percent: u32) -> Self {
        self.with(|it| it.deals = percent)
    }

    /// Makes the bearer take this percent of damage.
    pub fn takes(self, percent: u32) -> Self {
        self.with(|it| it.takes = percent)
    }

    /// Adds to each of the bearer's blows that has damage.
    pub fn power(self, points: i32) -> Self {
        self.with(|it| it.power = points)
    }

    /// Adds to the bearer's dodge.
    pub fn dodge(self, percent: i32) -> Self {
        self.with(|it| it.dodge = percent)
    }

    /// Adds to the bearer's accuracy.
    pub fn accuracy(self, percent: i32) -> Self {
        self.with(|it| it.accuracy = percent)
    }

    /// Adds to the bearer's soak.
    pub fn soak(self, points: i32) -> Self {
        self.with(|it| it.soak = points)
    }

    /// Makes the bearer count as vulnerable to Attack.
    pub fn vulnerable(self) -> Self {
        self.with(|it| it.vulnerable = true)
    }

    /// Makes enemies pick the bearer.
    pub fn taunts(self) -> Self {
        self.with(|it| it.taunts = true)
    }

    /// Lets it be inflicted up to this many times over.
    pub fn stacks(self, most: u32) -> Self {
        self.with(|it| it.stacks = most)
    }

    /// Says what uses it up.
    pub fn ends_on(self, ending: EndsOn) -> Self {
        self.with(|it| it.ends_on = Some(ending))
    }
}
