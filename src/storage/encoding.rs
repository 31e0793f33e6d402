//! Text from bytes, and back in the way that it came.

use std::io::Read;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub const NOT_TEXT: &str =
    "this is not UTF-8, nor UTF-16 with a byte-order mark: save the file as UTF-8";

pub type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// The input as UTF-8, from whatever encoding its byte-order mark names.
pub fn decoded<R: Read>(input: R) -> Decoded<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// Decoded bytes as text, or else the line on which they stop being text.
pub fn as_text(bytes: &[u8]) -> Result<&str, usize> {
    let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    // No text holds a zero byte, and UTF-16 without its mark is full of them.
    let text = valid.split('\0').next().unwrap_or_default();
    if text.len() < bytes.len() {
        return Err(text.matches('\n').count() + 1);
    }
    Ok(text.trim_start_matches('\u{feff}'))
}

/// The byte-order mark that a file began with, if any.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Mark(Option<&'static Encoding>);

impl Mark {
    pub fn of(bytes: &[u8]) -> Self {
        Self(Encoding::for_bom(bytes).map(|(encoding, _)| encoding))
    }

    /// `encoding_rs` reads UTF-16, but does not write it.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let Some(encoding) = self.0 else { return text.into() };
        let marked = format!("\u{feff}{text}");
        if encoding == UTF_16LE {
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if encoding == UTF_16BE {
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            marked.into_bytes()
        }
    }
}
