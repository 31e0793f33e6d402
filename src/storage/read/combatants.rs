//! `[[combatant]]` rows. A file of thousands is parsed a few rows at a time, to bound its memory.

use std::ops::Range;

use super::content::ContentFile;
use super::hero::IDLE_COVER;
use super::reader::Reader;
use super::uses::{USE, used_names};
use crate::domain::model::combatants::Combatants;
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::storage::error::{Cause, FileError, Warning};
use crate::storage::files::{MIB, Source, TEXT_LIMIT_MIB};
use crate::storage::toml::{Fault, Table, Value};

const KEY: &str = "combatant";
/// The limit of a content file with its `[[combatant]]` rows.
pub const CONTENT_LIMIT_MIB: u64 = 64;
pub(super) const ROW_LIMIT: usize = 100_000;
/// A file of no more bytes is parsed whole, and a larger one in pieces of about this many.
const PIECE: usize = 16_000;
const WARNINGS_SHOWN: usize = 20;

fn twice(row: Value<'_>, member: &Member) -> Fault {
    row.fault(format!("{KEY} has \"{}\" twice", member.name()))
}

impl Reader {
    fn check_none_in(&self, earlier: &Combatants, root: &Table<'_>) -> Result<(), Fault> {
        let is_old = |member: &Member| earlier.get(member.name()).is_some();
        if self.own.combatants.iter().any(is_old) {
            for row in root.list(KEY, ROW_LIMIT)? {
                let member = self.member(row)?;
                if is_old(&member) {
                    return Err(twice(row, &member));
                }
            }
        }
        Ok(())
    }
}

/// Some whole rows: their bytes, and how many lines come before them.
struct Piece {
    span: Range<usize>,
    lines_before: usize,
}

/// Reads a content file, whose names may refer to `base`.
pub fn content(source: &Source, base: &Content) -> Result<ContentFile, FileError> {
    let is_whole = source.text.len() <= PIECE || names_its_rows(source);
    let (rest, pieces) =
        if is_whole { (source.text.clone(), Vec::new()) } else { cut(&source.text) };
    if rest.len() as u64 > TEXT_LIMIT_MIB * MIB {
        return Err(FileError::new(&source.origin, Cause::TooLarge(TEXT_LIMIT_MIB)));
    }
    let rest = Source::new(&source.origin, rest);
    let ((), mut own, mut warnings) = Reader::read_file(&rest, base, &[], |_, _| Ok(()))?;
    let mut known = base.clone();
    known.extend(&own);
    for Piece { span, lines_before } in pieces {
        let placed = |error: FileError| FileError {
            line: error.line.map(|line| line + lines_before),
            ..error
        };
        let piece = Source::new(&source.origin, &source.text[span]);
        let check =
            |reader: &mut Reader, root: &Table<'_>| reader.check_none_in(&own.combatants, root);
        let ((), rows, slips) = Reader::read_file(&piece, &known, &[], check).map_err(placed)?;
        own.combatants.extend(&rows.combatants);
        if own.combatants.iter().len() > ROW_LIMIT {
            let cause = Cause::Invalid(format!("{KEY} may have at most 100,000 rows"));
            return Err(FileError::new(&source.origin, cause));
        }
        let room = WARNINGS_SHOWN.saturating_sub(warnings.len());
        warnings.extend(slips.into_iter().take(room).map(|Warning(doubt)| Warning(placed(doubt))));
    }
    // Whether cover is idle depends on the battle, and each scenario says so of its own.
    warnings.retain(|Warning(slip)| slip.cause.to_string() != IDLE_COVER);
    Ok(ContentFile { content: own, warnings })
}

/// Whether one row may need another, which a piece would not see. A file that is too large to be
/// parsed whole has no such names.
fn names_its_rows(source: &Source) -> bool {
    // A look at the text spares most files a second parse.
    let mut pairs = source.text.split('=').zip(source.text.split('=').skip(1));
    let may = pairs.any(|(key, value)| {
        [USE, "summons"].iter().any(|it| key.trim_end().ends_with(it))
            && value.trim_start().starts_with(['"', '\''])
    });
    may && !used_names(source, &[]).is_empty()
}

/// The text with blank lines in place of its rows, and those rows.
fn cut(text: &str) -> (String, Vec<Piece>) {
    let (mut rest, mut pieces) = (String::new(), Vec::<Piece>::new());
    let (mut start, mut is_in_row, mut owed) = (0, false, 0);
    for (lines_before, line) in text.split_inclusive('\n').enumerate() {
        if let Some(header) = header(line) {
            let is_row = header.eq_ignore_ascii_case(KEY);
            let goes_on = is_in_row && pieces.last().is_some_and(|last| last.span.len() < PIECE);
            if is_row && !goes_on {
                pieces.push(Piece { span: start..start, lines_before });
            }
            let table = header.split('.').next().unwrap_or(header).trim();
            is_in_row = is_row || is_in_row && table.eq_ignore_ascii_case(KEY);
        }
        start += line.len();
        match pieces.last_mut().filter(|_| is_in_row) {
            Some(last) => (last.span.end, owed) = (start, owed + 1),
            None => rest.extend(["\n".repeat(std::mem::take(&mut owed)).as_str(), line]),
        }
    }
    (rest, pieces)
}

/// The name in a line such as `[[combatant.moves]]`.
fn header(line: &str) -> Option<&str> {
    let name = line.trim_start().strip_prefix('[')?.trim_start_matches('[').split(']').next()?;
    name.trim().starts_with(char::is_alphabetic).then_some(name.trim())
}
