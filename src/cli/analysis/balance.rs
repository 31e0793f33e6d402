use std::io;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use color_eyre::Result;
use serde::Serialize;

use super::args::{MethodArgs, Vary, note_caveats, percent_in};
use super::json::Answer;
use super::page::Page;
use super::progress::Progress;
use super::question::QuestionArg;
use super::sweep::print_points;
use crate::analysis::{self, Cancel, Knob, OddsOptions, Point};
use crate::cli::args::{ScenarioArg, save_path};
use crate::cli::context::Context;
use crate::cli::output::{Output, tell};
use crate::cli::sides::renamed;
use crate::domain::model::scenario::Scenario;
use crate::domain::sorting::Order as _;
use crate::domain::text::counted;
use crate::storage::{FileError, Source, edit, lock_beside};

const EXAMPLES: &str = "\
Examples:
  skirmish balance dragon-duel --vary Dragon.health --target 75
  skirmish balance dragon-duel --vary Fred.dodge=0..50 --target 75 --save easier.toml
  skirmish balance night-raid --vary party.*.hit_points --for anyone_dies --target 20";

/// Find the value of a field that brings a chance nearest to a target
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Balance {
    #[command(flatten)]
    scenario: ScenarioArg,
    /// The field. With a range every value is tried; without, it searches from the current one
    #[arg(long, value_name = "FIELD[=FROM..TO[:STEP]]", allow_hyphen_values = true)]
    vary: Vary,
    /// The chance to aim at, in percent
    #[arg(long, value_name = "PERCENT", default_value = "50", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| percent_in(text, 0.0..=100.0))]
    target: f64,
    /// Write the scenario with that value to a file, with its comments and layout kept
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = save_path())]
    save: Option<PathBuf>,
    #[command(flatten)]
    question: QuestionArg,
    #[command(flatten)]
    method: MethodArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct ValueJson {
    value: i64,
    #[serde(flatten)]
    answer: Answer,
}

impl ValueJson {
    fn new(point: &Point, method: &MethodArgs) -> Self {
        Self { value: point.values[0], answer: Answer::from(point).found_by(method) }
    }
}

#[derive(Serialize)]
struct BalanceJson {
    #[serde(flatten)]
    nearest: ValueJson,
    reached: bool,
    nearer_may_exist: bool,
    field: String,
    current: Option<i64>,
    target: f64,
    values_tried: usize,
    neighbours: Vec<ValueJson>,
}

fn in_percent(chance: f64) -> f64 {
    (chance * 1e6).round() / 1e4
}

impl Balance {
    pub fn run(self, context: &Context, out: &mut Output) -> Result<()> {
        let (file, source) = self.scenario.load_with_source(context)?;
        let scenario = &file.scenario;
        let knob = Knob::find(scenario, &self.vary.path)?;
        note_caveats(&[knob], scenario);
        if self.target > 0.0 && self.target < 0.01 {
            let [typed, meant] = [self.target, self.target * 100.0].map(in_percent);
            tell(
                "note",
                format!("--target {typed} means {typed}%. For {meant}%, write --target {meant}"),
            );
        }
        let (options, cancel) = (
            self.method.over(OddsOptions::per_point()).asking(self.question.question),
            Cancel::default(),
        );
        let mut bar = Progress::new(context);
        let show = move |done| bar.show(done, || "trying values".into());
        let found =
            analysis::balance(scenario, knob, self.vary.span, self.target, &options, &cancel, show);
        let found = found.map_err(|error| self.method.explain(error))?;
        if found.neighbours.iter().chain([&found.odds]).all(|point| point.party_wins.is_exact()) {
            self.method.note_unused();
        }

        // Saving comes first, so that it does not depend on anyone reading the output.
        let balanced = renamed(scenario, knob.apply(scenario, found.value)?)?;
        let saved = self.save.as_ref().map(|path| {
            let (_, content) = context.names(|names| names.scenario(&source))?;
            let edited = edit::revise(&source, &balanced, &content)?;
            let _lock = lock_beside(path);
            if self.scenario.is_at(path) && Source::open(path)?.text != source.text {
                return Err(FileError::changed(path));
            }
            let verb = match (self.scenario.is_at(path), path.is_file()) {
                (true, _) if edited == source => return Ok(("unchanged", path)),
                (false, true) => "replaced",
                _ => "saved",
            };
            edit::save(&edited, path).map(|()| (verb, path))
        });
        if self.json {
            out.json(&BalanceJson {
                nearest: ValueJson::new(&found.odds, &self.method),
                reached: found.reached,
                nearer_may_exist: found.nearer_may_exist,
                field: knob.path(scenario),
                current: knob.value(scenario),
                target: found.target,
                values_tried: found.values_tried,
                neighbours: found
                    .neighbours
                    .iter()
                    .map(|it| ValueJson::new(it, &self.method))
                    .collect(),
            })?;
        } else {
            self.print(&found, scenario, &mut Page::about(scenario, context, out)?)?;
        }
        if let Some((verb, path)) = saved.transpose()? {
            io::Write::flush(out)?;
            tell(verb, path.display());
        }
        Ok(())
    }

    fn print(
        &self,
        found: &analysis::Balance,
        scenario: &Scenario,
        page: &mut Page,
    ) -> io::Result<()> {
        let (label, value) = (found.knob.label(scenario), found.value);
        let target = in_percent(found.target);
        let now = match found.knob.value(scenario) {
            Some(now) if now == value => "as it is now".into(),
            Some(now) => format!("now {now}"),
            None => "not stated now".into(),
        };
        if !found.reached {
            page.line(format!("{target}% is out of reach of every value that was tried."))?;
        }
        page.line(format!("Nearest to {target}%: {label} = {value} ({now})."))?;
        let play = self.method.play_in_words([found.odds.party_wins]);
        let chance = found.odds.asked().with_method();
        page.line(format!("{} {chance} with {play}.", found.odds.question.then()))?;

        let mut rows: Vec<_> = found.neighbours.iter().map(|point| (point, "")).collect();
        rows.push((&found.odds, "< nearest"));
        rows.order_by_key(|(point, _)| point.values[0]);
        print_points(page, found.odds.question, &label, rows.into_iter())?;

        let tried = counted(found.values_tried as u64, "value");
        page.paragraph(match self.vary.span {
            Some(span) => vec![format!("Tried the {tried} of {span}.")],
            None if found.nearer_may_exist => vec![
                format!("Searched outward, and tried {tried}. A nearer value may exist:"),
                "give a range to try every value in it.".into(),
            ],
            None => vec![format!("Tried the {tried} that it can have.")],
        })
    }
}
