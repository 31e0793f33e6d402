//! The rules and the odds of Skirmish, a terminal battle simulator.

mod analysis;
mod app;
mod builtin;
mod cli;
mod domain;
#[doc(hidden)]
pub mod internals;
mod narration;
mod storage;
mod terminal;
mod ui;
mod view;

pub use analysis::{Estimate, Fate, Method, Odds, OddsError, OddsOptions, Play};
pub use builtin::ReadError;
#[doc(hidden)]
pub use cli::main;
pub use domain::armor::{Armor, Property};
pub use domain::battle::{Battle, Turn};
pub use domain::chance::Roller;
pub use domain::class::Class;
pub use domain::creature::{Creature, CreatureAttack, CreatureSpec, Family, Setting, Weapon};
pub use domain::dice::{Dice, DiceError};
pub use domain::engine::Outcome;
pub use domain::fighter::Fighter;
pub use domain::member::Member;
pub use domain::player::{Player, Report};
pub use domain::scenario::{Scenario, ScenarioBuilder, ScenarioError, Side};
pub use domain::traits::{Tactic, Targeting, Traits};
pub use domain::trial::Trial;
