//! The second line of a replay of version 1.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// Its checksum covers it as it is written here, so it and the records within it are frozen.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FirstCast {
    scenario: String,
    leader: String,
    creatures: Vec<Roll>,
    raised: Vec<bool>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Roll {
    health: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stats: Option<Stats>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stats {
    r#type: usize,
    weakness: usize,
    attack_strength: u32,
    weapon_strength: u32,
    #[serde(default)]
    boss: bool,
    size: u32,
}

impl FirstCast {
    /// As version 2 has it.
    pub fn upgraded(self) -> Value {
        let raised = self.raised.into_iter().enumerate().filter(|(_, is_raised)| *is_raised);
        let tosses =
            raised.map(|(id, _)| json!({"weapon_tossed": {"who": id, "weapon": "raised"}}));
        let order = json!({"ordered": {"leader": self.leader}});
        let start = Vec::from_iter([json!("wave_began")].into_iter().chain(tosses).chain([order]));
        json!({"scenario": self.scenario, "creatures": self.creatures, "start": start})
    }
}
