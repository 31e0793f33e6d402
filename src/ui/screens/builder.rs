//! The form of a hero with a level.

use ratatui::layout::Rect;

use super::{split_bottom, split_left, split_top};
use crate::ui::painter::{Painter, centred};
use crate::view::{BuilderView, Text};

impl Painter<'_> {
    pub(super) fn builder(&mut self, area: Rect, view: &BuilderView) {
        let [top, about] = split_bottom(centred(area, 132, 38), 5);
        let [left, sheet] = split_left(top, (top.width * 9 / 20).min(56));
        let [filter, list] = split_top(left, if view.filter.is_some() { 3 } else { 0 });
        if let Some(input) = &view.filter {
            let inside = self.padded_panel(filter, &Text::plain("Find"), true);
            self.input(inside, input);
        }
        self.list(list, &view.list);
        self.card(sheet, &view.sheet);
        self.card(about, &view.about);
    }
}
