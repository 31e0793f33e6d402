use std::io::Write;

use clap::Args;
use color_eyre::Result;
use color_eyre::eyre::eyre;

use super::args::not_bundled;
use super::output::Output;
use crate::storage::bundled::{self, SCENARIOS};

/// List the bundled scenarios, or print one as a file to start from
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  skirmish scenarios dragon-duel > my-duel.toml")]
pub struct Scenarios {
    /// The scenario to print
    name: Option<String>,
}

impl Scenarios {
    pub fn run(self, out: &mut Output) -> Result<()> {
        if let Some(name) = self.name {
            let found = bundled::find(&name);
            let found = found.ok_or_else(|| eyre!(not_bundled("a bundled scenario", &name)))?;
            return Ok(out.write_all(found.text.as_bytes())?);
        }
        let width = SCENARIOS.iter().map(|one| one.name.len()).max().unwrap_or(0);
        for one in SCENARIOS {
            writeln!(out, "{:width$}  {}. {}", one.name, one.title, one.blurb)?;
        }
        Ok(())
    }
}
