//! The rules of battle, written once.
//!
//! A [`Lineup`] is what stays fixed in a battle and a [`State`] is what changes. [`take_turn`]
//! decides an [`Event`] from any source of chance, and [`State::apply`] alone changes the state.

mod branches;
mod event;
mod forecast;
mod lineup;
mod state;
mod tables;
mod tactics;
mod turn;

pub use branches::{Branches, Weapons};
pub use event::{Action, Attack, Deed, Event, Id, Source, WeaponPosition};
pub use forecast::Lethality;
pub use lineup::Lineup;
pub use state::{Outcome, State, Status};
pub use turn::{POTION_HIT_POINTS, avoid_chance, take_turn};
