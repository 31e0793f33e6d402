//! A battle that is watched or played: its cast, its events, and any moment among them.

mod asking;
mod cast;
mod effects;
mod moves;
mod practice;
mod record;
mod timeline;
mod turn;
mod under_way;

pub use asking::Pending;
pub use cast::{Cast, Combatant, Figure};
pub use effects::TurnEffect;
pub use practice::{Day, Spread, practise, turn_damage, usual_ac};
pub use record::Start;
pub use timeline::{Battle, Reseed};
#[cfg(test)]
pub use turn::Event;
pub use turn::{Change, Tally, Turn, TurnDetail};
