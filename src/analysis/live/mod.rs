//! Questions about one battle as it is played: the chance now, the best move, and what decided it.

mod coach;
mod forecaster;
mod reach;
mod review;
mod showcase;

pub use coach::{Advice, Basis, Coach, Patience};
pub use forecaster::Forecaster;
pub use review::{BetterMove, Cause, TurningPoint, review};
pub use showcase::{Showcase, showcase};
