//! The wording of stat blocks, from `assets/import/wording.txt`: which phrase means what.

mod matcher;
mod meaning;
mod pattern;
mod tokens;

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::matcher::{Names, Phrase};
pub use self::meaning::{Bearing, Call, Feature, Gate, Meaning, Pace, Subject, Variant};
use self::pattern::{Compiler, Slot, Step, firsts};
use self::tokens::{DICE, Key, NUMBER, SIGNED, Spellings, key};

const TEXT: &str = include_str!("../../../assets/import/wording.txt");

/// What a phrase means: known beforehand, or with holes for its slots.
#[derive(Clone)]
enum Sense {
    Fixed(Meaning),
    Holed(&'static str),
}

struct Row {
    steps: Vec<Step>,
    /// The place of its group's senses.
    group: usize,
}

#[derive(Default)]
pub struct Wording {
    spellings: Spellings,
    classes: Vec<FxHashMap<Key, &'static str>>,
    /// The terms of the rules. A sentence with one that no phrase took is not understood.
    terms: FxHashSet<Key>,
    /// Words that make a sentence depend on something. They are terms too.
    provisos: FxHashSet<Key>,
    /// Words that say nothing by themselves.
    fillers: FxHashSet<Key>,
    groups: Vec<Vec<Sense>>,
    rows: Vec<Row>,
    /// The rows that can start with a word, and those that can start with any.
    by_first: FxHashMap<Key, Vec<usize>>,
    open: Vec<usize>,
}

#[expect(clippy::expect_used, reason = "the file is part of the source")]
pub fn wording() -> &'static Wording {
    static WORDING: LazyLock<Wording> =
        LazyLock::new(|| Wording::read(TEXT).expect("valid wording"));
    &WORDING
}

impl Wording {
    fn read(text: &'static str) -> Result<Self, String> {
        let mut own = Self::default();
        let (mut class_names, mut parts) = (Vec::new(), FxHashMap::default());
        for (number, line) in (1..).zip(text.lines()) {
            let compiler =
                Compiler { spellings: &own.spellings, classes: &class_names, parts: &parts };
            let compiled =
                |text| compiler.compile(text).map_err(|error| format!("line {number}: {error}"));
            let (head, rest) = line.split_once(": ").unwrap_or_default();
            let keys = |words: &'static str| {
                Vec::from_iter(words.split(' ').filter_map(|word| Some((own.key_of(word)?, word))))
            };
            match head.split_once(' ').unwrap_or((head, "")) {
                _ if line.is_empty() || line.starts_with('#') => {}
                _ if line.starts_with("==") => {
                    let senses = line[2..].split(';').map(str::trim).filter(|it| !it.is_empty());
                    let sense = |text: &'static str| match text.contains('$') {
                        true => Some(Sense::Holed(text)),
                        false => Meaning::parse(text).map(Sense::Fixed),
                    };
                    own.groups.push(
                        senses
                            .map(sense)
                            .collect::<Option<_>>()
                            .ok_or(format!("line {number}: no such meaning"))?,
                    );
                }
                ("same", word) => rest.split(", ").for_each(|other| own.add_spelling(word, other)),
                ("dropped", _) => own.spellings.dropped.extend(rest.split(' ').map(key)),
                ("terms", _) => own.terms.extend(keys(rest).into_iter().map(|it| it.0)),
                ("provisos", _) => own.provisos.extend(keys(rest).into_iter().map(|it| it.0)),
                ("fillers", _) => own.fillers.extend(keys(rest).into_iter().map(|it| it.0)),
                ("class", name) => {
                    let words = keys(rest);
                    class_names.push(name);
                    own.classes.push(words.into_iter().collect());
                }
                ("part", name) => {
                    let steps = compiled(rest)?;
                    parts.insert(name, steps);
                }
                _ => {
                    let steps = [compiled(line)?, vec![Step::Done]].concat();
                    own.add_row(steps);
                }
            }
        }
        own.terms.extend([DICE, SIGNED].iter().chain(&own.provisos));
        Ok(own)
    }

    /// Of a name, so that "dire wolves" finds the Dire Wolf.
    pub fn stems(&self, text: &str) -> Vec<Key> {
        self.spellings
            .tokens(text)
            .into_iter()
            .map(|token| token.key)
            .filter(|key| *key != tokens::STOP)
            .collect()
    }

    fn key_of(&self, word: &str) -> Option<Key> {
        Some(self.spellings.tokens(word).first()?.key)
    }

    fn add_spelling(&mut self, word: &str, other: &str) {
        let same = |word: &str| self.spellings.same.get(&key(word)).copied().unwrap_or(key(word));
        match other.split_once(' ').map(|(first, second)| (same(first), same(second))) {
            Some(pair) => self.spellings.pairs.insert(pair, key(word)),
            None => self.spellings.same.insert(key(other), key(word)),
        };
    }

    fn add_row(&mut self, steps: Vec<Step>) {
        let row = self.rows.len();
        let (mut keys, mut is_open) = (Vec::new(), false);
        for first in firsts(&steps, 0) {
            match first {
                Step::Word(key) | Step::Slot(Slot::Value(key), _) => keys.push(key),
                Step::Number(_) => keys.push(NUMBER),
                Step::Slot(Slot::Amount, _) => keys.extend([NUMBER, SIGNED, DICE]),
                Step::Slot(Slot::Many, _) => keys.push(key("target")),
                Step::Slot(Slot::Class(class), _) => keys.extend(self.classes[class].keys()),
                _ => is_open = true,
            }
        }
        self.open.extend(is_open.then_some(row));
        for key in keys.into_iter().filter(|_| !is_open) {
            let rows = self.by_first.entry(key).or_default();
            rows.extend((rows.last() != Some(&row)).then_some(row));
        }
        self.rows.push(Row { steps, group: self.groups.len().saturating_sub(1) });
    }
}
