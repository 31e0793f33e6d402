//! Replays: a battle's recorded events with its whole cast, one JSON value a line.
//!
//! The lines are a header, the cast, each change of seed, each turn, and a checksum. The
//! checksum covers the cast and the turns as plain JSON, so that fields can be added to them.

mod cast;
mod effects;
mod lines;
mod records;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use self::cast::CastRecord;
use self::lines::{LineReader, LineWriter, PAST_LIMITS};
pub use self::records::Header;
use self::records::{Footer, Preamble, ReseedRecord};
use super::effect_names::EffectNames;
use super::error::{Cause, FileError};
use super::files::{self, MIB, check_replaceable, write_atomically};
use super::migrate::FirstCast;
use crate::domain::battle::{Battle, Reseed};
use crate::domain::model::scenario::{ROUND_LIMITS, SIDE_LIMIT};
use crate::domain::text::grouped;

pub const LIMIT_MIB: u64 = 256;
/// The turns of the longest basic battle.
pub const TURN_LIMIT: usize = 2 * SIDE_LIMIT as usize * *ROUND_LIMITS.end() as usize;
// The most characters in each kind of line.
const HEADER_LENGTH: usize = 4096;
const CAST_LENGTH: usize = 4 * MIB as usize;
const TURN_LENGTH: usize = 4 * MIB as usize;
const ROW_LENGTH: usize = 100;

/// Writes a battle, finished or not.
pub fn write(battle: &Battle, out: &mut dyn Write) -> io::Result<()> {
    let names = EffectNames::of(battle.cast().scenario(), battle.cast().lineup());
    let cast = CastRecord::of(battle, &names).map_err(io::Error::other)?;
    // A cast built in code can be past the limits of files, and would never open again.
    cast.begin(false, 0, Vec::new()).map_err(io::Error::other)?;
    let mut lines = LineWriter::new(out);
    let header = Header::of(battle);
    header.check().map_err(|_| io::Error::other(PAST_LIMITS))?;
    lines.write(&header, HEADER_LENGTH)?;
    lines.write(&effects::plain_json(&cast)?, CAST_LENGTH)?;
    for reseed in battle.reseeds() {
        lines.write(&ReseedRecord(reseed.after_turn, reseed.seed), ROW_LENGTH)?;
    }
    for event in battle.events() {
        let turn = effects::recorded(battle.effects_of(event), &names);
        lines.write(&turn.map_err(io::Error::other)?, TURN_LENGTH)?;
    }
    lines.write(&Footer { checksum: lines.checksum() }, ROW_LENGTH)
}

/// Writes a battle to `path`, unless that holds anything but a replay that this version can read.
pub fn save(battle: &Battle, path: &Path) -> Result<(), FileError> {
    check_replaceable(path, open)?;
    write_atomically(path, |out| write(battle, out))
}

/// A replay as text, to embed in another file. [`read`] reads its bytes.
pub fn to_text(battle: &Battle) -> io::Result<String> {
    let mut bytes = Vec::new();
    write(battle, &mut bytes)?;
    String::from_utf8(bytes).map_err(io::Error::other)
}

pub fn open(path: &Path) -> Result<Battle, FileError> {
    read(&path.display().to_string(), open_within_limit(path)?)
}

/// Reads the first line alone.
pub fn open_header(path: &Path) -> Result<Header, FileError> {
    read_header(&mut LineReader::new(&path.display().to_string(), open_within_limit(path)?))
}

/// Whether `input` begins as a replay does.
pub fn is_replay(input: impl BufRead) -> bool {
    read_header(&mut LineReader::new("", input)).is_ok()
}

fn open_within_limit(path: &Path) -> Result<BufReader<File>, FileError> {
    let file = files::open(path)?;
    if file.metadata().is_ok_and(|file| file.len() > LIMIT_MIB * MIB) {
        return Err(FileError::new(path.display(), Cause::TooLarge(LIMIT_MIB)));
    }
    Ok(BufReader::new(file))
}

pub fn read(origin: &str, input: impl BufRead) -> Result<Battle, FileError> {
    let mut lines = LineReader::new(origin, input);
    let header = read_header(&mut lines)?;
    let cast = match header.version {
        1 => lines.read::<FirstCast>("the cast", CAST_LENGTH)?.upgraded(),
        _ => lines.read("the cast", CAST_LENGTH)?,
    };
    let cast = serde_json::from_value::<CastRecord>(cast)
        .map_err(|_| lines.damaged("this line should be the cast"))?;
    let cast_line = lines.line();
    let mut reseeds = Vec::new();
    for _ in 0..header.reseeds {
        let ReseedRecord(after_turn, seed) = lines.read("a change of seed", ROW_LENGTH)?;
        reseeds.push(Reseed { after_turn, seed });
    }
    let mut reading = cast
        .begin(header.version < 3, header.seed, reseeds)
        .map_err(|reason| FileError { line: Some(cast_line), ..lines.damaged(reason) })?;
    for turn in 1..=header.turns {
        reading
            .add_turn(lines.read("a turn", TURN_LENGTH)?)
            .map_err(|error| lines.damaged(format!("in turn {}, {error}", grouped(turn as u64))))?;
    }
    let checksum = lines.checksum();
    if lines.read::<Footer>("the checksum", ROW_LENGTH)?.checksum != checksum {
        return Err(lines.damaged("it was changed after it was saved, so its checksum is wrong"));
    }
    lines.finish()?;
    Ok(reading.battle)
}

fn read_header(lines: &mut LineReader<impl BufRead>) -> Result<Header, FileError> {
    let is_readable = match lines.advance(HEADER_LENGTH) {
        Err(error @ FileError { cause: Cause::Io { .. }, .. }) => return Err(error),
        advanced => advanced.unwrap_or(false),
    };
    let version = is_readable.then(|| Preamble::version_in(lines.text())).flatten();
    let version = version.ok_or_else(|| {
        let reason = "it does not begin as a replay does; run --save makes one";
        FileError::new(lines.origin(), Cause::Invalid(reason.into()))
    })?;
    Cause::check_version(version, records::VERSION)
        .map_err(|cause| FileError::new(lines.origin(), cause))?;
    let header: Header = lines.parse("the header")?;
    header.check().map_err(|reason| lines.damaged(reason))?;
    Ok(header)
}
