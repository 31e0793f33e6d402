//! The colours of the dark and the light theme, and their nearest in a terminal that has fewer.

use ratatui::style::Color;
use termprofile::anstyle::RgbColor;

use crate::view::{Element, Rgb, Tone};

/// How many colours the terminal has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Colours {
    True,
    /// The 256 of xterm.
    Indexed,
    /// The sixteen that the terminal's owner chose, on the terminal's own background.
    Palette,
    None,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Background {
    Dark,
    Light,
}

pub const WHITE: Rgb = hex(0xffffff);
/// The darkest colour: outlines and shadows.
pub const NIGHT: Rgb = hex(0x0c0a14);

pub const fn hex(code: u32) -> Rgb {
    let [_, red, green, blue] = code.to_be_bytes();
    Rgb(red, green, blue)
}

impl Background {
    fn pick(self, dark: u32, light: u32) -> Rgb {
        hex(if self == Self::Dark { dark } else { light })
    }

    pub fn paper(self) -> Rgb {
        self.pick(0x15131e, 0xfbf8f1)
    }

    /// The paper under whatever is selected.
    pub fn highlight(self) -> Rgb {
        self.pick(0x453a70, 0xffdf94)
    }

    /// Borders, and the empty part of a gauge. It is too faint for words.
    pub fn rule(self) -> Rgb {
        self.pick(0x4a4462, 0xc2b9a8)
    }

    /// The colour of words, which have a contrast of at least 4.5 to 1 on the paper.
    pub fn ink(self, tone: Tone) -> Rgb {
        match tone {
            Tone::Plain => self.pick(0xd9d5e5, 0x2e2a38),
            Tone::Muted => self.pick(0x9892ad, 0x645d72),
            Tone::Strong => self.pick(0xffffff, 0x100e18),
            Tone::Accent => self.pick(0xffcb5c, 0x874f00),
            Tone::Party => self.pick(0x62d6ea, 0x006080),
            Tone::Foes => self.pick(0xff85b3, 0xad1560),
            Tone::Good => self.pick(0x7fdd7c, 0x14682a),
            Tone::Bad => self.pick(0xff6f64, 0xb81f18),
            Tone::Warning => self.pick(0xf7ad52, 0x925200),
            Tone::Magic => self.pick(0xc9a2ff, 0x6f34c4),
            Tone::Armor => self.pick(0x8db4ff, 0x2552bd),
            Tone::Of(Element::Steel) => self.ink(Tone::Strong),
            Tone::Of(Element::Fire) => self.pick(0xff9142, 0xad3a00),
            Tone::Of(Element::Cold) => self.pick(0x9ae6ff, 0x00628f),
            Tone::Of(Element::Lightning) => self.pick(0xfff25e, 0x6b6000),
            Tone::Of(Element::Poison) => self.pick(0xb2ee48, 0x3d6b00),
            Tone::Of(Element::Radiant) => self.pick(0xffe9a6, 0x7d5a00),
            Tone::Of(Element::Shadow) => self.pick(0xd581e8, 0x861f9c),
            Tone::Of(Element::Arcane) => self.ink(Tone::Magic),
        }
    }

    /// The colour of bars and lines, which on light paper can be brighter than words can.
    pub fn paint(self, tone: Tone) -> Rgb {
        match (self, tone) {
            (Self::Light, Tone::Good) => hex(0x3aa64a),
            (Self::Light, Tone::Warning | Tone::Accent) => hex(0xd98a0b),
            (Self::Light, Tone::Bad) => hex(0xe0433a),
            (Self::Light, Tone::Armor) => hex(0x5583e6),
            (Self::Light, Tone::Party) => hex(0x0f8db0),
            (Self::Light, Tone::Foes) => hex(0xd43c85),
            _ => self.ink(tone),
        }
    }

    /// A tone among the sixteen. Yellow, green and cyan are too pale to read on white.
    pub fn named(self, tone: Tone) -> Color {
        let (dark, light) = match tone {
            Tone::Plain | Tone::Muted | Tone::Strong | Tone::Of(Element::Steel) => {
                (Color::Reset, Color::Reset)
            }
            Tone::Accent | Tone::Warning => (Color::Yellow, Color::Red),
            Tone::Of(Element::Lightning | Element::Radiant) => (Color::LightYellow, Color::Red),
            Tone::Party | Tone::Of(Element::Cold) => (Color::Cyan, Color::Blue),
            Tone::Foes => (Color::LightMagenta, Color::Magenta),
            Tone::Good | Tone::Of(Element::Poison) => (Color::Green, Color::Reset),
            Tone::Bad | Tone::Of(Element::Fire) => (Color::LightRed, Color::Red),
            Tone::Magic | Tone::Of(Element::Shadow | Element::Arcane) => {
                (Color::LightMagenta, Color::Magenta)
            }
            Tone::Armor => (Color::LightBlue, Color::Blue),
        };
        if self == Self::Dark { dark } else { light }
    }
}

impl Colours {
    /// The nearest that the terminal can show.
    pub fn nearest(self, Rgb(red, green, blue): Rgb) -> Color {
        match self {
            Self::True => Color::Rgb(red, green, blue),
            Self::Indexed => {
                Color::Indexed(termprofile::rgb_to_ansi256(RgbColor(red, green, blue)))
            }
            Self::Palette => of_sixteen(red, green, blue),
            Self::None => Color::Reset,
        }
    }
}

/// By hue and not by distance, which would turn all but the purest colours grey.
fn of_sixteen(red: u8, green: u8, blue: u8) -> Color {
    use Color::*;
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    if most - least < 40 {
        return match most {
            0..50 => Black,
            50..150 => DarkGray,
            150..225 => Gray,
            _ => White,
        };
    }
    let is_lit = |part: u8| part - least > (most - least) / 5 * 2;
    // Browns, as of skin and wood, pass better for yellow than for red.
    let is_brown = red == most && blue == least && green - least > (most - least) / 5;
    let (dim, bright) = match [is_lit(red), is_lit(green) || is_brown, is_lit(blue)] {
        [true, false, false] => (Red, LightRed),
        [true, true, _] => (Yellow, LightYellow),
        [true, false, true] => (Magenta, LightMagenta),
        [false, true, false] => (Green, LightGreen),
        [false, true, true] => (Cyan, LightCyan),
        [false, false, _] => (Blue, LightBlue),
    };
    if most > 200 { bright } else { dim }
}
