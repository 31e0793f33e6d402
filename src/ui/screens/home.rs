use ratatui::layout::{Constraint, Flex, Layout, Rect};

use crate::ui::painter::{Painter, cells, centred};
use crate::ui::palette::NIGHT;
use crate::ui::typeset::text_width;
use crate::view::{Facing, HomeView, Mood, Size, Sprite, Text, Tone};

/// With a dark edge, so that no moon or cloud behind it blurs a letter.
fn outlined(sprite: &Sprite) -> Sprite {
    let inner = |x: u16, y: u16| sprite.get(x.checked_sub(1)?, y.checked_sub(1)?);
    Sprite::from_fn(sprite.width() + 2, sprite.height() + 2, |x, y| {
        let beside = [(x + 1, y), (x.saturating_sub(1), y), (x, y + 1), (x, y.saturating_sub(1))];
        inner(x, y).or(beside.iter().any(|&(x, y)| inner(x, y).is_some()).then_some(NIGHT))
    })
}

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

        let widths = [size.side(), 34, size.side()].map(Constraint::Length);
        let [left, menu, right] =
            Layout::horizontal(widths).flex(Flex::Center).spacing(4 * zoom - 2).areas(middle);
        let (has_duel, (hero, foe)) = (area.width >= 80, &view.duel);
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
        let menu = centred(if has_duel { menu } else { middle }, 34, menu_height);
        self.clear(menu);
        self.list(menu, &view.menu);
        for (line, text) in [(tagline, &Text::muted(view.tagline)), (about, &view.about)] {
            self.caption(centred(line, cells(text_width(text) + 2), 1), text);
        }
    }
}
