//! The parts that several screens are made of.

use std::ops::Range;

use super::sprite::Portrait;
use super::text::{Icon, Text, Tone};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Mood {
    #[default]
    Calm,
    /// Flashing from a hit.
    Struck,
    Dead,
}

/// Hit points and armor on one scale.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Gauge {
    pub hit_points: u32,
    pub max_hit_points: u32,
    pub armor: u32,
    pub max_armor: u32,
    /// What was just lost and has yet to drain away.
    pub draining: f64,
}

impl Gauge {
    /// Unhurt, and without armor.
    pub fn full(hit_points: u32) -> Self {
        Self { hit_points, max_hit_points: hit_points, armor: 0, max_armor: 0, draining: 0.0 }
    }
}

/// A titled panel of a few lines, with a portrait where there is room.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Card {
    pub title: Text,
    pub portrait: Option<Portrait>,
    pub mood: Mood,
    /// The most telling first: a small panel drops the last ones.
    pub lines: Vec<Text>,
    pub gauge: Option<Gauge>,
    pub focused: bool,
}

/// A state worth seeing at a glance. Where room is short, its icon or its word is left out.
#[derive(Debug, Clone, PartialEq)]
pub struct Tag {
    pub tone: Tone,
    pub icon: Icon,
    pub word: String,
    pub figure: Option<u32>,
    /// What the figure would be but for the selected move.
    pub otherwise: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// Rows of cells. Only those near the selection are held, so that length costs nothing.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct List {
    pub title: Text,
    pub header: Vec<Text>,
    /// Columns past the end of this are aligned left.
    pub align: Vec<Align>,
    pub rows: Vec<Vec<Text>>,
    /// The place of `rows[0]` among all `total` rows.
    pub first: usize,
    pub total: usize,
    pub selected: usize,
    pub focused: bool,
    /// What stands there in place of no rows.
    pub empty: Text,
}

/// More rows than any terminal shows on either side of a selection.
const ROWS_IN_REACH: usize = 150;

/// The rows that a list or a log may need to show around `selected`.
pub fn rows_in_reach(selected: usize, total: usize) -> Range<usize> {
    selected.saturating_sub(ROWS_IN_REACH).min(total)..total.min(selected + ROWS_IN_REACH)
}

impl List {
    /// A focused list of `total` rows, each made by `row` if it may be seen.
    pub fn new(total: usize, selected: usize, row: impl FnMut(usize) -> Vec<Text>) -> Self {
        let reach = rows_in_reach(selected, total);
        let (first, rows) = (reach.start, reach.map(row).collect());
        Self { rows, first, total, selected, focused: true, ..Self::default() }
    }

    pub fn titled(self, title: impl ToString) -> Self {
        Self { title: Text::new(Tone::Strong, title), ..self }
    }

    pub fn headed(self, header: &[&str], align: &[Align]) -> Self {
        Self { header: header.iter().map(Text::muted).collect(), align: align.to_vec(), ..self }
    }

    pub fn or_else_say(self, empty: &str) -> Self {
        Self { empty: Text::muted(empty), ..self }
    }
}

/// A log line: a gutter that marks its kind, and a sentence that wraps beside it.
#[derive(Debug, Clone, PartialEq)]
pub struct LogLine {
    pub gutter: Text,
    pub text: Text,
}

/// The lines around the one that must be seen, which is the last unless one is picked.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LogView {
    pub title: Text,
    pub lines: Vec<LogLine>,
    /// For each line, the place of its entry in the whole log.
    pub entries: Vec<usize>,
    /// A place in `lines`.
    pub picked: Option<usize>,
}

/// A line being typed.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct InputView {
    pub text: String,
    /// The byte at which the cursor stands, if this line has it.
    pub cursor: Option<usize>,
    /// Whether typing would replace the text.
    pub selected: bool,
    /// Shown muted after the text: a completion, or what an empty field means.
    pub ghost: String,
}
