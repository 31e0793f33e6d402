use std::io;

use clap::Args;
use color_eyre::Result;
use serde::Serialize;

use super::args::MethodArgs;
use super::chart::bar;
use super::json::Headline;
use super::page::Align::{Left, Right};
use super::page::Page;
use super::progress::Progress;
use crate::analysis::{self, Cancel, Estimate, Fate, LengthBar, OddsOptions, Subject, WaveOdds};
use crate::cli::args::ScenarioArg;
use crate::cli::context::Context;
use crate::cli::output::Output;
use crate::domain::model::left_out::LeftOut;
use crate::domain::text::counted;

const BAR_WIDTH: usize = 40;
const MOST_LENGTH_BARS: usize = 14;

/// Say who wins, how often, and how sure that is
#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  skirmish odds night-raid\n  skirmish odds dragon-duel --play best"
)]
pub struct Odds {
    #[command(flatten)]
    scenario: ScenarioArg,
    #[command(flatten)]
    method: MethodArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct OddsJson<'a> {
    #[serde(flatten)]
    headline: Headline,
    interval: (f64, f64),
    play: &'static str,
    unfollowed: f64,
    lengths: &'a [f64],
    combatants: Vec<FateJson<'a>>,
    anyone_drops: f64,
    anyone_dies: f64,
    waves: Vec<WaveJson>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    left_out: Vec<LeftOut<'a>>,
}

#[derive(Serialize)]
struct WaveJson {
    reached: f64,
    won: f64,
}

#[derive(Serialize)]
struct FateJson<'a> {
    name: &'a str,
    side: &'static str,
    survives: f64,
    hit_points_left: f64,
    damage_dealt: f64,
}

impl<'a> From<&'a Fate> for FateJson<'a> {
    fn from(fate: &'a Fate) -> Self {
        let &Fate { ref name, side, survives, hit_points_left, damage_dealt } = fate;
        Self { name, side: side.key(), survives: survives.chance(), hit_points_left, damage_dealt }
    }
}

impl Odds {
    pub fn run(self, context: &Context, out: &mut Output) -> Result<()> {
        let subject = Subject::from(self.scenario.load(context)?.scenario);
        let options = self.method.over(OddsOptions::default());
        let mut bar = Progress::new(context);
        let show = move |progress| match progress {
            analysis::Progress::Solving(spent) => {
                bar.show(spent, || "of the budget for solving".into())
            }
            analysis::Progress::Studying(done) => {
                bar.show(done, || "of the coach's study of the battle".into())
            }
            analysis::Progress::EarlySample(_) => {}
            analysis::Progress::Sampling(done, odds) => {
                bar.show(done, || format!("the party wins {}", odds.party_wins.with_method()));
            }
        };
        let odds = analysis::odds(&subject, &options, &Cancel::default(), show);
        let odds = odds.map_err(|error| self.method.explain(error))?;
        if odds.party_wins.is_exact() {
            self.method.note_unused();
        }
        if !self.json {
            return Ok(self.print(&odds, &mut Page::about(subject.scenario(), context, out)?)?);
        }
        Ok(out.json(&OddsJson {
            headline: Headline::new([odds.party_wins, odds.foes_win, odds.draw], odds.mean_rounds)
                .found_by(&self.method),
            interval: odds.party_wins.interval(),
            play: if self.method.is_best_play() { "best" } else { "auto" },
            unfollowed: odds.unfollowed,
            lengths: &odds.lengths,
            combatants: odds.combatants.iter().map(FateJson::from).collect(),
            left_out: subject.scenario().left_out(),
            anyone_drops: odds.anyone_drops.chance(),
            anyone_dies: odds.anyone_dies.chance(),
            waves: odds
                .waves
                .iter()
                .map(|it| WaveJson { reached: it.reached.chance(), won: it.won.chance() })
                .collect(),
        })?)
    }

    fn print(&self, odds: &analysis::Odds, page: &mut Page) -> io::Result<()> {
        let (play, method) =
            (self.method.play_in_words([odds.party_wins]), odds.party_wins.method());
        page.line(match odds.party_wins.battles() {
            None => format!("With {play}, exact."),
            Some(battles) => format!(
                "With {play}, sampled from {}. Margins are for 95%.",
                counted(battles, "battle")
            ),
        })?;

        let row = |(what, it): (&str, Estimate)| {
            [what.into(), it.with_margin(), bar(it.chance(), BAR_WIDTH)]
        };
        // The endings add up to 100%, so they stand apart from the risks.
        let endings =
            [("Party wins", odds.party_wins), ("Foes win", odds.foes_win), ("Draw", odds.draw)];
        page.table([Left, Right, Left], endings.map(row))?;
        let risks = [("Anyone drops", odds.anyone_drops), ("Anyone dies", odds.anyone_dies)];
        page.table([Left, Right, Left], risks.map(row))?;

        if odds.waves.len() > 1 {
            let row = |(wave, number): (&WaveOdds, u32)| {
                [format!("Wave {number}"), wave.reached.with_margin(), wave.won.with_margin()]
            };
            let heading = ["", "Reached", "Won"].map(String::from);
            page.table(
                [Left, Right, Right],
                [heading].into_iter().chain(odds.waves.iter().zip(1..).map(row)),
            )?;
        }

        let [short, median, long] = [0.05, 0.5, 0.95].map(|share| odds.rounds_at(share));
        page.paragraph([format!(
            "Length ({method}): mean {:.1} rounds, median {median}, nine in ten from {short} to {long}",
            odds.mean_rounds
        )])?;
        let bars = odds.length_bars(MOST_LENGTH_BARS);
        if bars.len() > 1 {
            let tallest = bars.iter().map(|it| it.chance).fold(0.0, f64::max);
            page.table([Right, Right, Left], bars.iter().map(|it| length_row(it, tallest)))?;
        }

        let heading =
            ["", "Side", &format!("Survives ({method})"), "Hit points left", "Damage dealt"];
        let rows = odds.combatants.iter().map(|fate| {
            let [left, dealt] =
                [fate.hit_points_left, fate.damage_dealt].map(|it| format!("{it:.1}"));
            [fate.name.clone(), fate.side.key().into(), fate.survives.with_margin(), left, dealt]
        });
        page.table(
            [Left, Left, Right, Right, Right],
            [heading.map(String::from)].into_iter().chain(rows),
        )
    }
}

fn length_row(length: &LengthBar, tallest: f64) -> [String; 3] {
    let rounds = match (length.rounds.start(), length.rounds.end()) {
        (first, last) if first == last => format!("round {first}"),
        (first, last) => format!("rounds {first}-{last}"),
    };
    let chance = analysis::Estimate::solved(length.chance, true, true);
    [rounds, chance.to_string(), bar(length.chance / tallest, BAR_WIDTH)]
}
