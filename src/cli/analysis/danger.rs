use std::io;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use color_eyre::Result;
use serde_json::{Value, json};

use super::args::PrecisionArgs;
use super::chart::bar;
use super::json::{RuleBookJson, method_key};
use super::page::Align::{Left, Right};
use super::page::Page;
use super::progress::Progress;
use crate::analysis::{
    self, Aftermath, Blame, Cancel, Ground, Odds, OddsOptions, Peril, Question, Verdict,
};
use crate::cli::args::{ScenarioArg, save_path};
use crate::cli::context::Context;
use crate::cli::output::{Output, tell};
use crate::cli::screen;
use crate::domain::battle::Battle;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::text::counted;
use crate::storage::{files, replay};
use crate::terminal::Launch;

const EXAMPLES: &str = "\
Examples:
  skirmish danger night-raid
  skirmish danger --party \"Wayfarers 3\" --foes \"2 Owlbear\" --watch disastrous";

/// Say how deadly it is: who drops and dies, to what, and what is left
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, visible_alias = "deadly")]
pub struct Danger {
    #[command(flatten)]
    scenario: ScenarioArg,
    #[command(flatten)]
    sampling: PrecisionArgs,
    /// Open one of its battles on screen
    #[arg(long, value_name = "BATTLE", conflicts_with = "json")]
    #[arg(value_parser = ["typical", "lucky", "disastrous"])]
    watch: Option<String>,
    /// Save those three battles in a folder, as replays
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath, value_parser = save_path())]
    save: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Danger {
    pub fn run(self, context: &Context, out: &mut Output) -> Result<()> {
        let scenario = self.scenario.load(context)?.scenario;
        let mut bar = Progress::new(context);
        let show = move |done| bar.show(done, || "playing battles".into());
        let options = self.sampling.over(OddsOptions::default());
        let found = analysis::danger(&scenario, &options, &Cancel::default(), show)?;
        if let Some(folder) = &self.save {
            files::make_folder(folder)?;
            for example in &found.examples {
                let path = folder.join(example.kind).with_extension("jsonl");
                let (mut battle, is_taken) = (Battle::new(&scenario, example.seed), path.is_file());
                battle.play_to_end();
                replay::save(&battle, &path)?;
                tell(if is_taken { "replaced" } else { "saved" }, path.display());
            }
        }
        match found.examples.iter().find(|it| Some(it.kind) == self.watch.as_deref()) {
            Some(it) => {
                screen::open(Launch::Battle(Battle::new(&scenario, it.seed).into()), context)
            }
            None if self.json => Ok(out.json(&as_json(&found, &scenario))?),
            None => Ok(print(&found, &mut Page::about(&scenario, context, out)?)?),
        }
    }
}

fn print(found: &analysis::Danger, page: &mut Page) -> io::Result<()> {
    let (ruling, book) = (&found.ruling, found.rule_book.iter());
    let headline = format!("{}. {}", ruling.word(), ruling.meaning);
    let Some(verdict) = ruling.verdict else { return page.paragraph([headline]) };
    let book = book.flat_map(|it| [it.sentence()].into_iter().chain(it.difference.clone()));
    page.paragraph([headline].into_iter().chain(book).chain(found.caveats.iter().cloned()))?;
    let chances = Question::ALL.map(|question| {
        let chance = question.of(&found.odds);
        [question.heading().into(), chance.with_method(), bar(chance.chance(), 30)]
    });
    page.table([Left, Right, Left], chances)?;
    print_spread(found, page)?;

    let heading = ["", "Drops", "Dies", "Dropped by"].map(String::from);
    let row = |it: &Peril| {
        [it.name.clone(), it.drops.with_margin(), it.dies.with_margin(), it.drop_causes(2)]
    };
    page.table(
        [Left, Right, Right, Left],
        [heading].into_iter().chain(found.party.iter().map(row)),
    )?;
    let dying = Vec::from_iter(found.party.iter().filter(|it| !it.killed_by.is_empty()));
    if !dying.is_empty() {
        let rows = dying.iter().map(|it| [it.name.clone(), it.death_causes()]);
        page.table([Left, Left], [["", "Killed by"].map(String::from)].into_iter().chain(rows))?;
    }
    for (wave, number) in found.waves.iter().zip(1..) {
        let when =
            if found.odds.waves.len() > 1 { format!("wave {number}") } else { "a win".into() };
        let heading = [format!("After {when}"), "Hit points".into(), String::new()];
        let rows = wave.members.iter().map(|(name, left)| {
            [name.clone(), left[0].figure(), analysis::Left::listed(&left[1..])]
        });
        page.table([Left, Right, Left], [heading].into_iter().chain(rows))?;
    }

    if !found.waves.is_empty() {
        page.paragraph([found.toll.sentence()])?;
    }

    let rows = found
        .examples
        .iter()
        .map(|it| [format!("--watch {}", it.kind), format!("seed {}", it.seed), it.to_string()]);
    page.table([Left, Left, Left], rows)?;
    print_scale(verdict, page)?;
    page.paragraph([
        "The verdict is the first with any bar reached. Everyone plays automatically.".into(),
        format!("The figures of each member are from {}.", counted(found.battles, "battle")),
        "What is left is the mean of the days on which that wave was won.".into(),
    ])
}

fn print_spread(found: &analysis::Danger, page: &mut Page) -> io::Result<()> {
    let row = |first: String, [wins, drops, dies]: [String; 3]| [first, wins, drops, dies];
    let heading = row("With".into(), Question::ALL.map(|it| it.heading().into()));
    let rows = found.spread.rows().into_iter();
    let rows =
        rows.map(|(name, odds)| row(name, Question::ALL.map(|it| it.of(odds).with_margin())));
    page.table([Left, Right, Right, Right], [heading].into_iter().chain(rows))?;
    found.spread.advice().map_or(Ok(()), |advice| page.line(advice))
}

fn print_scale(verdict: Verdict, page: &mut Page) -> io::Result<()> {
    let heading = ["", "Draws", "No win", "Anyone dies", "Anyone drops", "Cost"].map(String::from);
    let rows = Verdict::WORST_FIRST.map(|it| {
        let name = format!("{} {}", if it == verdict { ">" } else { " " }, it.word());
        let bar = |ground| it.bar(ground).map(|percent| format!("{percent}%")).unwrap_or_default();
        let [draws, fails, dies, drops, cost] =
            [Ground::Draws, Ground::Fails, Ground::Dies, Ground::Drops, Ground::Costs].map(bar);
        [name, draws, fails, dies, drops, cost]
    });
    page.table([Left, Right, Right, Right, Right, Right], [heading].into_iter().chain(rows))
}

/// The three chances, and the widest of their margins.
fn chances(odds: &Odds) -> Value {
    let margin = Question::ALL.map(|it| it.of(odds).margin()).into_iter().fold(0.0, f64::max);
    let all = Question::ALL.map(|it| (it.key(), it.of(odds).chance()));
    all.into_iter().chain([("margin", margin)]).collect()
}

/// The keys of both.
fn joined(mut one: Value, mut other: Value) -> Value {
    if let Some((one, other)) = one.as_object_mut().zip(other.as_object_mut()) {
        one.append(other);
    }
    one
}

fn as_json(found: &analysis::Danger, scenario: &Scenario) -> Value {
    let blames = |all: &[(Blame, f64)]| {
        Value::from_iter(
            all.iter().map(|(it, share)| json!({"by": it.by, "with": it.with, "share": share})),
        )
    };
    let peril = |it: &Peril| {
        json!({
            "name": it.name,
            "drops": it.drops.chance(),
            "dies": it.dies.chance(),
            "margin": it.drops.margin().max(it.dies.margin()),
            "dropped_by": blames(&it.dropped_by),
            "killed_by": blames(&it.killed_by),
            "deaths": {"outright": it.deaths[0], "failed_saves": it.deaths[1], "party_fell": it.deaths[2], "taken_out": it.deaths[3]},
        })
    };
    let wave = |wave: &Aftermath| {
        let members = wave.members.iter().map(|(name, left)| {
            let left = left.iter().map(|it| json!({"name": it.name, "mean": it.mean, "of": it.of}));
            json!({"name": name, "left": Value::from_iter(left)})
        });
        json!({"battles": wave.days, "party": Value::from_iter(members)})
    };
    let examples = found.examples.iter().map(|it| {
        let winner = it.winner.map(Side::key);
        let told = json!({"seed": it.seed, "winner": winner, "rounds": it.rounds, "dropped": it.dropped, "dead": it.dead});
        (it.kind, told)
    });
    let (odds, spread) = (&found.odds, &found.spread);
    let first = spread.first.as_ref().map(|it| {
        let (name, question) = (&it.name, it.question.key());
        joined(chances(&it.odds), json!({"name": name, "for": question, "gain": it.gain}))
    });
    let own = json!({
        "verdict": found.ruling.key(),
        "threshold": found.ruling.verdict.map(Verdict::rule),
        "meaning": found.ruling.meaning,
        "caveats": found.caveats,
        "method": method_key(odds.party_wins.is_exact()),
        "draw": odds.draw.chance(),
        "range": {"careless": chances(&spread.careless), "ruthless": chances(&spread.ruthless)},
        "sensible": spread.sensible.as_ref().map(chances),
        "fell_first": first,
        "cost": {"hit_points": found.toll.hit_points, "best_spells": found.toll.best_spells},
        "battles": found.battles,
        "party": Value::from_iter(found.party.iter().map(peril)),
        "waves": Value::from_iter(found.waves.iter().map(wave)),
        "examples": Value::from_iter(examples),
        "left_out": scenario.left_out(),
    });
    joined(joined(own, chances(odds)), json!(RuleBookJson::of(found.rule_book.as_ref())))
}
