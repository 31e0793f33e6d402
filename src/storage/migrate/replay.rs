//! The effects in replays of versions 1 and 2, as version 3 has them.

use serde_json::Value;

use super::numbering;
use super::short_turn::ShortTurn;
use crate::domain::battle::Battle;
use crate::domain::model::scenario::Scenario;
use crate::storage::effect_names::EffectNames;

pub struct OldEffects(EffectNames);

impl OldEffects {
    pub fn of(scenario: &Scenario) -> Self {
        Self(numbering::names(scenario))
    }

    /// The line of the turn that follows those of `battle`, in either of its forms.
    pub fn turn(&self, line: Vec<Value>, battle: &Battle) -> Result<Vec<Value>, String> {
        if !line.first().is_some_and(Value::is_number) {
            return self.upgraded(line);
        }
        let short = serde_json::from_value::<ShortTurn>(line.into()).ok();
        let effects = short.and_then(|it| it.effects(battle.cast().lineup(), battle.state()));
        self.upgraded(effects.ok_or("its line is not a turn")?)
    }

    pub fn upgraded(&self, mut effects: Vec<Value>) -> Result<Vec<Value>, String> {
        effects.iter_mut().try_for_each(|effect| self.0.name(effect))?;
        Ok(effects)
    }
}
