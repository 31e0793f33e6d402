use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use color_eyre::Result;

use super::args::{PrecisionArgs, Usage};
use super::progress::Progress;
use crate::analysis::{Cancel, OddsOptions};
use crate::cli::args::{ScenarioArg, save_path};
use crate::cli::context::Context;
use crate::cli::output::{Output, tell};
use crate::report::{self, Audience, Findings, Format};

const EXAMPLES: &str = "\
Examples:
  skirmish report night-raid --save night-raid.html
  skirmish report --party \"Wayfarers 3\" --foes \"2 Owlbear\" --players --save tonight.md";

/// Write one page to share: who is in danger, the cast, the odds and a sample battle
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Report {
    #[command(flatten)]
    scenario: ScenarioArg,
    /// A web page if its name ends in .html, or Markdown if in .md. Without it, Markdown is printed
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = save_path())]
    save: Option<PathBuf>,
    /// Write it for the players: with none of the foes' numbers or moves
    #[arg(long)]
    players: bool,
    #[command(flatten)]
    sampling: PrecisionArgs,
}

impl Report {
    pub fn run(self, context: &Context, out: &mut Output) -> Result<()> {
        let format = self.save.as_deref().map_or(Ok(Format::Markdown), Format::of);
        let format = format.map_err(|error| Usage(error.to_string()))?;
        let scenario = self.scenario.load(context)?.scenario;
        let mut bar = Progress::new(context);
        let show = move |done| bar.show(done, || "working out the report".into());
        let options =
            [OddsOptions::default(), OddsOptions::per_point()].map(|it| self.sampling.over(it));
        let audience = if self.players { Audience::Players } else { Audience::GameMaster };
        let text =
            Findings::of(scenario, audience, &options, &Cancel::default(), show)?.render(format)?;
        let Some(path) = &self.save else { return Ok(out.write_all(text.as_bytes())?) };
        let is_taken = path.is_file();
        report::save(&text, path)?;
        tell(if is_taken { "replaced" } else { "saved" }, path.display());
        Ok(())
    }
}
