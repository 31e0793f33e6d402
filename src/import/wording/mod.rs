//! The wording of stat blocks, from the tables in `assets/import`: which phrase means what.

mod matcher;
mod meaning;
mod names;
mod parse;
mod pattern;
mod slots;
mod tokens;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub use self::matcher::Phrase;
pub use self::meaning::{Bearing, Call, Feature, Gate, Meaning, Pace, Safety, Subject, Variant};
pub use self::names::Names;
use self::pattern::{Compiler, Outlook, Slot, Step, firsts, outlooks};
use self::tokens::{DICE, Key, NUMBER, SIGNED, Sieve, Spellings, Weight, key, sieve};

const TEXT: &str = concat!(
    include_str!("../../../assets/import/1-words.txt"),
    include_str!("../../../assets/import/2-rolls.txt"),
    include_str!("../../../assets/import/3-outcomes.txt"),
    include_str!("../../../assets/import/4-tests.txt"),
    include_str!("../../../assets/import/5-moments.txt"),
    include_str!("../../../assets/import/6-traits.txt"),
    include_str!("../../../assets/import/7-routines.txt"),
    include_str!("../../../assets/import/8-details.txt"),
    include_str!("../../../assets/import/9-harmless.txt"),
);

const WEIGHTS: [(&str, Weight); 5] = [
    ("fillers", Weight::Filler),
    ("openers", Weight::Opener),
    ("provisos", Weight::Proviso),
    ("mentions", Weight::Mention),
    ("terms", Weight::Term),
];

/// What a phrase means: known beforehand, or with holes for its slots.
#[derive(Clone)]
enum Sense {
    Fixed(Meaning),
    Holed(&'static str),
}

struct Row {
    steps: Vec<Step>,
    outlooks: Vec<Outlook>,
    /// The place of its group's senses.
    group: usize,
}

#[derive(Default)]
pub struct Wording {
    spellings: Spellings,
    classes: Vec<FxHashMap<Key, &'static str>>,
    groups: Vec<Vec<Sense>>,
    rows: Vec<Row>,
    /// The rows that can start with a word, and those that can start with any. Each comes with what may
    /// follow that word.
    by_first: FxHashMap<Key, Vec<(Outlook, usize)>>,
    open: Vec<(Outlook, usize)>,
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
        for line in text.lines() {
            let compiler =
                Compiler { spellings: &own.spellings, classes: &class_names, parts: &parts };
            let compiled =
                |text| compiler.compile(text).map_err(|error| format!("{error} in \"{line}\""));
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
                            .ok_or(format!("no such meaning in \"{line}\""))?,
                    );
                }
                ("same", word) => rest.split(", ").for_each(|other| own.add_spelling(word, other)),
                ("dropped", _) => own.spellings.dropped.extend(rest.split(' ').map(key)),
                (kind, "") if let Some((_, weight)) = WEIGHTS.iter().find(|it| it.0 == kind) => {
                    let words = keys(rest);
                    own.spellings.weights.extend(words.into_iter().map(|it| (it.0, *weight)));
                }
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
        own.spellings.weights.extend([DICE, SIGNED].map(|key| (key, Weight::Term)));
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
        let class = |class: usize| self.classes[class].keys().fold(0, |all, it| all | sieve(*it));
        let outlooks = outlooks(&steps, class);
        let (row, needed) = (self.rows.len(), outlooks[0].needed);
        for place in firsts(&steps, 0) {
            let (mut keys, mut next) =
                (Vec::new(), outlooks.get(place + 1).map_or(Sieve::MAX, |it| it.next));
            // A name may have several words.
            if matches!(steps[place], Step::Slot(slot, _) if slot.kind().is_some()) {
                next = Sieve::MAX;
            }
            match steps[place] {
                Step::Word(key) | Step::Slot(Slot::Value(key), _) => keys.push(key),
                Step::Number(_) => keys.push(NUMBER),
                Step::Slot(slot, _) if let Some(kind) = slot.kind() => keys.push(kind),
                Step::Slot(Slot::Amount, _) => keys.extend([NUMBER, SIGNED, DICE]),
                Step::Slot(Slot::Many, _) => keys.push(key("target")),
                Step::Slot(Slot::Class(class), _) => keys.extend(self.classes[class].keys()),
                _ => add(&mut self.open, Outlook { next: Sieve::MAX, needed }, row),
            }
            for key in keys {
                add(self.by_first.entry(key).or_default(), Outlook { next, needed }, row);
            }
        }
        self.rows.push(Row { steps, outlooks, group: self.groups.len().saturating_sub(1) });
    }
}

fn add(rows: &mut Vec<(Outlook, usize)>, outlook: Outlook, row: usize) {
    match rows.last_mut().filter(|last| last.1 == row) {
        Some(last) => last.0.next |= outlook.next,
        None => rows.push((outlook, row)),
    }
}
