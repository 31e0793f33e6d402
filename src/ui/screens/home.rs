use ratatui::layout::{Constraint, Flex, Layout, Rect};

use crate::ui::painter::{Painter, cells, centred, row};
use crate::ui::palette::NIGHT;
use crate::ui::spots::steps;
use crate::ui::typeset::text_width;
use crate::view::{Facing, HomeView, List, Mood, Size, Spot, Sprite, Text, Tone};

/// With a dark edge, so that no moon or cloud behind it blurs a letter.
fn outlined(sprite: &Sprite) -> Sprite {
    let inner = |x: u16, y: u16| sprite.get(x.checked_sub(1)?, y.checked_sub(1)?);
    Sprite::from_fn(sprite.width() + 2, sprite.height() + 2, |x, y| {
        let beside = [(x + 1, y), (x.saturating_sub(1), y), (x, y + 1), (x, y.saturating_sub(1))];
        inner(x, y).or(beside.iter().any(|&(x, y)| inner(x, y).is_some()).then_some(NIGHT))
    })
}

impl Painter<'_> {
    fn groups(&mut self, area: Rect, groups: &[List]) {
        let widths = Vec::from_iter(groups.iter().map(|group| Self::list_width(group) + 3));
        let area = centred(area, widths.iter().sum(), area.height);
        let panels = Layout::horizontal(widths.into_iter().map(Constraint::Fill)).split(area);
        self.clear(area);
        let before = groups.iter().take_while(|group| !group.focused).map(|group| group.total);
        let within = groups.iter().find(|group| group.focused).map_or(0, |group| group.selected);
        let (selected, mut place) = (before.sum::<usize>() + within, 0);
        for (panel, group) in panels.iter().copied().zip(groups) {
            let inside = self.panel(panel, &group.title, group.focused);
            self.rows(inside, group);
            for y in 0..cells(group.total) {
                self.spots.add(row(inside, y), Spot::Row(steps(selected, place)));
                place += 1;
            }
        }
    }

    pub(super) fn home(&mut self, area: Rect, view: &HomeView) {
        let is_large = area.width >= 116 && area.height >= 34;
        let (zoom, size) = if is_large { (2, Size::Large) } else { (1, Size::Medium) };
        let menu_height = cells(view.groups.iter().map(|it| it.total).max().unwrap_or(0)) + 2;
        let title_height = if self.theme.shows_pixels() { 4 * zoom } else { 5 };
        let has_duel = area.height >= title_height + size.rows() + menu_height + 2;
        let rows = [title_height, 1, if has_duel { size.rows() } else { 0 }, menu_height, 1];
        let spacing = (area.height.saturating_sub(rows.iter().sum()) / 4).min(zoom);
        let [title, tagline, middle, menu, about] = Layout::vertical(rows.map(Constraint::Length))
            .flex(Flex::Center)
            .spacing(spacing)
            .areas(area);

        let widths = [size.side(); 2].map(Constraint::Length);
        let [left, right] =
            Layout::horizontal(widths).flex(Flex::Center).spacing(12 * zoom).areas(middle);
        let (hero, foe) = &view.duel;
        if self.theme.shows_pixels() {
            let duel = [(left, hero.sprite(size).clone()), (right, foe.sprite(size).mirrored())];
            let mut sprites = vec![(
                Rect { height: title.height + 1, ..title },
                outlined(&view.title.0.zoomed(zoom)),
            )];
            sprites.extend(duel.into_iter().filter(|_| has_duel));
            self.tableau(area, &view.backdrop, middle.bottom(), &sprites);
        } else {
            self.line_art(title, &view.title.1, self.theme.tone(Tone::Accent));
            if has_duel {
                self.portrait(left, hero, (size, Facing::Right), Mood::Calm);
                self.portrait(right, foe, (size, Facing::Left), Mood::Calm);
            }
        }
        self.groups(menu, &view.groups);
        // With no row to spare, the title's last pixels need its row, and it goes above.
        let is_tight = spacing == 0 && self.theme.shows_pixels();
        let tagline =
            if is_tight { Rect { y: area.y.saturating_sub(1), ..tagline } } else { tagline };
        for (line, text) in [(tagline, &Text::muted(view.tagline)), (about, &view.about)] {
            self.caption(centred(line, cells(text_width(text) + 2), 1), text);
        }
    }
}
