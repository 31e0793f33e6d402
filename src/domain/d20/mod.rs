//! Works out a d20 hero from its choices. Nothing here knows any one class.

mod attacks;
mod belongings;
mod career;
mod entry;
mod gear;
mod magic;
mod overrides;
mod picks;
mod plan;
mod rulebook;
mod scores;
pub mod words;

pub use entry::{Draft, draft};
pub use overrides::{add_lists, beyond, carry_over, differing};
pub use rulebook::{Rulebook, split_bonus};

pub use crate::domain::model::d20::*;
pub use crate::domain::model::edition::Edition;
