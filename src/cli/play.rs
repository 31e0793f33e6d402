use clap::Args;
use color_eyre::Result;

use super::args::{ScenarioArg, SeedArg};
use super::context::Context;
use super::screen;
use crate::domain::battle::Battle;
use crate::terminal::Launch;

/// Open a battle on screen
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  skirmish play night-raid --seed 7")]
pub struct PlayArgs {
    #[command(flatten)]
    scenario: ScenarioArg,
    #[command(flatten)]
    seed: SeedArg,
}

impl PlayArgs {
    pub fn run(self, context: &Context) -> Result<()> {
        let file = self.scenario.load(context)?;
        let battle = Box::new(Battle::new(&file.scenario, self.seed.or_random()));
        screen::open(Launch::Battle(battle), &context.with_content(&file.content))
    }
}
