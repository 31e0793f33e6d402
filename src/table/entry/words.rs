//! A typed line as words, and the names that those begin.

use std::ops::RangeInclusive;

use crate::domain::text::{fold, nearest};
use crate::narration::explain::listed;
use crate::table::clerk::Refusal;

/// The words that mean something of their own, so that no name is taken to begin with one.
pub const KEYWORDS: &str = "after ac armor at back by casts conc concentrates crit dead dies down \
    fails flee flees front half hp init initiative is leaves magical max n no on passes remove resist \
    returns roll rolls save skip stable temp turn until up uses ward y yes";

pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == word)
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Word {
    /// Folded, so that letter case plays no part.
    pub text: String,
    /// The byte of the line at which it starts.
    pub at: usize,
}

/// Whether a word has begun as dice do: `2d`, or `-d`.
fn is_dice(word: &str) -> bool {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit() || "+-=".contains(c));
    let after = rest.strip_prefix('d').filter(|_| rest.len() < word.len());
    after.is_some_and(|after| !after.starts_with(char::is_alphabetic))
}

/// `Ogre2-14,x` is `ogre`, `2`, `-14`, `,` and `x`, while `-2d6+3` stays whole.
pub fn split(line: &str) -> Vec<Word> {
    let (mut words, mut is_parted) = (Vec::<Word>::new(), true);
    for (at, c) in line.char_indices() {
        let text =
            if "−–—".contains(c) { "-".into() } else { fold(c.encode_utf8(&mut [0; 4])) };
        let Some(c) = text.chars().next() else {
            is_parted = true;
            continue;
        };
        let goes_on = |last: &&mut Word| {
            let bare = last.text.trim_start_matches(['+', '-', '=']);
            let is_dice = is_dice(&last.text);
            let before_digit = line[at..].chars().nth(1).is_some_and(|next| next.is_numeric());
            match c {
                _ if bare.is_empty() => c != ',',
                _ if is_parted || c == ',' || last.text == "," => false,
                _ if is_dice => true,
                // The rest of a number that is not whole, which is refused whole.
                _ if bare.starts_with(|c: char| c.is_ascii_digit())
                    && (c == '.' || bare.ends_with('.')) =>
                {
                    true
                }
                '=' | '+' => false,
                '-' => !before_digit,
                'd' => true,
                _ => c.is_ascii_digit() == bare.ends_with(|c: char| c.is_ascii_digit()),
            }
        };
        match words.last_mut().filter(goes_on) {
            Some(last) => last.text += &text,
            None => words.push(Word { text, at }),
        }
        is_parted = false;
    }
    words
}

/// How well some words stand for a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    pub words: usize,
    pub is_whole: bool,
}

/// Each typed word begins a later word of the name. A number is typed whole.
pub fn fit(typed: &[Word], name: &str) -> Option<Fit> {
    let mut own = split(name);
    own.retain(|word| word.text != ",");
    let (mut rest, mut whole) = (own.iter(), 0);
    let fits = |word: &&Word| {
        let may_be_short = word.text.parse::<i64>().is_err() && !is_keyword(&word.text);
        let begins = |own: &&Word| {
            let own = own.text.trim_start_matches('(');
            own == word.text || may_be_short && own.starts_with(&word.text)
        };
        rest.find(begins).map(|own| whole += usize::from(own.text == word.text)).is_some()
    };
    let words = typed.iter().take_while(fits).count();
    let is_a_number = words == 1 && own.len() > 1 && typed[0].text.parse::<i64>().is_ok();
    (words > 0 && !is_a_number).then_some(Fit { words, is_whole: whole == own.len() })
}

/// A line that is being read.
#[derive(Debug, Clone)]
pub struct TypedLine<'a> {
    line: &'a str,
    words: Vec<Word>,
    pub place: usize,
}

impl<'a> TypedLine<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { line, words: split(line), place: 0 }
    }

    pub fn rest(&self) -> &[Word] {
        &self.words[self.place..]
    }

    pub fn peek(&self) -> Option<&str> {
        self.rest().first().map(|word| word.text.as_str())
    }

    /// Takes the next word if it is one of these, which stand between spaces.
    pub fn take(&mut self, any: &str) -> bool {
        let is_next = self.peek().is_some_and(|next| any.split(' ').any(|word| word == next));
        self.place += usize::from(is_next);
        is_next
    }

    /// Takes the words up to the first that `stops`, as they were typed.
    pub fn text_until(&mut self, stops: impl Fn(&str) -> bool) -> &'a str {
        let start = |words: &[Word]| words.first().map_or(self.line.len(), |word| word.at);
        let count = self.rest().iter().take_while(|word| !stops(&word.text)).count();
        let text = self.line[start(self.rest())..start(&self.rest()[count..])].trim();
        self.place += count;
        text
    }

    /// Takes the next word if it is a number without a sign.
    pub fn plain_number(&mut self) -> Option<i64> {
        let word = self.peek().filter(|word| word.bytes().all(|byte| byte.is_ascii_digit()))?;
        let number = word.parse().unwrap_or(i64::MAX);
        self.place += 1;
        Some(number)
    }

    pub fn number<T: TryFrom<i64>>(
        &mut self,
        of: &str,
        range: RangeInclusive<i64>,
    ) -> Result<T, Refusal> {
        let number = self.peek().and_then(|word| word.trim_start_matches('=').parse::<i64>().ok());
        let number = number.filter(|it| range.contains(it)).and_then(|it| it.try_into().ok());
        self.place += usize::from(number.is_some());
        number.ok_or_else(|| {
            format!("{of} takes a number from {} to {}.", range.start(), range.end())
        })
    }

    /// All whose names the next words fit best, and how many words that takes.
    pub fn best<T>(
        &self,
        known: impl IntoIterator<Item = (T, String)>,
    ) -> (Vec<(T, String)>, usize) {
        let fitting = known.into_iter().filter_map(|it| Some((fit(self.rest(), &it.1)?, it)));
        let fitting = Vec::from_iter(fitting);
        let best = fitting.iter().map(|it| it.0).max();
        let mut all = Vec::<(T, String)>::new();
        for (_, one) in fitting.into_iter().filter(|it| Some(it.0) == best) {
            if !all.iter().any(|it| fold(&it.1) == fold(&one.1)) {
                all.push(one);
            }
        }
        (all, best.map_or(0, |best| best.words))
    }

    /// Takes the words of the one name that they fit. Of two that are the same, the first counts.
    pub fn pick<T>(
        &mut self,
        known: impl IntoIterator<Item = (T, String)>,
    ) -> Result<Option<T>, Refusal> {
        let (all, words) = self.best(known);
        self.only(all, words)
    }

    pub fn only<T>(
        &mut self,
        mut all: Vec<(T, String)>,
        words: usize,
    ) -> Result<Option<T>, Refusal> {
        const SHOWN: usize = 4;
        if all.len() > 1 {
            let more = (all.len() > SHOWN).then_some("another");
            let names = all.iter().take(SHOWN).map(|it| it.1.as_str()).chain(more);
            return Err(format!("Which: {}?", listed(names, "or")));
        }
        self.place += words;
        Ok(all.pop().map(|it| it.0))
    }

    /// Says that the next word is not `what`, and what it may be a slip for.
    pub fn unknown(&self, what: &str, known: impl IntoIterator<Item = String>) -> Refusal {
        let Some(word) = self.peek() else { return format!("Name {what}.") };
        let known = Vec::from_iter(known);
        let parts = known.iter().flat_map(|name| name.split(' '));
        let guess = nearest(word, parts).map(|it| format!(" Did you mean \"{it}\"?"));
        let word = String::from_iter(word.chars().take(40));
        format!("\"{word}\" is not {what}.{}", guess.unwrap_or_default())
    }
}
