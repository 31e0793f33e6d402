//! The ways in which editors save text.

const MARK: char = '\u{feff}';

pub const NOT_TEXT: &str = "this is not UTF-8 or UTF-16 text: save the file as UTF-8";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Units {
    #[default]
    Utf8,
    Utf16Little,
    Utf16Big,
}

/// How a file's text is held in bytes, so that it can be written back the same way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Encoding {
    pub units: Units,
    has_mark: bool,
}

impl Encoding {
    /// Without a byte-order mark, UTF-16 shows by the zero half of its first character.
    pub fn detect(start: &[u8]) -> Self {
        let (units, has_mark) = match start {
            [0xef, 0xbb, 0xbf, ..] => (Units::Utf8, true),
            [0xff, 0xfe, ..] => (Units::Utf16Little, true),
            [0xfe, 0xff, ..] => (Units::Utf16Big, true),
            [1..=0x7f, 0, ..] => (Units::Utf16Little, false),
            [0, 1..=0x7f, ..] => (Units::Utf16Big, false),
            _ => (Units::Utf8, false),
        };
        Self { units, has_mark }
    }

    /// The text without its mark, or else the line on which it stops being text.
    pub fn decode(self, bytes: &[u8]) -> Result<String, usize> {
        let last_line = |text: &str| text.matches('\n').count() + 1;
        let mut text = match self.units {
            Units::Utf8 => match str::from_utf8(bytes) {
                Ok(text) => text.to_owned(),
                Err(error) => {
                    return Err(last_line(&String::from_utf8_lossy(&bytes[..error.valid_up_to()])));
                }
            },
            Units::Utf16Little | Units::Utf16Big => {
                let (pairs, odd_byte) = bytes.as_chunks();
                let mut text = String::with_capacity(pairs.len());
                for c in char::decode_utf16(pairs.iter().map(|pair| self.unit(*pair))) {
                    text.push(c.map_err(|_| last_line(&text))?);
                }
                if !odd_byte.is_empty() {
                    return Err(last_line(&text));
                }
                text
            }
        };
        text.drain(..text.len() - text.trim_start_matches(MARK).len());
        Ok(text)
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.has_mark { format!("{MARK}{text}") } else { text.to_owned() };
        match self.units {
            Units::Utf8 => text.into_bytes(),
            Units::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Units::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }

    pub fn unit(self, pair: [u8; 2]) -> u16 {
        match self.units {
            Units::Utf16Big => u16::from_be_bytes(pair),
            Units::Utf8 | Units::Utf16Little => u16::from_le_bytes(pair),
        }
    }
}
