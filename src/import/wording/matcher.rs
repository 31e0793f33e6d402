//! Cuts an entry into phrases. At each token the longest phrase wins, and of equals the first in
//! the file. No phrase is longer than its pattern allows, so the time is linear.

use std::ops::Range;

use super::meaning::{Call, Meaning, Subject};
use super::pattern::{Slot, Step};
use super::tokens::{DICE, Key, NUMBER, SIGNED, STOP, Token, key};
use super::{Sense, Wording, wording};
use crate::import::block::Block;
use crate::import::spells::spell_starting;

/// The most words in a gap.
const GAP: usize = 12;
/// The most that the rest of a sentence is taken to have.
const REST: usize = 90;

#[derive(Debug, Clone)]
pub struct Phrase {
    pub meaning: Meaning,
    pub span: Range<usize>,
    /// Whom the sentence is about, so far.
    pub subject: Subject,
    /// Or a pronoun, which starts a clause as well.
    pub follows_comma: bool,
    pub follows_the: bool,
}

/// What one block calls itself and its actions.
pub struct Names {
    itself: Vec<Key>,
    /// Each with its place among the block's parts.
    actions: Vec<(usize, Vec<Key>)>,
}

#[derive(Debug, Clone, Copy)]
enum Taken {
    Token(usize),
    Word(&'static str),
    Own(usize),
    Who(Subject),
}

struct Matcher<'a> {
    wording: &'static Wording,
    names: &'a Names,
    part: usize,
    text: &'a str,
    tokens: &'a [Token],
    /// The keys of `it`, `target`, `and` and `or`.
    keys: [Key; 4],
    subject: Subject,
    follows_test: bool,
    has_spell: bool,
    taken: Vec<(Key, Taken)>,
    /// The end of the longest match so far, its row, and what its slots took.
    best: (usize, usize, Vec<(Key, Taken)>),
}

impl Names {
    pub fn new<'a>(block: &Block, actions: impl Iterator<Item = (usize, &'a str)>) -> Self {
        let wording = wording();
        let keys = |text: &str| wording.stems(text);
        // Prose may call it by a word that its name lacks.
        let called = block
            .entries
            .iter()
            .filter_map(|entry| entry.text.strip_prefix("The ")?.split(' ').next());
        let mut itself = keys(&format!("{:.200} monster", block.name));
        itself.extend(called.map(key));
        itself.sort_unstable();
        itself.dedup();
        Self { itself, actions: actions.map(|(part, title)| (part, keys(title))).collect() }
    }

    /// `part` is the place of the text's own entry, which it cannot mean.
    pub fn phrases(&self, part: usize, text: &str) -> Vec<Phrase> {
        let wording = wording();
        let tokens = &wording.spellings.tokens(text);
        let (follows_test, has_spell, taken, best) = Default::default();
        let (keys, subject) = (["it", "target", "and", "or"].map(key), Subject::Itself);
        Matcher {
            wording,
            names: self,
            part,
            text,
            tokens,
            keys,
            subject,
            follows_test,
            has_spell,
            taken,
            best,
        }
        .all()
    }
}

impl Matcher<'_> {
    fn all(&mut self) -> Vec<Phrase> {
        let (mut phrases, mut start, mut follows_comma) = (Vec::new(), 0, false);
        while let Some(token) = self.tokens.get(start) {
            self.best.0 = start;
            let known = self.wording.by_first.get(&token.key).into_iter().flatten();
            for &row in known.chain(&self.wording.open).filter(|_| token.key != STOP) {
                self.run(row, 0, start);
            }
            let meanings = match self.best.0 > start {
                true => self.meanings(),
                false if token.key == STOP => vec![Meaning::Stop],
                false if self.wording.fillers.contains(&token.key) => Vec::new(),
                false if self.wording.provisos.contains(&token.key) => vec![Meaning::Proviso],
                false if self.wording.terms.contains(&token.key) => vec![Meaning::Unread],
                false => vec![Meaning::Loose],
            };
            let end = self.best.0.max(start + 1);
            let span = token.span.start..self.tokens[end - 1].span.end;
            follows_comma |= token.follows_comma;
            let is_silent = meanings.is_empty();
            for meaning in meanings {
                self.follow(&meaning);
                let (subject, follows_the) = (self.subject, token.follows_the);
                phrases.push(Phrase {
                    meaning,
                    span: span.clone(),
                    subject,
                    follows_comma,
                    follows_the,
                });
            }
            follows_comma = is_silent && (follows_comma || token.key == self.keys[0]);
            start = end;
        }
        phrases
    }

    fn follow(&mut self, meaning: &Meaning) {
        match meaning {
            Meaning::Subject(subject) => self.subject = *subject,
            Meaning::Attack(_) | Meaning::Save { .. } | Meaning::Fail => {
                self.subject = Subject::Target
            }
            Meaning::Call(Call::Cast(_)) => self.has_spell = true,
            Meaning::Stop => self.has_spell = false,
            _ => {}
        }
        self.follows_test = match meaning {
            Meaning::Test(_)
            | Meaning::On(_)
            | Meaning::Gate(_)
            | Meaning::While(_)
            | Meaning::Given => true,
            Meaning::Subject(_) => self.follows_test,
            _ => false,
        };
    }

    fn run(&mut self, row: usize, mut place: usize, mut at: usize) {
        let steps = &self.wording.rows[row].steps;
        let depth = self.taken.len();
        loop {
            // The last token is a stop, which nothing takes.
            let token = &self.tokens[at];
            match steps[place] {
                Step::Word(key) if token.key == key => at += 1,
                Step::Number(value) if token.key == NUMBER && token.value == value => at += 1,
                Step::Fork(ahead) => {
                    self.run(row, place + 1, at);
                    place += ahead - 1;
                }
                Step::Jump(ahead) => place += ahead - 1,
                Step::Gap { is_wide } => {
                    let is_joint = |at: usize| self.keys[2..].contains(&self.tokens[at].key);
                    let length = (at..)
                        .take(GAP)
                        .take_while(|at| self.is_loose(*at) && (is_wide || !is_joint(*at)))
                        .count();
                    (at..at + length).for_each(|at| self.run(row, place + 1, at));
                    at += length;
                }
                Step::Anything { is_rest } => {
                    let length = self.tokens[at..]
                        .iter()
                        .take(if is_rest { REST } else { 2 * GAP })
                        .take_while(|it| it.key != STOP)
                        .count();
                    (at..at + length)
                        .filter(|_| !is_rest)
                        .for_each(|at| self.run(row, place + 1, at));
                    at += length;
                }
                Step::Slot(slot, name) => match self.fill(slot, at) {
                    Some((length, taken)) => {
                        self.taken.push((name, taken));
                        at += length;
                    }
                    None => break,
                },
                Step::Done if at > self.best.0 || at == self.best.0 && row < self.best.1 => {
                    (self.best.0, self.best.1) = (at, row);
                    self.best.2.clone_from(&self.taken);
                    break;
                }
                _ => break,
            }
            place += 1;
        }
        self.taken.truncate(depth);
    }

    fn is_loose(&self, at: usize) -> bool {
        self.tokens[at].key != STOP && !self.wording.terms.contains(&self.tokens[at].key)
    }

    /// How many tokens the slot takes here, and what it then holds.
    fn fill(&self, slot: Slot, at: usize) -> Option<(usize, Taken)> {
        let token = &self.tokens[at];
        let one = |fits: bool| fits.then_some((1, Taken::Token(at)));
        let none = |fits: bool| fits.then_some((0, Taken::Token(at)));
        let [it, target, ..] = self.keys;
        match slot {
            Slot::Value(key) => one(token.key == key),
            Slot::Amount => one([DICE, NUMBER, SIGNED].contains(&token.key) && token.value >= 0),
            Slot::Class(class) => {
                Some((1, Taken::Word(self.wording.classes[class].get(&token.key)?)))
            }
            Slot::Many => one(token.key == target && token.is_plural),
            Slot::Word => one(self.is_loose(at)),
            Slot::AfterTest => none(self.follows_test),
            Slot::AfterSpell => none(self.has_spell),
            Slot::End => none(token.key == STOP),
            Slot::Who if token.key == it => Some((1, Taken::Who(self.subject))),
            Slot::Who if token.key == target => Some((1, Taken::Who(Subject::Target))),
            Slot::Who | Slot::Name => {
                let is_noun = slot == Slot::Who && token.follows_the && self.is_loose(at);
                let length = self.own_name(at).max(is_noun.into());
                (length > 0).then_some((length, Taken::Who(Subject::Itself)))
            }
            Slot::Own => self.own_action(at),
            Slot::Spell if token.key == STOP => None,
            Slot::Spell => {
                let (name, end) = spell_starting(&self.text[token.span.start..])?;
                let length = self.tokens[at..]
                    .iter()
                    .take_while(|it| it.key != STOP && it.span.start < token.span.start + end);
                Some((length.count(), Taken::Word(name)))
            }
        }
    }

    /// The fire elemental is not meant by "fire" alone.
    fn own_name(&self, at: usize) -> usize {
        let run = self.tokens[at..]
            .iter()
            .take(GAP)
            .take_while(|it| self.names.itself.contains(&it.key))
            .count();
        let is_word = |at: usize| {
            let key = &self.tokens[at].key;
            *key > STOP && !self.wording.fillers.contains(key) && !self.keys[2..].contains(key)
        };
        let is_plain = |at: usize| {
            let is_of_class = self.wording.classes[0].contains_key(&self.tokens[at].key);
            self.is_loose(at) && !is_of_class && is_word(at) && self.tokens[at].key != self.keys[1]
        };
        (1..=run).rev().find(|length| is_word(at) && is_plain(at + length - 1)).unwrap_or(0)
    }

    /// By its whole name, or else by that name's last or first word.
    fn own_action(&self, at: usize) -> Option<(usize, Taken)> {
        let others = || {
            self.names.actions.iter().filter(|(part, keys)| *part != self.part && !keys.is_empty())
        };
        let is_here =
            |keys: &[Key]| self.tokens[at..].iter().map(|it| &it.key).take(keys.len()).eq(keys);
        let whole = others()
            .filter(|(_, keys)| is_here(keys))
            .min_by_key(|(_, keys)| usize::MAX - keys.len());
        let key = Some(&self.tokens[at].key)
            .filter(|key| self.is_loose(at) && **key > STOP && !self.wording.fillers.contains(key));
        let by_word = || {
            others()
                .find(|(_, keys)| keys.last() == key)
                .or_else(|| others().find(|(_, keys)| keys.first() == key))
        };
        let found = whole.map(|(part, keys)| (keys.len(), *part));
        let found = found
            .or_else(|| by_word().filter(|_| self.own_name(at) == 0).map(|(part, _)| (1, *part)));
        found.map(|(length, part)| (length, Taken::Own(part)))
    }

    /// Those of the best match, with its slots in their holes.
    fn meanings(&self) -> Vec<Meaning> {
        let mut meanings = Vec::new();
        for sense in &self.wording.groups[self.wording.rows[self.best.1].group] {
            match sense {
                Sense::Fixed(meaning) => meanings.push(meaning.clone()),
                Sense::Holed(text) => {
                    let filled = self.filled(text);
                    meanings.extend(
                        filled.iter().map(|text| Meaning::parse(text).unwrap_or(Meaning::Unread)),
                    );
                }
            }
        }
        // A pattern may have a way through that fills none of its holes.
        if meanings.is_empty() {
            meanings.push(Meaning::Unread);
        }
        let dice = self.best.2.iter().filter_map(|(_, taken)| match taken {
            Taken::Token(at) => self.tokens[*at].dice.clone(),
            _ => None,
        });
        if meanings.iter().any(Meaning::has_amount) {
            meanings.extend(dice.filter(|it| it.disagrees()).map(|it| Meaning::WrongMean(*it)));
        }
        meanings
    }

    /// Once for each item of a list, or for a test, once with `or` between them. A hole with
    /// nothing for it voids the meaning, unless it has a `?`.
    fn filled(&self, text: &str) -> Vec<String> {
        let mut pieces = text.split('$');
        let mut all = vec![pieces.next().unwrap_or_default().to_owned()];
        for piece in pieces {
            let (name, rest) = piece
                .split_at(piece.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(piece.len()));
            let name = key(name);
            let mut items = Vec::from_iter(
                self.best.2.iter().filter(|it| it.0 == name).map(|it| self.shown(it.1)),
            );
            items.extend((items.is_empty() && rest.starts_with('?')).then(String::new));
            let rest = rest.trim_start_matches('?');
            all = all
                .iter()
                .flat_map(|start| items.iter().map(move |item| [start, item, rest].concat()))
                .collect();
        }
        match all.len() > 1
            && text.starts_with("if ")
            && !text.contains("not ")
            && !text.contains("lacks")
        {
            true => vec![all.join(" or ").replace(" or if ", " or ")],
            false => all,
        }
    }

    fn shown(&self, taken: Taken) -> String {
        match taken {
            Taken::Token(at) => self.tokens[at]
                .dice
                .as_ref()
                .map_or_else(|| self.tokens[at].value.to_string(), |it| it.dice.clone()),
            Taken::Word(word) => word.into(),
            Taken::Own(part) => part.to_string(),
            Taken::Who(Subject::Itself) => "self".into(),
            Taken::Who(_) => "target".into(),
        }
    }
}
