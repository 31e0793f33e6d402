//! What many battles cost the party, and how to say it.

use std::collections::BTreeMap;
use std::fmt;

use super::trace::{Blame, Fortune, Trace};
use crate::analysis::estimate::Estimate;
use crate::domain::model::scenario::Side;
use crate::domain::sorting::Order as _;
use crate::domain::text::counted;

/// What threatens one of the party.
#[derive(Debug, Clone, PartialEq)]
pub struct Peril {
    pub name: String,
    pub drops: Estimate,
    pub dies: Estimate,
    /// The shares of its drops, the largest first.
    pub dropped_by: Vec<(Blame, f64)>,
    /// The shares of its deaths, by what dropped it last.
    pub killed_by: Vec<(Blame, f64)>,
    /// The shares of its deaths that came outright, by failed saves, as the party fell, and by a
    /// condition that took it out.
    pub deaths: [f64; 4],
}

/// What the party has after a wave, on average over the days on which it won that wave.
#[derive(Debug, Clone, PartialEq)]
pub struct Aftermath {
    pub days: u64,
    /// Each of the party, and its hit points first.
    pub members: Vec<(String, Vec<Left>)>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Left {
    pub name: String,
    pub mean: f64,
    /// What it began the day with.
    pub of: u32,
}

/// A battle to watch.
#[derive(Debug, Clone, PartialEq)]
pub struct Example {
    /// `typical`, `lucky` or `disastrous`.
    pub kind: &'static str,
    pub seed: u64,
    pub winner: Option<Side>,
    pub rounds: u32,
    pub dropped: usize,
    pub dead: usize,
}

pub fn shares<'a>(blames: impl Iterator<Item = &'a Blame>) -> Vec<(Blame, f64)> {
    let mut counts = BTreeMap::<&Blame, f64>::new();
    blames.for_each(|blame| *counts.entry(blame).or_default() += 1.0);
    let total: f64 = counts.values().sum();
    let mut shares = Vec::from_iter(counts.into_iter().map(|(it, n)| (it.clone(), n / total)));
    shares.order_by(|a, b| b.1.total_cmp(&a.1));
    shares
}

/// `Owlbear's Claws 61%, Wolf's Bite 22%`.
fn first_of(shares: &[(Blame, f64)], most: usize) -> String {
    let told = shares
        .iter()
        .take(most)
        .filter(|(_, share)| *share >= 0.005)
        .map(|(blame, share)| format!("{blame} {:.0}%", share * 100.0));
    Vec::from_iter(told).join(", ")
}

impl Peril {
    /// `scales` bring its drops and deaths in these battles into line with the chances that anyone
    /// drops and dies, which are known far better.
    pub(super) fn of(name: String, fortunes: &[&Fortune], scales: [f64; 2]) -> Self {
        let dead = || fortunes.iter().filter(|fortune| fortune.death.is_some());
        let dropped = fortunes.iter().filter(|fortune| !fortune.drops.is_empty()).count();
        let battles = fortunes.len() as u64;
        let scaled = |hits: usize, scale: f64| ((hits as f64 * scale + 1e-6) as u64).min(battles);
        let (drops, deaths) = (scaled(dropped, scales[0]), scaled(dead().count(), scales[1]));
        let share_of_deaths = |manner: usize| {
            let so = dead().filter(|it| it.death.map(|death| death as usize) == Some(manner));
            so.count() as f64 / dead().count().max(1) as f64
        };
        Self {
            name,
            drops: Estimate::sampled(drops, battles),
            dies: Estimate::sampled(deaths.min(drops), battles),
            dropped_by: shares(fortunes.iter().flat_map(|fortune| &fortune.drops)),
            killed_by: shares(dead().filter_map(|fortune| fortune.drops.last())),
            deaths: [0, 1, 2, 3].map(share_of_deaths),
        }
    }

    /// For the one who is in most danger.
    pub fn sentence(&self, with_cause: bool) -> String {
        let (name, drops, dies) = (&self.name, self.drops.with_margin(), self.dies.with_margin());
        let Some((cause, _)) = self.dropped_by.first() else {
            return "Nobody dropped in any of these battles.".into();
        };
        let cause = if with_cause { format!(" (most often to {cause})") } else { String::new() };
        format!(
            "{name} is in most danger, and drops in {drops} of battles{cause} and dies in {dies}."
        )
    }

    /// The `most` likeliest causes of its drops.
    pub fn drop_causes(&self, most: usize) -> String {
        first_of(&self.dropped_by, most)
    }

    /// What kills it most often, and how.
    pub fn death_causes(&self) -> String {
        let manners =
            ["outright", "by failed death saves", "as the party falls", "never cured"].into_iter();
        let usual = manners.zip(self.deaths).max_by(|a, b| a.1.total_cmp(&b.1));
        let told = |(manner, share): (&str, f64)| {
            format!("{}; {:.0}% {manner}", first_of(&self.killed_by, 1), share * 100.0)
        };
        usual.filter(|_| !self.killed_by.is_empty()).map(told).unwrap_or_default()
    }
}

impl Left {
    pub fn share(&self) -> f64 {
        (self.mean / f64::from(self.of.max(1))).min(1.0)
    }

    /// `12.5 of 28`.
    pub fn figure(&self) -> String {
        format!("{:.1} of {}", self.mean, self.of)
    }

    /// `potions 0.4/1, slots 2.1/3`.
    pub fn listed(all: &[Self]) -> String {
        Vec::from_iter(all.iter().map(|it| format!("{} {:.1}/{}", it.name, it.mean, it.of)))
            .join(", ")
    }
}

impl Example {
    pub(super) fn of(kind: &'static str, trace: &Trace) -> Self {
        let &Trace { seed, winner, rounds, .. } = trace;
        Self { kind, seed, winner, rounds, dropped: trace.dropped(), dead: trace.dead() }
    }
}

impl fmt::Display for Example {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ending = match self.winner {
            Some(Side::Party) => "won in",
            Some(Side::Foes) => "lost in",
            None => "drawn after",
        };
        write!(f, "{ending} {}, ", counted(self.rounds, "round"))?;
        match (self.dropped, self.dead) {
            (0, _) => write!(f, "nobody dropped"),
            (dropped, 0) => write!(f, "{dropped} dropped, nobody died"),
            (dropped, dead) => write!(f, "{dropped} dropped, {dead} died"),
        }
    }
}

impl fmt::Display for Blame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.by {
            Some(by) => write!(f, "{by}'s {}", self.with),
            None => f.write_str(&self.with),
        }
    }
}
