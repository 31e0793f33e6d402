//! Every word stands out from its background by at least 4.5 to 1, as WCAG measures it.

use ratatui::style::Color;
use termprofile::anstyle::{Ansi256Color, RgbColor};

use super::driver::{COLOURED, Driver};
use crate::ui::{Background, Colours, Theme, is_drawing};
use crate::view::{Element, Tone};

fn luminance(colour: Color) -> f64 {
    let RgbColor(red, green, blue) = match colour {
        Color::Rgb(red, green, blue) => RgbColor(red, green, blue),
        Color::Indexed(index) => termprofile::ansi256_to_rgb(Ansi256Color(index)),
        other => unreachable!("{other} is the terminal's to choose"),
    };
    let linear = |part: u8| match f64::from(part) / 255.0 {
        part @ ..=0.04045 => part / 12.92,
        part => ((part + 0.055) / 1.055).powf(2.4),
    };
    0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
}

fn contrast(ink: Color, paper: Color) -> f64 {
    let ratio = (luminance(ink) + 0.05) / (luminance(paper) + 0.05);
    ratio.max(1.0 / ratio)
}

fn themes() -> impl Iterator<Item = Theme> {
    [Colours::True, Colours::Indexed].into_iter().flat_map(|colours| {
        [Background::Dark, Background::Light].map(|background| Theme {
            colours,
            background,
            ..COLOURED
        })
    })
}

#[track_caller]
pub fn assert_legible(driver: &Driver, name: &str) {
    for theme in themes() {
        for cell in driver.buffer(theme).content.iter().filter(|cell| !is_drawing(cell.symbol())) {
            let ratio = contrast(cell.fg, cell.bg);
            assert!(ratio >= 4.5, "{ratio:.2} on {name} in {theme:?}: {cell:?}");
        }
    }
}

#[test]
fn the_measure_is_that_of_wcag() {
    let grey = |level| Color::Rgb(level, level, level);
    assert!((contrast(grey(0), grey(255)) - 21.0).abs() < 1e-9);
    assert!((contrast(grey(0x77), grey(255)) - 4.48).abs() < 0.005);
}

#[test]
fn every_tone_reads_on_the_paper() {
    use {Element::*, Tone::*};
    let elements = [Steel, Fire, Cold, Lightning, Poison, Radiant, Shadow, Arcane].map(Of);
    let tones = [Plain, Muted, Strong, Accent, Party, Foes, Good, Bad, Warning, Magic, Armor];
    for Theme { colours, background, .. } in themes() {
        for tone in tones.into_iter().chain(elements) {
            let [ink, paper] =
                [background.ink(tone), background.paper()].map(|it| colours.nearest(it));
            assert!(contrast(ink, paper) >= 4.5, "{tone:?} on {background:?} in {colours:?}");
        }
    }
}
