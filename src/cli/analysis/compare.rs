//! `skirmish compare`: heroes' damage a round, side by side.

use std::io;

use clap::{Args, value_parser};
use color_eyre::Result;
use serde::Serialize;

use super::args::Usage;
use super::chart::curves;
use super::page::{Align, Page};
use super::progress::Progress;
use crate::analysis::{BUILD_LIMIT, BuildDamage, Cancel, Comparison, Plot};
use crate::cli::context::Context;
use crate::cli::output::{Output, tell};
use crate::domain::battle::Day;

const EXAMPLES: &str = "\
Examples:
  skirmish compare \"Paladin 5\" \"Barbarian 5\"
  skirmish compare \"Korga, Rogue 5\" --ac 18 --fights 6 --json";

/// Plot heroes' damage a round against armor class and level, in one turn and over a day
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Compare {
    /// Up to six: each a class and a level, a name from the roster, or a party's name
    #[arg(value_name = "NAMES", required = true)]
    heroes: Vec<String>,
    /// The target's armor class [default: 13 + a third of the level]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=41))]
    ac: Option<u32>,
    /// The rounds of one fight
    #[arg(long, value_name = "N", default_value_t = Day::USUAL.rounds, value_parser = value_parser!(u32).range(1..=10))]
    rounds: u32,
    /// The fights of a day, with a short rest after every second one
    #[arg(long, value_name = "N", default_value_t = Day::USUAL.fights, value_parser = value_parser!(u32).range(1..=12))]
    fights: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct BuildJson<'a> {
    name: &'a str,
    ac: u32,
    first_turn: f64,
    fight: f64,
    day: f64,
    spread: Vec<(u32, f64)>,
    by_ac: &'a [(u32, f64)],
    by_level: &'a [(u32, f64)],
    by_round: &'a [f64],
}

impl Compare {
    pub fn run(self, context: &Context, out: &mut Output) -> Result<()> {
        let members = context.names(|names| names.members("compare", &self.heroes.join(", ")))?;
        if !(1..=BUILD_LIMIT).contains(&members.len()) {
            let why = format!("compare takes 1 to {BUILD_LIMIT} heroes, not {}", members.len());
            return Err(Usage(why).into());
        }
        for member in members.iter().filter(|it| !it.traits().left_out.is_empty()) {
            let left_out = member.traits().left_out.join(", ");
            tell("note", format_args!("these figures leave out {}'s {left_out}", member.name()));
        }
        let day = Day { fights: self.fights, rounds: self.rounds };
        let (terms, mut bar) = (Comparison { members, ac: self.ac, day }, Progress::new(context));
        let show = move |done| bar.show(done, || "comparing".into());
        let builds = terms.measure(&context.content, &Cancel::default(), show)?;
        if !self.json {
            return Ok(print(&terms, &builds, &mut Page::new(context, out))?);
        }
        let builds = builds.iter().map(|build| BuildJson {
            name: &build.name,
            ac: terms.ac(),
            first_turn: build.first_turn.mean(),
            fight: build.fight,
            day: build.in_a_day(),
            spread: build.first_turn.shares().collect(),
            by_ac: &build.by_ac,
            by_level: &build.by_level,
            by_round: &build.by_round,
        });
        Ok(out.json(&Vec::from_iter(builds))?)
    }
}

fn print(terms: &Comparison, builds: &[BuildDamage], page: &mut Page) -> io::Result<()> {
    page.line(format!(
        "Damage a round against armor class {}, with an ally in front. Sampled.",
        terms.ac()
    ))?;
    let heads = ["", "First turn", "8 in 10 deal", "Nothing", "A fight", "A day"].map(String::from);
    let rows = ('A'..).zip(builds).map(|(letter, build)| {
        let turn = &build.first_turn;
        [
            format!("{letter}  {}", build.name),
            format!("{:.1}", turn.mean()),
            format!("{} to {}", turn.quantile(0.1), turn.quantile(0.9)),
            format!("{:.0}%", 100.0 * turn.share_of(0)),
            format!("{:.1}", build.fight),
            format!("{:.1}", build.in_a_day()),
        ]
    });
    let mut aligns = [Align::Right; 6];
    aligns[0] = Align::Left;
    page.table(aligns, [heads].into_iter().chain(rows))?;
    for plot in Plot::ALL {
        let lines = curves(&Vec::from_iter(builds.iter().map(|build| plot.points(build))));
        if !lines.is_empty() {
            page.paragraph([plot.title(terms)].into_iter().chain(lines))?;
        }
    }
    Ok(())
}
