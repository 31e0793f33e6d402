//! What to change in a scenario, and by how much.

mod axis;
mod balance;
mod caveats;
mod class;
mod knob;
mod lookup;
mod opponent;
mod sensitivity;
mod sweep;

pub use axis::{Axis, POINT_LIMIT, Span, SpanError};
pub use balance::{Balance, balance};
pub use knob::{Knob, TuningError};
pub use opponent::{Difficulty, Opponent, roll_opponent};
pub use sensitivity::{Effect, Sensitivity, sensitivity};
pub use sweep::{Point, Sweep, sweep};
