//! A whole scenario.

use super::reader::Reader;
use crate::domain::content::Content;
use crate::domain::scenario::{ROUND_LIMITS, SIDE_LIMIT, Scenario, ScenarioFault, Side};
use crate::domain::wave::TurnOrder;
use crate::storage::error::{FileError, Warning};
use crate::storage::files::Source;
use crate::storage::toml::{Fault, Table, Value};

pub const SCENARIO_KEYS: &[&str] = &["name", "first", "round_limit", "party", "foes"];

/// A scenario, and what else its file held.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ScenarioFile {
    pub scenario: Scenario,
    /// The file's own tables.
    pub content: Content,
    pub warnings: Vec<Warning>,
}

/// Reads a scenario, whose names refer to its own tables and then to `base`.
pub fn scenario(source: &Source, base: &Content) -> Result<ScenarioFile, FileError> {
    let (scenario, content, warnings) =
        Reader::read_file(source, base, SCENARIO_KEYS, Reader::scenario)?;
    Ok(ScenarioFile { scenario, content, warnings })
}

impl Reader {
    fn scenario(&mut self, root: &Table<'_>) -> Result<Scenario, Fault> {
        let mut builder =
            Scenario::builder().name(root.optional("name", Value::label)?.unwrap_or_default());
        if let Some(first) = root.get("first") {
            builder.order = first.choice(&TurnOrder::ALL, TurnOrder::key)?;
        }
        if let Some(limit) = root.get("round_limit") {
            builder.round_limit = limit.amount(ROUND_LIMITS)?;
        }
        for side in Side::BOTH {
            let mut count = 0;
            for entry in root.list(side.key(), SIDE_LIMIT as usize)? {
                let member = self.member(entry)?;
                count += member.turns_per_round();
                if count > SIDE_LIMIT.into() {
                    return Err(entry.fault(ScenarioFault::CrowdedSide { side, count }.to_string()));
                }
                builder = builder.add(side, member);
            }
        }
        builder.build().map_err(|error| match error.0 {
            ScenarioFault::EmptySide(side) => {
                root.fault(format!("{error}: add a [[{}]] entry", side.key()))
            }
            _ => root.fault(error.to_string()),
        })
    }
}
