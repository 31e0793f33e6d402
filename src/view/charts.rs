//! Figures to be drawn. Chances run from 0 to 1.

use super::text::{Text, Tone};

/// The party's chance after each turn so far, where it is known.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ChanceGraph {
    pub title: Text,
    /// What the chances assume.
    pub basis: Text,
    pub chances: Vec<Option<f64>>,
    /// A place in `chances` to point at.
    pub marked: Option<usize>,
    /// The place after which the turns are still to come.
    pub now: Option<usize>,
    pub turning_points: Vec<usize>,
}

/// The chance of each whole number from `first` up.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Histogram {
    pub title: Text,
    pub first: usize,
    pub chances: Vec<f64>,
}

/// The party's chance along one field.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LineChart {
    pub title: Text,
    pub from: i64,
    pub to: i64,
    pub points: Vec<(i64, f64)>,
    pub marked: Option<(i64, f64)>,
    pub target: Option<f64>,
}

/// Several amounts along one axis, from 0 up.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Curves {
    pub title: Text,
    pub curves: Vec<Curve>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Curve {
    pub tone: Tone,
    /// It stands at the `marked` point, and tells the curve from others where there is no colour.
    pub mark: char,
    pub marked: Option<(u32, f64)>,
    pub points: Vec<(u32, f64)>,
}

/// A chance over two fields, or for each pair of two lists.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct HeatMap {
    pub title: Text,
    pub columns: Vec<String>,
    pub rows: Vec<String>,
    /// Row by row.
    pub chances: Vec<Option<f64>>,
    /// A column and a row.
    pub marked: (usize, usize),
    /// Whether a high chance is bad for the party.
    pub is_risk: bool,
}

/// Bars to either side of no change.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Ranking {
    pub title: Text,
    pub bars: Vec<RankedBar>,
    pub selected: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub struct RankedBar {
    pub label: Text,
    pub figure: Text,
    pub change: f64,
    pub margin: f64,
}

/// Win, draw and loss as shares of one bar, over some lines about them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct OddsPanel {
    pub title: Text,
    /// The party's chance and the foes'. The rest is a draw.
    pub shares: Option<(f64, f64)>,
    pub left: Text,
    pub middle: Text,
    pub right: Text,
    /// Further figures, which stand in its lower border.
    pub footnote: Text,
}
