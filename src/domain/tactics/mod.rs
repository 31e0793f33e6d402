//! What a combatant does when left to itself: it goes down its list, or it weighs its moves.
//!
//! Weighing has three layers. `trial` plays a turn through the engine with even luck. `study` finds
//! what each move and condition came to there, once for each wave. `outlook` and `weigh` price those
//! figures for the battle as it stands. None of them knows a move by its name.

mod bid;
mod budget;
mod coming;
mod lists;
mod outlook;
mod prices;
mod study;
mod targets;
mod trial;
mod weigh;
mod weights;
mod worth;

pub use bid::Reason;
