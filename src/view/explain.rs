//! The terms that a screen can explain.

use std::sync::Arc;

use regex::Regex;

/// A word or a figure, and a sentence about it.
#[derive(Debug, Clone)]
pub struct Term {
    pub pattern: Regex,
    /// `$1` and so on stand for what the pattern caught.
    pub meaning: String,
}

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        self.pattern.as_str() == other.pattern.as_str() && self.meaning == other.meaning
    }
}

/// Marks each term that is on screen, and explains one of them.
#[derive(Debug, Clone, PartialEq)]
pub struct Explanation {
    /// Where two cover the same words, the earlier is meant.
    pub terms: Arc<[Term]>,
    /// How many of the first terms are names, which a title may share by accident.
    pub names: usize,
    /// How many steps from the first term of the selected row, or else of the screen,
    /// in reading order and round the ends.
    pub steps: isize,
}
