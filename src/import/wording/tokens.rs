//! Prose as tokens: each word in one spelling, and dice as one token.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::import::lexer::{Amount, Kind, Lexeme, scan};

/// A hash of a word's stem.
pub type Key = u64;
pub const NUMBER: Key = 1;
pub const SIGNED: Key = 2;
pub const DICE: Key = 3;
/// `twice`, `three times`.
pub const TIMES: Key = 4;
/// The end of a sentence.
pub const STOP: Key = 5;
/// What a word may be as well: someone, one of the block's entries, or a state that it makes up.
pub const SOMEONE: Key = 6;
pub const ENTRY: Key = 7;
pub const COINED: Key = 8;

const NUMBERS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
];

#[derive(Debug, Clone, Default)]
pub struct Token {
    pub key: Key,
    pub value: i64,
    pub dice: Option<Box<Amount>>,
    pub span: Range<usize>,
    pub is_plural: bool,
    pub follows_the: bool,
    pub follows_comma: bool,
    /// It follows `can`, `may` or `must`.
    pub is_verb: bool,
    pub weight: Weight,
    /// It names a state that the entry makes up: "is outlined ... While outlined".
    pub is_coined: bool,
}

/// What it means for a sentence that no phrase takes a word.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Nothing.
    Filler,
    #[default]
    Plain,
    /// It starts a clause that the rest depends on.
    Opener,
    Proviso,
    /// A term of the rules that prose also uses for colour.
    Mention,
    Term,
}

/// A set of keys that may hold too many, and is quick to ask.
pub type Sieve = u128;

pub fn sieve(key: Key) -> Sieve {
    // The kinds of token have places of their own.
    1 << if key <= COINED { key } else { COINED + 1 + (key >> 20) % 119 }
}

/// What makes the spellings of a word one.
#[derive(Default)]
pub struct Spellings {
    pub same: FxHashMap<Key, Key>,
    /// Two words that stand for one.
    pub pairs: FxHashMap<(Key, Key), Key>,
    pub dropped: FxHashSet<Key>,
    pub weights: FxHashMap<Key, Weight>,
}

/// Without letter case, apostrophes or the ending of a plural, since books differ in all three.
pub fn key(word: &str) -> Key {
    let mut letters = arrayvec::ArrayVec::<u8, 32>::new();
    letters
        .extend(word.bytes().filter(|it| *it != b'\'').take(32).map(|it| it.to_ascii_lowercase()));
    if letters.len() > 4 && letters.ends_with(b"ies") {
        letters.truncate(letters.len() - 3);
        letters.push(b'y');
    }
    while letters.len() > 3
        && matches!(
            letters[..],
            [.., b's'] | [.., b's' | b'x', b'e'] | [.., b'c' | b's', b'h', b'e']
        )
    {
        letters.pop();
    }
    letters.iter().fold(0xcbf2_9ce4_8422_2325, |hash, it| {
        (hash ^ Key::from(*it)).wrapping_mul(0x100_0000_01b3)
    })
}

impl Spellings {
    pub fn tokens(&self, text: &str) -> Vec<Token> {
        let lexemes = Vec::from_iter(scan(text));
        let mut tokens: Vec<Token> = Vec::with_capacity(lexemes.len());
        let (mut place, mut next) = (0, Token::default());
        while let Some(lexeme) = lexemes.get(place) {
            let before = place.checked_sub(1).map(|place| &lexemes[place]);
            // "d20+7 to hit" is a bonus.
            if lexeme.kind == (Kind::Dice { count: 1, sides: 20 })
                && is_bonus(&lexemes[place + 1..], before)
            {
                place += 1;
                continue;
            }
            let dice =
                if lexeme.kind == Kind::Word { None } else { Amount::starting(&lexemes[place..]) };
            place += dice.as_ref().map_or(1, |(_, length)| *length);
            next.span = lexeme.span.start..lexemes[place - 1].span.end;
            // Some sources have lost their commas, and kept the space.
            next.follows_comma |=
                before.is_some_and(|it| &text[it.span.end..lexeme.span.start] == "  ");
            if lacks_stop(before, lexeme) {
                push_stop(&mut tokens, lexeme.span.start);
            }
            (next.key, next.value) = match lexeme.kind {
                _ if dice.is_some() => (DICE, 0),
                Kind::Number(value) => (NUMBER, value),
                Kind::Signed(value) => (SIGNED, value),
                Kind::Mark('\'') if before.is_some_and(|it| it.value().is_some()) => {
                    (key("feet"), 0)
                }
                Kind::Mark('+') if before.is_some_and(|it| it.value().is_some()) => {
                    (key("more"), 0)
                }
                Kind::Mark('+') => (key("plus"), 0),
                Kind::Mark('&') => (key("and"), 0),
                Kind::Mark('/') if lexemes.get(place).is_some_and(|it| it.kind == Kind::Word) => {
                    (key("or"), 0)
                }
                Kind::Mark('.' | '!' | '\n') if ends_sentence(before, lexemes.get(place)) => {
                    push_stop(&mut tokens, lexeme.span.start);
                    next = Token::default();
                    continue;
                }
                Kind::Mark(mark) => {
                    next.follows_comma |= ",;:()".contains(mark);
                    continue;
                }
                _ => self.word(lexeme.text),
            };
            if self.dropped.contains(&next.key) {
                next.follows_the |= lexeme.is_any(&["the", "this"]);
                next.is_verb |= lexeme.is_any(&["can", "may", "must"]);
                continue;
            }
            next.dice = dice.map(|(amount, _)| amount.into());
            next.is_plural = lexeme.text.ends_with('s') && !lexeme.text.ends_with("'s");
            self.push(&mut tokens, std::mem::take(&mut next), lexeme);
        }
        push_stop(&mut tokens, text.len());
        for token in &mut tokens {
            token.weight = self.weights.get(&token.key).copied().unwrap_or_default();
        }
        // No gap may pass over the size of an area.
        static SHAPES: LazyLock<[Key; 4]> =
            LazyLock::new(|| ["cone", "line", "cube", "radius"].map(key));
        for place in 0..tokens.len().saturating_sub(2) {
            if tokens[place].key == NUMBER && SHAPES.contains(&tokens[place + 2].key) {
                tokens[place].weight = Weight::Proviso;
            }
        }
        mark_coined(&mut tokens, text);
        tokens
    }

    fn word(&self, word: &str) -> (Key, i64) {
        let may_count = word.len() <= 6 && b"zotfsenZOTFSEN".contains(&word.as_bytes()[0]);
        let place = |words: &[&str]| {
            may_count.then(|| words.iter().position(|it| it.eq_ignore_ascii_case(word)))?
        };
        match (place(&NUMBERS), place(&["once", "twice", "thrice"])) {
            (Some(number), _) => (NUMBER, number as i64),
            (_, Some(times)) => (TIMES, times as i64 + 1),
            _ => {
                let own = key(word);
                (self.same.get(&own).copied().unwrap_or(own), 0)
            }
        }
    }

    fn push(&self, tokens: &mut Vec<Token>, token: Token, lexeme: &Lexeme) {
        let joined =
            tokens.last().filter(|_| !token.follows_comma).and_then(|last| match last.key {
                NUMBER if lexeme.is("times") => Some(TIMES),
                first => self.pairs.get(&(first, token.key)).copied(),
            });
        match (tokens.last_mut(), joined) {
            (_, Some(key)) if self.dropped.contains(&key) => _ = tokens.pop(),
            (Some(last), Some(key)) => (last.key, last.span.end) = (key, token.span.end),
            _ => tokens.push(token),
        }
    }
}

/// A participle is a state if it is said once, and later stands by "while" or "creature".
fn mark_coined(tokens: &mut [Token], text: &str) {
    for place in 1..tokens.len().saturating_sub(1) {
        let Token { key: own, weight, ref span, .. } = tokens[place];
        let word = &text[span.clone()];
        if weight != Weight::Plain
            || word.len() < 5
            || !word.ends_with("ed") && !word.ends_with("ing")
        {
            continue;
        }
        let [during, target, is, it] = ["while", "target", "is", "it"].map(key);
        let lead =
            tokens[..place].iter().rev().take(3).find(|token| ![is, it].contains(&token.key));
        let is_asked = lead.is_some_and(|it| it.key == during)
            || tokens[place + 1].key == target && word.ends_with("ed")
            || tokens[place - 1].key == target && word.ends_with("ed");
        // A word in "ing" is a state only where someone is said to be so.
        let is_said =
            |pair: &[Token]| pair[1].key == own && (pair[0].key == is || word.ends_with("ed"));
        if is_asked && !tokens[place].is_coined && tokens[..place].windows(2).any(is_said) {
            tokens.iter_mut().filter(|it| it.key == own).for_each(|it| it.is_coined = true);
        }
    }
}

fn is_bonus(after: &[Lexeme], before: Option<&Lexeme>) -> bool {
    let is_labelled = before.is_some_and(|it| it.is_any(&[":", "attack"]));
    let is_to_hit = after.iter().take(3).any(|it| it.is("hit"));
    after.first().is_some_and(|it| matches!(it.kind, Kind::Signed(_)))
        && (is_to_hit || is_labelled && !after.iter().take(3).any(|it| it.is("damage")))
}

fn push_stop(tokens: &mut Vec<Token>, place: usize) {
    if tokens.last().is_some_and(|last| last.key != STOP) {
        tokens.push(Token { key: STOP, span: place..place, ..Token::default() });
    }
}

/// The stop after an abbreviation ends a sentence only if a capital follows.
fn ends_sentence(before: Option<&Lexeme>, after: Option<&Lexeme>) -> bool {
    let Some((before, after)) = before.zip(after) else { return true };
    let is_short = before.is_any(&["ft", "min", "hr", "hrs", "lb", "lbs"]);
    let is_capital = after.text.starts_with(char::is_uppercase);
    !before.is_any(&["vs", "e", "g"])
        && (is_capital || !is_short && !after.text.starts_with(char::is_lowercase))
}

/// A word that only starts sentences shows where a stop was lost.
fn lacks_stop(before: Option<&Lexeme>, word: &Lexeme) -> bool {
    matches!(word.text, "If" | "The" | "While" | "When" | "Until" | "Each")
        && before.is_some_and(|it| {
            it.kind == Kind::Word && it.text.starts_with(char::is_lowercase) || it.is(")")
        })
}
