//! Telling from a few battles whether a group of foes is too easy, too hard or about right.

use super::recipes::Recipe;
use super::wish::{Band, Target, Wish};
use crate::analysis::cancel::{Cancel, Cancelled};
use crate::analysis::danger::{Ground, Toll, Verdict};
use crate::analysis::estimate::Estimate;
use crate::analysis::sample::Arena;
use crate::domain::chance::derive_seed;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::sorting::Order as _;

/// Most groups are far off, and the first of these shows it.
const LOOKS: [u64; 7] = [8, 20, 50, 120, 300, 700, 1_500];
/// So many of those are enough to tell which way a group misses.
const ROUGH_LOOKS: usize = 3;
/// A group must seem nearer than the tolerance, to stay within it when it is measured.
const CAUTION: f64 = 0.7;

/// A group, and how much better than wished the party seems to fare against it.
#[derive(Debug, Clone)]
pub struct Weighed {
    pub foes: Vec<Member>,
    pub ease: f64,
    pub fits: bool,
}

pub struct Scales<'a> {
    pub wish: &'a Wish,
    pub seed: u64,
    pub cancel: &'a Cancel,
}

impl Scales<'_> {
    /// Nothing, if the group is past the game's limits or the party cannot harm all of it.
    fn weigh_by(&self, looks: &[u64], foes: Vec<Member>) -> Result<Option<Weighed>, Cancelled> {
        let Band { question, middle, reach, most_deaths } = self.wish.band();
        let Some(scenario) = self.wish.against(&foes) else { return Ok(None) };
        let near = CAUTION * reach;
        // Other dice than those of the final measure, which would otherwise flatter the choice.
        let seed = derive_seed(self.seed, u64::MAX);
        let mut arena = Arena::new(&scenario.clone().into(), seed, self.cancel);
        let mut unhurt = self.added(&scenario);
        // Wins, drops and deaths, as questions are numbered.
        let (mut hits, mut draws, mut battles) = ([0; 3], 0, 0);
        for &look in looks {
            for number in battles..look {
                let winner = arena.play(number, None)?.winner;
                let (lineup, state) = (arena.lineup(), arena.state());
                let won = winner == Some(Side::Party);
                let seen = [won, state.anyone_dropped(lineup), state.anyone_is_dead(lineup)];
                hits = std::array::from_fn(|at| hits[at] + u64::from(seen[at]));
                draws += u64::from(winner.is_none());
                let is_whole = |at: &usize| state.statuses()[*at].wounds() == 0;
                unhurt.retain(|alike| !won && alike.iter().all(is_whole));
            }
            battles = look;
            let (low, high) = Estimate::sampled(hits[question as usize], battles).interval();
            let (least_deaths, deaths) = Estimate::sampled(hits[2], battles).interval();
            let misses = high < middle - near || low > middle + near || least_deaths > most_deaths;
            let hits_it = low > middle - reach && high < middle + reach && deaths < most_deaths;
            let is_central = (low.midpoint(high) - middle).abs() < 0.9 * near;
            if misses || hits_it && is_central || 4 * draws > battles {
                break;
            }
        }
        if !unhurt.is_empty() || 20 * draws > battles {
            return Ok(None);
        }
        let share = |hits: u64| hits as f64 / battles as f64;
        let chance = share(hits[question as usize]);
        let mut ease = question.for_the_party(chance) - question.for_the_party(middle);
        if share(hits[2]) > CAUTION * most_deaths {
            ease = ease.min(-reach - share(hits[2]));
        }
        if self.wish.target == Target::Verdict(Verdict::Trivial) {
            // Nothing is too easy for that, and the hardest that is still cheap is the best.
            let bar = Verdict::Easy.bar(Ground::Costs).unwrap_or_default() / 100.0;
            if ease.abs() <= near
                && Toll::roughly(&scenario, seed, self.cancel)?.cost() > 0.85 * bar
            {
                ease = -2.0 * reach;
            }
        }
        Ok(Some(Weighed { foes, ease, fits: ease.abs() <= near }))
    }

    /// For each kind of foe that is not kept, the places of its combatants.
    fn added(&self, scenario: &Scenario) -> Vec<Vec<usize>> {
        let all = Vec::from_iter(scenario.combatants());
        let is_kept = |foe: &&Member| self.wish.kept().iter().any(|kept| kept.name() == foe.name());
        let last = scenario.groups().last().map_or(&[][..], |(_, foes, _)| foes);
        let places = |foe: &Member| {
            let is_it = |at: &usize| all[*at].0 == Side::Foes && all[*at].1.name() == foe.name();
            (0..all.len()).filter(is_it).collect()
        };
        last.iter().filter(|foe| !is_kept(foe)).map(places).collect()
    }

    pub fn weigh(&self, foes: Vec<Member>) -> Result<Option<Weighed>, Cancelled> {
        self.weigh_by(&LOOKS, foes)
    }

    /// The strength at which the groups of `ladder` turn from too easy to too hard. One odd
    /// creature can lead a search astray, so this is the middle of three.
    pub fn strength_wanted(&self, ladder: &[(f64, Recipe<'_>)]) -> Result<f64, Cancelled> {
        let mut found = Vec::new();
        for start in 0..ladder.len().min(3) {
            let rungs = Vec::from_iter(ladder[start..].iter().step_by(3));
            let (mut low, mut high) = (0, rungs.len() - 1);
            while low < high {
                let (middle, (_, recipe)) = (low.midpoint(high), rungs[low.midpoint(high)]);
                let foes = recipe.group(self.wish.kept(), recipe.guess);
                match self.weigh_by(&LOOKS[..ROUGH_LOOKS], foes)? {
                    Some(weighed) if weighed.ease >= 0.0 => low = middle + 1,
                    _ => high = middle,
                }
            }
            found.push(rungs[low].0);
        }
        found.order_by(f64::total_cmp);
        Ok(found.get(found.len() / 2).copied().unwrap_or(1.0))
    }

    /// The group of `recipe` that comes nearest. More foes are taken to be harder.
    pub fn fill(&self, recipe: &Recipe<'_>) -> Result<Option<Weighed>, Cancelled> {
        let (mut low, mut high) = recipe.counts.clone().into_inner();
        let (mut count, mut nearest) = (recipe.guess, None::<Weighed>);
        while low <= high {
            let Some(weighed) = self.weigh(recipe.group(self.wish.kept(), count))? else { break };
            match weighed.ease {
                _ if weighed.fits => return Ok(Some(weighed)),
                0.0.. => low = count + 1,
                _ => high = count - 1,
            }
            if nearest.as_ref().is_none_or(|best| weighed.ease.abs() < best.ease.abs()) {
                nearest = Some(weighed);
            }
            count = low.midpoint(high).max(low);
        }
        Ok(nearest)
    }
}
