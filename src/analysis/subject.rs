//! What the odds are asked of.

use std::sync::Arc;

use crate::domain::battle::{Battle, Cast};
use crate::domain::engine::{Lineup, State};
use crate::domain::model::scenario::Scenario;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Subject {
    /// Before the creatures are rolled and the coins tossed.
    Scenario(Scenario),
    /// A moment of one battle.
    Position(Arc<Cast>, Box<State>),
}

impl Subject {
    pub fn scenario(&self) -> &Scenario {
        match self {
            Self::Scenario(scenario) => scenario,
            Self::Position(cast, _) => cast.scenario(),
        }
    }

    /// Its lineup, in which a scenario's creatures are still to be rolled.
    pub(super) fn lineup(&self) -> Lineup {
        match self {
            Self::Scenario(scenario) => Lineup::new(scenario),
            Self::Position(cast, _) => cast.lineup().clone(),
        }
    }
}

impl From<Scenario> for Subject {
    fn from(scenario: Scenario) -> Self {
        Self::Scenario(scenario)
    }
}

impl From<&Battle> for Subject {
    /// The moment after its last turn.
    fn from(battle: &Battle) -> Self {
        Self::Position(Arc::clone(battle.cast()), Box::new(battle.state().clone()))
    }
}
