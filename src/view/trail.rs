//! The map of a hunt, over what is known of one of its stops; and the scene that ends it.

use super::parts::Card;
use super::sprite::{Backdrop, Lighting, Portrait, Rgb, Sprite};
use super::text::Text;

#[derive(Debug, Clone, PartialEq)]
pub struct TrailView {
    /// Who walks it, in a line and as a figure.
    pub party: Text,
    pub walker: Portrait,
    /// From left to right.
    pub legs: Vec<MapLeg>,
    /// A leg and a lane.
    pub cursor: (usize, usize),
    /// What the short marks mean.
    pub legend: Text,
    pub heading: Vec<Text>,
    /// What is there: as cards where there is room, and else a line each.
    pub cards: Vec<Card>,
    pub lines: Vec<Text>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct MapLeg {
    /// Its number, unless it is a day.
    pub night: Option<usize>,
    pub terrain: &'static Terrain,
    /// From the top down.
    pub stops: Vec<MapStop>,
}

/// The ground of a region, seen from above.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Terrain {
    /// The ground, and the patches in it.
    pub ground: [Rgb; 2],
    pub road: Rgb,
    /// What stands about on it.
    pub growth: Vec<Sprite>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct MapStop {
    pub picture: Portrait,
    /// In four cells, and as a word where there is room.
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

/// How a hunt ended, as a picture with words under it.
#[derive(Debug, Clone, PartialEq)]
pub struct ClosingView {
    pub backdrop: Backdrop,
    pub lighting: Lighting,
    /// Those who face right, and those who face left. The first of each is nearest the middle.
    pub party: Vec<Portrait>,
    pub foes: Vec<Portrait>,
    /// It stands in the party for each who is dead, and is lower than a figure.
    pub grave: Portrait,
    pub are_foes_slain: bool,
    pub title: Text,
    pub lines: Vec<Text>,
}
