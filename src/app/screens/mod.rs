//! One module a screen.

mod battle;
mod bestiary;
mod home;
mod hunt;
mod lab;
mod monsters;
mod pasted;
mod replays;
mod review;
mod roster;
mod scenarios;
mod setup;
mod table;
mod trial;
mod versus;
mod win_chances;

pub use home::Home;

use crate::storage::FileError;
use crate::view::Text;

/// Whether a list is open for its own sake, or to hand one entry back.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Browse,
    Pick,
}

fn problem_lines(problems: &[FileError]) -> Vec<Text> {
    problems.iter().take(50).map(Text::plain).collect()
}
