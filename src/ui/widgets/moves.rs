//! The menu of a hero by hand. Its shape follows from the hero and the room, and not from the turn.

use std::ops::Range;

use ratatui::layout::{Margin, Rect};

use crate::ui::painter::{Painter, after, below, cells, narrowed, row, scroll_to};
use crate::ui::spots::steps;
use crate::ui::theme::AXIS;
use crate::ui::typeset::text_width;
use crate::view::{HandView, Icon, MoveRow, Piece, Spot, Text, Tone};

/// The pointer, the key and a space.
const KEY: u16 = 3;
/// The column of the moves that anyone has, without the coach's figures and with them.
const ASIDE: [u16; 2] = [22, 32];
/// The least that a hero's own moves need beside that column.
const LEAST_OWN: u16 = 46;
const NARROWEST_COLUMN: u16 = 19;
/// From this width on, a row has room for its price and the coach's figure both.
const ROOMY: u16 = 70;

fn widest(rows: &[MoveRow], width: impl Fn(&MoveRow) -> usize) -> u16 {
    cells(rows.iter().map(width).max().unwrap_or(0))
}

impl HandView {
    /// The rows that the moves of any of its heroes take, if they may have `most`.
    fn list_height(&self, most: u16) -> u16 {
        let [own, others] = self.longest.map(cells);
        if own + others <= most { own + others } else { own.max(others).min(most) }
    }

    /// The same for this hero, who may leave some to the log.
    pub(in crate::ui) fn own_height(&self, most: u16) -> u16 {
        match self.longest.iter().sum::<usize>() > most.into() {
            true => cells(self.own.max(self.rows.len() - self.own)).min(most),
            false => self.list_height(most),
        }
    }

    /// The rows of a panel that has all of them in one column.
    pub(in crate::ui) fn panel_height(&self) -> u16 {
        self.list_height(u16::MAX) + 2 + 2 * u16::from(self.is_note_needed)
    }

    /// The columns of a panel in which nothing is shortened.
    pub(in crate::ui) fn panel_width(&self) -> u16 {
        let rest = |it: &MoveRow| text_width(&it.gist.in_full()) + text_width(&it.price);
        let parts = widest(&self.rows, |it| text_width(&it.name))
            + widest(&self.rows, rest)
            + widest(&self.rows, |it| text_width(&it.advice));
        (KEY + parts + 5).max(cells(text_width(&self.title)) + 1) + 3
    }
}

impl Painter<'_> {
    /// The menu in a panel of its own.
    pub fn moves(&mut self, area: Rect, hand: &HandView) {
        let inside = self.panel(area, &hand.title, false);
        let note_rows = if hand.is_note_needed { 2.min(inside.height / 2) } else { 0 };
        let rows = hand.list_height(inside.height - note_rows);
        self.move_list(Rect { height: rows, ..inside }, hand);
        self.fullest(below(inside, rows).inner(Margin::new(1, 0)), &hand.note);
    }

    /// In one column if all fit. Else those that anyone has stand aside, or all are names in a grid.
    pub fn move_list(&mut self, area: Rect, hand: &HandView) {
        let (all, area) = (0..hand.rows.len(), narrowed(area, area.width.saturating_sub(1)));
        let aside = ASIDE[usize::from(hand.rows.iter().any(|it| !it.advice.is_empty()))];
        let is_short = hand.longest.iter().sum::<usize>() > area.height.into() && hand.own > 0;
        if is_short && hand.own <= area.height.into() && area.width >= LEAST_OWN + aside {
            let (own, others) = (narrowed(area, area.width - aside - 1), area.width - aside);
            self.move_column(own, hand, 0..hand.own, true);
            for y in 0..area.height {
                self.repeat(after(row(area, y), others), AXIS, 1, self.theme.border(false));
            }
            self.move_column(after(area, others + 1), hand, hand.own..all.end, false);
        } else if is_short && all.end > area.height.into() && area.height >= 3 {
            self.move_grid(area, hand);
        } else {
            self.move_column(area, hand, all, true);
        }
    }

    /// The pointer, the key and the name of a move, which is `width` wide.
    fn move_name(&mut self, line: Rect, hand: &HandView, place: usize, width: u16) {
        let own = &hand.rows[place];
        let is_ready = !matches!(own.name.0.first(), Some((Tone::Muted, _)));
        let key =
            Text::new(if is_ready { Tone::Accent } else { Tone::Muted }, own.key.unwrap_or(' '));
        self.line(after(line, 1), &key);
        self.line(narrowed(after(line, KEY), width), &own.name);
        self.spots.add(line, Spot::Row(steps(hand.selected, place)));
        if place == hand.selected {
            self.line(line, &Text::default().icon(Tone::Accent, Icon::Pointer));
            self.restyle(narrowed(after(line, KEY - 1), width + 2), self.theme.selection());
        }
    }

    fn move_column(&mut self, area: Rect, hand: &HandView, places: Range<usize>, is_ruled: bool) {
        let rows = &hand.rows[places.clone()];
        let names = widest(rows, |it| text_width(&it.name)).min(area.width / 2);
        let advice = widest(rows, |it| text_width(&it.advice));
        let focus = if places.contains(&hand.selected) { hand.selected - places.start } else { 0 };
        let top = scroll_to(focus, rows.len(), area.height);
        for (y, place) in (0..area.height).zip(places.skip(top)) {
            let (line, own) = (row(area, y), &hand.rows[place]);
            let name = if is_ruled { names } else { cells(text_width(&own.name)) };
            self.move_name(line, hand, place, name);
            let mut rest = after(line, KEY + name + 1 + u16::from(is_ruled));
            if !own.advice.is_empty() {
                let start = rest.width.saturating_sub(advice);
                self.line(after(rest, start), &own.advice);
                rest = narrowed(rest, start.saturating_sub(1));
            }
            let beside = usize::from(rest.width).saturating_sub(text_width(&own.price) + 2);
            let is_priced = !own.price.is_empty() && (advice == 0 || area.width >= ROOMY);
            let room = if is_priced { beside } else { rest.width.into() };
            if is_priced {
                self.line_right(rest, &own.price);
            }
            own.gist.fitting(room).into_iter().for_each(|gist| _ = self.line(rest, gist));
        }
        if top + usize::from(area.height) < rows.len() {
            self.line_right(row(area, area.height.saturating_sub(1)), &Text::muted(" ↓"));
        }
    }

    /// The names in columns, over one line that has all of the selected move's row.
    fn move_grid(&mut self, area: Rect, hand: &HandView) {
        let rows = area.height - 1;
        let needed = cells(hand.rows.len().div_ceil(rows.into()));
        let count = needed.min(area.width / NARROWEST_COLUMN).max(1);
        let width = area.width / count;
        let first =
            scroll_to(hand.selected / usize::from(rows), needed.into(), count) * usize::from(rows);
        for (at, place) in (0..rows * count).zip(first..hand.rows.len()) {
            let cell = narrowed(after(row(area, at % rows), at / rows * width), width);
            let name = cells(text_width(&hand.rows[place].name)).min(width.saturating_sub(KEY));
            self.move_name(cell, hand, place, name);
            if let Some((_, Piece::Icon(Icon::Star))) = hand.rows[place].advice.0.first() {
                self.line(after(cell, KEY + name), &Text::default().icon(Tone::Accent, Icon::Star));
            }
        }
        let Some(own) = hand.rows.get(hand.selected) else { return };
        let place = (needed > count).then(|| format!("{}/{}", hand.selected + 1, hand.rows.len()));
        let end = [own.price.clone(), own.advice.clone(), Text::muted(place.unwrap_or_default())];
        let (line, end) = (after(row(area, rows), 1), Text::joined(end, "  "));
        self.line_right(line, &end);
        let rest = self.line(line, &own.name.clone().then(Tone::Muted, ": "));
        let rest = narrowed(rest, rest.width.saturating_sub(cells(text_width(&end)) + 1));
        self.line(rest, &own.gist.within(rest.width.into()));
    }
}
