//! Questions about one battle as it is played: the chance now, the best move, and what decided it.

mod coach;
mod forecaster;
mod reach;
mod review;
mod showcase;

#[cfg(test)]
pub use coach::Basis;
pub use coach::{Advice, Coach, Patience};
pub use forecaster::Forecaster;
pub use review::{Cause, TurningPoint, review};
pub use showcase::{Showcase, showcase};
