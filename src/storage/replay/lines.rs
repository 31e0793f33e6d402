//! Lines of JSON, each of a bounded length, under a running checksum.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::LIMIT_MIB;
use crate::storage::encoding::{Decoded, NOT_TEXT, as_text, decoded};
use crate::storage::error::{Cause, FileError};
use crate::storage::files::MIB;

pub const PAST_LIMITS: &str = "the battle is past the limits of a replay";
/// Editors add a blank line or two. An endless run of them is no replay.
const BLANK_LINE_LIMIT: usize = 1_000;

/// FNV-1a over each value as compact JSON, so that encoding, spacing and line ends play no part.
struct Checksum {
    hash: u64,
    json: Vec<u8>,
}

impl Checksum {
    fn new() -> Self {
        Self { hash: 0xcbf2_9ce4_8422_2325, json: Vec::new() }
    }

    /// Adds a value, and gives its JSON.
    fn add(&mut self, value: &impl Serialize) -> serde_json::Result<&[u8]> {
        self.json.clear();
        serde_json::to_writer(&mut self.json, value)?;
        let step = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
        self.hash = self.json.iter().fold(self.hash, step);
        Ok(&self.json)
    }

    fn hex(&self) -> String {
        format!("{:016x}", self.hash)
    }
}

pub struct LineWriter<'a> {
    out: &'a mut dyn Write,
    checksum: Checksum,
    bytes_written: u64,
}

impl<'a> LineWriter<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out, checksum: Checksum::new(), bytes_written: 0 }
    }

    pub fn write(&mut self, value: &impl Serialize, limit: usize) -> io::Result<()> {
        let json = self.checksum.add(value)?;
        self.bytes_written += json.len() as u64 + 1;
        if json.len() >= limit || self.bytes_written > LIMIT_MIB * MIB {
            return Err(io::Error::other(PAST_LIMITS));
        }
        self.out.write_all(json)?;
        self.out.write_all(b"\n")
    }

    pub fn checksum(&self) -> String {
        self.checksum.hex()
    }
}

pub struct LineReader<R> {
    origin: String,
    input: BufReader<Decoded<R>>,
    bytes: Vec<u8>,
    bytes_read: u64,
    text: String,
    line: usize,
    blank_lines: usize,
    checksum: Checksum,
}

impl<R: Read> LineReader<R> {
    pub fn new(origin: &str, input: R) -> Self {
        Self {
            origin: origin.to_owned(),
            input: BufReader::new(decoded(input)),
            bytes: Vec::new(),
            bytes_read: 0,
            text: String::new(),
            line: 0,
            blank_lines: 0,
            checksum: Checksum::new(),
        }
    }

    pub fn origin(&self) -> &str {
        &self.origin
    }

    pub fn line(&self) -> usize {
        self.line
    }

    pub fn text(&self) -> &str {
        self.text.trim()
    }

    pub fn checksum(&self) -> String {
        self.checksum.hex()
    }

    pub fn damaged(&self, reason: impl Display) -> FileError {
        let cause = Cause::Invalid(format!("the replay is damaged: {reason}"));
        FileError { line: Some(self.line), ..FileError::new(&self.origin, cause) }
    }

    /// Reads the next line as `what`.
    pub fn read<T: Serialize + DeserializeOwned>(
        &mut self,
        what: &str,
        limit: usize,
    ) -> Result<T, FileError> {
        if !self.advance(limit)? {
            return Err(self.damaged(format!("it is cut short where {what} should follow")));
        }
        self.parse(what)
    }

    /// Reads the current line as `what`.
    pub fn parse<T: Serialize + DeserializeOwned>(&mut self, what: &str) -> Result<T, FileError> {
        let value = serde_json::from_str(self.text.trim());
        value.and_then(|value| self.checksum.add(&value).map(|_| value)).map_err(|error| {
            if error.is_eof() {
                self.damaged(format!("it is cut short in the middle of {what}"))
            } else {
                self.damaged(format!("this line should be {what}"))
            }
        })
    }

    pub fn finish(mut self) -> Result<(), FileError> {
        match self.advance(super::ROW_LENGTH)? {
            true => Err(self.damaged("something follows its end")),
            false => Ok(()),
        }
    }

    /// Moves to the next line that is not blank, and says whether there is one.
    pub fn advance(&mut self, limit: usize) -> Result<bool, FileError> {
        loop {
            let is_whole = self
                .fill(limit)
                .map_err(|error| FileError::new(&self.origin, Cause::io("read", &error)))?;
            if self.bytes.is_empty() {
                return Ok(false);
            }
            self.line += 1;
            self.bytes_read += self.bytes.len() as u64;
            if self.bytes_read > LIMIT_MIB * MIB {
                return Err(FileError::new(&self.origin, Cause::TooLarge(LIMIT_MIB)));
            }
            if !is_whole {
                return Err(self.damaged("this line is too long"));
            }
            self.text = as_text(&self.bytes).map_err(|_| self.damaged(NOT_TEXT))?.to_owned();
            if !self.text().is_empty() {
                return Ok(true);
            }
            self.blank_lines += 1;
            if self.blank_lines > BLANK_LINE_LIMIT {
                return Err(self.damaged("it has too many blank lines"));
            }
        }
    }

    /// Takes the bytes of one line, and says whether it ended within `limit` of them.
    fn fill(&mut self, limit: usize) -> io::Result<bool> {
        self.bytes.clear();
        // With room for a carriage return and a byte-order mark.
        let limit = limit + 5;
        Ok(self.input.by_ref().take(limit as u64).read_until(b'\n', &mut self.bytes)? < limit)
    }
}
