//! Pixel art in half blocks, with line art for terminals that cannot show it.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::ui::painter::{Painter, after, cells, centred, row};
use crate::ui::theme::{FULL, LOWER_HALF, Theme, UPPER_HALF};
use crate::view::{Item, Mood, Portrait, Tone};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    Small,
    Large,
    /// The large picture at twice its size.
    Huge,
}

impl Scale {
    pub const LARGEST_FIRST: [Self; 3] = [Self::Huge, Self::Large, Self::Small];

    pub fn width(self) -> u16 {
        match self {
            Self::Small => 8,
            Self::Large => 16,
            Self::Huge => 32,
        }
    }

    pub fn height(self) -> u16 {
        self.width() / 2
    }
}

macro_rules! art {
    ($name:literal) => {
        include_str!(concat!("../../../assets/", $name, ".txt"))
    };
}

pub const TITLE: &str = art!("title");

fn source(portrait: Portrait) -> &'static str {
    match portrait {
        Portrait::Warrior => art!("portraits/warrior"),
        Portrait::Wizard => art!("portraits/wizard"),
        Portrait::Hunter => art!("portraits/hunter"),
        Portrait::Zombie => art!("portraits/zombie"),
        Portrait::Vampire => art!("portraits/vampire"),
        Portrait::Monster => art!("portraits/monster"),
        Portrait::Witch => art!("portraits/witch"),
        Portrait::Other => art!("portraits/other"),
        Portrait::Of(Item::Bat) => art!("items/bat"),
        Portrait::Of(Item::Quarterstaff) => art!("items/quarterstaff"),
        Portrait::Of(Item::Flail) => art!("items/flail"),
        Portrait::Of(Item::Wand) => art!("items/wand"),
        Portrait::Of(Item::Sword) => art!("items/sword"),
        Portrait::Of(Item::Bow) => art!("items/bow"),
        Portrait::Of(Item::Spell) => art!("items/spell"),
        Portrait::Of(Item::Potion) => art!("items/potion"),
        Portrait::Of(Item::Campfire) => art!("items/campfire"),
        Portrait::Of(Item::Anvil) => art!("items/anvil"),
        Portrait::Of(Item::Breastplate) => art!("items/breastplate"),
        Portrait::Of(Item::Charm) => art!("items/charm"),
        Portrait::Of(Item::Heart) => art!("items/heart"),
        Portrait::Of(Item::Boot) => art!("items/boot"),
    }
}

/// The lines under the header `[name]` of a picture file.
pub fn section<'a>(source: &'a str, name: &str) -> Vec<&'a str> {
    let is_header = |line: &&str| line.starts_with("[pixels") || line.starts_with("[text");
    let from_header = source.lines().skip_while(|line| line.trim_matches(['[', ']']) != name);
    from_header.skip(1).take_while(|line| !is_header(line)).collect()
}

impl Painter<'_> {
    /// Draws a portrait in the middle of `area`.
    pub fn portrait(&mut self, area: Rect, portrait: Portrait, scale: Scale, mood: Mood) {
        let size = if scale == Scale::Small { "small" } else { "large" };
        if self.theme.shows_pixels() {
            let pixels = section(source(portrait), &format!("pixels {size}"));
            return self.pixels(area, &pixels, if scale == Scale::Huge { 2 } else { 1 }, mood);
        }
        let style = match mood {
            Mood::Calm => Style::new(),
            Mood::Struck => self.theme.flash(),
            Mood::Dead => self.theme.tone(Tone::Muted),
        };
        self.line_art(area, &section(source(portrait), &format!("text {size}")), style);
    }

    pub fn line_art(&mut self, area: Rect, lines: &[&str], style: Style) {
        let width = lines.iter().map(|line| line.len()).max().unwrap_or(0);
        let area = centred(area, cells(width), cells(lines.len()));
        for (y, line) in (0..).zip(lines) {
            self.put(row(area, y), line, style);
        }
    }

    pub fn pixels(&mut self, area: Rect, pixels: &[&str], zoom: u16, mood: Mood) {
        let width = cells(pixels.first().map_or(0, |line| line.len()));
        let area = centred(area, width * zoom, (cells(pixels.len()) * zoom).div_ceil(2));
        let colour_at = |x: u16, y: u16| {
            let line = pixels.get(usize::from(y / zoom))?;
            let colour = Theme::pixel(*line.as_bytes().get(usize::from(x / zoom))?)?;
            Some(self.theme.in_mood(colour, mood))
        };
        let strokes: Vec<_> = (0..area.height)
            .flat_map(|y| (0..area.width).map(move |x| (x, y)))
            .filter_map(|(x, y)| Some((x, y, cell(colour_at(x, 2 * y), colour_at(x, 2 * y + 1))?)))
            .collect();
        for (x, y, (glyph, style)) in strokes {
            self.repeat(after(row(area, y), x), glyph, 1, style);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_portrait_has_its_four_pictures_at_their_sizes() {
        let assets = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
        let files = ["portraits", "items"].map(|folder| assets.join(folder).read_dir().unwrap());
        for portrait in files.into_iter().flatten().map(|file| file.unwrap().path()) {
            let source = std::fs::read_to_string(&portrait).unwrap();
            for (size, side) in [("large", 16), ("small", 8)] {
                let pixels = section(&source, &format!("pixels {size}"));
                assert_eq!(pixels.len(), side, "{portrait:?}");
                assert!(pixels.iter().all(|line| line.len() == side), "{portrait:?}");
                let is_known = |letter| letter == b'.' || Theme::pixel(letter).is_some();
                assert!(pixels.concat().bytes().all(is_known), "{portrait:?}");

                let text = section(&source, &format!("text {size}"));
                assert_eq!(text.len(), side / 2, "{portrait:?}");
                assert!(text.iter().all(|line| line.is_ascii() && line.len() <= side));
            }
        }
    }
}
