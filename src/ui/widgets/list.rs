use ratatui::layout::Rect;

use crate::ui::painter::{Painter, after, below, cells, narrowed, row, scroll_to};
use crate::ui::spots::steps;
use crate::ui::typeset::text_width;
use crate::view::{Align, Icon, List, Spot, Text, Tone};

const POINTER: u16 = 2;
const GAP: u16 = 2;
/// The first column holds names, and gives way down to this width before any figure is cut.
const LEAST_NAME: u16 = 16;
/// Room for a number or a count at the end of a name.
pub const NAME_END: u16 = 4;

fn column_widths(list: &List) -> Vec<u16> {
    let mut widths = Vec::new();
    for cells_of_row in list.rows.iter().chain([&list.header]) {
        widths.resize(widths.len().max(cells_of_row.len()), 0);
        for (width, cell) in widths.iter_mut().zip(cells_of_row) {
            *width = cells(text_width(cell)).max(*width);
        }
    }
    widths
}

fn total_width(widths: &[u16]) -> u16 {
    widths
        .iter()
        .filter(|width| **width > 0)
        .map(|width| width + GAP)
        .sum::<u16>()
        .saturating_sub(GAP)
}

/// Takes from the names, and then from the widest column, until all fit.
fn squeeze(widths: &mut [u16], room: u16) {
    let excess = total_width(widths).saturating_sub(room);
    if let Some(names) = widths.first_mut() {
        *names -= excess.min(names.saturating_sub(LEAST_NAME));
    }
    while total_width(widths) > room {
        match widths.iter_mut().max() {
            Some(widest) if *widest > 1 => *widest -= 1,
            _ => return,
        }
    }
}

impl Painter<'_> {
    pub fn list_width(list: &List) -> u16 {
        POINTER + total_width(&column_widths(list))
    }

    /// A list in a panel of its own.
    pub fn list(&mut self, area: Rect, list: &List) {
        let inside = self.panel(area, &list.title, false);
        self.rows(narrowed(inside, inside.width.saturating_sub(1)), list);
        self.position(area, list, inside.height.saturating_sub(u16::from(!list.header.is_empty())));
    }

    /// Says where the selection is, if some rows are out of sight.
    pub fn position(&mut self, panel: Rect, list: &List, rows_seen: u16) {
        if list.total > rows_seen.into() {
            self.footnote(panel, &Text::muted(format!("{}/{}", list.selected + 1, list.total)));
        }
    }

    pub fn rows(&mut self, mut area: Rect, list: &List) {
        if list.total == 0 {
            self.paragraph(after(area, 1), std::slice::from_ref(&list.empty));
            return;
        }
        let mut widths = column_widths(list);
        squeeze(&mut widths, area.width.saturating_sub(POINTER));
        if !list.header.is_empty() {
            self.cells(row(area, 0), &list.header, &widths, &list.align);
            area = below(area, 1);
        }
        let top = scroll_to(list.selected, list.total, area.height).max(list.first);
        let shown = list.rows.iter().zip(list.first..).skip(top - list.first);
        for (y, (texts, place)) in (0..area.height).zip(shown) {
            self.cells(row(area, y), texts, &widths, &list.align);
            if list.focused {
                self.spots.add(row(area, y), Spot::Row(steps(list.selected, place)));
            }
            if list.focused && place == list.selected {
                self.line(row(area, y), &Text::default().icon(Tone::Accent, Icon::Pointer));
                let first_cell = widths.first().map_or(0, |width| width + 2);
                self.restyle(narrowed(after(row(area, y), 1), first_cell), self.theme.selection());
            }
        }
    }

    fn cells(&mut self, area: Rect, texts: &[Text], widths: &[u16], align: &[Align]) {
        let mut rest = after(area, POINTER);
        for (column, (text, &width)) in texts.iter().zip(widths).enumerate() {
            match align.get(column) {
                Some(Align::Right) => self.line_right(narrowed(rest, width), text),
                _ if column == 0 => self.line_with_its_end(narrowed(rest, width), text, NAME_END),
                _ => _ = self.line(narrowed(rest, width), text),
            }
            rest = after(rest, if width > 0 { width + GAP } else { 0 });
        }
    }
}
