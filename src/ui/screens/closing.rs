//! The scene that ends a hunt.

use ratatui::layout::Rect;

use super::{columns, split_bottom};
use crate::ui::painter::{Painter, below, cells, centred, row};
use crate::ui::palette::Background;
use crate::ui::typeset::text_width;
use crate::view::{ClosingView, Facing, Lighting, Mood, Portrait, Rgb, Size, Sprite, Tone};

/// The pixels of ground under everyone's feet, and behind them.
const GROUND: u16 = 2;
const DEPTH: u16 = 4;

/// A figure that the dawn has turned to stone, sunk in the ground until it is `height` at the most.
fn petrified(sprite: &Sprite, height: u16) -> Sprite {
    let stone = |Rgb(red, green, blue): Rgb| {
        let light = (f32::from(red) + 2.0 * f32::from(green) + f32::from(blue)) / 800.0;
        Rgb(0x18, 0x14, 0x28).towards(Rgb(0xd8, 0xd4, 0xdc), light.min(1.0))
    };
    Sprite::from_fn(sprite.width(), height.min(sprite.height() * 7 / 8), |x, y| {
        sprite.get(x, y).map(stone)
    })
}

impl Painter<'_> {
    pub(super) fn closing(&mut self, area: Rect, view: &ClosingView) {
        let area = centred(area, 140, 40);
        let longest = view.lines.iter().chain([&view.title]).map(text_width).max().unwrap_or(0);
        let width = area.width.min(76).min(cells(longest));
        let words = (self.height_of(&view.lines, width) + 2).min(area.height / 2);
        let [picture, words] = split_bottom(area, words + u16::from(area.height >= 28));
        match self.theme.shows_pixels() {
            true => self.last_scene(picture, view),
            false => self.last_figures(picture, view),
        }
        let words = centred(words, width, words.height);
        self.line_centred(row(words, u16::from(area.height >= 28)), &view.title);
        let mut rest = below(words, 1 + u16::from(area.height >= 28));
        for line in &view.lines {
            let place = centred(rest, cells(text_width(line)), rest.height);
            rest =
                below(rest, rest.height - self.paragraph(place, std::slice::from_ref(line)).height);
        }
    }

    fn last_figures(&mut self, area: Rect, view: &ClosingView) {
        let party = view.party.iter().rev().map(|one| (one, Facing::Right));
        let foes = view.foes.iter().filter(|_| !view.are_foes_slain).map(|one| (one, Facing::Left));
        let all = Vec::from_iter(party.chain(foes));
        for (place, (portrait, facing)) in columns(area, all.len()).into_iter().zip(all) {
            let fits = |size: &Size| size.side() <= place.width && size.rows() <= place.height;
            if let Some(size) = Size::LARGEST_FIRST.into_iter().find(fits) {
                self.portrait(place, portrait, (size, facing), Mood::Calm);
            }
        }
    }

    fn last_scene(&mut self, area: Rect, view: &ClosingView) {
        let (width, height) = (area.width, 2 * area.height);
        let count = cells(view.party.len() + view.foes.len());
        let fits = |size: &Size| {
            size.side() + 2 * GROUND <= height && size.side() * 3 / 4 * count <= width
        };
        let size = Size::LARGEST_FIRST.into_iter().find(fits).unwrap_or(Size::Tiny);
        // A boss looms even in death.
        let larger = if view.are_foes_slain && size == Size::Medium { Size::Large } else { size };
        let across = width.saturating_sub(larger.side() - size.side());
        let (floor, step) =
            (height.saturating_sub(GROUND), (across / count.max(1)).min(size.side()));
        let horizon = floor.saturating_sub(DEPTH);
        let scenery = view.backdrop.paint(width, height, horizon, view.lighting);

        let dawn = Background::Dark.ink(Tone::Warning);
        let foe = |one: &Portrait| match view.are_foes_slain {
            true => petrified(&one.sprite(larger).mirrored(), floor),
            false => one.sprite(size).mirrored(),
        };
        let member = |one: &Portrait| {
            let lower = if size == Size::Large { Size::Medium } else { Size::Small.min(size) };
            let own = one.sprite(if *one == view.grave { lower } else { size });
            let margin = (size.side() - own.width()) / 2;
            Sprite::from_fn(size.side(), own.height(), |x, y| own.get(x.checked_sub(margin)?, y))
        };
        let party = view.party.iter().rev().map(member);
        let first =
            i32::from(across.saturating_sub(step * count)) / 2 - i32::from(size.side() - step) / 2;
        let lefts = (0..).map(|place| first + place * i32::from(step));
        let figures = Vec::from_iter(party.chain(view.foes.iter().map(foe)).zip(lefts));
        let figure_at = |x: u16, y: u16| {
            figures.iter().rev().find_map(|(sprite, left)| {
                let (x, y) = (
                    (i32::from(x) - left).try_into().ok()?,
                    (y + sprite.height()).checked_sub(floor)?,
                );
                sprite.get(x, y)
            })
        };
        let sunlit = |x: u16, y: u16, colour: Rgb| {
            let out = (f32::from(x) - f32::from(width) / 2.0)
                .hypot(2.0 * (f32::from(y) - f32::from(horizon)));
            let glow = (1.0 - out / (0.6 * f32::from(width))).max(0.0);
            if view.lighting == Lighting::Light {
                colour.towards(dawn, 0.15 + 0.6 * glow * glow)
            } else {
                colour
            }
        };
        let pixel = |x, y| figure_at(x, y).or_else(|| Some(sunlit(x, y, scenery.get(x, y)?)));
        self.pixels(area, &Sprite::from_fn(width, height, pixel), Mood::Calm);
    }
}
