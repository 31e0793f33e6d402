use ratatui::layout::{Margin, Rect};

use crate::ui::painter::{Painter, after, below, cells, narrowed, row, scroll_to};
use crate::ui::spots::steps;
use crate::view::{HandView, Icon, Piece, Spot, Text, Tone};

/// The most rows that the coach's reason takes from the menu.
const REASON_ROWS: u16 = 2;

/// With more moves than this out of sight, a list gives way to a grid.
const MOST_HIDDEN: usize = 3;
const NARROWEST_COLUMN: u16 = 19;

impl Painter<'_> {
    /// The names in columns, over one line that has all of the selected move's row.
    fn move_grid(&mut self, area: Rect, hand: &HandView) {
        let (menu, has_reason) = (&hand.menu, !hand.reason.is_empty());
        let rows = area.height - 1 - u16::from(has_reason);
        let needed = cells(hand.ready.div_ceil(rows.into()));
        let count = needed.min(area.width / NARROWEST_COLUMN).max(1);
        let width = area.width / count;
        let first =
            scroll_to(menu.selected / usize::from(rows), needed.into(), count) * usize::from(rows);
        let shown = menu.rows.iter().enumerate().skip(first).take(usize::from(rows * count));
        for (at, (place, cells_of_row)) in (0..).zip(shown) {
            let cell = narrowed(after(row(area, at % rows), at / rows * width), width);
            let is_starred =
                |it: &&Text| matches!(it.0.first(), Some((_, Piece::Icon(Icon::Star))));
            let star = cells_of_row
                .last()
                .filter(is_starred)
                .map(|_| Text::default().icon(Tone::Accent, Icon::Star));
            self.line(after(cell, 1), &cells_of_row[1]);
            self.line(after(cell, 3), &cells_of_row[0].clone().append(star.unwrap_or_default()));
            self.spots.add(cell, Spot::Row(steps(menu.selected, place)));
            if place == menu.selected {
                self.line(cell, &Text::default().icon(Tone::Accent, Icon::Pointer));
                self.restyle(after(cell, 2), self.theme.selection());
            }
        }
        let selected = menu
            .rows
            .get(menu.selected)
            .into_iter()
            .flat_map(|it| [it.first(), it.get(2), it.get(3)]);
        let line = selected
            .flatten()
            .fold(Text::default(), |line, it| line.then(Tone::Plain, " ").append(it.clone()));
        self.line(row(area, rows), &line);
        self.line(after(row(area, rows + 1), 1), &hand.reason);
        if needed > count {
            self.line_right(
                row(area, rows),
                &Text::muted(format!(" {}/{} ", menu.selected + 1, hand.ready)),
            );
        }
    }

    /// The rows that a menu of moves wants, with its border.
    pub fn moves_height(hand: &HandView, moves: usize) -> u16 {
        cells(moves + 2) + if hand.reason.is_empty() { 0 } else { REASON_ROWS }
    }

    /// The menu of a hero by hand, over a word on the selected move or from the coach.
    pub fn moves(&mut self, area: Rect, hand: &HandView) {
        let inside = self.panel(area, &hand.menu.title, false);
        let rows = self.moves_within(inside, hand);
        self.position(area, &hand.menu, rows);
    }

    /// The same without a border. Gives how many moves it had room for.
    pub fn moves_within(&mut self, inside: Rect, hand: &HandView) -> u16 {
        if hand.ready > usize::from(inside.height) + MOST_HIDDEN && inside.height >= 4 {
            self.move_grid(inside, hand);
            return cells(hand.menu.total);
        }
        let note = if hand.reason.is_empty() { &hand.about } else { &hand.reason };
        let (text, note) = (inside.inner(Margin::new(1, 0)), std::slice::from_ref(note));
        let wanted = self.height_of(note, text.width);
        let spare = inside.height.saturating_sub(cells(hand.menu.total));
        let reserved = if hand.reason.is_empty() { 0 } else { REASON_ROWS.min(inside.height / 2) };
        let list_rows = inside.height - wanted.min(spare.max(reserved));

        let list = Rect { height: list_rows, ..narrowed(inside, inside.width.saturating_sub(1)) };
        self.rows(list, &hand.menu);
        let text = below(text, list_rows);
        if wanted <= text.height {
            self.paragraph(text, note);
        } else {
            self.line(row(text, text.height.saturating_sub(1)), &note[0]);
        }
        list_rows
    }
}
