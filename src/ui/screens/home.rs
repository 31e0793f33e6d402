use ratatui::layout::{Constraint, Flex, Layout, Rect};

use crate::ui::painter::{Painter, cells, centred};
use crate::ui::widgets::portrait::{Scale, TITLE, section};
use crate::view::{HomeView, Mood, Text, Tone};

impl Painter<'_> {
    pub(super) fn home(&mut self, area: Rect, view: &HomeView) {
        let is_large = area.width >= 116 && area.height >= 34;
        let (zoom, scale) = if is_large { (2, Scale::Huge) } else { (1, Scale::Large) };
        let menu_height = cells(view.menu.total) + 2;
        let rows = [
            if self.theme.shows_pixels() { 4 * zoom } else { 5 },
            1,
            menu_height.max(scale.height()),
            1,
        ]
        .map(Constraint::Length);
        let spacing = u16::from(area.height >= 21) * zoom;
        let [title, tagline, middle, about] =
            Layout::vertical(rows).flex(Flex::Center).spacing(spacing).areas(area);

        if self.theme.shows_pixels() {
            self.pixels(title, &section(TITLE, "pixels"), zoom, Mood::Calm);
        } else {
            self.line_art(title, &section(TITLE, "text"), self.theme.tone(Tone::Accent));
        }
        self.line_centred(tagline, &Text::muted(view.tagline));

        let widths = [scale.width(), 34, scale.width()].map(Constraint::Length);
        let [left, menu, right] =
            Layout::horizontal(widths).flex(Flex::Center).spacing(3 * zoom).areas(middle);
        if area.width >= 72 {
            self.portrait(left, view.duel.0, scale, Mood::Calm);
            self.portrait(right, view.duel.1, scale, Mood::Calm);
        }
        self.list(
            centred(if area.width >= 72 { menu } else { middle }, 34, menu_height),
            &view.menu,
        );
        self.line_centred(about, &view.about);
    }
}
