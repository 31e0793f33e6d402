//! What colour each letter of a picture has, and the palettes that change some of them.

use std::sync::LazyLock;

use crate::view::{Rgb, Sprite};

/// The parts of a figure that a palette colours.
const PARTS: [&str; 4] = ["main", "trim", "skin", "hair"];
pub const OUTLINE: Rgb = Rgb(0x1c, 0x14, 0x28);
const SHADOW: Rgb = Rgb(0x1c, 0x10, 0x38);
const SHINE: Rgb = Rgb(0xff, 0xf6, 0xd8);

/// The letters that any picture may use without giving them a colour.
const STANDARD: [(u8, Rgb); 16] = [
    (b'r', Rgb(0x9c, 0x28, 0x38)),
    (b'R', Rgb(0xe0, 0x48, 0x48)),
    (b'g', Rgb(0x2f, 0x74, 0x44)),
    (b'G', Rgb(0x62, 0xb8, 0x4c)),
    (b'y', Rgb(0xa8, 0x70, 0x30)),
    (b'Y', Rgb(0xf0, 0xbc, 0x3c)),
    (b'b', Rgb(0x30, 0x4c, 0xa0)),
    (b'B', Rgb(0x50, 0x8c, 0xe8)),
    (b'm', Rgb(0x6c, 0x38, 0x98)),
    (b'M', Rgb(0xb8, 0x68, 0xe0)),
    (b'c', Rgb(0x28, 0x88, 0x94)),
    (b'C', Rgb(0x60, 0xd4, 0xe0)),
    (b'w', Rgb(0xa4, 0xac, 0xbc)),
    (b'W', Rgb(0xe8, 0xe8, 0xe0)),
    (b'k', Rgb(0x5c, 0x60, 0x74)),
    (b'K', OUTLINE),
];

/// `#c08040`, or `#c84` for `#cc8844`.
pub fn hex(text: &str) -> Option<Rgb> {
    let digits = text.strip_prefix('#')?.chars().map(|digit| Some(digit.to_digit(16)? as u8));
    match digits.collect::<Option<Vec<u8>>>()?[..] {
        [red, green, blue] => Some(Rgb(red * 17, green * 17, blue * 17)),
        [a, b, c, d, e, f] => Some(Rgb(a * 16 + b, c * 16 + d, e * 16 + f)),
        _ => None,
    }
}

fn brightened(Rgb(red, green, blue): Rgb) -> Rgb {
    let [red, green, blue] = [red, green, blue].map(|part| part.saturating_add(part / 6));
    Rgb(red, green, blue)
}

/// A colour for each of [`PARTS`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dyes([Rgb; 4]);

impl Dyes {
    pub fn read(text: &str) -> Self {
        let mut colours = text.split_whitespace().filter_map(hex);
        Self(PARTS.map(|_| colours.next().unwrap_or_default()))
    }

    /// Its own skin and hair, with the main colour and trim of `other`.
    pub fn dressed_in(self, other: &Self) -> Self {
        Self([other.0[0], other.0[1], self.0[2], self.0[3]])
    }

    /// `main 0` is the deepest shade of the main colour, `main 2` the colour, `main 3` its shine.
    fn shade(&self, text: &str) -> Option<Rgb> {
        let (part, shade) = text.split_once(' ')?;
        let colour = self.0[PARTS.iter().position(|own| *own == part)?];
        match shade {
            "0" => Some(colour.towards(SHADOW, 0.58)),
            "1" => Some(colour.towards(SHADOW, 0.3)),
            "2" => Some(colour),
            "3" => Some(brightened(colour).towards(SHINE, 0.18)),
            _ => None,
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Palette {
    pub name: &'static str,
    pub dyes: Dyes,
    /// The words in a creature's name that suggest it.
    pub words: Vec<&'static str>,
}

pub static PALETTES: LazyLock<Vec<Palette>> = LazyLock::new(|| {
    let rows = include_str!("../../assets/palettes.txt").lines();
    let palette = |(name, rest): (&'static str, &'static str)| Palette {
        name: name.trim(),
        dyes: Dyes::read(rest),
        words: rest.split_whitespace().skip(PARTS.len()).chain([name.trim()]).collect(),
    };
    rows.filter_map(|row| row.split_once(" = ")).map(palette).collect()
});

/// The colour of each letter. Any other, such as the dot, is clear.
pub struct Inks([Option<Rgb>; 128]);

impl Inks {
    /// The standard letters, and over them `own`.
    pub fn new(own: impl IntoIterator<Item = (u8, Rgb)>) -> Self {
        let mut inks = [None; 128];
        for (letter, colour) in STANDARD.into_iter().chain(own) {
            inks[usize::from(letter & 0x7f)] = Some(colour);
        }
        Self(inks)
    }

    /// From pairs such as `a` and `#80c0ff`, or `b` and `main 2`.
    pub fn read<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>, dyes: &Dyes) -> Self {
        Self::new(pairs.filter_map(|(letter, colour)| {
            Some((letter.bytes().next()?, hex(colour).or_else(|| dyes.shade(colour))?))
        }))
    }

    pub fn of(&self, letter: u8) -> Option<Rgb> {
        *self.0.get(usize::from(letter))?
    }

    pub fn sprite(&self, rows: &[impl AsRef<str>]) -> Sprite {
        let width = rows.iter().map(|row| row.as_ref().len()).max().unwrap_or(0);
        Sprite::from_fn(width as u16, rows.len() as u16, |x, y| {
            self.of(*rows[usize::from(y)].as_ref().as_bytes().get(usize::from(x))?)
        })
    }
}
