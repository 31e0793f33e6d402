//! The command line: one file a command.

mod args;
mod context;
mod output;
mod scenarios;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use color_eyre::Result;

use self::context::{Context, Globals};
use self::output::{Output, tell};

#[derive(Debug, Parser)]
#[command(name = "skirmish", version, about, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    globals: Globals,
}

#[derive(Debug, Subcommand)]
enum Command {
    Scenarios(scenarios::Scenarios),
}

impl Command {
    fn run(self, context: &Context, out: &mut Output) -> Result<()> {
        match self {
            Self::Scenarios(command) => command.run(out),
        }
    }
}

/// Runs the program. Exits with 2 for a wrong command line, and 1 for any other error.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let mut out = Output::new();
    let result = run(cli, &mut out);
    // What was printed before an error still comes out, and comes out first.
    let flushed = std::io::Write::flush(&mut out);
    match result.and_then(|()| Ok(flushed?)) {
        Err(error) if !out.is_closed() => {
            tell("error", format_args!("{error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(cli: Cli, out: &mut Output) -> Result<()> {
    // Its reports are for panics, which are our faults. A user's mistake gets one line.
    color_eyre::install()?;
    cli.command.run(&Context::load(cli.globals)?, out)
}
