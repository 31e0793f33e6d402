//! The rules and the odds of Skirmish, a terminal battle simulator.
//!
//! Put [`Player`]s and creatures on the two sides of a [`Scenario`], then ask for its [`Odds`] or
//! play a [`Battle`]. Nothing here reads a file or prints.
//!
//! ```
//! use skirmish::{Armor, Battle, CreatureSpec, Family, Player, Scenario, Side};
//!
//! let coat = Armor::new("coat", 10, 20, ["Garlic"]);
//! let scenario = Scenario::builder()
//!     .add(Side::Party, Player::new("Wren", "Warrior", 40).with_armor(coat))
//!     .add(Side::Foes, CreatureSpec::new(Family::vampire()).with_health(45))
//!     .build()?;
//!
//! let odds = scenario.odds();
//! assert!(odds.party_wins.is_exact());
//! println!("Wren wins {}", odds.party_wins);
//!
//! let outcome = Battle::new(&scenario, 7).play_to_end();
//! println!("{:?} won in round {}", outcome.winner, outcome.rounds);
//! # Ok::<(), skirmish::ScenarioError>(())
//! ```
//!
//! Everything documented here keeps working in later releases. Which battle a seed gives may change
//! between them.

mod analysis;
mod app;
mod art;
mod builders;
mod builtin;
mod cli;
mod domain;
mod import;
#[doc(hidden)]
pub mod internals;
mod narration;
mod report;
mod storage;
mod table;
mod terminal;
mod ui;
mod view;

pub use analysis::{Estimate, Fate, Method, Odds, OddsError, OddsOptions, Play, WaveOdds};
pub use analysis::{SweepPoint, VaryError};
pub use builders::{ConditionBuilder, MoveBuilder, RuleBuilder};
pub use builtin::ReadError;
#[doc(hidden)]
pub use cli::main;
pub use domain::battle::{Battle, Turn, TurnEffect};
pub use domain::chance::Roller;
pub use domain::classic::armor::{Armor, Property};
pub use domain::classic::class::Class;
pub use domain::classic::fighter::Fighter;
pub use domain::dice::{Dice, DiceError};
pub use domain::engine::{Move, Outcome};
pub use domain::model::battlefield::{Cover, Rank};
pub use domain::model::creature::{
    Creature, CreatureAttack, CreatureSpec, Family, Setting, Weapon,
};
pub use domain::model::member::Member;
pub use domain::model::moves::{Aim, Condition, DefinitionError, Edge, EndsOn, MoveSpec, Trigger};
pub use domain::model::player::{Player, Report};
pub use domain::model::rules::Rule;
pub use domain::model::scenario::{Scenario, ScenarioBuilder, ScenarioError, Side};
pub use domain::model::traits::{Tactic, Targeting, Traits};
pub use domain::model::trial::Trial;
pub use domain::model::wave::Rest;
