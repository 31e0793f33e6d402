//! Every style and glyph. Nothing is told by colour alone.
//!
//! With 256 colours or more the theme paints its own background, so that its contrast holds on any
//! terminal. With fewer it keeps to the terminal's palette and background.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier, Style};
use ratatui::symbols::Marker;

use super::palette::{Background, Colours, WHITE, hex};
use crate::view::{Icon, Mood, Rgb, Tone};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Glyphs {
    Unicode,
    Ascii,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Theme {
    pub colours: Colours,
    pub background: Background,
    pub glyphs: Glyphs,
}

pub const FULL: &str = "█";
pub const DARK: &str = "▓";
pub const MEDIUM: &str = "▒";
pub const LIGHT: &str = "░";
/// A gauge's parts differ in height, and leave a line of air between stacked gauges.
pub const BAR: &str = "▇";
pub const ARMOR_BAR: &str = "▅";
pub const DRAINING_BAR: &str = "▃";
pub const EMPTY_BAR: &str = "▁";
pub const UPPER_HALF: &str = "▀";
pub const LOWER_HALF: &str = "▄";
pub const ELLIPSIS: &str = "…";
pub const DOT: &str = "·";
pub const POINT: char = '█';
pub const RULE: &str = "─";
pub const AXIS: &str = "│";
/// Between the front and the back of a side.
pub const LANE: &str = "┊";
pub const PREVIOUS: &str = "◂";
pub const NEXT: &str = "▸";
pub const METER_FULL: &str = "━";
pub const METER_EMPTY: &str = "╌";
/// A cell filled from below, by eighths.
pub const RISING: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

/// Each glyph that the program draws or writes, and what stands for it under `--ascii`.
const ASCII: [(&str, &str); 29] = [
    ("█▇▆", "#"),
    ("▓▅▄▀", "="),
    ("▒▃", ":"),
    ("░·", "."),
    ("▁▂", "_"),
    ("━", "="),
    ("─╌", "-"),
    ("│┃┊", "|"),
    ("╭╮╰╯┌┐└┘┏┓┗┛├┤", "+"),
    ("…", "~"),
    ("▸→", ">"),
    ("◂←«", "<"),
    ("↑▲", "^"),
    ("↓", "v"),
    ("±", "~"),
    ("•●★✦", "*"),
    ("✧", "'"),
    ("○", "o"),
    ("◎", "@"),
    ("◆", "0"),
    ("×", "x"),
    ("†", "X"),
    ("»", ">"),
    ("♥", "!"),
    ("≈", "~"),
    ("–−", "-"),
    ("◇", "O"),
    ("▼", "v"),
    ("◈", "%"),
];

impl Theme {
    pub fn has_own_paper(&self) -> bool {
        matches!(self.colours, Colours::True | Colours::Indexed)
    }

    /// `own` where the terminal can show it, and else the nearest of its palette to `tone`.
    fn coloured(&self, own: Rgb, tone: Tone) -> Style {
        match self.colours {
            Colours::True | Colours::Indexed => Style::new().fg(exact(own)),
            _ if tone == Tone::Muted => Style::new().dim(),
            Colours::Palette => Style::new().fg(self.background.named(tone)),
            Colours::None => Style::new(),
        }
    }

    pub fn tone(&self, tone: Tone) -> Style {
        let style = self.coloured(self.background.ink(tone), tone);
        match tone {
            Tone::Strong | Tone::Accent | Tone::Party | Tone::Foes | Tone::Of(_) => style.bold(),
            _ => style,
        }
    }

    /// A tone for blocks and lines, and not for words.
    pub fn fill(&self, tone: Tone) -> Style {
        self.coloured(self.background.paint(tone), tone)
    }

    /// White figures on a bar of this tone.
    pub fn written_on(&self, tone: Tone) -> Style {
        let bar = hex(match tone {
            Tone::Good => 0x127a24,
            Tone::Warning => 0x96600a,
            Tone::Bad => 0xb42424,
            Tone::Armor => 0x2c58b8,
            _ => 0x403c50,
        });
        Style::new().fg(exact(WHITE)).bg(exact(bar)).bold()
    }

    /// A faint background.
    pub fn wash(&self, tone: Tone) -> Style {
        let tint = self.background.paper().towards(self.background.paint(tone), 0.16);
        if self.colours == Colours::True { Style::new().bg(exact(tint)) } else { Style::new() }
    }

    pub fn border(&self, focused: bool) -> Style {
        match focused {
            true => self.fill(Tone::Accent),
            false => self.coloured(self.background.rule(), Tone::Muted),
        }
    }

    pub fn selection(&self) -> Style {
        match self.has_own_paper() {
            true => self.tone(Tone::Strong).bg(exact(self.background.highlight())),
            false => Style::new().reversed(),
        }
    }

    pub fn flash(&self) -> Style {
        self.tone(Tone::Bad).reversed()
    }

    /// Sends a cell into the background, behind a popup or on the card of the dead.
    pub fn veil(&self, cell: &mut Cell) {
        let paper = self.background.paper();
        let faded = |colour| match colour {
            Color::Rgb(red, green, blue) => exact(Rgb(red, green, blue).towards(paper, 0.6)),
            other => other,
        };
        if !self.has_own_paper() {
            cell.modifier.insert(Modifier::DIM);
        } else if is_drawing(cell.symbol()) {
            (cell.fg, cell.bg) = (faded(cell.fg), faded(cell.bg));
        } else {
            cell.set_style(Style::reset().patch(self.tone(Tone::Muted)));
        }
    }

    pub fn health(&self, fraction: f64) -> Style {
        self.fill(health_tone(fraction))
    }

    /// The shade of a chance in a heat map. It grows denser as it rises, so it reads without colour.
    pub fn heat(&self, chance: f64) -> (&'static str, Tone) {
        let (glyph, tone) = match chance {
            ..0.2 => (DOT, Tone::Foes),
            ..0.4 => (LIGHT, Tone::Foes),
            ..0.6 => (MEDIUM, Tone::Warning),
            ..0.8 => (DARK, Tone::Party),
            _ => (FULL, Tone::Party),
        };
        let is_blank = self.glyphs == Glyphs::Ascii && glyph == DOT;
        (if is_blank { " " } else { glyph }, tone)
    }

    pub fn icon(&self, icon: Icon) -> &'static str {
        match icon {
            Icon::Pointer => NEXT,
            Icon::Hit => "×",
            Icon::Miss => "~",
            Icon::Death => "†",
            Icon::Spell => "✦",
            Icon::Prepare => "✧",
            Icon::Exposed => "◎",
            Icon::Guard => "◆",
            Icon::Opening => "»",
            Icon::Potion => "♥",
            Icon::Raised => "▲",
            Icon::Star => "★",
            Icon::Bullet => "●",
            Icon::Ring => "○",
            Icon::Warning => "!",
            Icon::TurningPoint => "◇",
            Icon::Target => "▼",
            Icon::Ward => "◈",
            Icon::Back => "«",
            Icon::Aloft => "↑",
        }
    }

    /// Arrow keys are spelt out where `^v` and `<>` would be taken for other keys.
    pub fn keys(&self, label: &str) -> String {
        let names = [("←→↑↓", "arrows"), ("↑↓", "Up/Down"), ("←→", "Left/Right"), ("→", "Right")];
        let spelt =
            names.iter().find(|(arrows, _)| *arrows == label && self.glyphs == Glyphs::Ascii);
        spelt.map_or(label, |(_, name)| name).to_owned()
    }

    pub fn chart_marker(&self) -> Marker {
        match self.glyphs {
            Glyphs::Unicode => Marker::Braille,
            Glyphs::Ascii => Marker::Dot,
        }
    }

    /// Pixel art needs both half blocks and colour.
    pub fn shows_pixels(&self) -> bool {
        self.colours != Colours::None && self.glyphs == Glyphs::Unicode
    }

    /// A pixel's colour while its portrait flashes or lies dead.
    pub fn in_mood(&self, colour: Rgb, mood: Mood) -> Color {
        exact(match mood {
            Mood::Calm => colour,
            Mood::Struck => colour.towards(self.background.paint(Tone::Bad), 0.7),
            Mood::Dead => colour.towards(self.background.rule(), 0.75),
        })
    }

    /// The last pass over a frame, so that no widget can forget the paper, the terminal's depth of
    /// colour or `--ascii`. Names stay as typed.
    pub fn finish(&self, buffer: &mut Buffer) {
        let nearest = |colour, unset| match colour {
            Color::Rgb(red, green, blue) => self.colours.nearest(Rgb(red, green, blue)),
            Color::Reset => unset,
            named => named,
        };
        let [ink, paper] = [self.background.ink(Tone::Plain), self.background.paper()]
            .map(|own| if self.has_own_paper() { self.colours.nearest(own) } else { Color::Reset });
        for cell in &mut buffer.content {
            (cell.fg, cell.bg) = (nearest(cell.fg, ink), nearest(cell.bg, paper));
            if self.glyphs == Glyphs::Ascii
                && !cell.symbol().is_ascii()
                && let Some((_, plain)) = ASCII.iter().find(|(all, _)| all.contains(cell.symbol()))
            {
                cell.set_symbol(plain);
            }
        }
    }
}

/// The tone of hit points at this fraction of their maximum.
pub fn health_tone(fraction: f64) -> Tone {
    match fraction {
        ..=0.25 => Tone::Bad,
        ..=0.5 => Tone::Warning,
        _ => Tone::Good,
    }
}

/// A colour as it is, until [`Theme::finish`] finds the terminal's nearest.
pub fn exact(Rgb(red, green, blue): Rgb) -> Color {
    Color::Rgb(red, green, blue)
}

/// Whether a glyph is a blank, a line, a block or braille, and so not for reading.
pub fn is_drawing(glyph: &str) -> bool {
    glyph.starts_with(|c| matches!(c, ' ' | '─'..='▟' | '⠀'..='⣿'))
}
