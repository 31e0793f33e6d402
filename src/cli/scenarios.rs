use std::io::{IsTerminal, Write};

use clap::Args;
use color_eyre::Result;
use color_eyre::eyre::eyre;
use serde::Serialize;

use super::analysis::Headline;
use super::args::not_bundled;
use super::output::Output;
use crate::analysis::OddsOptions;
use crate::domain::sorting::Order as _;
use crate::storage::bundled::{self, SCENARIOS};

/// Half a point keeps the whole list to about a second.
const PRECISION: f64 = 0.005;

/// List the bundled scenarios with the party's chance in each, or print one as a file to start from
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  skirmish scenarios dragon-duel > my-duel.toml")]
pub struct Scenarios {
    /// The scenario to print
    name: Option<String>,
    /// Print the list as JSON
    #[arg(long, conflicts_with = "name")]
    json: bool,
}

#[derive(Serialize)]
struct ScenarioJson {
    name: &'static str,
    title: &'static str,
    about: &'static str,
    #[serde(flatten)]
    odds: Headline,
}

impl Scenarios {
    pub fn run(self, out: &mut Output) -> Result<()> {
        if let Some(name) = self.name {
            let found = bundled::find(&name);
            let found = found.ok_or_else(|| eyre!(not_bundled("a bundled scenario", &name)))?;
            return Ok(out.write_all(found.text.as_bytes())?);
        }
        let width = SCENARIOS.iter().map(|one| one.name.len()).max().unwrap_or(0);
        let mut rows = Vec::new();
        for one in SCENARIOS {
            let odds =
                one.load()?.scenario.odds_with(&OddsOptions::quick().precision(PRECISION))?;
            rows.push((one, odds));
        }
        rows.order_by(|a, b| b.1.party_wins.chance().total_cmp(&a.1.party_wins.chance()));
        if self.json {
            let each = rows.iter().map(|(one, odds)| ScenarioJson {
                name: one.name,
                title: one.title,
                about: one.blurb,
                odds: Headline::new([odds.party_wins, odds.foes_win, odds.draw], odds.mean_rounds),
            });
            return Ok(out.json(&Vec::from_iter(each))?);
        }
        // A script gets nothing but one line for each.
        if std::io::stdout().is_terminal() {
            writeln!(out, "{:width$}  Party wins", "Scenario")?;
        }
        for (one, odds) in rows {
            let (name, chance, method) = (one.name, odds.party_wins, odds.party_wins.method());
            writeln!(out, "{name:width$}  {chance:>5} {method:7}  {}. {}", one.title, one.blurb)?;
        }
        Ok(())
    }
}
