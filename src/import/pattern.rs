//! Regular expressions for the English of stat blocks, with names for the parts that recur.

use std::ops::{Index, Range};
use std::str::FromStr;

use regex::bytes::{Regex, RegexBuilder};

const PARTS: [(&str, &str); 8] = [
    ("{dice}", r"\d+(?:d\d+)?(?:[+-]\d+(?:d\d+)?)*"),
    (
        "{element}",
        "(?:acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|\
         slashing|thunder)",
    ),
    ("{ability}", "(?:strength|dexterity|constitution|intelligence|wisdom|charisma)"),
    (
        "{condition}",
        "(?:blinded|charmed|deafened|frightened|grappled|incapacitated|paralyzed|petrified|\
         poisoned|prone|restrained|stunned|unconscious)",
    ),
    ("{size}", "(?:medium|large|huge|gargantuan)"),
    // Whoever is meant: "it", "the target", "the mummy lord".
    ("{who}", "(?:it|he|she|(?:the|that|this|an?) [a-z'-]+(?: [a-z'-]+){0,2}?)"),
    ("{whose}", "(?:its|his|her|their|(?:the|that|this) [a-z -]+?'s?)"),
    // Any words within one sentence.
    ("{...}", "[^.]*?"),
];

/// A pattern that is compiled when it is first used.
macro_rules! pattern {
    ($($text:literal)+) => {{
        static COMPILED: std::sync::LazyLock<$crate::import::pattern::Pattern> =
            std::sync::LazyLock::new(|| $crate::import::pattern::Pattern::new(concat!($($text),+)));
        &*COMPILED
    }};
}
pub(super) use pattern;

pub fn expand(text: &str) -> String {
    PARTS.iter().fold(text.to_owned(), |text, (name, part)| text.replace(name, part))
}

/// It knows only ASCII letters and digits, which makes it quick to compile and to run.
pub struct Pattern(Regex);

/// A match. Its groups are by number, and empty where they took no part.
#[derive(Debug)]
pub struct Found {
    pub span: Range<usize>,
    groups: Vec<String>,
}

impl Pattern {
    #[expect(clippy::expect_used, reason = "every pattern is part of the source")]
    pub fn new(text: &str) -> Self {
        Self(RegexBuilder::new(&expand(text)).unicode(false).build().expect("a valid pattern"))
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.0.is_match(text.as_bytes())
    }

    pub fn spans<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> {
        self.0.find_iter(text.as_bytes()).map(|found| found.range())
    }

    pub fn find(&self, text: &str) -> Option<Found> {
        self.0.captures(text.as_bytes()).map(Found::from)
    }

    pub fn find_all<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Found> {
        self.0.captures_iter(text.as_bytes()).map(Found::from)
    }
}

impl From<regex::bytes::Captures<'_>> for Found {
    fn from(captures: regex::bytes::Captures<'_>) -> Self {
        let text =
            |group: regex::bytes::Match<'_>| String::from_utf8_lossy(group.as_bytes()).into();
        let groups = captures.iter().map(|group| group.map(text).unwrap_or_default()).collect();
        Self { span: captures.get_match().range(), groups }
    }
}

impl Found {
    pub fn has(&self, group: usize) -> bool {
        !self[group].is_empty()
    }

    pub fn get<T: FromStr>(&self, group: usize) -> Option<T> {
        self[group].parse().ok()
    }

    /// The first group that took part, of a pattern with alternatives.
    pub fn first(&self) -> &str {
        self.groups[1..].iter().find(|group| !group.is_empty()).map_or("", String::as_str)
    }
}

impl Index<usize> for Found {
    type Output = str;

    fn index(&self, group: usize) -> &str {
        &self.groups[group]
    }
}

/// A count in figures or in words.
pub fn count(word: &str) -> Option<u32> {
    const WORDS: [&str; 10] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let spelled = (1..).zip(WORDS).find(|(_, known)| *known == word);
    spelled.map(|(count, _)| count).or_else(|| word.parse().ok())
}

/// Typeset text as a keyboard would give it.
pub fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\u{2018}' | '\u{2019}' => plain.push('\''),
            '\u{201c}' | '\u{201d}' => plain.push('"'),
            '\u{2010}'..='\u{2013}' | '\u{2212}' => plain.push('-'),
            '\u{2014}' => plain.push_str("--"),
            '\u{fb00}'..='\u{fb04}' => {
                plain.push_str(["ff", "fi", "fl", "ffi", "ffl"][c as usize - 0xfb00]);
            }
            '\u{ad}' | '\u{200b}' | '\u{feff}' => {}
            _ if c.is_whitespace() && plain.ends_with(' ') => {}
            _ if c.is_whitespace() => plain.push(' '),
            _ => plain.push(c),
        }
    }
    plain
}
