use std::fmt;

use crate::domain::battle::Cast;
use crate::domain::engine::Id;
use crate::domain::model::scenario::Side;

/// What a line tells of, so that a log can be read at a glance.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Opening,
    Hit,
    Spell,
    Miss,
    Kill,
    Prepare,
    Expose,
    Guard,
    Drink,
    /// A move that is named before its blows.
    Move,
    Heal,
    Condition,
    Save,
    Down,
    /// A change of place: between the ranks, into the air, or on or off the field.
    Shift,
    Wave,
    Ending,
}

/// What a piece of a sentence is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Plain,
    Name(Side),
    /// The name of a move or a condition.
    Move,
    Damage,
    Healing,
    /// Why a number is what it is.
    Reason,
    Death,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    pub kind: Kind,
    pub round: Option<u32>,
    /// Whether it goes on from the line before, within one turn.
    pub continues: bool,
    pub spans: Vec<(Role, String)>,
}

impl Line {
    pub(super) fn new(kind: Kind, round: Option<u32>) -> Self {
        Self { kind, round, continues: false, spans: Vec::new() }
    }

    pub(super) fn with(mut self, role: Role, text: impl ToString) -> Self {
        self.spans.push((role, text.to_string()));
        self
    }

    pub(super) fn say(self, text: impl ToString) -> Self {
        self.with(Role::Plain, text)
    }

    pub(super) fn name(self, cast: &Cast, id: Id) -> Self {
        self.with(Role::Name(cast[id].side), &cast[id].name)
    }

    /// Adds ` (a, b)`, unless there is nothing to explain.
    pub(super) fn because(self, reasons: &[String]) -> Self {
        if reasons.is_empty() {
            return self;
        }
        self.with(Role::Reason, format!(" ({})", reasons.join(", ")))
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(round) = self.round {
            write!(f, "{round:>3} ")?;
        }
        if self.continues {
            f.write_str("  ")?;
        }
        self.spans.iter().try_for_each(|(_, text)| f.write_str(text))
    }
}
