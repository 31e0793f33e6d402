//! The rules of battle, written once.
//!
//! A [`Lineup`] is what stays fixed in a scenario and a [`State`] is what changes. [`play()`] decides
//! [`Effect`]s from any source of chance, and [`State::apply`] alone carries them out.

mod action;
mod apply;
mod assemble;
mod branches;
mod choices;
mod clock;
mod compile;
mod compiled;
mod counters;
mod effect;
mod forecast;
mod form;
mod intents;
mod lineup;
mod modifiers;
mod play;
mod profile;
mod reach;
mod rules;
mod soundness;
mod sources;
mod state;
mod status;
mod turn_order;
mod under_way;

pub use action::{Action, Id, Move};
pub use branches::{Branches, Weapons};
pub use clock::{Clock, Cursor, MOST_EXTRA_MOVES, Outcome, Phase, StepPart, TurnFlags};
pub use compiled::{CompiledAct, CompiledMove, Conditions, Slot, Test, conditions_in};
pub use compiled::{CompiledRule, ConditionId, Nature};
pub use counters::Counter;
pub use effect::{
    Attack, AttackResult, AttackRoll, Damage, Effect, Ending, Healing, Leaving, MovedBy, Part,
    Question, SavePurpose, SaveResult, SaveRoll, Sink, Source,
};
pub use forecast::{Forecast, Lethality};
pub use intents::{Certainty, Intent, Motive};
pub use lineup::{Lineup, Unrolled};
pub use play::{POTION_HIT_POINTS, play, play_basic, play_basic_turn, play_common, play_full};
pub use reach::OutOfReach;
pub use rules::Viewpoint;
pub use state::State;
pub use status::{Life, Stance, Status, WeaponPosition};
pub use turn_order::pairs_from;
