//! Dice as people, stat blocks and dice rollers write them.

use std::str::FromStr;

use super::cursor::{Cursor, PRODUCTS};
use super::error::{DiceError, FACE_LIMIT};
use super::term::{DICE_LIMIT, Rule, Term};
use super::{CONSTANT_LIMIT, Dice, modifiers, odds};
use crate::domain::text::fold;

const SIDES_LIMIT: u32 = 1_000;
const BRACKET_LIMIT: usize = 16;

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let text =
            fold(text).replace(['\u{2212}', '\u{2010}', '\u{2011}', '\u{2013}', '\u{2014}'], "-");
        let text = without_command(&text);
        check_is_no_range(text)?;
        let mut sum = Sum { text: Cursor(text), terms: Vec::new(), constant: 0 };
        sum.read(1, 0)?;
        if !sum.text.is_at_end() {
            return Err(sum.text.refusal());
        }
        if sum.constant.abs() > CONSTANT_LIMIT.into() {
            return Err(DiceError::Constant);
        }
        Ok(Self { terms: sum.terms, constant: sum.constant as i32 })
    }
}

/// The dice in `/roll 1d6` or `[[1d6]]`, as they are copied from a chat.
fn without_command(text: &str) -> &str {
    let text = text.strip_prefix("[[").and_then(|text| text.strip_suffix("]]")).unwrap_or(text);
    let mut text = Cursor(text);
    text.take_any(&["/roll ", "/r ", "!roll ", "!r "]);
    text.0
}

/// As a sum, `1-6` would be -5, which nobody means.
fn check_is_no_range(text: &str) -> Result<(), DiceError> {
    let mut ahead = Cursor(text.trim_start_matches(['(', ' ']));
    let low = ahead.number().filter(|_| ahead.take_any(&["-", "to", "...", "..", "…", "~"]));
    match (low, ahead.number()) {
        (Some(low), Some(high)) if low <= high && high < u32::MAX && !ahead.is_at("d") => {
            Err(DiceError::Range(low, high))
        }
        _ => Ok(()),
    }
}

struct Sum<'a> {
    text: Cursor<'a>,
    terms: Vec<Term>,
    constant: i64,
}

impl Sum<'_> {
    /// Reads parts for as long as a sign follows, inside `depth` brackets.
    fn read(&mut self, sign: i32, depth: usize) -> Result<(), DiceError> {
        loop {
            // Generators write `1d6 + -1`.
            let sign = sign * self.sign() * self.sign();
            self.part(sign, depth)?;
            if !self.text.is_at("+") && !self.text.is_at("-") {
                return Ok(());
            }
        }
    }

    fn sign(&mut self) -> i32 {
        if !self.text.take("+") && self.text.take("-") { -1 } else { 1 }
    }

    fn part(&mut self, sign: i32, depth: usize) -> Result<(), DiceError> {
        let number = self.text.number();
        if self.text.is_at("(") {
            return self.bracket(number, sign, depth);
        }
        if !self.text.is_at("dis") && self.text.take("d") {
            return self.dice(number.unwrap_or(1), sign);
        }
        match number.ok_or_else(|| self.text.refusal())? {
            u32::MAX => return Err(DiceError::Constant),
            number => self.constant += i64::from(sign) * i64::from(number),
        }
        Ok(())
    }

    /// A stat block writes the mean before the dice, as in `7 (1d8 + 3)`. The dice count.
    fn bracket(&mut self, mean: Option<u32>, sign: i32, depth: usize) -> Result<(), DiceError> {
        let (first, constant, is_tight) =
            (self.terms.len(), self.constant, self.text.0.starts_with('('));
        if depth == BRACKET_LIMIT {
            return Err(DiceError::Malformed);
        }
        self.text.take("(");
        self.read(sign, depth + 1)?;
        if !self.text.take(")") {
            return Err(self.text.refusal());
        }
        let Some(stated) = mean else { return Ok(()) };
        let dice: f64 = self.terms[first..].iter().map(odds::signed_mean).sum();
        let mean = f64::from(sign) * (dice + (self.constant - constant) as f64);
        // Stat blocks have misprints, but `2(1d6)` is a product.
        if self.terms.len() == first || (is_tight && (mean - f64::from(stated)).abs() >= 1.0) {
            return Err(DiceError::Unsupported(PRODUCTS));
        }
        Ok(())
    }

    fn dice(&mut self, count: u32, sign: i32) -> Result<(), DiceError> {
        let sides = match self.text.number() {
            Some(sides) => sides,
            None if self.text.take("%") => 100,
            None if self.text.is_at("f") => return Err(DiceError::Unsupported("Fate dice")),
            None => return Err(self.text.refusal()),
        };
        let rolled: u32 = self.terms.iter().map(|term| term.count).sum();
        match (count, sides) {
            (0, _) => Err(DiceError::NoDice),
            _ if count > DICE_LIMIT - rolled => Err(DiceError::TooManyDice),
            (_, 1..=SIDES_LIMIT) => {
                let rule = modifiers::read(&mut self.text, count, sides)?;
                self.terms.push(Term { count, sides, sign, rule });
                let with_rules = self.terms.iter().filter(|term| term.rule != Rule::Plain);
                let faces: u32 = with_rules.map(|term| term.count * term.sides).sum();
                if faces > FACE_LIMIT { Err(DiceError::TooManyFaces) } else { Ok(()) }
            }
            _ => Err(DiceError::Sides),
        }
    }
}
