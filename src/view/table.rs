//! What the table shows.

use super::parts::{Gauge, InputView, LogView, Tag};
use super::text::Text;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct TableView {
    pub order: Vec<SeatRow>,
    /// The row that must be seen, and whether the user picked it.
    pub focus: (usize, bool),
    pub log: LogView,
    pub chances: Passage,
    pub stat_block: Passage,
    /// With the first line to show, if the stat block has the whole screen.
    pub opened_at: Option<usize>,
    /// What is easy to forget in this turn.
    pub reminders: Vec<Text>,
    /// What is due, or whose turn it is.
    pub question: Text,
    pub input: InputView,
    /// What the line would do, why it was refused, or what could be typed.
    pub remark: Text,
}

#[derive(Debug, Clone, PartialEq)]
pub struct SeatRow {
    pub seat: usize,
    pub is_turn: bool,
    pub initiative: String,
    pub name: Text,
    pub gauge: Gauge,
    pub figures: Text,
    pub ac: Text,
    pub tags: Vec<Tag>,
}

/// Lines that wrap, under a title.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Passage {
    pub title: Text,
    pub lines: Vec<Text>,
}
