//! The arguments that several commands share.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueHint};
use color_eyre::Result;
use color_eyre::eyre::{Report, eyre};

use super::context::{Context, warn};
use super::sides::SidesArgs;
use crate::domain::chance::{Roller, SEED_LIMIT};
use crate::domain::schema::field::{parse_whole, range_rule};
use crate::domain::text::{fold, printable};
use crate::storage::toml::unknown;
use crate::storage::{ScenarioFile, Source, bundled, replay, write};

pub const STANDARD_INPUT: &str = "standard input";

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The value of `--save`.
pub fn save_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        if is_standard_input(&path) {
            return Err("it needs the name of a file, since standard output has the results");
        }
        Ok(path)
    })
}

#[derive(Debug, Args)]
pub struct ScenarioArg {
    /// A scenario file, - for standard input, or the name of a bundled scenario
    #[arg(value_name = "SCENARIO", value_hint = ValueHint::FilePath)]
    #[arg(required_unless_present_any = ["party", "foes"])]
    #[arg(conflicts_with_all = ["party", "foes", "rest", "first"])]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    sides: SidesArgs,
}

impl ScenarioArg {
    /// Reads the scenario, and prints its warnings.
    pub fn load(&self, context: &Context) -> Result<ScenarioFile> {
        Ok(self.load_with_source(context)?.0)
    }

    /// Also gives the text, for a command that saves it changed.
    pub fn load_with_source(&self, context: &Context) -> Result<(ScenarioFile, Source)> {
        let Some(path) = &self.scenario else {
            let scenario = self.sides.scenario(context)?;
            let source =
                Source::new("--party and --foes", write::scenario(&scenario, &context.content));
            let (content, warnings) = Default::default();
            return Ok((ScenarioFile { scenario, content, warnings }, source));
        };
        // A replay may be far larger than a scenario can be.
        let holds_replay =
            || File::open(path).is_ok_and(|it| replay::is_replay(BufReader::new(it)));
        let source = match Self::source(path) {
            Err(_) if path.is_file() && holds_replay() => return Err(Self::is_a_replay(path)),
            source => source?,
        };
        let file = match context.read_scenario(&source) {
            Err(_) if replay::is_replay(source.text.as_bytes()) => {
                return Err(Self::is_a_replay(path));
            }
            file => file?,
        };
        warn(&file.warnings);
        Ok((file, source))
    }

    /// Whether it was read from the file at `path`.
    pub fn is_at(&self, path: &Path) -> bool {
        let Some(given) = self.scenario.as_deref() else { return false };
        let [own, other] = [given, path].map(|path| fs::canonicalize(path).ok());
        !is_standard_input(given) && own.is_some() && own == other
    }

    fn is_a_replay(path: &Path) -> Report {
        let path = printable(&path.to_string_lossy());
        eyre!("this is a replay, not a scenario: use skirmish replay {path}")
    }

    /// A file wins over a bundled scenario of the same name.
    fn source(path: &Path) -> Result<Source> {
        if is_standard_input(path) {
            return Ok(Source::read(STANDARD_INPUT, std::io::stdin().lock())?);
        }
        let name = path.to_string_lossy();
        let with_ending = path.with_added_extension("toml");
        match (Source::open(path), bundled::find(&name)) {
            (Err(error), Some(bundled)) if error.is_not_found() || path.is_dir() => {
                Ok(bundled.source())
            }
            (Err(error), None) if error.is_not_found() && with_ending.is_file() => {
                let meant = printable(&Path::new(".").join(with_ending).to_string_lossy());
                Err(eyre!("there is no file \"{}\"; did you mean {meant}?", printable(&name)))
            }
            (Err(error), None) if error.is_not_found() && !name.contains(['/', '\\', '.']) => {
                Err(eyre!(not_bundled("a file or a bundled scenario", &name)))
            }
            (source, _) => Ok(source?),
        }
    }
}

pub fn not_bundled(what: &str, name: &str) -> String {
    let names = bundled::SCENARIOS.iter().map(|bundled| bundled.name);
    let part = fold(name).replace([' ', '_'], "-");
    printable(&match Vec::from_iter(names.clone().filter(|known| known.contains(&part)))[..] {
        [meant] => format!("\"{name}\" is not {what}; did you mean \"{meant}\"?"),
        [] => unknown(what, name, names),
        ref several => unknown(what, name, several.iter().copied()),
    })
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
