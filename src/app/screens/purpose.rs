//! Why a list of heroes and creatures is open.

use crate::app::context::Context;
use crate::app::form::Kept;
use crate::domain::model::scenario::ScenarioBuilder;

#[derive(Clone, Copy)]
pub enum Purpose {
    /// For its own sake. Whoever opened it says where a fight begins.
    Browse(BeginFight),
    /// To hand one entry back.
    Pick,
}

pub type BeginFight = fn(Fight, &mut Context<'_, ()>);

pub enum Fight {
    /// With those of it who are in the roster.
    SetUp(Box<ScenarioBuilder>, Vec<Kept>),
    AgainstACreature(Box<Kept>),
}
