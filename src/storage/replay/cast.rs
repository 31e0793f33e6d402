//! A replay's second line: who fought, and how chance set them up.

use serde::{Deserialize, Serialize};

use super::records::SideRecord;
use crate::domain::battle::{Battle, Reseed, Start};
use crate::domain::content::Content;
use crate::domain::creature::Stats;
use crate::storage::files::Source;
use crate::storage::{read, write};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CastRecord {
    /// A scenario file that defines everything that it uses, built in or not.
    scenario: String,
    leader: SideRecord,
    creatures: Vec<RollRecord>,
    raised: Vec<bool>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RollRecord {
    health: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stats: Option<StatsRecord>,
}

/// `type` and `weakness` are places in the family's lists, counted from 0.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct StatsRecord(#[serde(with = "StatsFields")] Stats);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Stats", deny_unknown_fields)]
struct StatsFields {
    #[serde(rename = "type")]
    kind: usize,
    weakness: usize,
    attack_strength: u32,
    weapon_strength: u32,
    boss: bool,
    size: u32,
}

impl CastRecord {
    pub fn of(battle: &Battle) -> Self {
        let Start { leader, rolls, raised } = battle.start();
        let record =
            |(stats, health): (Option<_>, _)| RollRecord { health, stats: stats.map(StatsRecord) };
        Self {
            scenario: write::scenario(battle.cast().scenario(), &Content::default()),
            leader: SideRecord(leader),
            creatures: rolls.into_iter().map(record).collect(),
            raised,
        }
    }

    /// The battle before its first turn.
    pub fn battle(&self, seed: u64, reseeds: Vec<Reseed>) -> Result<Battle, String> {
        let source = Source::new("its scenario", &self.scenario);
        let file =
            read::scenario(&source, &Content::default()).map_err(|error| error.to_string())?;
        let rolls =
            self.creatures.iter().map(|roll| (roll.stats.map(|stats| stats.0), roll.health));
        let start =
            Start { leader: self.leader.0, rolls: rolls.collect(), raised: self.raised.clone() };
        Battle::from_start(&file.scenario, seed, reseeds, &start).map_err(|error| error.to_string())
    }
}
