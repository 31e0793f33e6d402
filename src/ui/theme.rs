//! Every colour and glyph.
//!
//! Only the terminal's own sixteen colours and background are used, so that light and dark
//! themes both work, and nothing is told by colour alone.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};
use ratatui::symbols::Marker;

use crate::view::{Icon, Mood, Tone};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Colours {
    Palette,
    None,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Glyphs {
    Unicode,
    Ascii,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Theme {
    pub colours: Colours,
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
pub const PREVIOUS: &str = "◂";
pub const NEXT: &str = "▸";
pub const METER_FULL: &str = "━";
pub const METER_EMPTY: &str = "╌";
/// A cell filled from below, by eighths.
pub const RISING: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

/// Each glyph that the program draws or writes, and what stands for it under `--ascii`.
const ASCII: [(&str, &str); 26] = [
    ("█▇▆", "#"),
    ("▓▅▄▀", "="),
    ("▒▃", ":"),
    ("░·", "."),
    ("▁▂", "_"),
    ("━", "="),
    ("─╌", "-"),
    ("│┃", "|"),
    ("╭╮╰╯┌┐└┘┏┓┗┛├┤", "+"),
    ("…", "~"),
    ("▸→", ">"),
    ("◂←", "<"),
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
];

impl Theme {
    fn coloured(&self, colour: Color) -> Style {
        match self.colours {
            Colours::Palette => Style::new().fg(colour),
            Colours::None => Style::new(),
        }
    }

    pub fn tone(&self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => Style::new(),
            Tone::Muted => Style::new().dim(),
            Tone::Strong => Style::new().bold(),
            Tone::Accent => self.coloured(Color::Yellow).bold(),
            Tone::Party => self.coloured(Color::Cyan).bold(),
            Tone::Foes => self.coloured(Color::Magenta).bold(),
            Tone::Good => self.coloured(Color::Green),
            Tone::Bad => self.coloured(Color::LightRed),
            Tone::Warning => self.coloured(Color::Yellow),
            Tone::Magic => self.coloured(Color::LightMagenta),
            Tone::Armor => self.coloured(Color::LightBlue),
        }
    }

    /// A tone for blocks and lines, where bold would only change the hue.
    pub fn fill(&self, tone: Tone) -> Style {
        self.tone(tone).remove_modifier(Modifier::BOLD)
    }

    pub fn border(&self, focused: bool) -> Style {
        if focused { self.fill(Tone::Accent) } else { self.tone(Tone::Muted) }
    }

    pub fn selection(&self) -> Style {
        Style::new().reversed()
    }

    pub fn flash(&self) -> Style {
        self.coloured(Color::LightRed).reversed()
    }

    /// The tone of hit points at this fraction of their maximum.
    pub fn health(&self, fraction: f64) -> Style {
        self.fill(match fraction {
            ..=0.25 => Tone::Bad,
            ..=0.5 => Tone::Warning,
            _ => Tone::Good,
        })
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
        self.colours == Colours::Palette && self.glyphs == Glyphs::Unicode
    }

    /// The colour of a letter in pixel art.
    pub fn pixel(letter: u8) -> Option<Color> {
        Some(match letter {
            b'r' => Color::Red,
            b'g' => Color::Green,
            b'y' => Color::Yellow,
            b'b' => Color::Blue,
            b'm' => Color::Magenta,
            b'c' => Color::Cyan,
            b'w' => Color::Gray,
            b'k' => Color::DarkGray,
            b'R' => Color::LightRed,
            b'G' => Color::LightGreen,
            b'Y' => Color::LightYellow,
            b'B' => Color::LightBlue,
            b'M' => Color::LightMagenta,
            b'C' => Color::LightCyan,
            b'W' => Color::White,
            _ => return None,
        })
    }

    /// A pixel's colour while its portrait flashes or lies dead.
    pub fn in_mood(&self, colour: Color, mood: Mood) -> Color {
        match mood {
            Mood::Calm => colour,
            Mood::Struck => Color::LightRed,
            Mood::Dead => Color::DarkGray,
        }
    }

    /// The last pass over a frame, so that no widget can forget `--ascii`. Names stay as typed.
    pub fn finish(&self, buffer: &mut Buffer) {
        if self.glyphs == Glyphs::Unicode {
            return;
        }
        for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
            if let Some((_, plain)) = ASCII.iter().find(|(all, _)| all.contains(cell.symbol())) {
                cell.set_symbol(plain);
            }
        }
    }
}
