//! The other blocks of a file, for one that summons them. They are read only if one does.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::assumptions::Assumptions;
use super::block::Block;
use super::wording::wording;
use super::{formats, member};
use crate::domain::model::member::Member;

/// The most words in a name that is looked for.
const LONGEST: usize = 5;

pub struct Book<'a> {
    text: &'a str,
    /// By the stems of their names.
    blocks: OnceCell<FxHashMap<Vec<u64>, Block>>,
}

impl<'a> Book<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, blocks: OnceCell::new() }
    }

    /// The first creature that `words` name. It summons none itself.
    pub fn creature_in(&self, words: &str, assumed: &Assumptions) -> Option<Member> {
        let blocks = self.blocks.get_or_init(|| {
            let mut blocks = FxHashMap::default();
            formats::read(self.text, &mut |found| {
                blocks.extend(found.map(|(_, block)| (wording().stems(&block.name), block)));
            });
            blocks
        });
        let stems = wording().stems(words);
        let at = |start: usize| {
            (start + 1..=stems.len().min(start + LONGEST))
                .rev()
                .find_map(|end| blocks.get(&stems[start..end]))
        };
        let block = (0..stems.len()).find_map(at)?;
        member::make(block, assumed, None).ok().map(|(member, _)| member)
    }
}
