//! Sprites that stand still before a backdrop.

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::pixels::painted;
use crate::ui::painter::Painter;
use crate::ui::palette::Colours;
use crate::view::{Backdrop, Sprite};

/// The pixels of ground that lie behind those who stand on it.
const GROUND_BEHIND: u16 = 5;

impl Painter<'_> {
    /// Each sprite stands in the middle of the foot of its place. The ground is at the row `floor`.
    pub fn tableau(
        &mut self,
        area: Rect,
        backdrop: &Backdrop,
        floor: u16,
        sprites: &[(Rect, Sprite)],
    ) {
        let horizon = (floor.saturating_sub(area.y) * 2).saturating_sub(GROUND_BEHIND);
        let mut canvas = match self.theme.colours {
            Colours::Palette => Canvas::from_fn(area.width, area.height * 2, |_, _| None),
            _ => painted(
                backdrop,
                [area.width, area.height * 2, horizon],
                self.theme.background,
                0.0,
            ),
        };
        for (place, sprite) in sprites {
            let left = i32::from(place.x) - i32::from(area.x)
                + (i32::from(place.width) - i32::from(sprite.width())) / 2;
            let top =
                (i32::from(place.bottom()) - i32::from(area.y)) * 2 - i32::from(sprite.height());
            for (x, y) in
                (0..sprite.height()).flat_map(|y| (0..sprite.width()).map(move |x| (x, y)))
            {
                if let Some(colour) = sprite.get(x, y) {
                    canvas.blend(left + i32::from(x), top + i32::from(y), colour, 1.0);
                }
            }
        }
        self.canvas(area, &canvas);
    }
}
