//! How deadly a scenario is: who drops and dies, to what, and what is left after each wave.

mod figures;
mod trace;
mod verdict;

pub use figures::{Aftermath, Left, Peril};
pub use trace::Blame;
pub use verdict::Verdict;

use std::collections::BTreeSet;

use self::figures::Example;
use self::trace::{Trace, supplies_at_the_start};
use super::budget::MILLISECOND;
use super::cancel::Cancel;
use super::estimate::Estimate;
use super::find_odds::{Progress, odds};
use super::odds::{Odds, OddsError};
use super::options::OddsOptions;
use super::parallel::try_in_order;
use super::question::Question;
use super::sample::turn_work;
use crate::domain::battle::Battle;
use crate::domain::chance::SEED_LIMIT;
use crate::domain::model::scenario::{Scenario, Side};

const USUAL_BATTLES: u64 = 5_000;
/// Each battle is kept in mind until the end.
const MOST_BATTLES: u64 = 100_000;
const WORK: u64 = 1_000 * MILLISECOND;
/// What a recorded battle costs beyond a sampled one, for each turn and for each combatant.
const RECORDING_WORK: u64 = 200;
const CASTING_WORK: u64 = 5_000;
/// One battle in so many goes as well as the lucky one, or as badly as the disastrous one.
const RARITY: usize = 50;

#[derive(Debug, Clone, PartialEq)]
pub struct Danger {
    pub odds: Odds,
    pub verdict: Verdict,
    /// What the verdict does not show, in sentences.
    pub caveats: Vec<String>,
    /// How many recorded battles all that follows comes from.
    pub battles: u64,
    pub party: Vec<Peril>,
    /// For each wave that was ever won.
    pub waves: Vec<Aftermath>,
    pub examples: [Example; 3],
}

impl Danger {
    pub fn about_examples() -> String {
        format!(
            "One battle in {RARITY} goes better than the lucky one, and one worse than the disastrous."
        )
    }
}

fn played(scenario: &Scenario, seed: u64, cancel: &Cancel) -> Result<Battle, OddsError> {
    let mut battle = Battle::new(scenario, seed);
    while battle.play_turn().is_some() {
        cancel.check()?;
    }
    Ok(battle)
}

/// With automatic play. `progress` is told the share that is done.
pub fn danger(
    scenario: &Scenario,
    options: &OddsOptions,
    cancel: &Cancel,
    mut progress: impl FnMut(f64),
) -> Result<Danger, OddsError> {
    let seed_of = |number: usize| (options.seed + 1 + number as u64) % SEED_LIMIT;
    let first = played(scenario, seed_of(0), cancel)?;
    let lineup = first.cast().lineup();
    let work = first.turn_count() as u64 * (turn_work(lineup) + RECORDING_WORK)
        + lineup.size() as u64 * CASTING_WORK;
    let affordable = (WORK / work).clamp(1, USUAL_BATTLES);
    let battles = options.battles.unwrap_or(affordable).min(MOST_BATTLES);
    let mut traces = Vec::new();
    let trace = |number| played(scenario, seed_of(number), cancel).map(|it| Trace::of(&it));
    try_in_order(options.thread_count(), battles as usize, trace, |trace| {
        traces.push(trace);
        progress(0.5 * traces.len() as f64 / battles as f64);
    })?;
    let options = options.asking(Question::AnyoneDrops);
    let odds = odds(&scenario.clone().into(), &options, cancel, |news| {
        if let Progress::Sampling(done, _) = news {
            progress(0.5 + done / 2.0);
        }
    })?;

    let names = scenario.combatant_names();
    let party = lineup.side(Side::Party).map(|id| {
        let fortunes = Vec::from_iter(traces.iter().map(|trace| &trace.fortunes[id.index()]));
        Peril::of(names[id.index()].clone(), &fortunes)
    });
    Ok(Danger {
        verdict: Verdict::of(&odds),
        caveats: caveats(scenario, &traces),
        odds,
        battles,
        party: party.collect(),
        waves: (0..).map_while(|wave| aftermath(&first, &names, &traces, wave)).collect(),
        examples: examples(&mut traces),
    })
}

fn caveats(scenario: &Scenario, traces: &[Trace]) -> Vec<String> {
    let helpless = Vec::from_iter(traces.iter().filter_map(|trace| trace.helpless_by.as_deref()));
    let share = Estimate::sampled(helpless.len() as u64, traces.len() as u64);
    let names = Vec::from_iter(BTreeSet::from_iter(helpless)).join(" or ");
    let is_tabletop = scenario.entries().any(|member| member.traits().challenge.is_some());
    let has_saves = scenario.members(Side::Party).iter().any(|it| it.traits().death_saves);
    let caveats = [
        (!names.is_empty()).then(|| {
            format!("Someone is left {names} in {share} of battles, which is no drop and no death.")
        }),
        (is_tabletop && !has_saves)
            .then(|| "Nobody in the party has death saves, so to drop is to die.".into()),
    ];
    caveats.into_iter().flatten().collect()
}

fn aftermath(first: &Battle, names: &[String], traces: &[Trace], wave: usize) -> Option<Aftermath> {
    let won = Vec::from_iter(traces.iter().filter_map(|trace| trace.left.get(wave)));
    let mut members = Vec::<(String, Vec<Left>)>::new();
    for (place, supply) in supplies_at_the_start(first).into_iter().enumerate() {
        let mean = won.iter().map(|left| f64::from(left[place])).sum::<f64>() / won.len() as f64;
        let owner = supply.owner.index();
        members.extend((owner == members.len()).then(|| (names[owner].clone(), Vec::new())));
        members[owner].1.push(Left { name: supply.name, mean, of: supply.amount });
    }
    (!won.is_empty()).then_some(Aftermath { days: won.len() as u64, members })
}

/// Battles rank by the waves won, then by deaths, then by drops, then by hit points.
fn examples(traces: &mut [Trace]) -> [Example; 3] {
    let harm = |it: &Trace| (std::cmp::Reverse(it.left.len()), it.dead(), it.dropped());
    traces.sort_by(|a, b| harm(a).cmp(&harm(b)).then(b.lead.total_cmp(&a.lead)));
    let (count, rare) = (traces.len(), traces.len() / RARITY);
    [("typical", count / 2), ("lucky", rare), ("disastrous", count - 1 - rare)]
        .map(|(kind, place)| Example::of(kind, &traces[place]))
}
