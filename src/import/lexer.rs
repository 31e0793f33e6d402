//! Text as words, numbers, dice and marks. Every reader of prose or of a header starts here.

use std::borrow::Cow;
use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number(i64),
    /// `+4`, `- 1`.
    Signed(i64),
    Dice {
        count: i64,
        sides: i64,
    },
    Mark(char),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lexeme<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Range<usize>,
}

impl Lexeme<'_> {
    pub fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.is(word))
    }

    /// With or without a sign.
    pub fn value(&self) -> Option<i64> {
        match self.kind {
            Kind::Number(value) | Kind::Signed(value) => Some(value),
            _ => None,
        }
    }
}

/// Without what typesetting adds: its dashes, quotes, ligatures and spaces.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\u{2010}'..='\u{2013}' | '\u{2212}' => plain.push('-'),
            '\u{2014}' | '\u{2015}' => plain.push_str(", "),
            '\u{2018}' | '\u{2019}' | '\u{2032}' => plain.push('\''),
            '\u{201c}' | '\u{201d}' => plain.push('"'),
            '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => {}
            '\u{fb00}'..='\u{fb04}' => {
                plain.push_str(["ff", "fi", "fl", "ffi", "ffl"][c as usize - 0xfb00])
            }
            '\u{bd}' => plain.push_str("1/2"),
            '\u{bc}' => plain.push_str("1/4"),
            '\u{215b}' => plain.push_str("1/8"),
            '\u{ff0b}' => plain.push('+'),
            _ if c.is_whitespace() && c != '\n' => plain.push(' '),
            _ => plain.push(c),
        }
    }
    plain.into()
}

pub fn scan(text: &str) -> impl Iterator<Item = Lexeme<'_>> {
    let mut place = 0;
    std::iter::from_fn(move || {
        let is_blank = |it: &u8| matches!(it, b' ' | b'\t' | b'\r' | b'*' | b'_' | b'`' | b'\\');
        let start = place + text.as_bytes()[place..].iter().position(|it| !is_blank(it))?;
        let (kind, length) = first(&text[start..])?;
        place = start + length;
        Some(Lexeme { kind, text: &text[start..place], span: start..place })
    })
}

/// The first number of a text.
pub fn number_in(text: &str) -> Option<i64> {
    scan(text).find_map(|lexeme| lexeme.value())
}

pub fn has_word(text: &str, words: &[&str]) -> bool {
    scan(text).any(|lexeme| lexeme.is_any(words))
}

fn first(text: &str) -> Option<(Kind, usize)> {
    let c = text.chars().next()?;
    if c.is_ascii_alphabetic() && !text.as_bytes().get(1).is_some_and(u8::is_ascii_digit) {
        return Some((Kind::Word, word_length(text)));
    }
    if let Some(found) = dice(text) {
        return Some(found);
    }
    if let Some((value, length)) = digits(text) {
        return Some((
            Kind::Number(value),
            length + if is_ordinal(&text[length..]) { 2 } else { 0 },
        ));
    }
    if c == '+' || c == '-' {
        // Some editors write a minus as two hyphens.
        let signless = text[1..].strip_prefix('-').filter(|_| c == '-').unwrap_or(&text[1..]);
        let rest = signless.strip_prefix(' ').unwrap_or(signless);
        if let Some((value, length)) =
            digits(rest).filter(|(_, length)| dice(rest).is_none() && !is_ordinal(&rest[*length..]))
        {
            let value = if c == '-' { -value } else { value };
            return Some((Kind::Signed(value), text.len() - rest.len() + length));
        }
    }
    Some(match word_length(text) {
        0 => (Kind::Mark(c), c.len_utf8()),
        length => (Kind::Word, length),
    })
}

fn is_ordinal(after_digits: &str) -> bool {
    ["st", "nd", "rd", "th"].iter().any(|end| after_digits.starts_with(end))
        && word_length(after_digits) == 2
}

/// A capital after a small letter starts a word, since fields may be run together.
fn word_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    // Most words are small letters after the first.
    let plain = bytes.iter().skip(1).take_while(|it| it.is_ascii_lowercase()).count() + 1;
    if bytes.first().is_some_and(u8::is_ascii_alphabetic)
        && bytes.get(plain).is_none_or(|it| it.is_ascii() && *it != b'\'')
        && (plain > 1 || !bytes.get(1).is_some_and(u8::is_ascii_uppercase))
    {
        return plain;
    }
    let mut previous = ' ';
    for (place, c) in text.char_indices() {
        let is_inner_quote = c == '\'' && place > 0 && previous != c;
        if !c.is_alphabetic() && !is_inner_quote || c.is_uppercase() && previous.is_lowercase() {
            return place;
        }
        previous = c;
    }
    text.len()
}

fn digits(text: &str) -> Option<(i64, usize)> {
    const MOST: i64 = 1_000_000_000;
    let (bytes, mut value, mut length) = (text.as_bytes(), 0, 0);
    let is_digit = |place: usize| bytes.get(place).is_some_and(u8::is_ascii_digit);
    loop {
        if is_digit(length) {
            value = MOST.min(value * 10 + i64::from(bytes[length] - b'0'));
        } else if length == 0
            || bytes.get(length) != Some(&b',')
            || !(1..=3).all(|ahead| is_digit(length + ahead))
            || is_digit(length + 4)
        {
            return (length > 0).then_some((value, length));
        }
        length += 1;
    }
}

fn dice(text: &str) -> Option<(Kind, usize)> {
    let (count, start) = digits(text).unwrap_or((1, 0));
    let (sides, length) = digits(text[start..].strip_prefix(['d', 'D'])?)?;
    Some((Kind::Dice { count, sides }, start + 1 + length))
}

/// Dice as a block prints them: `13 (2d8 + 4)`.
#[derive(Debug, Clone, PartialEq)]
pub struct Amount {
    /// The mean that the block gives.
    pub stated: Option<i64>,
    /// As [`Dice`](crate::domain::dice::Dice) are written.
    pub dice: String,
    pub mean: f64,
}

impl Amount {
    /// Books round down, and now and then up.
    pub fn disagrees(&self) -> bool {
        self.stated.is_some_and(|stated| (stated as f64 - self.mean.max(0.0)).abs() > 1.0)
    }

    /// The dice that `lexemes` start with, and how many lexemes they take.
    pub fn starting(lexemes: &[Lexeme]) -> Option<(Self, usize)> {
        let kind = |place: usize| lexemes.get(place).map(|lexeme| lexeme.kind);
        let is_open = |place| matches!(kind(place), Some(Kind::Mark('(' | '[')));
        let stated = lexemes.first()?.value().filter(|value| *value >= 0 && is_open(1));
        let mut place = if stated.is_some() { 2 } else { usize::from(is_open(0)) };
        let is_bracketed = place > 0;
        let mut constant = 0;
        // Some put the constant first.
        if let (true, Some(Kind::Number(value)), Some(Kind::Mark('+'))) =
            (is_bracketed, kind(place), kind(place + 1))
        {
            (constant, place) = (value, place + 2);
        }
        let Kind::Dice { count, sides } = kind(place)? else { return None };
        let mean = |count: i64, sides: i64| count as f64 * (sides as f64 + 1.0) / 2.0;
        let mut amount =
            Self { stated, dice: format!("{count}d{sides}"), mean: mean(count, sides) };
        place += 1;
        while let Some(next) = lexemes.get(place) {
            let is_plus = next.is("+") || is_bracketed && next.is("plus");
            match (next.kind, kind(place + 1)) {
                (Kind::Signed(value), _)
                    if is_bracketed
                        || !is_open(place + 1)
                        || !matches!(kind(place + 2), Some(Kind::Dice { .. })) =>
                {
                    constant += value
                }
                // Others put it after the bracket.
                (Kind::Mark(')'), Some(Kind::Signed(_)))
                    if is_bracketed && constant == 0 && !is_open(place + 2) => {}
                (_, Some(Kind::Number(value))) if is_plus => constant += value,
                (_, Some(Kind::Dice { count, sides })) if is_plus => {
                    amount.dice += &format!("+{count}d{sides}");
                    amount.mean += mean(count, sides);
                }
                _ => break,
            }
            place += 1 + usize::from(is_plus);
        }
        if constant != 0 {
            amount.dice += &format!("{constant:+}");
            amount.mean += constant as f64;
        }
        // Some put the mean last.
        let is_closed = matches!(kind(place + 2), Some(Kind::Mark(')')));
        if let (false, true, Some(Kind::Number(mean))) =
            (is_bracketed, is_open(place) && is_closed, kind(place + 1))
        {
            (amount.stated, place) = (Some(mean), place + 3);
        }
        Some((amount, place))
    }

    /// The first in a text.
    pub fn within(text: &str) -> Option<Self> {
        let lexemes = Vec::from_iter(scan(text));
        (0..lexemes.len()).find_map(|start| Some(Self::starting(&lexemes[start..])?.0))
    }
}
