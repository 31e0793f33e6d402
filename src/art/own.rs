//! A user's drawing at every size.

use super::canvas::{fitted, lettered};
use super::palette::Inks;
use crate::domain::model::drawing::Drawing;
use crate::view::{Rgb, Size, Sprite};

/// The most pixels each way.
pub const PIXEL_LIMIT: usize = Size::Large.side() as usize;
/// The most columns and rows of line art.
pub const LINE_ART_LIMIT: (usize, usize) =
    (Size::Medium.side() as usize, Size::Medium.rows() as usize);

/// Whether `letter` has a colour without being given one.
pub fn has_standard_colour(letter: u8) -> bool {
    Inks::new([]).of(letter).is_some()
}

pub(super) fn sprite(drawing: &Drawing, size: Size) -> Sprite {
    let colours = drawing.colours.iter();
    let inks = Inks::new(colours.map(|&(letter, [r, g, b])| (letter, Rgb(r, g, b))));
    fitted(&Vec::from_iter(drawing.pixels.iter().map(|rows| inks.sprite(rows))), size)
}

/// The largest of its line art that fits, or else the silhouette of its pixels.
pub(super) fn line_art(drawing: &Drawing, size: Size) -> Vec<String> {
    let fits = |lines: &&Vec<String>| {
        lines.len() <= size.rows().into() && lines.iter().all(|it| it.len() <= size.side().into())
    };
    if let Some(lines) = drawing.line_art.iter().filter(fits).max_by_key(|lines| lines.len()) {
        return lettered(&[lines], size);
    }
    let sprite = sprite(drawing, size);
    let stroke = |x, y| match (sprite.get(x, 2 * y), sprite.get(x, 2 * y + 1)) {
        (None, None) => ' ',
        (Some(_), None) => '"',
        (None, Some(_)) => ',',
        (Some(_), Some(_)) => '#',
    };
    (0..size.rows()).map(|y| (0..size.side()).map(|x| stroke(x, y)).collect()).collect()
}
