use std::path::PathBuf;

use clap::{Args, ValueHint};
use color_eyre::Result;

use super::args::{STANDARD_INPUT, is_standard_input};
use super::context::Context;
use super::log;
use super::output::{Output, tell};
use super::screen;
use crate::storage::replay;
use crate::terminal::Launch;

/// Open a saved battle on screen, or print it
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  skirmish replay duel.jsonl --print")]
pub struct Replay {
    /// A replay, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// Print what run printed
    #[arg(long)]
    print: bool,
    /// Print what run --json printed
    #[arg(long)]
    json: bool,
}

impl Replay {
    pub fn run(self, context: &Context, out: &mut Output) -> Result<()> {
        let battle = if is_standard_input(&self.file) {
            replay::read(STANDARD_INPUT, std::io::stdin().lock())?
        } else {
            replay::open(&self.file)?
        };
        if !self.print && !self.json {
            return screen::open(Launch::Battle(Box::new(battle)), context);
        }
        if battle.outcome().is_none() {
            tell("warning", "this battle was saved before its end");
        }
        Ok(log::print(&battle, self.json, out)?)
    }
}
