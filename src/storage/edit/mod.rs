//! Changing a scenario's text, with everything around the change left as it was typed.

mod changes;
mod nested;
mod rows;
mod splice;
mod uses;

use std::path::Path;

use super::error::{Cause, FileError};
use super::files::{Source, check_replaceable};
use super::read::{self, CONTENT_KEYS, VERSION};
use super::toml::{Document, Fault, Table};
use super::{bundled, write};
use crate::domain::model::content::Content;
use crate::domain::model::scenario::Scenario;
use crate::domain::schema::keys::SCENARIO;

const LAYOUT: &str = "the change cannot be made in this file's layout";

/// The text of a scenario, whose names refer to `base`, with its numbers, name and terms changed
/// to those of `wanted`, and the entries that `wanted` lacks turned into comments. It gains the
/// rows of `base` that it needs to open on its own.
pub fn revise(source: &Source, wanted: &Scenario, base: &Content) -> Result<Source, FileError> {
    let source = &uses::stand_alone(source, base).map_err(|_| refusal(source, LAYOUT))?;
    let (old, mut shorter) = (read::scenario(source, base)?.scenario, source.clone());
    let removed = changes::take_out(&mut shorter, &old, wanted);
    let edited = removed.and_then(|()| revise_values(&shorter, wanted, base));
    edited.map_err(|_| refusal(source, LAYOUT))
}

fn revise_values(source: &Source, wanted: &Scenario, base: &Content) -> Result<Source, FileError> {
    let old = read::scenario(source, base)?;
    let mut edited = source.clone();
    let mut known = base.clone();
    known.extend(&old.content);
    let result = rows::embed(&mut edited, &old, base)
        .and_then(|()| changes::make(&mut edited, &old.scenario, wanted, &known));
    if result.is_ok() && reads_as(&edited, wanted) {
        return Ok(edited);
    }
    Err(refusal(source, LAYOUT))
}

/// Writes `scenario` back into the file that it came from, whose names refer to `base`.
///
/// Where more than values changed, the file is written afresh, unless it has comments.
pub fn update(path: &Path, scenario: &Scenario, base: &Content) -> Result<(), FileError> {
    let source = Source::open(path)?;
    let own = read::scenario(&source, base)
        .map_err(|error| FileError { cause: Cause::Kept(error.cause.into()), ..error })?
        .content;
    let edited = uses::stand_alone(&source, base)
        .and_then(|whole| revise_values(&whole, scenario, base))
        .or_else(|_| rewrite(&source, scenario, &own))?;
    if edited == source { Ok(()) } else { edited.save(path) }
}

/// Writes an edited scenario, unless `path` holds something else, or a file of a newer version.
pub fn save(source: &Source, path: &Path) -> Result<(), FileError> {
    check_replaceable(path, |path| inspect(&Source::open(path)?, |_| Ok(())))?;
    source.save(path)
}

fn rewrite(source: &Source, scenario: &Scenario, own: &Content) -> Result<Source, FileError> {
    if Document::parse(source, VERSION)?.has_comments() {
        let message = "more than numbers changed, and writing the file afresh would lose its \
                       comments: save a copy instead";
        return Err(refusal(source, message));
    }
    let text = write::scenario_keeping(scenario, bundled::content(), own);
    let fresh =
        Source { text: text.replace('\n', splice::line_end(&source.text)), ..source.clone() };
    if reads_as(&fresh, scenario) {
        return Ok(fresh);
    }
    Err(refusal(source, "the change does not fit with this file's tables: save a copy instead"))
}

fn reads_as(source: &Source, wanted: &Scenario) -> bool {
    read::scenario(source, bundled::content()).is_ok_and(|file| file.scenario == *wanted)
}

fn refusal(source: &Source, message: &str) -> FileError {
    FileError::new(&source.origin, Cause::Invalid(message.into()))
}

fn inspect<T>(
    source: &Source,
    read: impl FnOnce(&Table<'_>) -> Result<T, Fault>,
) -> Result<T, FileError> {
    Document::parse(source, VERSION)?.read(&[SCENARIO.names(), CONTENT_KEYS], read)
}

/// Makes the one splice that `find` asks for, given the text and its top level.
fn apply(
    source: &mut Source,
    find: impl FnOnce(&str, &Table<'_>) -> Result<splice::Splice, Fault>,
) -> Result<(), FileError> {
    let (span, text) = inspect(source, |root| find(&source.text, root))?;
    let text = text.replace("\r\n", "\n").replace('\n', splice::line_end(&source.text));
    source.text.replace_range(span, &text);
    Ok(())
}
