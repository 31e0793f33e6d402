use std::io::Write;

use clap::Args;
use color_eyre::Result;
use serde::Serialize;

use super::args::SeedArg;
use super::context::Context;
use super::log::CreatureJson;
use super::output::Output;
use crate::domain::chance::Roller;
use crate::domain::model::creature::{Creature, CreatureAttack, Family};

/// Roll one creature of each family, describe each, and have each attack
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  skirmish bestiary --seed 7")]
pub struct Bestiary {
    #[command(flatten)]
    seed: SeedArg,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct EntryJson<'a> {
    #[serde(flatten)]
    creature: CreatureJson<'a>,
    attack: AttackJson,
    seed: u64,
}

#[derive(Serialize)]
struct AttackJson {
    weapon_used: bool,
    damage: u32,
}

impl Bestiary {
    pub fn run(self, context: &Context, out: &mut Output) -> Result<()> {
        let seed = self.seed.or_random();
        let mut roller = Roller::new(seed);
        let roll = |family: &Family| {
            let creature = Creature::new(family.clone(), &mut roller);
            (creature.attack(&mut roller), creature)
        };
        let rolled: Vec<(CreatureAttack, Creature)> =
            context.content.families.iter().map(roll).collect();
        if self.json {
            let entries = rolled.iter().map(|(attack, creature)| EntryJson {
                creature: CreatureJson::of(creature),
                attack: AttackJson { weapon_used: attack.weapon_used, damage: attack.damage },
                seed,
            });
            return Ok(out.json(&Vec::from_iter(entries))?);
        }
        writeln!(out, "Bestiary (seed {seed})")?;
        for (attack, creature) in &rolled {
            writeln!(out, "\n{creature}\n{attack}")?;
        }
        Ok(())
    }
}
