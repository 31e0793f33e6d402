//! How deadly a scenario is: who drops and dies, to what, and what is left after each wave.

mod figures;
mod outlay;
mod rule_book;
mod spread;
mod toll;
mod trace;
mod verdict;

pub use figures::{Aftermath, Left, Peril};
pub use outlay::for_small_steps;
pub use rule_book::RuleBook;
pub use toll::Toll;
pub use trace::Blame;
pub use verdict::{Ground, Ruling, Verdict};

use self::figures::Example;
use self::outlay::{Outlay, battle_work};
use self::spread::Spread;
use self::trace::{Supply, Trace, supplies_at_the_start};
use super::budget::MILLISECOND;
use super::cancel::{Cancel, Cancelled};
use super::find_odds::{Progress, odds};
use super::odds::{Odds, OddsError};
use super::options::{Method, OddsOptions};
use crate::domain::battle::Battle;
use crate::domain::chance::SEED_LIMIT;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::parallel::try_in_order;
use crate::domain::sorting::Order as _;

const USUAL_BATTLES: u64 = 2_000;
/// Each battle is kept in mind until the end.
const MOST_BATTLES: u64 = 100_000;
/// What the recorded battles may cost, were they only sampled.
const WORK: u64 = 150 * MILLISECOND;
/// One battle in so many goes as well as the lucky one, or as badly as the disastrous one.
const RARITY: usize = 50;

#[derive(Debug, Clone, PartialEq)]
pub struct Danger {
    pub odds: Odds,
    pub ruling: Ruling,
    pub rule_book: Option<RuleBook>,
    pub spread: Spread,
    /// What the verdict does not show, in sentences.
    pub caveats: Vec<String>,
    /// How many recorded battles all that follows comes from.
    pub battles: u64,
    pub toll: Toll,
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

    /// The party, from the one in most danger down.
    pub fn by_peril(&self) -> Vec<&Peril> {
        let mut all = Vec::from_iter(&self.party);
        let peril = |it: &Peril| it.dies.chance() + it.drops.chance();
        all.order_by(|a, b| peril(b).total_cmp(&peril(a)));
        all
    }
}

/// Fewer where tactics must study each battle's creatures afresh, which costs a hundred battles.
fn usual_battles(scenario: &Scenario) -> u64 {
    let is_rolled = scenario.entries().filter_map(|it| it.creature()).any(|it| it.is_rolled());
    let weighs = scenario.entries().any(|it| it.traits().tactic.weighs());
    if is_rolled && weighs { USUAL_BATTLES / 4 } else { USUAL_BATTLES }
}

/// Recorded battles of one scenario.
struct Records {
    supplies: Vec<Supply>,
    traces: Vec<Trace>,
}

impl Records {
    fn of(
        scenario: &Scenario,
        battles: u64,
        options: &OddsOptions,
        cancel: &Cancel,
        mut progress: impl FnMut(f64),
    ) -> Result<Self, Cancelled> {
        let seed_of = |number: usize| options.seed.wrapping_add(1 + number as u64) % SEED_LIMIT;
        let first = Battle::new(scenario, seed_of(0));
        let trace = |number| {
            let mut battle = first.with_other_dice(seed_of(number));
            while battle.play_turn().is_some() {
                cancel.check()?;
            }
            Ok::<_, Cancelled>(Trace::of(&battle))
        };
        let mut traces = Vec::new();
        try_in_order(options.thread_count(), battles as usize, trace, |trace| {
            traces.push(trace);
            progress(traces.len() as f64 / battles as f64);
        })?;
        Ok(Self { supplies: supplies_at_the_start(&first), traces })
    }

    fn aftermath(&self, scenario: &Scenario, wave: usize) -> Option<Aftermath> {
        let won = Vec::from_iter(self.traces.iter().filter_map(|trace| trace.left.get(wave)));
        let mut members = Vec::from_iter(party_names(scenario).map(|name| (name, Vec::new())));
        for (place, supply) in self.supplies.iter().enumerate() {
            let mean = won.iter().map(|it| f64::from(it[place])).sum::<f64>() / won.len() as f64;
            if let Some((_, left)) = members.get_mut(supply.owner.index()) {
                left.push(Left { name: supply.name.clone(), mean, of: supply.amount });
            }
        }
        (!won.is_empty()).then_some(Aftermath { days: won.len() as u64, members })
    }
}

/// Without those whom it can summon.
fn party_names(scenario: &Scenario) -> impl Iterator<Item = String> {
    let size: u32 = scenario.members(Side::Party).iter().map(|one| one.count()).sum();
    scenario.combatant_names().into_iter().take(size as usize)
}

impl Toll {
    /// From a few battles, which is enough to tell a verdict.
    pub(super) fn roughly(
        scenario: &Scenario,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<Self, Cancelled> {
        let battles =
            (WORK / 10 / battle_work(scenario, cancel)?).clamp(1, usual_battles(scenario) / 10);
        let options = OddsOptions::default().seed(seed).threads(1);
        let records = Records::of(scenario, battles, &options, cancel, drop)?;
        Ok(Self::of(scenario, &records.supplies, &records.traces))
    }
}

/// With automatic play. `progress` is told the share that is done.
pub fn danger(
    scenario: &Scenario,
    options: &OddsOptions,
    cancel: &Cancel,
    mut progress: impl FnMut(f64),
) -> Result<Danger, OddsError> {
    let work = battle_work(scenario, cancel)?;
    let for_the_odds = outlay::for_the_odds(scenario, options, work);
    let mut find = |options: &OddsOptions, from: f64| {
        odds(&scenario.clone().into(), options, cancel, |news| {
            if let Progress::Sampling(done, _) = news {
                progress(from + 0.2 * done);
            }
        })
    };
    let first_look = outlay::for_a_clear_case(options, for_the_odds);
    let mut odds = find(&first_look, 0.0)?;
    if first_look != for_the_odds && verdict::is_in_doubt(&odds) {
        odds = find(&for_the_odds.method(Method::Sample), 0.2)?;
    }
    let sampled = odds.party_wins.battles();
    let asked_for = sampled.filter(|_| options.precision.is_some()).unwrap_or(0);
    let usual = (WORK / work).clamp(1, usual_battles(scenario)).max(asked_for / 20);
    let battles = options.battles.unwrap_or(usual).min(MOST_BATTLES);
    let mut records =
        Records::of(scenario, battles, options, cancel, |it| progress(0.4 + 0.2 * it))?;
    let outlay = Outlay::new(for_the_odds, work, sampled);
    let spread = Spread::of(scenario, &odds, &outlay, cancel, |it| progress(0.6 + 0.4 * it))?;

    let toll = Toll::of(scenario, &records.supplies, &records.traces);
    let ruling = Ruling::of(scenario, &odds, &toll);
    let scale = |chance: f64, count: fn(&Trace) -> usize| {
        let seen = records.traces.iter().filter(|trace| count(trace) > 0).count();
        chance * records.traces.len() as f64 / seen.max(1) as f64
    };
    let scales = [
        scale(odds.anyone_drops.chance(), Trace::dropped),
        scale(odds.anyone_dies.chance(), Trace::dead),
    ];
    let party = party_names(scenario).enumerate().map(|(place, name)| {
        Peril::of(
            name,
            &Vec::from_iter(records.traces.iter().map(|it| &it.fortunes[place])),
            scales,
        )
    });
    Ok(Danger {
        rule_book: RuleBook::of(scenario, ruling.verdict, &odds, &toll),
        caveats: caveats(scenario),
        party: party.collect(),
        waves: (0..).map_while(|wave| records.aftermath(scenario, wave)).collect(),
        examples: examples(&mut records.traces),
        odds,
        ruling,
        spread,
        battles,
        toll,
    })
}

fn caveats(scenario: &Scenario) -> Vec<String> {
    let is_tabletop = scenario.entries().any(|member| member.traits().challenge.is_some());
    let has_saves = scenario.members(Side::Party).iter().any(|it| it.traits().death_saves);
    let caveat = "Nobody in the party has death saves, so to drop is to die.";
    Vec::from_iter((is_tabletop && !has_saves).then(|| caveat.into()))
}

/// Battles rank by the waves won, then by deaths, then by drops, then by hit points.
fn examples(traces: &mut [Trace]) -> [Example; 3] {
    let harm = |it: &Trace| (std::cmp::Reverse(it.left.len()), it.dead(), it.dropped());
    traces.order_by(|a, b| harm(a).cmp(&harm(b)).then(b.lead.total_cmp(&a.lead)));
    let (count, rare) = (traces.len(), traces.len() / RARITY);
    [("typical", count / 2), ("lucky", rare), ("disastrous", count - 1 - rare)]
        .map(|(kind, place)| Example::of(kind, &traces[place]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recorded_battle_is_the_one_that_its_seed_opens() {
        for name in ["dragon-duel", "the-restless-dead", "night-raid"] {
            let scenario = Scenario::bundled(name).unwrap();
            let first = Battle::new(&scenario, 0);
            for seed in 0..8 {
                let (mut shared, mut own) =
                    (first.with_other_dice(seed), Battle::new(&scenario, seed));
                assert_eq!(shared.play_to_end(), own.play_to_end());
                assert!(shared == own, "{name} {seed}");
            }
        }
    }
}
