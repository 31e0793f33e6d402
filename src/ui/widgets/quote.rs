use ratatui::layout::Rect;

use crate::ui::painter::{Painter, below, centred};
use crate::view::Quote;

/// As wide as a form.
const WIDEST: u16 = 132;

impl Painter<'_> {
    /// Draws it in at most a quarter of the rows and its border, and gives the area under it.
    pub fn quote(&mut self, area: Rect, quote: &Quote) -> Rect {
        let band = centred(area, WIDEST, area.height);
        let (room, width) = (area.height.saturating_sub(4) / 4, band.width.saturating_sub(4));
        let rows = |text| self.height_of(std::slice::from_ref(text), width);
        let all = &quote.wordings.0;
        let Some(text) = all.iter().find(|text| rows(text) <= room).or(all.last()) else {
            return area;
        };
        let height = rows(text).min(room) + 2;
        let inside = self.padded_panel(Rect { height, ..band }, &quote.title, false);
        self.fullest(inside, &quote.wordings);
        below(area, height)
    }
}
