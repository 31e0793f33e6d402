//! Numbers and titles in letters of pixels.

use super::canvas::Canvas;
use super::scene::Point;
use crate::ui::palette::{NIGHT, WHITE};
use crate::view::Rgb;

/// A line of characters, and under each its five rows.
const LETTERS: &str = include_str!("../../../assets/letters.txt");
const HEIGHT: i32 = 5;

pub struct Lettering {
    dots: Vec<(i32, i32)>,
    width: i32,
    zoom: i32,
}

impl Lettering {
    /// `None` if some character has no letter.
    pub fn new(words: &str, zoom: i32) -> Option<Self> {
        let (index, rows) = LETTERS.split_once('\n')?;
        let (mut dots, mut width) = (Vec::new(), 0);
        for character in words.chars() {
            if character == ' ' {
                width += 2;
                continue;
            }
            let start = index.find(character.to_ascii_uppercase())?;
            let mut wide = 0;
            for (y, row) in (0..).zip(rows.lines()) {
                let letter = row.get(start..)?.split(' ').next()?;
                dots.extend(letter.match_indices('#').map(|(x, _)| (width + x as i32, y)));
                wide = letter.len() as i32;
            }
            width += wide + 1;
        }
        Some(Self { dots, width: width - 1, zoom })
    }

    pub fn width(&self) -> i32 {
        self.width * self.zoom
    }

    pub fn height(&self) -> i32 {
        HEIGHT * self.zoom
    }
}

impl Canvas {
    /// Writes under the middle of `top`, lit from above and outlined so that it reads on any sky.
    pub fn write(&mut self, letters: &Lettering, top: Point, colour: Rgb) {
        let (left, top, zoom) = (top.x as i32 - letters.width() / 2, top.y as i32, letters.zoom);
        for outline in [1, 0] {
            for &(x, y) in &letters.dots {
                let lit = colour.towards(WHITE, 0.12 * (3 - y).max(0) as f32);
                for dy in -outline..zoom + outline {
                    for dx in -outline..zoom + outline {
                        let colour = if outline == 1 { NIGHT } else { lit };
                        self.blend(left + x * zoom + dx, top + y * zoom + dy, colour, 1.0);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_letter_and_digit_has_a_shape_of_its_own() {
        let mut shapes = std::collections::BTreeSet::new();
        for character in ('A'..='Z').chain('0'..='9').chain(['+', '-']) {
            let letter = Lettering::new(&character.to_string(), 1).unwrap();
            assert!(!letter.dots.is_empty() && shapes.insert(letter.dots), "{character}");
        }
        assert!(Lettering::new("勇者", 1).is_none());
    }
}
