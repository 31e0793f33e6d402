//! What a block may name outside itself: the other blocks of its file, the user's roster and the
//! bundled monsters. Each is read only if a block needs it.

use std::borrow::Cow;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::assumptions::Assumptions;
use super::block::Block;
use super::likeness::Likeness;
use super::wording::wording;
use super::{member, source};
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;

/// Gives those whom the user has saved.
pub type Roster<'a> = &'a (dyn Fn() -> Vec<Member> + Sync);

type ByName<T> = FxHashMap<Vec<u64>, T>;

pub struct Book<'a> {
    text: &'a str,
    assumed: &'a Assumptions,
    roster: Roster<'a>,
    blocks: OnceLock<ByName<Block>>,
    others: OnceLock<ByName<Member>>,
}

/// The same for "dire wolves" and "Wolf, Dire".
fn key(name: &str) -> Vec<u64> {
    let mut stems = wording().stems(name);
    stems.sort_unstable();
    stems
}

impl<'a> Book<'a> {
    pub fn new(text: &'a str, assumed: &'a Assumptions, roster: Roster<'a>) -> Self {
        Self { text, assumed, roster, blocks: OnceLock::new(), others: OnceLock::new() }
    }

    fn block(&self, name: &str) -> Option<&Block> {
        let read = || {
            let mut blocks = ByName::default();
            source::read(self.text, &mut |found| {
                blocks.extend(found.map(|(_, block)| (key(&block.name), block)));
            });
            blocks
        };
        self.blocks.get_or_init(read).get(&key(name))
    }

    /// One from the file summons none itself.
    pub fn creature(&self, name: &str) -> Option<Member> {
        if let Some(block) = self.block(name) {
            let made = member::make(&self.spelt_out(block), self.assumed, &|_| None);
            return made.ok().map(|(member, _)| member);
        }
        let read = || {
            let all = Content::monsters().iter().cloned().chain((self.roster)());
            all.filter(|it| it.hero().is_none()).map(|it| (key(it.name()), it)).collect()
        };
        self.others.get_or_init(read).get(&key(name)).cloned()
    }

    /// With the text of each entry that says only "As the young dragon, except ...".
    pub fn spelt_out<'b>(&self, block: &'b Block) -> Cow<'b, Block> {
        let mut own = Cow::Borrowed(block);
        for (place, entry) in block.entries.iter().enumerate() {
            let Some(likeness) = Likeness::of(&entry.text) else { continue };
            let mut others = self.block(&likeness.name).into_iter().flat_map(|it| &it.entries);
            let model = others.find(|it| it.title().eq_ignore_ascii_case(entry.title()));
            if let Some(text) = model.and_then(|it| likeness.applied_to(&it.text)) {
                own.to_mut().entries[place].text = text;
            }
        }
        own
    }
}
