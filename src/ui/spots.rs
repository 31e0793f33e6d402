//! Where things were drawn, so that the mouse can find them.

use ratatui::layout::{Position, Rect};

use crate::view::Spot;

/// The spots of one frame. What was drawn later lies on top.
#[derive(Debug, Clone, Default)]
pub struct Spots(Vec<(Rect, Spot)>);

impl Spots {
    pub fn add(&mut self, area: Rect, spot: Spot) {
        self.0.push((area, spot));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn area_of(&self, spot: Spot) -> Option<Rect> {
        self.0.iter().rfind(|(_, own)| *own == spot).map(|(area, _)| *area)
    }

    pub fn at(&self, position: Position) -> Option<Spot> {
        let found = self.0.iter().rfind(|(area, _)| area.contains(position));
        found.map(|(_, spot)| *spot)
    }
}

/// How many steps lead from one place in a list to another.
pub fn steps(from: usize, to: usize) -> isize {
    to.cast_signed() - from.cast_signed()
}
