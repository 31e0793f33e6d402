use ratatui::layout::{Constraint, Flex, Layout, Rect};

use crate::ui::painter::{Painter, cells, centred};
use crate::view::{Facing, HomeView, Mood, Size, Text, Tone};

impl Painter<'_> {
    pub(super) fn home(&mut self, area: Rect, view: &HomeView) {
        let is_large = area.width >= 116 && area.height >= 34;
        let (zoom, size) = if is_large { (2, Size::Large) } else { (1, Size::Medium) };
        let menu_height = cells(view.menu.total) + 2;
        let rows = [
            if self.theme.shows_pixels() { 4 * zoom } else { 5 },
            1,
            menu_height.max(size.rows()),
            1,
        ]
        .map(Constraint::Length);
        let spacing = u16::from(area.height >= 21) * zoom;
        let [title, tagline, middle, about] =
            Layout::vertical(rows).flex(Flex::Center).spacing(spacing).areas(area);

        if self.theme.shows_pixels() {
            self.pixels(title, &view.title.0.zoomed(zoom), Mood::Calm);
        } else {
            self.line_art(title, &view.title.1, self.theme.tone(Tone::Accent));
        }
        self.line_centred(tagline, &Text::muted(view.tagline));

        let widths = [size.side(), 34, size.side()].map(Constraint::Length);
        let [left, menu, right] =
            Layout::horizontal(widths).flex(Flex::Center).spacing(4 * zoom - 2).areas(middle);
        if area.width >= 80 {
            self.portrait(left, &view.duel.0, (size, Facing::Right), Mood::Calm);
            self.portrait(right, &view.duel.1, (size, Facing::Left), Mood::Calm);
        }
        self.list(
            centred(if area.width >= 80 { menu } else { middle }, 34, menu_height),
            &view.menu,
        );
        self.line_centred(about, &view.about);
    }
}
