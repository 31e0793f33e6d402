use std::io;

use clap::Args;
use color_eyre::Result;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::args::SamplingArgs;
use super::chart::signed_bar;
use super::json::method_key;
use super::page::Align::{Left, Right};
use super::page::Page;
use super::progress::Progress;
use crate::analysis::{self, Cancel, Influence, OddsOptions, points};
use crate::cli::args::ScenarioArg;
use crate::cli::context::Context;
use crate::cli::output::Output;
use crate::domain::model::scenario::Scenario;
use crate::domain::text::counted;

const HALF_WIDTH: usize = 12;
const LEAST_HALF_WIDTH: usize = 4;
/// The longest label that leaves room for whole bars in 80 columns.
const LABEL_WIDTH: usize = 24;

/// Rank what a small step in each number does to the party's chance
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  skirmish sensitivity night-raid")]
pub struct Sensitivity {
    #[command(flatten)]
    scenario: ScenarioArg,
    #[command(flatten)]
    sampling: SamplingArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct SensitivityJson {
    method: &'static str,
    party_wins: f64,
    margin: f64,
    effects: Vec<EffectJson>,
}

#[derive(Serialize)]
struct EffectJson {
    field: String,
    from: i64,
    to: i64,
    change: f64,
    margin: f64,
    method: &'static str,
}

impl Sensitivity {
    pub fn run(self, context: &Context, out: &mut Output) -> Result<()> {
        let scenario = self.scenario.load(context)?.scenario;
        let options = self.sampling.over(OddsOptions::per_point());
        let mut bar = Progress::new(context);
        let show = move |done| bar.show(done, || "stepping each number".into());
        let found = analysis::sensitivity(&scenario, &options, &Cancel::default(), show)?;
        if found.party_wins.is_exact() && found.effects.iter().all(|it| it.margin.is_none()) {
            self.sampling.note_unused();
        }
        if !self.json {
            return Ok(print(&found, &scenario, &mut Page::about(&scenario, context, out)?)?);
        }
        let effects = found.effects.iter().map(|&Influence { knob, from, to, change, margin }| {
            let (field, method) = (knob.path(&scenario), method_key(margin.is_none()));
            EffectJson { field, from, to, change, margin: margin.unwrap_or(0.0), method }
        });
        Ok(out.json(&SensitivityJson {
            method: method_key(found.party_wins.is_exact()),
            party_wins: found.party_wins.chance(),
            margin: found.party_wins.margin(),
            effects: effects.collect(),
        })?)
    }
}

fn print(found: &analysis::Sensitivity, scenario: &Scenario, page: &mut Page) -> io::Result<()> {
    page.line(format!("The party wins {} with automatic play.", found.party_wins.with_method()))?;
    page.line("What a small step in each number adds to that, in percentage points:")?;
    let (shown, idle): (Vec<&Influence>, Vec<_>) =
        found.effects.iter().partition(|it| it.change.abs() >= 5e-5);
    let reach = |effect: &Influence| effect.change.abs() + effect.margin.unwrap_or(0.0);
    let scale = shown.iter().map(|effect| reach(effect)).fold(0.0, f64::max);
    let widest = shown.iter().map(|effect| effect.knob.label(scenario).width()).max().unwrap_or(0);
    let excess = widest.saturating_sub(LABEL_WIDTH).div_ceil(2);
    let half_width = HALF_WIDTH.saturating_sub(excess).max(LEAST_HALF_WIDTH);
    let rows = shown.iter().map(|effect| {
        [
            effect.knob.label(scenario),
            format!("{} to {}", effect.from, effect.to),
            format!("{:+.2}", effect.change * 100.0),
            effect.margin.map_or_else(|| "exact".into(), |margin| format!("±{}", points(margin))),
            signed_bar(effect.change / scale, effect.margin.unwrap_or(0.0) / scale, half_width),
        ]
    });
    if !shown.is_empty() {
        page.table([Left, Right, Right, Left, Left], rows)?;
    }
    let mut notes = Vec::new();
    if shown.iter().any(|effect| effect.margin.is_some()) {
        notes.push("± marks a sampled change, with the margin of its 95% interval.".into());
    }
    if !idle.is_empty() {
        let steps = counted(idle.len() as u64, "step");
        notes.push(format!("Left out: {steps} that moved it by less than 0.01. --json lists all."));
    }
    if shown.is_empty() {
        notes.push("The fight is too one-sided for small steps. Try skirmish balance.".into());
    }
    if notes.is_empty() { Ok(()) } else { page.paragraph(notes) }
}
