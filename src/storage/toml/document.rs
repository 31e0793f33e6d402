use toml_parser::lexer::TokenKind;

use super::table::Table;
use super::value::Value;
use crate::storage::error::{Cause, FileError, Warning, excerpt};
use crate::storage::files::{MIB, Source, TEXT_LIMIT_MIB};

/// A parsed key or value takes hundreds of bytes, so a file's size alone does not bound memory.
const PART_LIMIT: usize = 60_000;

/// A cause, at a byte of the text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub at: Option<usize>,
    pub cause: Cause,
}

impl Fault {
    pub fn new(at: Option<usize>, message: impl Into<String>) -> Self {
        Self { at, cause: Cause::Invalid(message.into()) }
    }
}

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

fn syntax_fault(text: &str, error: &toml_edit::TomlError) -> Fault {
    let at = error.span().map(|span| text.floor_char_boundary(span.start));
    let line = at.map_or("", |at| {
        let start = text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        text[start..].split(['\n', '\r']).next().unwrap_or_default().trim()
    });
    let is_bare_dice = |(_, value): (&str, &str)| {
        value.contains(['d', 'D']) && value.parse::<crate::domain::dice::Dice>().is_ok()
    };
    let reason = if line.contains(['\u{201c}', '\u{201d}', '\u{2018}']) {
        "text needs straight quotes (\"), not curly ones".to_owned()
    } else if line.contains('\u{a0}') {
        "this line has a no-break space: type a plain one".to_owned()
    } else if line.split_once('=').is_some_and(is_bare_dice) {
        "dice need quotes, as in \"2d6+1\"".to_owned()
    } else {
        format!("this is not valid TOML: {}", excerpt(&error.message().replace('\n', ", ")))
    };
    Fault::new(at, if line.is_empty() { reason } else { format!("{reason}: {}", excerpt(line)) })
}
