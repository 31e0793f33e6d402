//! The arguments that say how odds are found, and which field is varied.

use std::ops::RangeInclusive;
use std::str::FromStr;

use clap::{Args, ValueEnum};
use color_eyre::eyre::{Report, eyre};

use crate::analysis::{
    BATTLE_LIMIT, Estimate, Knob, Method, OddsError, OddsOptions, Play, Span, SpanError,
    TuningError,
};
use crate::cli::args::SeedArg;
use crate::cli::output::tell;
use crate::domain::model::scenario::Scenario;
use crate::domain::schema::field::{parse_whole, range_rule};

const THREAD_LIMIT: i64 = 1_024;
/// The finest precision that the most battles can reach, in percentage points.
const FINEST_PRECISION: f64 = 0.001;

/// A command line that is wrong in a way that its parser cannot see.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum MethodArg {
    /// Exact where that is quick, and otherwise sampled
    Auto,
    /// Exact, or an error if the battle is too large
    Exact,
    /// Sampled
    Sample,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum PlayArg {
    /// By their tactics
    Auto,
    /// As well as they can; where that is sampled, the chance is a lower bound
    Best,
}

#[derive(Debug, Args)]
pub struct SamplingArgs {
    /// Sample this many battles
    #[arg(long, value_name = "N", value_parser = |text: &str| whole_in(text, 1..=BATTLE_LIMIT as i64))]
    battles: Option<u64>,
    #[command(flatten)]
    seed: SeedArg,
    /// Threads to use, which never changes the result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = |text: &str| whole_in(text, 1..=THREAD_LIMIT))]
    threads: Option<u64>,
}

#[derive(Debug, Args)]
pub struct PrecisionArgs {
    /// Sample until the margin is at most this many percentage points, however long that takes
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| percent_in(text, FINEST_PRECISION..=50.0))]
    precision: Option<f64>,
    #[command(flatten)]
    sampling: SamplingArgs,
}

#[derive(Debug, Args)]
pub struct MethodArgs {
    /// Whether to solve the battle or to sample it
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    method: MethodArg,
    /// How the party's heroes choose their actions
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    play: PlayArg,
    #[command(flatten)]
    precision: PrecisionArgs,
}

fn whole_in(text: &str, range: RangeInclusive<i64>) -> Result<u64, String> {
    let number = parse_whole(text).filter(|number| range.contains(number));
    number.map(i64::unsigned_abs).ok_or_else(|| format!("it {}", range_rule(&range)))
}

/// `60` or `60%`, as a chance from 0 to 1.
pub fn percent_in(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = text.trim().trim_end_matches('%').trim_end().parse::<f64>().ok();
    let percent = number.filter(|number| range.contains(number));
    let rule = || format!("it must be a number from {} to {}", range.start(), range.end());
    percent.map(|percent| percent / 100.0).ok_or_else(rule)
}

impl SamplingArgs {
    /// For a command that sampled nothing, and cannot be told to.
    pub fn note_unused(&self) {
        if self.battles.is_some() {
            tell("note", "this was solved exactly, so --battles was not used");
        }
    }

    pub fn over(&self, options: OddsOptions) -> OddsOptions {
        let threads = self.threads.unwrap_or(0) as usize;
        let options = options.seed(self.seed.seed.unwrap_or(0)).threads(threads);
        self.battles.map_or(options, |battles| options.battles(battles))
    }
}

impl PrecisionArgs {
    pub fn over(&self, options: OddsOptions) -> OddsOptions {
        let options = self.sampling.over(options);
        self.precision.map_or(options, |precision| options.precision(precision))
    }
}

impl MethodArgs {
    pub fn is_best_play(&self) -> bool {
        self.play == PlayArg::Best
    }

    /// The play that gave these chances.
    pub fn play_in_words(&self, chances: impl IntoIterator<Item = Estimate>) -> &'static str {
        match self.play {
            PlayArg::Auto => "automatic play",
            _ if chances.into_iter().all(|chance| chance.is_exact()) => "best play",
            PlayArg::Best => "the coach's play (a lower bound on best play)",
        }
    }

    pub fn over(&self, options: OddsOptions) -> OddsOptions {
        let options = self.precision.over(options).method(match self.method {
            MethodArg::Auto => Method::Auto,
            MethodArg::Exact => Method::Exact,
            MethodArg::Sample => Method::Sample,
        });
        options.play(if self.is_best_play() { Play::Best } else { Play::Auto })
    }

    /// For a command that sampled nothing.
    pub fn note_unused(&self) {
        let flags = match (self.precision.sampling.battles, self.precision.precision) {
            (None, None) => return,
            (Some(_), None) => "--battles was",
            (None, Some(_)) => "--precision was",
            (Some(_), Some(_)) => "--battles and --precision were",
        };
        let note = format!(
            "this was solved exactly, so {flags} not used. To sample it, use --method sample"
        );
        tell("note", note);
    }

    /// The error, with what to do instead.
    pub fn explain(&self, error: impl Into<TuningError>) -> Report {
        match error.into() {
            TuningError::Odds(error @ (OddsError::TooMuchWork | OddsError::TooMuchMemory)) => {
                eyre!("{error}.\nUse --method sample, or leave out --method.")
            }
            error @ TuningError::Illegal { .. } => error.into(),
            error => Usage(error.to_string()).into(),
        }
    }
}

/// Says what to know about these knobs before reading the results.
pub fn note_caveats(knobs: &[Knob], scenario: &Scenario) {
    for caveat in knobs.iter().filter_map(|knob| knob.caveat(scenario, knobs)) {
        tell("note", caveat);
    }
}

/// `Dragon.health` or `Dragon.health=40..90:10`.
#[derive(Debug, Clone)]
pub struct Vary {
    pub path: String,
    pub span: Option<Span>,
}

impl FromStr for Vary {
    type Err = SpanError;

    fn from_str(text: &str) -> Result<Self, SpanError> {
        // A name may hold anything, so the range begins at the last `=`, unless a field follows.
        let signs = text.rmatch_indices('=').map(|(at, _)| at);
        let split =
            signs.map(|at| (&text[..at], &text[at + 1..])).find(|(path, _)| !path.ends_with(".."));
        let ends_in_field = |rest: &str| {
            let last = rest.rsplit_once('.').filter(|(before, _)| !before.ends_with('.'));
            last.is_some_and(|(_, last)| last.trim_start().starts_with(char::is_alphabetic))
        };
        Ok(match split.filter(|(_, rest)| !ends_in_field(rest)) {
            Some((path, span)) => Self { path: path.into(), span: Some(span.parse()?) },
            None => Self { path: text.into(), span: None },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_hold_the_sign_that_begins_a_range() {
        for (typed, path, span) in [
            ("Dragon.health=40..90:10", "Dragon.health", Some("40..90:10")),
            ("Dragon.health = 40..=90", "Dragon.health ", Some("40..90")),
            ("=1+1.health", "=1+1.health", None),
            ("=1+1.health=1..2", "=1+1.health", Some("1..2")),
        ] {
            let vary: Vary = typed.parse().unwrap();
            assert_eq!((&*vary.path, vary.span), (path, span.map(|span| span.parse().unwrap())));
        }
        for typed in ["health=", "health=50", "health=a..b"] {
            assert!(matches!(typed.parse::<Vary>(), Err(SpanError::Malformed(_))), "{typed}");
        }
    }
}
