//! What became of each trait and action of a block.

/// From the least to the most worth telling.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It cannot matter in a battle with no map.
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
}

impl Line {
    pub(super) fn new(name: &str, verdict: Verdict, notes: Vec<String>) -> Self {
        Self { name: name.into(), verdict, notes }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Account {
    /// One for each entry, in the block's order, and then for each defence that has no rule.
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
