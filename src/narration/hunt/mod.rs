//! The Hunt in words: what its rewards do, and the story of a run.

mod rewards;
mod story;

pub use rewards::{armor_line, effect, offer_title, title};
pub use story::{build, moon_name, score_parts, share_line, story};
