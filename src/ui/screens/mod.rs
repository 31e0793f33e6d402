//! The layout of each kind of screen.

mod arena;
mod battle;
mod browse;
mod builder;
mod closing;
mod form;
mod home;
mod hunt;
mod lab;
mod map;
mod setup;
mod table;
mod trail;

use ratatui::layout::{Constraint, Layout, Rect};

use super::painter::Painter;
use crate::view::Body;

/// `count` columns of equal width.
fn columns(area: Rect, count: usize) -> Vec<Rect> {
    Layout::horizontal(vec![Constraint::Fill(1); count]).split(area).to_vec()
}

/// The first `rows` rows, and the rest.
fn split_top(area: Rect, rows: u16) -> [Rect; 2] {
    Layout::vertical([Constraint::Length(rows), Constraint::Fill(1)]).areas(area)
}

/// The rest, and the last `rows` rows.
fn split_bottom(area: Rect, rows: u16) -> [Rect; 2] {
    Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]).areas(area)
}

/// The first `width` columns, and the rest.
fn split_left(area: Rect, width: u16) -> [Rect; 2] {
    Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)]).areas(area)
}

impl Painter<'_> {
    pub fn body(&mut self, area: Rect, body: &Body) {
        match body {
            Body::Home(view) => self.home(area, view),
            Body::Form(view) => self.form(area, view),
            Body::Builder(view) => self.builder(area, view),
            Body::Browser(view) => self.browser(area, view),
            Body::Bestiary(view) => self.bestiary(area, view),
            Body::Versus(view) => self.versus(area, view),
            Body::Setup(view) => self.setup(area, view),
            Body::Battle(view) => match &view.stage {
                Some(stage) => self.arena(area, stage, view),
                None => self.battle(area, view),
            },
            Body::Table(view) => self.table(area, view),
            Body::Trial(view) => self.trial(area, view),
            Body::Lab(view) => self.lab(area, view),
            Body::Trail(view) => self.trail(area, view),
            Body::Crossroads(view) => self.crossroads(area, view),
            Body::Closing(view) => self.closing(area, view),
            Body::Chronicle(view) => self.chronicle(area, view),
        }
    }
}
