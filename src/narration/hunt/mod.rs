//! The Hunt in words: what its rewards do, and the story of a run.

mod foes;
mod rewards;
mod story;

pub use foes::{elite_power, foe_name, foe_notes, weak_to, weakness_of};
pub use rewards::{armor_line, effect, offer_title, taken_title, title};
pub use story::{
    build, consequences, epilogue, moon_name, price_of_running, score_parts, share_line, story,
};
