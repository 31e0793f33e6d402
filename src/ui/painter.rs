//! The few strokes that every widget is made of. All of them clip, so any size is safe.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::spots::Spots;
use super::theme::{ELLIPSIS, RULE, Theme};
use super::typeset::{Run, head, runs, tail, text_width, width, wrap};
use crate::view::{Text, Wordings};

pub struct Painter<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: Theme,
    pub cursor: Option<Position>,
    pub spots: Spots,
}

/// A count of cells, which a terminal's size bounds.
pub fn cells(count: usize) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}

/// Row `index` of `area`, or nothing if it has no such row.
pub fn row(area: Rect, index: u16) -> Rect {
    Rect { height: 1, ..below(area, index) }.intersection(area)
}

pub fn below(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}

pub fn after(area: Rect, columns: u16) -> Rect {
    let columns = columns.min(area.width);
    Rect { x: area.x + columns, width: area.width - columns, ..area }
}

pub fn narrowed(area: Rect, columns: u16) -> Rect {
    Rect { width: area.width.min(columns), ..area }
}

pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// The first of `total` rows to show in `room`, keeping `focus` in the middle.
pub fn scroll_to(focus: usize, total: usize, room: u16) -> usize {
    let room = usize::from(room);
    focus.saturating_sub(room / 2).min(total.saturating_sub(room))
}

impl Painter<'_> {
    /// Writes on the first row of `area`, and gives what is left of that row.
    pub fn put(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            return area;
        }
        let (end, _) = self.buffer.set_stringn(area.x, area.y, text, area.width.into(), style);
        after(area, end - area.x)
    }

    /// Writes `glyph` `count` times.
    pub fn repeat(&mut self, area: Rect, glyph: &str, count: u16, style: Style) -> Rect {
        for position in narrowed(row(area, 0), count).positions() {
            if let Some(cell) = self.buffer.cell_mut(position) {
                cell.set_symbol(glyph).set_style(Style::reset().patch(style));
            }
        }
        after(area, count)
    }

    /// Writes runs on one row, ending in an ellipsis if they do not fit.
    pub fn runs(&mut self, area: Rect, runs: &[Run<'_>]) -> Rect {
        let needed: usize = runs.iter().map(|(text, _)| width(text)).sum();
        let is_cut = needed > area.width.into();
        let mut rest = area;
        for (text, style) in runs {
            let room = usize::from(rest.width).saturating_sub(1);
            if is_cut && width(text) > room {
                let rest = self.put(rest, head(text, room), *style);
                return self.put(rest, ELLIPSIS, *style);
            }
            rest = self.put(rest, text, *style);
        }
        rest
    }

    pub fn line(&mut self, area: Rect, text: &Text) -> Rect {
        self.runs(area, &runs(text, &self.theme))
    }

    /// Cuts in the middle, for a name whose last `kept` cells are its number or its count.
    pub fn line_with_its_end(&mut self, area: Rect, text: &Text, kept: u16) {
        let kept = kept.min(area.width.saturating_sub(3));
        if text_width(text) <= area.width.into() {
            self.line(area, text);
            return;
        }
        let mut room = usize::from(kept);
        let mut end = runs(text, &self.theme);
        for (words, _) in end.iter_mut().rev() {
            let piece = tail(words, room).to_owned();
            room = if piece.len() == words.len() { room - width(&piece) } else { 0 };
            *words = piece.into();
        }
        let rest = self.line(narrowed(area, area.width - kept), text);
        self.runs(after(area, rest.x - area.x), &end);
    }

    pub fn line_right(&mut self, area: Rect, text: &Text) {
        self.line(after(area, area.width.saturating_sub(cells(text_width(text)))), text);
    }

    pub fn line_centred(&mut self, area: Rect, text: &Text) {
        self.line(after(area, area.width.saturating_sub(cells(text_width(text))) / 2), text);
    }

    /// The rows that `texts` take when wrapped to `width`.
    pub fn height_of(&self, texts: &[Text], width: u16) -> u16 {
        cells(texts.iter().map(|text| wrap(text, width.into(), &self.theme).len()).sum())
    }

    /// Writes wrapped lines from the top, and gives the rows left.
    pub fn paragraph(&mut self, mut area: Rect, texts: &[Text]) -> Rect {
        for text in texts {
            for line in wrap(text, area.width.into(), &self.theme) {
                self.runs(row(area, 0), &line);
                area = below(area, 1);
            }
        }
        area
    }

    /// The fullest wording that fits, or else the start of the last.
    pub fn fullest(&mut self, area: Rect, all: &Wordings) {
        let fits = |it: &&Text| self.height_of(std::slice::from_ref(it), area.width) <= area.height;
        match (all.0.iter().find(fits), all.0.last()) {
            (Some(text), _) => _ = self.paragraph(area, std::slice::from_ref(text)),
            (None, Some(last)) => self.start_of_paragraph(area, last),
            (None, None) => {}
        }
    }

    /// Wraps one line into all the rows of `area`, and marks that more was left out.
    fn start_of_paragraph(&mut self, area: Rect, text: &Text) {
        let mut lines = wrap(text, area.width.into(), &self.theme);
        lines.truncate(area.height.into());
        lines.last_mut().into_iter().for_each(|last| last.push((ELLIPSIS.into(), Style::new())));
        (0..).zip(&lines).for_each(|(y, line)| _ = self.runs(row(area, y), line));
    }

    /// Draws a titled border, and gives the area inside it.
    pub fn panel(&mut self, area: Rect, title: &Text, focused: bool) -> Rect {
        let shape = if focused { BorderType::Thick } else { BorderType::Rounded };
        let block = Block::bordered().border_type(shape).border_style(self.theme.border(focused));
        block.render(area, self.buffer);
        if !title.is_empty() {
            self.caption(row(area, 0).inner(Margin::new(1, 0)), title);
        }
        area.inner(Margin::new(1, 1))
    }

    /// Draws a titled line, for where a border would take too much, and gives the area under it.
    pub fn rule(&mut self, area: Rect, title: &Text) -> Rect {
        self.repeat(area, RULE, area.width, self.theme.border(false));
        self.caption(row(area, 0).inner(Margin::new(1, 0)), title);
        below(area, 1)
    }

    /// A panel with a column of air inside each side.
    pub fn padded_panel(&mut self, area: Rect, title: &Text, focused: bool) -> Rect {
        self.panel(area, title, focused).inner(Margin::new(1, 0))
    }

    /// Writes over a border, with a space on each side.
    pub fn caption(&mut self, area: Rect, text: &Text) {
        let area = narrowed(area, cells(text_width(text) + 2));
        self.clear(area);
        self.line(area.inner(Margin::new(1, 0)), text);
    }

    /// Writes on a panel's lower border, at the right.
    pub fn footnote(&mut self, panel: Rect, text: &Text) {
        let border = row(panel, panel.height.saturating_sub(1)).inner(Margin::new(1, 0));
        self.caption(after(border, border.width.saturating_sub(cells(text_width(text) + 2))), text);
    }

    pub fn clear(&mut self, area: Rect) {
        // A wide character that straddles the left edge would spill into the cleared area.
        for y in area.top()..area.bottom() {
            let neighbour = area.x.checked_sub(1).and_then(|x| self.buffer.cell_mut((x, y)));
            if let Some(cell) = neighbour.filter(|cell| width(cell.symbol()) > 1) {
                cell.set_symbol(" ");
            }
        }
        Clear.render(area.intersection(self.buffer.area), self.buffer);
    }

    pub fn veil(&mut self, area: Rect) {
        for position in area.intersection(self.buffer.area).positions() {
            self.theme.veil(&mut self.buffer[position]);
        }
    }

    /// Gives an area one style in place of its own, as a selection or a flash does.
    pub fn restyle(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, Style::reset().patch(style));
    }
}
