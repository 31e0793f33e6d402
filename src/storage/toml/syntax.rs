//! Why a line is not TOML, in terms of what its writer was trying to say.

use std::sync::LazyLock;

use regex::Regex;
use toml_parser::lexer::TokenKind;

use super::fault::Fault;
use crate::domain::dice::{Dice, DiceError};
use crate::storage::error::excerpt;

/// The usual slips, each with its advice, in which `$1` stands for what its pattern caught.
const SLIPS: [(&str, &str); 11] = [
    ("^```", "this line marks code in Markdown: take it away, and its twin"),
    ("[\u{201c}\u{201d}\u{2018}]", "text needs straight quotes (\"), not curly ones"),
    ("\u{a0}", "this line has a no-break space: type a plain one"),
    (r"(^|\s)(//|/\*)|^;", "a comment begins with #"),
    (r"(?:^|[{,])\s*(\w+) +(\w+)\s*=", "a key has no spaces: write ${1}_$2"),
    (r"(?:^|[{,])\s*(\w+) +(\w+) +(\w+)\s*=", "a key has no spaces: write ${1}_${2}_$3"),
    (
        r"=\s*([-+]?\d{1,3})[, ](\d{3})(?:[, ](\d{3}))?\b",
        "a number has no separators: write $1$2$3",
    ),
    (r"=\s*([-+]?\d+)\s*%", "a percentage is a plain number: write $1"),
    (r"=\s*([-+]?\d+) *[a-zA-Z]+\s*($|[,}])", "a number has no unit: write $1"),
    (
        r"^\w+\s*=[^\[{]*(\[.*\]|\{.*\})?\s*([,;])\s*$",
        "a line does not end with \"$2\": take it away",
    ),
    (r"^(\w+)\s*:", "a key is followed by = and not by a colon, as in $1 = ..."),
];

static PATTERNS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    SLIPS.iter().filter_map(|(slip, advice)| Some((Regex::new(slip).ok()?, *advice))).collect()
});

pub fn syntax_fault(text: &str, error: &toml_edit::TomlError) -> Fault {
    let at = error.span().map(|span| text.floor_char_boundary(span.start));
    let line = at.map_or("", |at| {
        let start = text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        text[start..].split(['\n', '\r']).next().unwrap_or_default().trim()
    });
    let code = without_prose(line);
    let reason = bare_dice(&code).or_else(|| slip(&code)).unwrap_or_else(|| {
        format!("this is not valid TOML: {}", excerpt(&error.message().replace('\n', ", ")))
    });
    Fault::new(at, if line.is_empty() { reason } else { format!("{reason}: {}", excerpt(line)) })
}

/// The line without its comment, and with its quoted texts emptied.
fn without_prose(line: &str) -> String {
    let tokens = toml_parser::Source::new(line).lex().map(|token| {
        let typed = &line[token.span().start()..token.span().end()];
        match token.kind() {
            TokenKind::Comment => "",
            // One that is not closed may end in a curly quote.
            TokenKind::BasicString | TokenKind::LiteralString if typed.ends_with(['"', '\'']) => {
                "''"
            }
            _ => typed,
        }
    });
    tokens.collect()
}

fn bare_dice(code: &str) -> Option<String> {
    code.split('=').skip(1).filter_map(|rest| rest.split([',', '}']).next()).find_map(|value| {
        match value.parse::<Dice>() {
            Ok(dice) if dice.fixed().is_none() => Some("dice need quotes, as in \"2d6+1\"".into()),
            Err(range @ DiceError::Range(..)) => Some(format!("a value {range}, in quotes")),
            _ => None,
        }
    })
}

fn slip(code: &str) -> Option<String> {
    PATTERNS.iter().find_map(|(pattern, advice)| {
        let mut said = String::new();
        pattern.captures(code)?.expand(advice, &mut said);
        Some(excerpt(&said))
    })
}
