//! The command line: one file a command.

mod analysis;
mod args;
mod bestiary;
mod classic;
mod completions;
mod context;
mod hero;
mod hunt;
mod import;
mod log;
mod output;
mod play;
mod replay;
mod roster;
mod run;
mod scenarios;
mod screen;
mod sides;
mod table;

use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use color_eyre::Result;

use self::context::{Context, Globals};
use self::output::{Output, tell};
use crate::terminal::Launch;

const EXAMPLES: &str = "\
With no command, skirmish opens its home screen.

Examples:
  skirmish
  skirmish run dragon-duel --seed 7
  skirmish help run";

#[derive(Debug, Parser)]
#[command(name = "skirmish", version, about, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    globals: Globals,
}

#[derive(Debug, Subcommand)]
enum Command {
    Play(play::PlayArgs),
    Run(run::Run),
    Replay(replay::Replay),
    Classic(classic::Classic),
    Bestiary(bestiary::Bestiary),
    Scenarios(scenarios::Scenarios),
    Odds(analysis::Odds),
    Sweep(analysis::Sweep),
    Balance(analysis::Balance),
    Sensitivity(analysis::Sensitivity),
    Danger(analysis::Danger),
    Encounter(analysis::Encounter),
    Matchups(analysis::Matchups),
    Report(analysis::Report),
    Table(table::TableArgs),
    Import(import::Import),
    Hero(hero::Hero),
    Compare(analysis::Compare),
    Roster(roster::Roster),
    Party(roster::Party),
    Hunt(hunt::Hunt),
    Completions(completions::Completions),
}

impl Cli {
    fn definition() -> clap::Command {
        Globals::share_content(Self::command())
    }

    /// Exits after help, the version or a wrong command line.
    fn from_arguments() -> Self {
        let matches = Self::definition().try_get_matches();
        let matches = matches.unwrap_or_else(|error| without_escape_tip(error).exit());
        let mut cli = Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        cli.globals.gather_content(&matches);
        cli
    }
}

/// Drops the advice to write `-- --csv`: an unknown flag is hardly ever a file's name.
fn without_escape_tip(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::StyledStrs(mut tips)) = error.remove(ContextKind::Suggested) {
        tips.retain(|tip| !tip.to_string().contains("as a value"));
        if !tips.is_empty() {
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(tips));
        }
    }
    error
}

impl Command {
    fn run(self, context: &Context, out: &mut Output) -> Result<()> {
        match self {
            Self::Play(command) => command.run(context),
            Self::Run(command) => command.run(context, out),
            Self::Replay(command) => command.run(context, out),
            Self::Classic(command) => command.run(context, out),
            Self::Bestiary(command) => command.run(context, out),
            Self::Scenarios(command) => command.run(out),
            Self::Odds(command) => command.run(context, out),
            Self::Sweep(command) => command.run(context, out),
            Self::Balance(command) => command.run(context, out),
            Self::Sensitivity(command) => command.run(context, out),
            Self::Import(command) => command.run(out),
            Self::Danger(command) => command.run(context, out),
            Self::Encounter(command) => command.run(context, out),
            Self::Matchups(command) => command.run(context, out),
            Self::Compare(command) => command.run(context, out),
            Self::Report(command) => command.run(context, out),
            Self::Table(command) => command.run(context),
            Self::Hero(command) => command.run(context, out),
            Self::Roster(command) => command.run(context, out),
            Self::Party(command) => command.run(context, out),
            Self::Hunt(command) => command.run(context, out),
            Self::Completions(command) => command.run(out),
        }
    }
}

/// Runs the program. Exits with 2 for a wrong command line, and 1 for any other error.
pub fn main() -> ExitCode {
    let cli = Cli::from_arguments();
    let mut out = Output::new();
    let result = run(cli, &mut out);
    // What was printed before an error still comes out, and comes out first.
    let flushed = std::io::Write::flush(&mut out);
    match result.and_then(|()| Ok(flushed?)) {
        Err(error) if !out.is_closed() => {
            tell("error", format_args!("{error:#}"));
            if error.is::<analysis::Usage>() { ExitCode::from(2) } else { ExitCode::FAILURE }
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(cli: Cli, out: &mut Output) -> Result<()> {
    // Only the hook for panics, which are our faults. A user's mistake gets one line, and the
    // other hook would resolve a backtrace for it.
    color_eyre::config::HookBuilder::default().try_into_hooks()?.0.install();
    let context = Context::load(cli.globals)?;
    match cli.command {
        Some(command) => command.run(&context, out),
        None => screen::open(Launch::Home, &context),
    }
}
