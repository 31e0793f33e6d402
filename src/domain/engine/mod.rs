//! The rules of battle, written once.
//!
//! A [`Lineup`] is what stays fixed in a scenario and a [`State`] is what changes. [`play()`] decides
//! [`Effect`]s from any source of chance, and [`State::apply`] alone carries them out.

mod action;
mod apply;
mod branches;
mod choices;
mod clock;
mod compile;
mod compiled;
mod counters;
mod effect;
mod forecast;
mod intents;
mod lineup;
mod modifiers;
mod play;
mod profile;
mod scope;
mod soundness;
mod state;
mod status;
mod tactics;
mod turn_order;

pub use action::{Action, Id};
pub use branches::{Branches, Weapons};
pub use clock::{Clock, Cursor, Outcome, Phase, StepPart};
pub use compiled::{CompiledAct, CompiledMove, Test, conditions_in};
pub use effect::{
    Attack, AttackResult, AttackRoll, Damage, Effect, Ending, Healing, Part, SavePurpose,
    SaveResult, SaveRoll, Sink, Source, Spared,
};
pub use forecast::{Forecast, Lethality};
pub use intents::{Certainty, Intent};
pub use lineup::{Lineup, Unrolled};
pub use play::{POTION_HIT_POINTS, play, play_basic, play_basic_turn, play_common, play_full};
pub use state::State;
pub use status::{Life, Stance, Status, WeaponPosition};
