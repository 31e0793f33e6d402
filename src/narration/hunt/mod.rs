//! The Hunt in words: what its rewards do, and the story of a run.

mod rewards;
mod story;

pub use rewards::{armor_line, effect, offer_title, title};
pub use story::{
    build, consequences, epilogue, foe_name, moon_name, price_of_running, score_parts, share_line,
    story,
};
