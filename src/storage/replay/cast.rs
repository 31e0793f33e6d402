//! A replay's second line: who fought, and how chance set them up.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::effects;
use crate::domain::battle::{Battle, Reseed, Start};
use crate::domain::engine::Lineup;
use crate::domain::model::content::Content;
use crate::domain::model::creature::Stats;
use crate::storage::effect_names::EffectNames;
use crate::storage::files::Source;
use crate::storage::migrate::{self, OldEffects};
use crate::storage::{read, write};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CastRecord {
    /// A scenario file that defines everything that it uses, built in or not.
    scenario: String,
    creatures: Vec<RollRecord>,
    start: Vec<Value>,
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

/// A battle that is being read, and what the names or the old numbers in its turns stand for.
pub struct Reading {
    pub battle: Battle,
    names: EffectNames,
    old: Option<OldEffects>,
}

impl Reading {
    pub fn add_turn(&mut self, line: Vec<Value>) -> Result<(), String> {
        let line = match &mut self.old {
            Some(old) => old.turn(line, &self.battle)?,
            None => line,
        };
        self.battle.replay(&effects::read(line, &self.names)?).map_err(|error| error.to_string())
    }
}

impl CastRecord {
    pub fn of(battle: &Battle, names: &EffectNames) -> Result<Self, String> {
        let Start { rolls, effects } = battle.start();
        let record =
            |(stats, health): (Option<_>, _)| RollRecord { health, stats: stats.map(StatsRecord) };
        Ok(Self {
            scenario: write::scenario(
                &battle.cast().scenario().stating_order(),
                &Content::default(),
            ),
            creatures: rolls.into_iter().map(record).collect(),
            start: effects::recorded(&effects, names)?,
        })
    }

    /// The battle before its first turn.
    pub fn begin(&self, is_old: bool, seed: u64, reseeds: Vec<Reseed>) -> Result<Reading, String> {
        let source = Source::new("its scenario", &self.scenario);
        let scenario = &read::recorded_scenario(&migrate::recorded(&source))
            .map_err(|error| error.to_string())?;
        let rolls =
            self.creatures.iter().map(|roll| (roll.stats.map(|stats| stats.0), roll.health));
        let names = EffectNames::of(scenario, &Lineup::new(scenario));
        let mut old = is_old.then(|| OldEffects::of(scenario));
        let start = match &mut old {
            Some(old) => old.upgraded(self.start.clone())?,
            None => self.start.clone(),
        };
        let start = Start { rolls: rolls.collect(), effects: effects::read(start, &names)? };
        let battle = Battle::from_start(scenario, seed, reseeds, &start);
        Ok(Reading { battle: battle.map_err(|error| error.to_string())?, names, old })
    }
}
