use toml_parser::lexer::TokenKind;

use super::fault::Fault;
use super::lookalikes::Lookalikes;
use super::syntax::syntax_fault;
use super::table::Table;
use super::value::Value;
use crate::storage::error::{Cause, FileError, Warning};
use crate::storage::files::{MIB, Source, TEXT_LIMIT_MIB};

/// A parsed key or value takes hundreds of bytes, so a file's size alone does not bound memory.
const PART_LIMIT: usize = 60_000;

/// A parsed file. Its places are bytes of the source's text.
pub struct Document<'s> {
    source: &'s Source,
    parsed: toml_edit::Document<String>,
}

impl<'s> Document<'s> {
    /// Parses a file of a format that is known up to `version`.
    pub fn parse(source: &'s Source, version: i64) -> Result<Self, FileError> {
        let parsed = tidy(&source.text).and_then(|text| {
            toml_edit::Document::parse(text).map_err(|error| syntax_fault(&source.text, &error))
        });
        let document = Self { source, parsed: parsed.map_err(|fault| locate(source, fault))? };
        document.check_version(version).map_err(|fault| locate(source, fault))?;
        Ok(document)
    }

    /// Comes before all else, since a newer file may well have keys that are unknown here.
    fn check_version(&self, known: i64) -> Result<(), Fault> {
        let Some(item) = self.parsed.get("version") else { return Ok(()) };
        let value = Value::of_item("version", item, None, self.parsed.raw());
        let found = value.as_whole().ok_or_else(|| value.wrong("must be a whole number"))?;
        Cause::check_version(found, known).map_err(|cause| Fault { at: value.at(), cause })
    }

    /// Reads the top level, which may have `version`, and `keys`.
    pub fn read<T>(
        &self,
        keys: &[&[&'static str]],
        read: impl FnOnce(&Table<'_>) -> Result<T, Fault>,
    ) -> Result<T, FileError> {
        let keys = [&[&["version"][..]], keys].concat();
        Table::open(self.parsed.as_table(), None, self.parsed.raw(), "this file", &keys, &|_| None)
            .and_then(|root| read(&root))
            .map_err(|fault| locate(self.source, fault))
    }

    /// Warns of text that shows as something else than it is. A name that cannot be seen is
    /// refused, unless the file has a version, as each one does that Skirmish saved.
    pub fn check_lookalikes(&self) -> Result<Vec<Warning>, Fault> {
        let Lookalikes { invisible, joined, .. } = Lookalikes::in_table(self.parsed.as_table());
        match invisible.first() {
            Some(fault) if !self.parsed.contains_key("version") => Err(fault.clone()),
            _ => Ok(invisible.into_iter().chain(joined).map(|fault| self.warning(fault)).collect()),
        }
    }

    pub fn has_comments(&self) -> bool {
        let mut tokens = toml_parser::Source::new(self.parsed.raw()).lex();
        tokens.any(|token| token.kind() == TokenKind::Comment)
    }

    pub fn warning(&self, fault: Fault) -> Warning {
        Warning(locate(self.source, fault))
    }
}

fn locate(source: &Source, Fault { at, cause }: Fault) -> FileError {
    let line = at.map(|at| {
        let before = &source.text[..source.text.floor_char_boundary(at)];
        before.matches(['\n', '\r']).count() - before.matches("\r\n").count() + 1
    });
    FileError { origin: source.origin.clone(), line, cause }
}

/// The same text, byte for byte as long, with its bare keys in lower case and its line ends mended.
/// The parser then sees `[[Party]]` and `[[party]]` as the one list that they are.
fn tidy(text: &str) -> Result<String, Fault> {
    let mut tidied =
        Vec::from_iter(text.split("\r\n").map(|line| line.replace('\r', "\n"))).join("\r\n");
    let mut bare_words = Vec::new();
    let mut parts = 0;
    for (place, token) in toml_parser::Source::new(&tidied).lex().enumerate() {
        let span = token.span().start()..token.span().end();
        match token.kind() {
            TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment => {}
            kind => {
                parts += 1;
                bare_words.extend((kind == TokenKind::Atom).then(|| span.clone()));
            }
        }
        if parts > PART_LIMIT || place as u64 > TEXT_LIMIT_MIB * MIB {
            return Err(Fault::new(Some(span.start), "this file has too many keys and values"));
        }
    }
    for word in bare_words {
        tidied[word].make_ascii_lowercase();
    }
    Ok(tidied)
}
