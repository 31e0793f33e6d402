//! One module a screen.

mod battle;
mod bestiary;
mod filter;
mod home;
mod hunt;
mod lab;
mod monsters;
mod pasted;
mod purpose;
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

fn problem_lines(problems: &[FileError]) -> Vec<Text> {
    problems.iter().take(50).map(Text::plain).collect()
}
