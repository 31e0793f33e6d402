//! Groups of foes that give a party the fight that is wished for.
//!
//! A few battles tell about how strong a group must be. Groups of that strength are then tried in
//! each shape, and those that seem to fit are measured afresh.

mod recipes;
mod shape;
mod weigh;
mod wish;

use std::ops::ControlFlow;

pub use wish::{Target, Wish};

use self::recipes::{Larder, Recipe};
use self::shape::{HANDFUL, Shape};
use self::weigh::{Scales, Weighed};
use super::cancel::{Cancel, Cancelled};
use super::danger::{RuleBook, Ruling, Toll};
use super::find_odds::odds;
use super::odds::{Odds, OddsError};
use super::options::OddsOptions;
use crate::domain::model::member::Member;
use crate::domain::model::party::name_list;
use crate::domain::model::scenario::Scenario;
use crate::domain::parallel::in_order;
use crate::domain::sorting::Order as _;

/// The recipes of each shape that may be tried for each group that is wanted.
const TRIES_PER_OFFER: usize = 10;
const PRECISION: f64 = 0.01;

#[derive(Debug, Clone, PartialEq)]
pub struct Offer {
    pub foes: Vec<Member>,
    pub shape: Shape,
    /// The kind or the habitat that they share.
    pub theme: Option<String>,
    pub scenario: Scenario,
    pub odds: Odds,
    pub ruling: Ruling,
    pub rule_book: Option<RuleBook>,
    /// Whether it has the verdict, or its measured chance is within the tolerance of the target.
    pub meets: bool,
}

impl Offer {
    /// Those in front, and those at the back.
    pub fn ranks(&self) -> (Vec<Member>, Vec<Member>) {
        self.foes.iter().cloned().partition(shape::is_in_front)
    }

    /// What it is, what the rule book makes of it, and why there is no verdict if there is none.
    pub fn notes(&self) -> Vec<String> {
        let book = self.rule_book.as_ref();
        let first = [self.description()].into_iter().chain(book.map(RuleBook::sentence));
        let unjudged = self.ruling.verdict.is_none().then(|| self.ruling.meaning.clone());
        let more = book.and_then(|it| it.difference.clone()).into_iter().chain(unjudged);
        [Vec::from_iter(first).join(" ")].into_iter().chain(more).collect()
    }

    /// `A leader with followers (undead), Wight at the back.`
    fn description(&self) -> String {
        let (shape, (front, back)) = (self.shape.words(), self.ranks());
        let theme = self.theme.as_ref().map(|theme| format!(" ({theme})")).unwrap_or_default();
        let back = match front.is_empty() || back.is_empty() {
            true => String::new(),
            false => format!(", {} at the back", name_list(&back)),
        };
        format!("A{}{theme}{back}.", &shape[1..])
    }
}

fn is_a_handful(foes: &[Member]) -> bool {
    foes.iter().map(Member::count).sum::<u32>() <= HANDFUL
}

fn fitting(seen: &[Weighed]) -> usize {
    seen.iter().filter(|group| group.fits).count()
}

/// Tries the recipes in order, until `enough` fit.
fn try_each(
    scales: &Scales<'_>,
    recipes: &[Recipe<'_>],
    enough: usize,
    threads: usize,
) -> Result<Vec<Weighed>, Cancelled> {
    let tries = recipes.len().min(TRIES_PER_OFFER * scales.wish.offers.max(Wish::USUAL_OFFERS));
    let (hire, mut seen) = (|| |place: u64| scales.fill(&recipes[place as usize]), Vec::new());
    let stop = in_order(threads, tries as u64, hire, |filled| {
        match filled.map(|nearest| seen.extend(nearest)) {
            Ok(()) if fitting(&seen) < enough => ControlFlow::Continue(()),
            done => ControlFlow::Break(done),
        }
    });
    stop.transpose().map(|_| seen)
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
    let larder = Larder::new(wish, creatures, options.seed);
    let wanted = scales.strength_wanted(&larder.ladder())?;
    let mut sorts = vec![Vec::from_iter(scales.weigh(wish.kept().to_vec())?)];
    let shapes = larder.handfuls(wanted);
    for (place, recipes) in shapes.iter().enumerate() {
        progress(0.1 + 0.6 * place as f64 / shapes.len() as f64);
        // What one shape lacks, those after it make up. One more is found in case one fails.
        let lacking = (wish.offers + 1).saturating_sub(sorts.iter().map(|it| fitting(it)).sum());
        let after = shapes[place + 1..].iter().filter(|it| !it.is_empty()).count();
        sorts.push(try_each(&scales, recipes, lacking.div_ceil(after.max(1)).max(1), threads)?);
    }
    let lacking = wish.offers.saturating_sub(sorts.iter().map(|it| fitting(it)).sum());
    if lacking > 0 {
        sorts.push(try_each(&scales, &larder.hordes(wanted), lacking + 1, threads)?);
    }
    measure(wish, shortlist(wish, sorts), options, cancel, |done| progress(0.7 + 0.3 * done))
}

/// Those that fit before those that do not; of each shape by turns, with new faces first and
/// hordes last.
fn shortlist(wish: &Wish, sorts: Vec<Vec<Weighed>>) -> Vec<Weighed> {
    let (mut fit, mut rest) = (Vec::new(), Vec::new());
    for sort in sorts {
        let (fits, others): (Vec<_>, Vec<_>) = sort.into_iter().partition(|group| group.fits);
        fit.extend(fits.into_iter().enumerate());
        rest.extend(others);
    }
    fit.order_by_key(|(place, _)| *place);
    let mut seen: Vec<String> = Vec::new();
    let is_new = |group: &Weighed| {
        let added = group.foes.iter().filter(|foe| !wish.kept().contains(*foe));
        let names = Vec::from_iter(added.map(|foe| foe.name().to_owned()));
        let is_new = names.iter().all(|name| !seen.contains(name));
        seen.extend(names.into_iter().filter(|_| is_new));
        is_new
    };
    let (mut list, repeats): (Vec<_>, Vec<_>) = fit.into_iter().map(|(_, it)| it).partition(is_new);
    list.extend(repeats);
    list.order_by_key(|group| !is_a_handful(&group.foes));
    rest.order_by(|a, b| a.ease.abs().total_cmp(&b.ease.abs()));
    list.extend(rest);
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
    let band = wish.band();
    let mut options = options.asking(band.question);
    options.effort.precision = PRECISION.min(band.reach / 3.0);
    let miss = |odds: &Odds| (band.question.of(odds).chance() - band.middle).abs();
    let mut offers = Vec::<Offer>::new();
    for Weighed { foes, ease, .. } in groups {
        let met = Vec::from_iter(offers.iter().filter(|offer| offer.meets));
        let is_hopeless = ease.abs() > 2.0 * band.reach;
        if met.len() == wish.offers
            || is_hopeless && (!met.is_empty() || offers.len() >= wish.offers)
        {
            break;
        }
        progress(met.len() as f64 / wish.offers as f64);
        // Hordes stay the fewer, unless nothing else will do.
        let handfuls = met.iter().filter(|offer| is_a_handful(&offer.foes)).count();
        let is_one_too_many = !is_a_handful(&foes) && handfuls > 0 && 2 * handfuls <= met.len() + 1;
        let is_old = offers.iter().any(|offer| name_list(&offer.foes) == name_list(&foes));
        let Some(scenario) = wish.against(&foes).filter(|_| !is_old && !is_one_too_many) else {
            continue;
        };
        let odds = odds(&scenario.clone().into(), &options, cancel, drop)?;
        let toll = Toll::roughly(&scenario, options.seed, cancel)?;
        let ruling = Ruling::of(&scenario, &odds, &toll);
        let meets = match wish.target {
            Target::Verdict(verdict) => ruling.verdict == Some(verdict),
            Target::Chance(_) => miss(&odds) <= band.reach,
        };
        let rule_book = RuleBook::of(&scenario, ruling.verdict, &odds, &toll);
        let (shape, theme) = (Shape::of(&foes), shape::theme(&foes));
        offers.push(Offer { foes, shape, theme, scenario, odds, ruling, rule_book, meets });
    }
    if offers.iter().any(|offer| offer.meets) {
        offers.retain(|offer| offer.meets);
    }
    offers.order_by(|a, b| miss(&a.odds).total_cmp(&miss(&b.odds)));
    offers.truncate(wish.offers);
    Ok(offers)
}
