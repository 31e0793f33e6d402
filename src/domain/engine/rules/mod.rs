//! All that can be said of a rule without rolling or changing anything.

mod holding;
mod occasion;
mod readiness;

pub use holding::Viewpoint;
pub use occasion::{D20, Occasion};
