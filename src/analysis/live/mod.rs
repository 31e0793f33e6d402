//! Questions about one battle as it is played: the chance now, the best move, and what decided it.

mod advice;
mod blind;
mod coach;
mod forecaster;
mod reach;
mod review;
mod showcase;

pub use advice::{Advice, Basis};
pub use coach::{Coach, Patience};
pub use forecaster::Forecaster;
pub use review::{Cause, TurningPoint, review};
pub use showcase::{Showcase, showcase};
