//! A replay's second line: who fought, and how chance set them up.

use serde::{Deserialize, Serialize};

use super::records::SideRecord;
use crate::domain::battle::{Battle, Reseed, Start};
use crate::domain::engine::{Effect, Id, WeaponPosition};
use crate::domain::model::content::Content;
use crate::domain::model::creature::Stats;
use crate::storage::files::Source;
use crate::storage::{read, write};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CastRecord {
    /// A scenario file that defines everything that it uses, built in or not.
    scenario: String,
    creatures: Vec<RollRecord>,
    start: Vec<Effect>,
}

/// Its checksum covers it as it is written here, so it and the records within it are frozen.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CastVersion1 {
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
    #[serde(default)]
    boss: bool,
    size: u32,
}

impl From<CastVersion1> for CastRecord {
    fn from(CastVersion1 { scenario, leader, creatures, raised }: CastVersion1) -> Self {
        let raised = raised.into_iter().zip(0..=u16::MAX).filter(|(is_raised, _)| *is_raised);
        let tosses = raised
            .map(|(_, id)| Effect::WeaponTossed { who: Id(id), weapon: WeaponPosition::Raised });
        let start = [Effect::WaveBegan]
            .into_iter()
            .chain(tosses)
            .chain([Effect::Ordered { leader: leader.0 }]);
        Self { scenario, creatures, start: start.collect() }
    }
}

impl CastRecord {
    pub fn of(battle: &Battle) -> Self {
        let Start { rolls, effects } = battle.start();
        let record =
            |(stats, health): (Option<_>, _)| RollRecord { health, stats: stats.map(StatsRecord) };
        Self {
            scenario: write::scenario(battle.cast().scenario(), &Content::default()),
            creatures: rolls.into_iter().map(record).collect(),
            start: effects,
        }
    }

    /// The battle before its first turn.
    pub fn battle(&self, seed: u64, reseeds: Vec<Reseed>) -> Result<Battle, String> {
        let source = Source::new("its scenario", &self.scenario);
        let file =
            read::scenario(&source, &Content::default()).map_err(|error| error.to_string())?;
        let rolls =
            self.creatures.iter().map(|roll| (roll.stats.map(|stats| stats.0), roll.health));
        let start = Start { rolls: rolls.collect(), effects: self.start.clone() };
        Battle::from_start(&file.scenario, seed, reseeds, &start).map_err(|error| error.to_string())
    }
}
