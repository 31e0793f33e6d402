//! Putting pictures on a canvas, and one over another.

use crate::view::{Size, Sprite};

/// `top` over `under`, with its corner at `(left, down)`.
pub fn laid_over(under: &Sprite, top: &Sprite, (left, down): (i32, i32)) -> Sprite {
    Sprite::from_fn(under.width(), under.height(), |x, y| {
        at(top, i32::from(x) - left, i32::from(y) - down).or(under.get(x, y))
    })
}

pub fn at(sprite: &Sprite, x: i32, y: i32) -> Option<crate::view::Rgb> {
    sprite.get(x.try_into().ok()?, y.try_into().ok()?)
}

/// The best of `drawn` for a canvas, enlarged or reduced if need be, on the middle of its floor.
pub fn fitted(drawn: &[Sprite], size: Size) -> Sprite {
    let side = size.side();
    let extent = |sprite: &&Sprite| sprite.width().max(sprite.height());
    let drawn = || drawn.iter().filter(|sprite| extent(sprite) > 0);
    let fitting = drawn().filter(|sprite| extent(sprite) <= side).max_by_key(extent);
    let sprite = match (fitting, drawn().min_by_key(extent)) {
        (Some(sprite), _) => sprite.zoomed(side / extent(&sprite)),
        (None, Some(sprite)) => reduced(sprite, side, extent(&sprite)),
        (None, None) => Sprite::default(),
    };
    let corner = (i32::from(side - sprite.width()) / 2, i32::from(side - sprite.height()));
    laid_over(&Sprite::from_fn(side, side, |_, _| None), &sprite, corner)
}

/// Each pixel takes the commonest colour of those that it stands for, so thin lines survive.
fn reduced(sprite: &Sprite, to: u16, from: u16) -> Sprite {
    let scaled = |length: u16| (length * to).div_ceil(from);
    let span = |place: u16| place * from / to..(place + 1) * from / to;
    Sprite::from_fn(scaled(sprite.width()), scaled(sprite.height()), |x, y| {
        let block = || span(y).flat_map(|y| span(x).filter_map(move |x| sprite.get(x, y)));
        block().max_by_key(|colour| block().filter(|other| other == colour).count())
    })
}

/// Lines made as long as the longest.
pub fn padded(lines: &[&str]) -> Vec<String> {
    let width = lines.iter().map(|line| line.len()).max().unwrap_or(0);
    lines.iter().map(|line| format!("{line:width$}")).collect()
}

/// Layers of line art from the back forwards, through whose spaces the others show.
pub fn lettered(layers: &[&[impl AsRef<str>]], size: Size) -> Vec<String> {
    let rows = usize::from(size.rows());
    let lengths = layers.iter().flat_map(|lines| lines.iter().map(|line| line.as_ref().len()));
    let margin = usize::from(size.side()).saturating_sub(lengths.max().unwrap_or(0)) / 2;
    let stroke = |x: usize, y: usize| {
        let strokes = layers.iter().rev().filter_map(|lines| {
            let line = lines.get((y + lines.len()).checked_sub(rows)?)?;
            line.as_ref().as_bytes().get(x.checked_sub(margin)?).copied()
        });
        strokes.map(char::from).find(|stroke| *stroke != ' ').unwrap_or(' ')
    };
    (0..rows).map(|y| (0..size.side().into()).map(|x| stroke(x, y)).collect()).collect()
}
