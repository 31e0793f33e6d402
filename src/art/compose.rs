//! A portrait from its layers: cape, armor, head and weapon, and a boss's crown and glow.

use std::sync::{Mutex, PoisonError};

use super::canvas::{at, fitted, laid_over, lettered};
use super::files::CROWN;
use super::look::Look;
use super::own;
use super::palette::OUTLINE;
use super::sheet::Sheet;
use crate::view::{Portrait, Rgb, Size, Sprite};

const SIZES: [(Size, &str); 4] = [
    (Size::Tiny, "tiny"),
    (Size::Small, "small"),
    (Size::Medium, "medium"),
    (Size::Large, "large"),
];
/// More looks than one screen shows.
const KEPT: usize = 256;
const GLOW: Rgb = Rgb(0xb0, 0x18, 0x50);

impl Look {
    /// Views are built for every frame, so each look is composed once and then shared.
    pub fn portrait(self) -> Portrait {
        static COMPOSED: Mutex<Vec<(Look, Portrait)>> = Mutex::new(Vec::new());
        let mut composed = COMPOSED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, portrait)) = composed.iter().find(|(look, _)| *look == self) {
            return portrait.clone();
        }
        if composed.len() == KEPT {
            composed.clear();
        }
        let portrait = Portrait::new(self.sprites(), self.line_art());
        composed.push((self, portrait.clone()));
        portrait
    }

    fn over_the_armor(&self) -> impl Iterator<Item = &'static Sheet> {
        [self.figure].into_iter().chain(self.off_hand).chain(self.held)
    }

    fn sprites(&self) -> [Sprite; 4] {
        let dyes = match (self.palette, self.armor) {
            (Some(palette), Some(_)) => palette.dyes,
            // A goblin in blue is still green.
            (Some(palette), None) => self.figure.dyes().dressed_in(&palette.dyes),
            (None, _) => self.figure.dyes(),
        };
        let layer = |sheet: &Sheet, suffix: &str| {
            let inks = sheet.inks(&dyes);
            SIZES.map(|(_, name)| inks.sprite(sheet.section(&format!("{name}{suffix}"))))
        };
        let mut layers = vec![layer(self.figure, " behind")];
        layers.extend(self.armor.map(|armor| layer(armor, "")));
        layers.extend(self.over_the_armor().map(|sheet| layer(sheet, "")));
        SIZES.map(|(size, name)| {
            let figure = match &self.drawing {
                Some(drawing) => own::sprite(drawing, size),
                None => layers.iter().fold(fitted(&[], size), |under, layer| {
                    laid_over(&under, &layer[size as usize], (0, 0))
                }),
            };
            if self.boss { self.crowned(&figure, size, name) } else { figure }
        })
    }

    /// A drawing of its own is left as it was drawn.
    fn crowned(&self, figure: &Sprite, size: Size, name: &str) -> Sprite {
        let crown = CROWN.inks(&CROWN.dyes()).sprite(CROWN.section(name));
        let (x, y) = self.brow(size as usize).unwrap_or_else(|| summit(figure));
        let corner = (x - i32::from(crown.width()) / 2, (y + 1 - i32::from(crown.height())).max(0));
        let figure =
            if self.drawing.is_some() { figure } else { &laid_over(figure, &crown, corner) };
        // Only the large figures have an outline.
        if size == Size::Large { glowing(figure) } else { figure.clone() }
    }

    /// Where the middle of a crown's rim goes, from the `place`th pair of the key `crown`.
    fn brow(&self, place: usize) -> Option<(i32, i32)> {
        let (x, y) = self.figure.about("crown")?.split(' ').nth(place)?.split_once(',')?;
        x.parse().ok().zip(y.parse().ok())
    }

    fn line_art(&self) -> [Vec<String>; 3] {
        [SIZES[0], SIZES[1], SIZES[2]].map(|(size, name)| {
            let section = format!("text {name}");
            let sheets = self.armor.into_iter().chain(self.over_the_armor());
            let layers = Vec::from_iter(sheets.map(|sheet| sheet.section(&section)));
            let mut lines = match &self.drawing {
                Some(drawing) => own::line_art(drawing, size),
                None => lettered(&layers, size),
            };
            if self.boss && self.drawing.is_none() {
                crown_lines(&mut lines, self.brow(size as usize).map(|(x, _)| x as usize));
            }
            lines
        })
    }
}

/// The middle of a figure's highest row.
fn summit(figure: &Sprite) -> (i32, i32) {
    let row = |y| Vec::from_iter((0..figure.width()).filter(|x| figure.get(*x, y).is_some()));
    let mut rows = (0..figure.height()).map(|y| (row(y), y));
    let top = rows.find(|(row, _)| !row.is_empty());
    top.map_or((0, 0), |(row, y)| (row[row.len() / 2].into(), y.into()))
}

/// The figure with its dark outline lit up.
fn glowing(figure: &Sprite) -> Sprite {
    Sprite::from_fn(figure.width(), figure.height(), |x, y| {
        let pixel = figure.get(x, y)?;
        let (x, y) = (i32::from(x), i32::from(y));
        let beside = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
        let is_edge = beside.into_iter().any(|(x, y)| at(figure, x, y).is_none());
        Some(if pixel == OUTLINE && is_edge { GLOW } else { pixel })
    })
}

/// The crown takes the row above the head, or the top one.
fn crown_lines(lines: &mut [String], middle: Option<usize>) {
    const CROWN: &str = "\\WW/";
    let top = lines.iter().position(|line| !line.trim().is_empty()).unwrap_or(0);
    let line = &mut lines[top.saturating_sub(1)];
    let left = middle.unwrap_or(line.len() / 2).saturating_sub(2).min(line.len() - CROWN.len());
    line.replace_range(left..left + CROWN.len(), CROWN);
}
