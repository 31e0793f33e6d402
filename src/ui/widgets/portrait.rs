//! Pixel art in half blocks, with line art for terminals that cannot show it.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::ui::painter::{Painter, after, cells, centred, row};
use crate::ui::theme::{FULL, LOWER_HALF, UPPER_HALF};
use crate::view::{Facing, Mood, Portrait, Size, Sprite, Tone};

impl Painter<'_> {
    /// Draws a portrait in the middle of `area`.
    pub fn portrait(
        &mut self,
        area: Rect,
        portrait: &Portrait,
        (size, facing): (Size, Facing),
        mood: Mood,
    ) {
        if self.theme.shows_pixels() {
            return match facing {
                Facing::Right => self.pixels(area, portrait.sprite(size), mood),
                Facing::Left => self.pixels(area, &portrait.sprite(size).mirrored(), mood),
            };
        }
        let style = match mood {
            Mood::Calm => Style::new(),
            Mood::Struck => self.theme.flash(),
            Mood::Dead => self.theme.tone(Tone::Muted),
        };
        self.line_art(area, &portrait.line_art(size, facing), style);
    }

    pub fn line_art(&mut self, area: Rect, lines: &[String], style: Style) {
        let width = lines.iter().map(String::len).max().unwrap_or(0);
        let area = centred(area, cells(width), cells(lines.len()));
        for (y, line) in (0..).zip(lines) {
            self.put(row(area, y), line.trim_end(), style);
        }
    }

    pub fn pixels(&mut self, area: Rect, sprite: &Sprite, mood: Mood) {
        let area = centred(area, sprite.width(), sprite.height().div_ceil(2));
        for (x, y) in (0..area.height).flat_map(|y| (0..area.width).map(move |x| (x, y))) {
            let colour = |y| sprite.get(x, y).map(|pixel| self.theme.in_mood(pixel, mood));
            if let Some((glyph, style)) = cell(colour(2 * y), colour(2 * y + 1)) {
                self.repeat(after(row(area, y), x), glyph, 1, style);
            }
        }
    }
}

fn cell(upper: Option<Color>, lower: Option<Color>) -> Option<(&'static str, Style)> {
    match (upper, lower) {
        (None, None) => None,
        (Some(upper), None) => Some((UPPER_HALF, Style::new().fg(upper))),
        (None, Some(lower)) => Some((LOWER_HALF, Style::new().fg(lower))),
        (Some(upper), Some(lower)) if upper == lower => Some((FULL, Style::new().fg(upper))),
        (Some(upper), Some(lower)) => Some((UPPER_HALF, Style::new().fg(upper).bg(lower))),
    }
}
