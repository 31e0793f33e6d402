//! A place in the text of some dice.

use super::error::DiceError;

/// What is left of the text, which is in lower case. Spaces between its parts are passed over.
#[derive(Clone, Copy)]
pub struct Cursor<'a>(pub &'a str);

pub const PRODUCTS: &str = "multiplying and dividing (add up dice, as in 2d6+2d6)";

/// How other notations begin, and what to call each.
const UNSUPPORTED: [(&[&str], &str); 9] = [
    (&["*", "/", "×", "÷", "x", "^"], PRODUCTS),
    (&["<", ">", "=", "cs", "cf"], "counting successes"),
    (&["["], "a label in square brackets"),
    (&["{"], "pools in braces"),
    (&["@", "$"], "values from a character sheet (write the number)"),
    (&["adv", "dis"], "the words for advantage (write 2d20kh1 or 2d20kl1)"),
    (&["floor", "ceil", "round", "abs", "min(", "max("], "functions"),
    (&["ma"], "a cap on each die"),
    (&["ra"], "rerolling and adding"),
];

impl Cursor<'_> {
    pub fn is_at(&self, word: &str) -> bool {
        self.0.trim_start().starts_with(word)
    }

    pub fn is_at_end(&self) -> bool {
        self.0.trim_start().is_empty()
    }

    /// Moves past `word`, if that is next.
    pub fn take(&mut self, word: &str) -> bool {
        self.0.trim_start().strip_prefix(word).map(|rest| self.0 = rest).is_some()
    }

    pub fn take_any(&mut self, words: &[&str]) -> bool {
        words.iter().any(|word| self.take(word))
    }

    /// Too long a number is past every limit, and the caller says which.
    pub fn number(&mut self) -> Option<u32> {
        let text = self.0.trim_start();
        let length = text.bytes().take_while(u8::is_ascii_digit).count();
        let (digits, rest) = text.split_at(length);
        (length > 0).then(|| {
            self.0 = rest;
            digits.parse().unwrap_or(u32::MAX)
        })
    }

    /// Why the text cannot go on as it does here.
    pub fn refusal(&self) -> DiceError {
        let found = UNSUPPORTED.iter().find(|(starts, _)| starts.iter().any(|it| self.is_at(it)));
        found.map_or(DiceError::Malformed, |(_, name)| DiceError::Unsupported(name))
    }
}
