//! The map of a hunt, over what is known of one of its stops.

use super::parts::Card;
use super::text::Text;

#[derive(Debug, Clone, PartialEq)]
pub struct TrailView {
    /// Who walks it, in a line.
    pub party: Text,
    /// From left to right, and each from the top down.
    pub legs: Vec<Vec<MapStop>>,
    /// A leg and a lane.
    pub cursor: (usize, usize),
    /// What the short marks mean.
    pub legend: Text,
    pub heading: Vec<Text>,
    pub cards: Vec<Card>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct MapStop {
    /// In three cells, and as a word where there is room.
    pub marks: [Text; 2],
    /// The lanes of the next leg that it leads to.
    pub next: Vec<usize>,
    pub standing: Standing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Walked,
    /// The party can go there now.
    Next,
    /// It can get there later.
    Open,
    Closed,
}
