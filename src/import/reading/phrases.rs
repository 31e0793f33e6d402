//! The phrases of `assets/import/phrases.txt`, which need no rule.

use std::sync::{LazyLock, OnceLock};

use regex::bytes::{RegexSet, RegexSetBuilder};

use super::prose::Prose;
use crate::import::assumptions::Assumptions;
use crate::import::pattern::{Pattern, expand};

const TEXT: &str = include_str!("../../../assets/import/phrases.txt");
/// Searching for many phrases at once is only quick while they are few enough to stay cached.
const SET_SIZE: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Group {
    /// It cannot matter.
    NoEffect,
    /// It cannot matter, out of the sun or on dry land.
    Sunlight,
    Underwater,
    /// It changes nothing of the rule that it stands in.
    Detail,
    /// The rule that it stands in comes close enough, with a note that says how.
    Simplified,
}

#[derive(Debug, Clone, Copy)]
enum Extent {
    Words,
    Sentence,
    Entry,
}

struct Phrase {
    group: Group,
    reason: &'static str,
    extent: Extent,
    text: &'static str,
    pattern: OnceLock<Pattern>,
}

static PHRASES: LazyLock<Vec<Phrase>> = LazyLock::new(|| {
    let mut heading = (Group::Detail, "");
    let read = |line: &'static str| {
        if let Some((group, reason)) =
            line.strip_prefix("== ").and_then(|rest| rest.split_once(": "))
        {
            let group = match group {
                "no effect" => Group::NoEffect,
                "sunlight" => Group::Sunlight,
                "underwater" => Group::Underwater,
                "simplified" => Group::Simplified,
                _ => Group::Detail,
            };
            heading = (group, reason);
            return None;
        }
        let (extent, text) = match line.split_once(' ')? {
            ("words", text) => (Extent::Words, text),
            ("sentence", text) => (Extent::Sentence, text),
            ("entry", text) => (Extent::Entry, text),
            _ => return None,
        };
        let (group, reason) = heading;
        Some(Phrase { group, reason, extent, text, pattern: OnceLock::new() })
    };
    TEXT.lines().filter_map(read).collect()
});

#[expect(clippy::expect_used, reason = "the phrases are part of the source")]
static SETS: LazyLock<Vec<RegexSet>> = LazyLock::new(|| {
    let set = |phrases: &[Phrase]| {
        let texts = phrases.iter().map(|phrase| expand(phrase.text));
        RegexSetBuilder::new(texts).unicode(false).build().expect("valid phrases")
    };
    PHRASES.chunks(SET_SIZE).map(set).collect()
});

/// Takes the known phrases out.
pub fn skip(prose: &mut Prose, assumed: &Assumptions) {
    for (set, phrases) in SETS.iter().zip(PHRASES.chunks(SET_SIZE)) {
        if prose.is_used_up() {
            break;
        }
        for phrase in set.matches(prose.text().as_bytes()).into_iter().map(|place| &phrases[place])
        {
            let is_ruled_out = match phrase.group {
                Group::Sunlight => assumed.sunlight,
                Group::Underwater => assumed.underwater,
                _ => false,
            };
            if is_ruled_out || !phrase.take(prose) {
                continue;
            }
            match phrase.group {
                Group::Detail => {}
                Group::Simplified => prose.note(phrase.reason),
                _ => prose.no_effect = prose.no_effect.or(Some(phrase.reason)),
            }
        }
    }
}

impl Phrase {
    fn take(&self, prose: &mut Prose) -> bool {
        let pattern = self.pattern.get_or_init(|| Pattern::new(self.text));
        let spans = Vec::from_iter(pattern.spans(prose.text()));
        for span in spans.iter().cloned() {
            prose.blank(match self.extent {
                Extent::Words => span,
                Extent::Sentence => prose.sentences_at(span),
                Extent::Entry => prose.all(),
            });
        }
        !spans.is_empty()
    }
}
