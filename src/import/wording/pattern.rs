//! A pattern of `assets/import/wording.txt`, as steps over tokens.

use rustc_hash::FxHashMap;

use super::tokens::{DICE, Key, NUMBER, SIGNED, Spellings, TIMES};

/// What a pattern has in braces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    /// A token with this key: a number, a signed one, dice, or a count of times.
    Value(Key),
    /// Dice, or a number.
    Amount,
    /// A word of the class at this place.
    Class(usize),
    /// The creature, by a word of its name.
    Name,
    /// The creature or its target, by any word for either.
    Who,
    /// A word for several targets.
    Many,
    /// The name of one of its own actions.
    Own,
    Spell,
    /// Any one word that is no term of the rules.
    Word,
    /// Nothing, directly after a test or a moment.
    AfterTest,
    /// Nothing, in a sentence that has named a spell.
    AfterSpell,
    /// Nothing, at the end of a sentence.
    End,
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

pub struct Compiler<'a> {
    pub spellings: &'a Spellings,
    pub classes: &'a [&'a str],
    pub parts: &'a FxHashMap<&'a str, Vec<Step>>,
}

impl Compiler<'_> {
    /// Without the last step.
    pub fn compile(&self, mut text: &str) -> Result<Vec<Step>, String> {
        let steps = self.choices(&mut text)?;
        if text.is_empty() { Ok(steps) } else { Err(format!("a stray bracket at \"{text}\"")) }
    }

    fn choices(&self, text: &mut &str) -> Result<Vec<Step>, String> {
        let first = self.sequence(text)?;
        let Some(rest) = text.strip_prefix('|') else { return Ok(first) };
        *text = rest;
        let others = self.choices(text)?;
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
                    let inner = self.choices(text)?;
                    *text = text
                        .strip_prefix(if first == '(' { ')' } else { ']' })
                        .ok_or("an open bracket")?;
                    steps.extend((first == '[').then_some(Step::Fork(inner.len() + 1)));
                    steps.extend(inner);
                }
                '*' => steps.push(Step::Gap { is_wide: piece.len() > 1 }),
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
            "name" => Slot::Name,
            "who" => Slot::Who,
            "many" => Slot::Many,
            "own" => Slot::Own,
            "spell" => Slot::Spell,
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

/// The steps that can take a pattern's first token.
pub fn firsts(steps: &[Step], place: usize) -> Vec<Step> {
    match steps[place] {
        Step::Fork(ahead) => [firsts(steps, place + 1), firsts(steps, place + ahead)].concat(),
        Step::Jump(ahead) => firsts(steps, place + ahead),
        Step::Slot(Slot::AfterTest, _) => firsts(steps, place + 1),
        step => vec![step],
    }
}
