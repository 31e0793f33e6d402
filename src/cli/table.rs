use clap::Args;
use color_eyre::Result;

use super::args::ScenarioArg;
use super::context::Context;
use super::screen;
use crate::terminal::Launch;

/// Track a fight that is played with real dice, beside its live odds
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  skirmish table moonfire")]
pub struct TableArgs {
    #[command(flatten)]
    scenario: ScenarioArg,
}

impl TableArgs {
    pub fn run(self, context: &Context) -> Result<()> {
        let file = self.scenario.load(context)?;
        screen::open(Launch::Table(Box::new(file.scenario)), &context.with_content(&file.content))
    }
}
