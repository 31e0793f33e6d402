//! The arguments that several commands share.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use color_eyre::Result;
use color_eyre::eyre::eyre;

use super::context::{Context, warn};
use crate::domain::chance::{Roller, SEED_LIMIT};
use crate::domain::field::{parse_whole, range_rule};
use crate::domain::text::printable;
use crate::storage::toml::unknown;
use crate::storage::{ScenarioFile, Source, bundled, read};

pub const STANDARD_INPUT: &str = "standard input";

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

#[derive(Debug, Args)]
pub struct ScenarioArg {
    /// A scenario file, - for standard input, or the name of a bundled scenario
    #[arg(value_name = "SCENARIO", value_hint = ValueHint::FilePath)]
    scenario: PathBuf,
}

impl ScenarioArg {
    /// Reads the scenario, and prints its warnings.
    pub fn load(&self, context: &Context) -> Result<ScenarioFile> {
        Ok(self.load_with_source(context)?.0)
    }

    /// Also gives the text, for a command that saves it changed.
    pub fn load_with_source(&self, context: &Context) -> Result<(ScenarioFile, Source)> {
        let source = self.source()?;
        let file = read::scenario(&source, &context.content)?;
        warn(&file.warnings);
        Ok((file, source))
    }

    /// A file wins over a bundled scenario of the same name.
    fn source(&self) -> Result<Source> {
        let path = &self.scenario;
        if is_standard_input(path) {
            return Ok(Source::read(STANDARD_INPUT, std::io::stdin().lock())?);
        }
        let name = path.to_string_lossy();
        match (Source::open(path), bundled::find(&name)) {
            (Err(error), Some(bundled)) if error.is_not_found() || path.is_dir() => {
                Ok(bundled.source())
            }
            (Err(error), None) if error.is_not_found() && !name.contains(['/', '\\', '.']) => {
                Err(eyre!(not_bundled("a file or a bundled scenario", &name)))
            }
            (source, _) => Ok(source?),
        }
    }
}

pub fn not_bundled(what: &str, name: &str) -> String {
    printable(&unknown(what, name, bundled::SCENARIOS.iter().map(|bundled| bundled.name)))
}

#[derive(Debug, Args)]
pub struct SeedArg {
    /// The seed of the dice: the same seed gives the same result
    #[arg(long, value_name = "N", value_parser = parse_seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
}

impl SeedArg {
    /// The seed that was given, or else a short random one, which the command must show.
    pub fn or_random(&self) -> u64 {
        self.seed.unwrap_or_else(|| Roller::new(rand::random()).short_seed())
    }
}

fn parse_seed(text: &str) -> Result<u64, String> {
    let range = 0..=SEED_LIMIT as i64 - 1;
    let seed = parse_whole(text).filter(|seed| range.contains(seed));
    seed.map(i64::unsigned_abs).ok_or_else(|| format!("a seed {}", range_rule(&range)))
}
