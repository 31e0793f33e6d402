//! The lines that every version has. A checksum covers them as they are written here, so their
//! fields and the order of those can never change.

use serde::{Deserialize, Serialize};

use super::TURN_LIMIT;
use crate::domain::battle::Battle;
use crate::domain::engine::Outcome;
use crate::domain::model::scenario::Side;
use crate::domain::text::{check_label, grouped};

pub const VERSION: i64 = 3;
const FORMAT: &str = "skirmish replay";

/// What the first line of every version has.
#[derive(Deserialize)]
pub struct Preamble {
    format: String,
    version: i64,
}

impl Preamble {
    pub fn version_in(line: &str) -> Option<i64> {
        let preamble: Self = serde_json::from_str(line).ok()?;
        (preamble.format == FORMAT).then_some(preamble.version)
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(remote = "Side", rename_all = "lowercase")]
enum SideWord {
    Party,
    Foes,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct SideRecord(#[serde(with = "SideWord")] Side);

/// The first line: enough to list a replay, and to know how many lines follow.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    format: String,
    pub(super) version: i64,
    pub title: String,
    pub seed: u64,
    pub turns: usize,
    pub(super) reseeds: usize,
    outcome: Option<OutcomeRecord>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct OutcomeRecord {
    winner: Option<SideRecord>,
    rounds: u32,
}

impl Header {
    pub(super) fn of(battle: &Battle) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            title: battle.cast().scenario().name().to_owned(),
            seed: battle.seed(),
            turns: battle.turn_count(),
            reseeds: battle.reseeds().len(),
            outcome: battle.outcome().map(|Outcome { winner, rounds }| OutcomeRecord {
                winner: winner.map(SideRecord),
                rounds,
            }),
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let OutcomeRecord { winner, rounds } = self.outcome?;
        Some(Outcome { winner: winner.map(|side| side.0), rounds })
    }

    pub(super) fn check(&self) -> Result<(), String> {
        if self.turns > TURN_LIMIT || self.reseeds > TURN_LIMIT + 1 {
            return Err(format!("no battle has more than {} turns", grouped(TURN_LIMIT as u64)));
        }
        check_label(&self.title).map_err(|error| format!("its title {error}"))
    }
}

/// The turn after which the seed changes, and the new seed.
#[derive(Serialize, Deserialize)]
pub struct ReseedRecord(pub usize, pub u64);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Footer {
    pub checksum: String,
}
