use clap::Args;
use color_eyre::Result;

use super::args::{ScenarioArg, SeedArg};
use super::context::Context;
use super::screen::{self, Launch};

/// Open a battle on screen
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  skirmish play night-raid --seed 7")]
pub struct Play {
    #[command(flatten)]
    scenario: ScenarioArg,
    #[command(flatten)]
    seed: SeedArg,
}

impl Play {
    pub fn run(self, context: &Context) -> Result<()> {
        let file = self.scenario.load(context)?;
        screen::open(Launch::Play { file, seed: self.seed.or_random() }, context)
    }
}
