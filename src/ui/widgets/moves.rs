use ratatui::layout::{Margin, Rect};

use crate::ui::painter::{Painter, below, cells, narrowed, row};
use crate::view::HandView;

/// The most rows that the coach's reason takes from the menu.
const REASON_ROWS: u16 = 2;

impl Painter<'_> {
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
