//! What to change in a scenario, and by how much.

mod axis;
mod balance;
mod caveats;
mod class;
mod entries;
mod error;
mod key_number;
mod knob;
mod library;
mod lookup;
mod measure;
mod move_number;
mod number;
mod opponent;
mod sensitivity;
mod sweep;

pub use axis::{Axis, Span};
pub use balance::{Balance, balance};
pub use error::{POINT_LIMIT, SpanError, TuningError};
pub use knob::Knob;
pub use library::{SweepPoint, VaryError};
pub use number::Number;
pub use opponent::{Difficulty, Opponent, roll_opponent};
pub use sensitivity::{Influence, Sensitivity, sensitivity};
pub use sweep::{Point, Sweep, sweep};
