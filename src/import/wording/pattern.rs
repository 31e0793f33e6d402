//! A pattern of `assets/import`, as steps over tokens.

use rustc_hash::FxHashMap;

use super::tokens::{
    COINED, DICE, ENTRY, Key, NUMBER, SIGNED, SOMEONE, STOP, Sieve, Spellings, TIMES, Weight, sieve,
};

/// What a pattern has in braces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    /// A token with this key: a number, a signed one, dice, or a count of times.
    Value(Key),
    /// Dice, or a number.
    Amount,
    /// A number, of which meanings get the next.
    Over,
    /// A word of the class at this place.
    Class(usize),
    /// The creature, by a word of its name.
    Name,
    /// The creature or its target, by any word for either.
    Who,
    /// The creature, by its name or any noun after "the".
    Noun,
    /// A word for several targets.
    Many,
    /// The name of one of its own actions.
    Own,
    /// The same, but meanings get its title and not its place.
    Title,
    /// The name of any other of its entries.
    Entry,
    Spell,
    /// A spell that does nothing in a battle.
    IdleSpell,
    /// A state that the entry makes up.
    Coined,
    /// A word that the title or an earlier sentence has too.
    Echo,
    /// Any one word that is no term of the rules.
    Word,
    /// Nothing, directly after a test or a moment.
    AfterTest,
    /// Nothing, in a sentence that has named a spell.
    AfterSpell,
    /// Nothing, at the start of a sentence, at its end, or where a clause ends.
    Start,
    End,
    Break,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Word(Key),
    Number(i64),
    /// With the key of the name that meanings know it by.
    Slot(Slot, Key),
    /// Words that are no terms of the rules. A wide gap goes past `and` and `or`.
    Gap {
        is_wide: bool,
        /// The weightiest word that it passes.
        most: Weight,
    },
    /// Any words at all, or else all that are left of the sentence.
    Anything {
        is_rest: bool,
    },
    /// Goes on both here, and so many steps ahead.
    Fork(usize),
    Jump(usize),
    Done,
}

impl Slot {
    /// What its first token has to be, where that is known.
    pub fn kind(self) -> Option<Key> {
        match self {
            Self::Name | Self::Who | Self::Noun => Some(SOMEONE),
            Self::Own | Self::Title | Self::Entry => Some(ENTRY),
            Self::Coined => Some(COINED),
            Self::Over => Some(NUMBER),
            _ => None,
        }
    }
}

pub struct Compiler<'a> {
    pub spellings: &'a Spellings,
    pub classes: &'a [&'a str],
    pub parts: &'a FxHashMap<&'a str, Vec<Step>>,
}

impl Compiler<'_> {
    /// Without the last step.
    pub fn compile(&self, mut text: &str) -> Result<Vec<Step>, String> {
        let steps = self.choices(&mut text, false)?;
        if text.is_empty() { Ok(steps) } else { Err(format!("a stray bracket at \"{text}\"")) }
    }

    fn choices(&self, text: &mut &str, is_other: bool) -> Result<Vec<Step>, String> {
        let first = self.sequence(text)?;
        if first.is_empty() && (text.starts_with(['|', ')']) || is_other) {
            return Err("a choice with only dropped words".into());
        }
        let Some(rest) = text.strip_prefix('|') else { return Ok(first) };
        *text = rest;
        let others = self.choices(text, true)?;
        Ok([vec![Step::Fork(first.len() + 2)], first, vec![Step::Jump(others.len() + 1)], others]
            .concat())
    }

    fn sequence(&self, text: &mut &str) -> Result<Vec<Step>, String> {
        let mut steps = Vec::new();
        loop {
            *text = text.trim_start();
            let Some(first) = text.chars().next().filter(|c| !"|)]".contains(*c)) else {
                return Ok(steps);
            };
            let length =
                text[1..].find(|c| "|()[]{@*~".contains(c) || c == ' ' && "{@".contains(first));
            let (piece, rest) = text.split_at(match first {
                '(' | '[' => 1,
                '*' | '~' => text.len() - text.trim_start_matches(first).len(),
                _ => length.map_or(text.len(), |length| length + 1),
            });
            *text = rest;
            match first {
                '(' | '[' => {
                    let inner = self.choices(text, false)?;
                    *text = text
                        .strip_prefix(if first == '(' { ')' } else { ']' })
                        .ok_or("an open bracket")?;
                    steps.extend((first == '[').then_some(Step::Fork(inner.len() + 1)));
                    steps.extend(inner);
                }
                '*' => steps.push(Step::Gap {
                    is_wide: piece.len() > 1,
                    most: if piece.len() > 2 { Weight::Mention } else { Weight::Plain },
                }),
                '~' => steps.push(Step::Anything { is_rest: piece.len() > 1 }),
                '@' => steps.extend(self.parts.get(&piece[1..]).ok_or(format!("no part {piece}"))?),
                '{' => steps.push(self.slot(piece.trim_matches(['{', '}']))?),
                _ => {
                    let mut tokens = self.spellings.tokens(piece);
                    tokens.pop();
                    steps.extend(tokens.iter().map(|token| match token.key {
                        NUMBER => Step::Number(token.value),
                        key => Step::Word(key),
                    }));
                }
            }
        }
    }

    /// A digit after its name tells two of a kind apart.
    fn slot(&self, name: &str) -> Result<Step, String> {
        let slot = match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
            "n" => Slot::Value(NUMBER),
            "signed" => Slot::Value(SIGNED),
            "dice" => Slot::Value(DICE),
            "times" => Slot::Value(TIMES),
            "amount" => Slot::Amount,
            "over" => Slot::Over,
            "noun" => Slot::Noun,
            "name" => Slot::Name,
            "who" => Slot::Who,
            "many" => Slot::Many,
            "own" => Slot::Own,
            "move" => Slot::Title,
            "entry" => Slot::Entry,
            "spell" => Slot::Spell,
            "idlespell" => Slot::IdleSpell,
            "coined" => Slot::Coined,
            "echo" => Slot::Echo,
            "start" => Slot::Start,
            "break" => Slot::Break,
            "word" => Slot::Word,
            "also" => Slot::AfterTest,
            "casting" => Slot::AfterSpell,
            "end" => Slot::End,
            class => Slot::Class(
                self.classes
                    .iter()
                    .position(|it| *it == class)
                    .ok_or(format!("no class {class}"))?,
            ),
        };
        Ok(Step::Slot(slot, super::tokens::key(name)))
    }
}

/// The places of the steps that can take a pattern's first token.
pub fn firsts(steps: &[Step], place: usize) -> Vec<usize> {
    match steps[place] {
        Step::Fork(ahead) => [firsts(steps, place + 1), firsts(steps, place + ahead)].concat(),
        Step::Jump(ahead) => firsts(steps, place + ahead),
        Step::Slot(Slot::AfterTest | Slot::Start | Slot::Break, _) => firsts(steps, place + 1),
        _ => vec![place],
    }
}

/// What the tokens must have for a match to go on from a step.
#[derive(Debug, Clone, Copy, Default)]
pub struct Outlook {
    /// The next is one of these.
    pub next: Sieve,
    /// The rest of the sentence has all of these.
    pub needed: Sieve,
}

/// One for each step. `class` gives the words of a class.
pub fn outlooks(steps: &[Step], class: impl Fn(usize) -> Sieve) -> Vec<Outlook> {
    let mut all = vec![Outlook { next: Sieve::MAX, needed: 0 }; steps.len()];
    for place in (0..steps.len() - 1).rev() {
        let after = all[place + 1];
        let word = |key| Outlook { next: sieve(key), needed: after.needed | sieve(key) };
        all[place] = match steps[place] {
            Step::Word(key) | Step::Slot(Slot::Value(key), _) => word(key),
            Step::Number(_) => word(NUMBER),
            Step::Slot(slot, _) if let Some(kind) = slot.kind() => word(kind),
            Step::Slot(Slot::Amount, _) => {
                Outlook { next: sieve(NUMBER) | sieve(SIGNED) | sieve(DICE), ..after }
            }
            Step::Slot(Slot::End, _) => Outlook { next: sieve(STOP), needed: 0 },
            Step::Slot(Slot::Class(place), _) => Outlook { next: class(place), ..after },
            Step::Slot(Slot::AfterTest | Slot::Start | Slot::Break, _) => after,
            Step::Jump(ahead) => all[place + ahead],
            Step::Fork(ahead) => {
                let other = all[place + ahead];
                Outlook { next: after.next | other.next, needed: after.needed & other.needed }
            }
            _ => Outlook { next: Sieve::MAX, ..after },
        };
    }
    all
}
