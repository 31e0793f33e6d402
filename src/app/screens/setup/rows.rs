//! The rows of Setup's two lists. That of the foes holds every wave.

use crate::domain::model::member::Member;
use crate::domain::model::scenario::{ScenarioBuilder, Side};

/// Those who enter a battle together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Party,
    /// The first wave is 0.
    Wave(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Row {
    /// Opens a wave after the first, and names the rest before it.
    Heading(usize),
    Member(Group, usize),
    Add(Group),
}

impl Group {
    pub fn side(self) -> Side {
        if self == Self::Party { Side::Party } else { Side::Foes }
    }

    pub fn of(self, scenario: &ScenarioBuilder) -> &[Member] {
        match self {
            Self::Party | Self::Wave(0) => &scenario.sides[self.side() as usize],
            Self::Wave(wave) => &scenario.waves[wave - 1].foes,
        }
    }

    pub fn of_mut(self, scenario: &mut ScenarioBuilder) -> &mut Vec<Member> {
        match self {
            Self::Party | Self::Wave(0) => &mut scenario.sides[self.side() as usize],
            Self::Wave(wave) => &mut scenario.waves[wave - 1].foes,
        }
    }

    /// `the party`, `wave 2`.
    pub fn name(self, scenario: &ScenarioBuilder) -> String {
        match self {
            Self::Wave(wave) if !scenario.waves.is_empty() => format!("wave {}", wave + 1),
            _ => format!("the {}", self.side().key()),
        }
    }
}

impl Row {
    pub fn group(self) -> Group {
        match self {
            Self::Heading(wave) => Group::Wave(wave),
            Self::Member(group, _) | Self::Add(group) => group,
        }
    }
}

pub fn rows(scenario: &ScenarioBuilder, side: Side) -> Vec<Row> {
    let groups = match side {
        Side::Party => vec![Group::Party],
        Side::Foes => (0..=scenario.waves.len()).map(Group::Wave).collect(),
    };
    let mut rows = Vec::new();
    for group in groups {
        if let Group::Wave(wave @ 1..) = group {
            rows.push(Row::Heading(wave));
        }
        rows.extend((0..group.of(scenario).len()).map(|place| Row::Member(group, place)));
        rows.push(Row::Add(group));
    }
    rows
}
