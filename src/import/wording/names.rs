//! What one block calls itself and its entries.

use super::tokens::{Key, Sieve, key, sieve};
use super::wording;
use crate::import::block::Block;

/// The most words in what prose calls a creature.
const LONGEST: usize = 3;

pub struct Names<'a> {
    pub(super) itself: Vec<Key>,
    /// One for each of the block's parts.
    pub(super) parts: Vec<Title<'a>>,
    /// The first and the last words of their titles.
    pub(super) firsts: Sieve,
    pub(super) lasts: Sieve,
}

pub struct Title<'a> {
    pub text: &'a str,
    pub keys: Vec<Key>,
    pub is_action: bool,
}

/// "The spree demon has" calls it a demon, which its name may not.
fn called(text: &str) -> Vec<&str> {
    let rest = ["The ", "When the ", "If the ", "Whenever the "]
        .iter()
        .find_map(|it| text.strip_prefix(it));
    let words = rest.unwrap_or_default().split(' ');
    let words = Vec::from_iter(words.take(LONGEST + 1));
    let is_verb = |word: &&str| ["has", "can", "is", "makes", "regains", "takes"].contains(word);
    let is_word = |word: &&str| {
        word.chars().all(|c| c.is_alphabetic()) && !["and", "magically"].contains(word)
    };
    let length = words.iter().position(is_verb).filter(|end| words[..*end].iter().all(is_word));
    words.into_iter().take(length.unwrap_or(1)).collect()
}

impl<'a> Names<'a> {
    /// Each part comes with whether it is an action.
    pub fn new(block: &Block, parts: impl Iterator<Item = (&'a str, bool)>) -> Self {
        let wording = wording();
        let mut itself = wording.stems(&format!("{:.200} monster", block.name));
        let own = itself.clone();
        for words in block.entries.iter().map(|entry| called(&entry.text)) {
            // The name of a thing that it owns may have lost its apostrophe: "The dragons attacks".
            let is_own =
                words.first().is_some_and(|it| own.contains(&key(it)) && !it.ends_with('s'));
            itself.extend(words.into_iter().take(if is_own { LONGEST } else { 1 }).map(key));
        }
        itself.retain(|it| {
            own.contains(it) || !["target", "creature", "attack"].map(key).contains(it)
        });
        itself.sort_unstable();
        itself.dedup();
        let title = |(text, is_action)| Title { text, keys: wording.stems(text), is_action };
        let parts = Vec::from_iter(parts.map(title));
        let words = |word: fn(&[Key]) -> Option<&Key>| {
            parts.iter().filter_map(|it| word(&it.keys)).fold(0, |all, it| all | sieve(*it))
        };
        Self { itself, firsts: words(<[Key]>::first), lasts: words(<[Key]>::last), parts }
    }
}
