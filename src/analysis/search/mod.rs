//! Strong play in battles that are too large to solve.
//!
//! A [`Learner`] plays the battle against itself, and so learns what its states and moves are
//! worth. A [`Player`] searches the close calls with that, and a [`race`] plays each move out.
//! All of it is counted in work, and uses only arithmetic that is the same on every machine.

mod coached;
mod dice;
mod features;
mod foresee;
mod learner;
mod network;
mod player;
mod race;
mod score;
mod simulator;

pub use coached::sample_coached;
pub use foresee::{FollowUp, foresee};
pub use learner::Learner;
pub use race::{AMPLE_WORK, Certainty, Verdict, race};
pub use score::Aim;
pub use simulator::Game;
