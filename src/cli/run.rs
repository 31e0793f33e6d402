use std::path::PathBuf;

use clap::{Args, ValueHint};
use color_eyre::Result;

use super::args::{ScenarioArg, SeedArg, save_path};
use super::context::Context;
use super::log;
use super::output::{Output, tell};
use crate::domain::battle::Battle;
use crate::storage::replay;

/// Play one battle automatically and print its log
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  skirmish run dragon-duel --seed 7 --save duel.jsonl")]
pub struct Run {
    #[command(flatten)]
    scenario: ScenarioArg,
    #[command(flatten)]
    seed: SeedArg,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Save the battle's replay
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = save_path())]
    save: Option<PathBuf>,
}

impl Run {
    pub fn run(self, context: &Context, out: &mut Output) -> Result<()> {
        let mut battle = Battle::new(&self.scenario.load(context)?.scenario, self.seed.or_random());
        battle.play_to_end();
        // The save comes first, so that a reader who leaves early does not cost the replay.
        if let Some(path) = &self.save {
            let is_taken = path.is_file();
            replay::save(&battle, path)?;
            if is_taken {
                tell("replaced", path.display());
            }
        }
        Ok(log::print(&battle, self.json, out)?)
    }
}
