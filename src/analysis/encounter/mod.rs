//! Groups of foes that give a party the fight that is wished for.
//!
//! Each creature is tried alone, in the count that comes nearest. Those that leave room are then
//! tried in pairs. The groups that seem to fit are measured afresh.

mod weigh;

use std::ops::ControlFlow;

use self::weigh::{Filled, Scales, Weighed, with};
use super::cancel::{Cancel, Cancelled};
use super::danger::Verdict;
use super::find_odds::odds;
use super::odds::{Odds, OddsError};
use super::options::OddsOptions;
use super::parallel::in_order;
use super::question::Question;
use crate::domain::chance::derive_seed;
use crate::domain::model::member::Member;
use crate::domain::model::party::name_list;
use crate::domain::model::scenario::{Scenario, ScenarioBuilder, Side};

/// The pairs that may be tried for each group that is wanted.
const PAIRS_PER_OFFER: usize = 40;
/// So many creatures are tried even if the first few fit, to have some to pair.
const LEAST_TRIED: usize = 24;
const PRECISION: f64 = 0.01;

#[derive(Debug, Clone, PartialEq)]
pub struct Wish {
    /// The party and the terms. Its foes are kept, and those that are found join the last wave.
    pub scenario: ScenarioBuilder,
    pub question: Question,
    /// From 0 to 1.
    pub target: f64,
    pub within: Option<f64>,
    pub offers: usize,
    /// The most foes in a group.
    pub most: u32,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Offer {
    pub foes: Vec<Member>,
    pub scenario: Scenario,
    pub odds: Odds,
    pub verdict: Verdict,
    /// Whether its measured chance is within the tolerance of the target.
    pub meets: bool,
}

impl Wish {
    pub const USUAL_OFFERS: usize = 5;
    pub const USUAL_MOST: u32 = 12;

    pub fn new(scenario: ScenarioBuilder, question: Question, target: f64) -> Self {
        let (offers, most) = (Self::USUAL_OFFERS, Self::USUAL_MOST);
        Self { scenario, question, target, within: None, offers, most }
    }

    /// How far from the target a chance may be: 3 points, and less near 0 and 100.
    pub fn tolerance(&self) -> f64 {
        self.within.unwrap_or((self.target.min(1.0 - self.target) * 0.3).clamp(0.01, 0.03))
    }

    pub fn kept(&self) -> &[Member] {
        self.scenario.waves.last().map_or(&self.scenario.sides[Side::Foes as usize], |it| &it.foes)
    }

    fn against(&self, foes: &[Member]) -> Option<Scenario> {
        let mut scenario = self.scenario.clone();
        let first = &mut scenario.sides[Side::Foes as usize];
        *scenario.waves.last_mut().map_or(first, |wave| &mut wave.foes) = foes.to_vec();
        scenario.build().ok()
    }
}

/// Does the tries in order, until `take` has had enough.
fn try_each(
    threads: usize,
    count: usize,
    attempt: impl Fn(usize) -> Result<Filled, Cancelled> + Sync,
    mut take: impl FnMut(usize, Filled) -> bool,
) -> Result<(), Cancelled> {
    let hire = || |place: u64| (place as usize, attempt(place as usize));
    let stop = in_order(threads, count as u64, hire, |(place, filled)| {
        match filled.map(|filled| take(place, filled)) {
            Ok(false) => ControlFlow::Continue(()),
            done => ControlFlow::Break(done),
        }
    });
    stop.transpose().map(drop)
}

fn fitting(seen: &[Weighed]) -> usize {
    seen.iter().filter(|group| group.fits).count()
}

/// Groups from among `creatures`: those that meet the target, or else the nearest. The seed of
/// `options` picks among the many that would do. `progress` is told the share that is done.
pub fn encounter(
    wish: &Wish,
    creatures: &[Member],
    options: &OddsOptions,
    cancel: &Cancel,
    mut progress: impl FnMut(f64),
) -> Result<Vec<Offer>, OddsError> {
    let (scales, threads) = (Scales { wish, seed: options.seed, cancel }, options.thread_count());
    let draw = |stream: usize| derive_seed(options.seed, stream as u64);
    let mut shuffled = Vec::from_iter(creatures.iter().enumerate());
    shuffled.sort_by_cached_key(|(place, _)| draw(*place));

    let mut alone = Vec::from_iter(scales.weigh(wish.kept().to_vec())?);
    let mut roomy = Vec::new();
    let one_kind = |place: usize| scales.fill(wish.kept(), shuffled[place].1);
    try_each(threads, shuffled.len(), one_kind, |place, Filled { nearest, room }| {
        alone.extend(nearest);
        roomy.extend((room > 0).then_some((shuffled[place].1, room)));
        progress(0.5 * place as f64 / shuffled.len() as f64);
        fitting(&alone) > wish.offers && place >= LEAST_TRIED
    })?;

    // The stronger of a pair leads, and takes some of the room that it would have alone.
    let mut pairs = Vec::new();
    for number in (0..PAIRS_PER_OFFER * wish.offers).filter(|_| roomy.len() > 1) {
        let below = |part, bound: usize| (derive_seed(!draw(number), part) % bound as u64) as usize;
        let mut two = [0, 1].map(|part| below(part, roomy.len()));
        two.sort_by_key(|place| (roomy[*place].1, *place));
        let pair = (two, 1 + below(2, roomy[two[0]].1 as usize) as u32);
        pairs.extend((two[0] != two[1] && !pairs.contains(&pair)).then_some(pair));
    }
    let two_kinds = |place: usize| {
        let ([leader, filler], count) = pairs[place];
        scales.fill(&with(wish.kept(), roomy[leader].0, count), roomy[filler].0)
    };
    let mut mixed = Vec::new();
    try_each(threads, pairs.len(), two_kinds, |place, filled| {
        mixed.extend(filled.nearest);
        progress(0.5 + 0.3 * place as f64 / pairs.len() as f64);
        fitting(&mixed) > wish.offers
    })?;
    measure(wish, shortlist(wish, [alone, mixed]), options, cancel, |done| {
        progress(0.8 + 0.2 * done)
    })
}

/// Those that fit before those that do not; of each sort by turns, and with new faces first.
fn shortlist(wish: &Wish, sorts: [Vec<Weighed>; 2]) -> Vec<Weighed> {
    let (mut fit, mut rest) = (Vec::new(), Vec::new());
    for sort in sorts {
        let (fits, others): (Vec<_>, Vec<_>) = sort.into_iter().partition(|group| group.fits);
        fit.extend(fits.into_iter().enumerate());
        rest.extend(others);
    }
    fit.sort_by_key(|(place, _)| *place);
    let mut seen: Vec<String> = Vec::new();
    let is_new = |group: &Weighed| {
        let added = group.foes.iter().filter(|foe| !wish.kept().contains(*foe));
        let names = Vec::from_iter(added.map(|foe| foe.name().to_owned()));
        let is_new = names.iter().all(|name| !seen.contains(name));
        seen.extend(names.into_iter().filter(|_| is_new));
        is_new
    };
    let (mut list, repeats): (Vec<_>, Vec<_>) = fit.into_iter().map(|(_, it)| it).partition(is_new);
    rest.sort_by(|a, b| a.ease.abs().total_cmp(&b.ease.abs()));
    list.extend(repeats.into_iter().chain(rest));
    list.truncate(2 * wish.offers);
    list
}

fn measure(
    wish: &Wish,
    groups: Vec<Weighed>,
    options: &OddsOptions,
    cancel: &Cancel,
    mut progress: impl FnMut(f64),
) -> Result<Vec<Offer>, OddsError> {
    let mut options = options.asking(wish.question);
    options.effort.precision = PRECISION.min(wish.tolerance() / 3.0);
    let miss = |odds: &Odds| (wish.question.of(odds).chance() - wish.target).abs();
    let mut offers = Vec::<Offer>::new();
    for Weighed { foes, ease, .. } in groups {
        let met = offers.iter().filter(|offer| offer.meets).count();
        let is_hopeless = ease.abs() > 2.0 * wish.tolerance();
        if met == wish.offers || is_hopeless && (met > 0 || offers.len() >= wish.offers) {
            break;
        }
        let is_old = offers.iter().any(|offer| name_list(&offer.foes) == name_list(&foes));
        let Some(scenario) = wish.against(&foes).filter(|_| !is_old) else { continue };
        let odds = odds(&scenario.clone().into(), &options, cancel, drop)?;
        let (verdict, meets) = (Verdict::of(&odds), miss(&odds) <= wish.tolerance());
        offers.push(Offer { foes, scenario, odds, verdict, meets });
        progress(met as f64 / wish.offers as f64);
    }
    if offers.iter().any(|offer| offer.meets) {
        offers.retain(|offer| offer.meets);
    }
    offers.sort_by(|a, b| miss(&a.odds).total_cmp(&miss(&b.odds)));
    offers.truncate(wish.offers);
    Ok(offers)
}
