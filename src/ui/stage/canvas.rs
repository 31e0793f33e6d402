//! Pixels that can be blended, and then drawn two to a cell.

use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::ui::painter::Painter;
use crate::ui::theme::{LOWER_HALF, UPPER_HALF, exact};
use crate::view::Rgb;

#[derive(Clone)]
pub struct Canvas {
    width: u16,
    height: u16,
    /// Where there is none, the terminal's background shows.
    pixels: Vec<Option<Rgb>>,
    /// What sets a figure off from whatever is behind it.
    pub rim: Rgb,
}

impl Canvas {
    pub fn from_fn(width: u16, height: u16, pixel: impl Fn(u16, u16) -> Option<Rgb>) -> Self {
        let pixel = &pixel;
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| pixel(x, y))).collect();
        Self { width, height, pixels, rim: Rgb::default() }
    }

    /// Lays `colour` over a pixel. Over nothing, a faint colour is left out.
    pub fn blend(&mut self, x: i32, y: i32, colour: Rgb, strength: f32) {
        if !(0..self.width.into()).contains(&x) || !(0..self.height.into()).contains(&y) {
            return;
        }
        let pixel = &mut self.pixels[y as usize * usize::from(self.width) + x as usize];
        *pixel = match *pixel {
            Some(under) if strength < 1.0 => Some(under.towards(colour, strength.max(0.0))),
            under if strength < 0.45 => under,
            _ => Some(colour),
        };
    }

    /// Moves every pixel this share of the way to `colour`.
    pub fn wash(&mut self, colour: Rgb, share: f32) {
        self.pixels.iter_mut().flatten().for_each(|pixel| *pixel = pixel.towards(colour, share));
    }
}

impl Painter<'_> {
    pub(super) fn canvas(&mut self, area: Rect, canvas: &Canvas) {
        let width = usize::from(canvas.width.max(1));
        for (y, pair) in (area.y..).zip(canvas.pixels.chunks_exact(2 * width)) {
            for (x, (upper, lower)) in (area.x..).zip(pair[..width].iter().zip(&pair[width..])) {
                let Some(cell) = self.buffer.cell_mut((x, y)) else { continue };
                let colour = |pixel: &Rgb| exact(*pixel);
                // A blank is cheaper to send than a block, and leaves no seams in any font.
                let (glyph, ink, paper) =
                    match (upper.as_ref().map(colour), lower.as_ref().map(colour)) {
                        (None, None) => continue,
                        (Some(upper), Some(lower)) if upper == lower => (" ", Color::Reset, lower),
                        (Some(upper), lower) => (UPPER_HALF, upper, lower.unwrap_or(Color::Reset)),
                        (None, Some(lower)) => (LOWER_HALF, lower, Color::Reset),
                    };
                cell.set_symbol(glyph).set_fg(ink).set_bg(paper);
            }
        }
    }
}
