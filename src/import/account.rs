//! What became of each trait and action of a block.

use std::ops::Range;

use super::block::Section;
use crate::domain::sorting::Order as _;

/// From the least to the most worth telling.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It cannot matter in a battle.
    NoEffect,
    Modelled,
    /// All of it, or a part that could matter.
    LeftOut,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    /// As the block writes it.
    pub name: String,
    pub verdict: Verdict,
    /// Why, or for what is modelled, where the rules only come close.
    pub notes: Vec<String>,
    /// Unset for what is no entry, such as a defence.
    pub section: Option<Section>,
    pub text: String,
    /// The words of that text which were not read.
    pub unread: Vec<Range<usize>>,
    /// The spells that it names, and that have no rule.
    pub spells: Vec<String>,
    /// Some move, rule or key was made of it.
    pub is_played: bool,
    /// The names of those moves.
    pub moves: Vec<String>,
}

impl Line {
    pub(super) fn new(name: &str, verdict: Verdict, notes: Vec<String>) -> Self {
        let (section, text, unread, spells, is_played, moves) = Default::default();
        Self { name: name.into(), verdict, notes, section, text, unread, spells, is_played, moves }
    }

    /// The words that were not read, in order, with neighbours joined.
    pub fn unread_stretches(&self) -> Vec<Range<usize>> {
        let mut spans = self.unread.clone();
        spans.order_by_key(|span| span.start);
        spans.dedup_by(|next, last| {
            let is_near = next.start <= last.end + 1;
            last.end = if is_near { last.end.max(next.end) } else { last.end };
            is_near
        });
        spans
    }

    pub(super) fn leave_out(&mut self, why: String) {
        self.verdict = Verdict::LeftOut;
        if !self.notes.contains(&why) {
            self.notes.insert(0, why);
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Account {
    /// One for each entry, in the block's order, and then for each other gap.
    pub lines: Vec<Line>,
    /// On what is no entry, such as ability scores.
    pub notes: Vec<String>,
}

impl Account {
    pub fn names(&self, verdict: Verdict) -> impl Iterator<Item = &str> {
        self.lines.iter().filter(move |line| line.verdict == verdict).map(|line| line.name.as_str())
    }

    pub fn is_complete(&self) -> bool {
        self.names(Verdict::LeftOut).next().is_none()
    }

    /// Entries that share a name share the worst of their verdicts, so that no name is in two lists.
    pub(super) fn settle_namesakes(&mut self) {
        for place in 0..self.lines.len() {
            let namesakes = self.lines.iter().filter(|line| line.name == self.lines[place].name);
            let worst = namesakes.map(|line| line.verdict).max();
            self.lines[place].verdict = worst.unwrap_or(Verdict::LeftOut);
        }
    }
}
