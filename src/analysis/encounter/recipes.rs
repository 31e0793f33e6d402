//! The groups that are worth trying, in each shape, the likeliest first.

use std::ops::RangeInclusive;

use super::shape::{HANDFUL, LEADS_BY, Might, is_in_front, oddness};
use super::wish::Wish;
use crate::domain::chance::derive_seed;
use crate::domain::model::member::Member;
use crate::domain::sorting::Order as _;

/// No more creatures are paired, of those that are weak enough.
const MOST_PAIRED: usize = 400;
const PARTNERS: usize = 3;
/// How far the seed may move a recipe in the order, where 0.7 is twice the strength that is wanted.
const WHIM: f64 = 0.7;

/// Some foes, and one more kind whose count is still to be found.
#[derive(Debug, Clone)]
pub struct Recipe<'a> {
    pub first: Option<(&'a Member, u32)>,
    pub filler: &'a Member,
    pub counts: RangeInclusive<u32>,
    pub guess: u32,
    /// The lower, the sooner it is tried.
    doubt: f64,
}

fn add(foes: &mut Vec<Member>, more: &Member, count: u32) {
    match foes.iter_mut().find(|own| own.name() == more.name()) {
        Some(own) => own.count += count,
        None => foes.push(more.clone().times(count)),
    }
}

impl Recipe<'_> {
    pub fn group(&self, kept: &[Member], count: u32) -> Vec<Member> {
        let mut foes = kept.to_vec();
        self.first
            .into_iter()
            .chain([(self.filler, count)])
            .for_each(|it| add(&mut foes, it.0, it.1));
        foes
    }
}

type Known<'a> = (&'a Member, Might);

pub struct Larder<'a> {
    wish: &'a Wish,
    seed: u64,
    /// Shuffled by the seed.
    creatures: Vec<Known<'a>>,
    kept: Might,
}

/// Few parties fight under water, so those that live only there come last.
fn is_aquatic(one: &Member) -> bool {
    let habitats = &one.traits().habitats;
    let is_water = |place: &String| ["water", "ocean", "sea"].iter().any(|it| place.contains(it));
    !habitats.is_empty() && habitats.iter().all(is_water)
}

impl<'a> Larder<'a> {
    pub fn new(wish: &'a Wish, creatures: &'a [Member], seed: u64) -> Self {
        let mut all = Vec::from_iter((0..).zip(creatures).filter(|(_, one)| one.has_an_attack()));
        all.order_by_key(|(place, _)| derive_seed(seed, *place));
        let belongs = |one: &Member| wish.kept().iter().any(|kept| oddness(kept, one).is_some());
        if all.iter().any(|(_, one)| belongs(one)) {
            all.retain(|(_, one)| belongs(one));
        }
        let creatures = all.into_iter().map(|(_, one)| (one, Might::of(one))).collect();
        Self { wish, seed, creatures, kept: Might::of_all(wish.kept()) }
    }

    fn room(&self) -> u32 {
        self.wish.most.saturating_sub(self.kept.count())
    }

    /// Each creature in each count, from the weakest group up.
    pub fn ladder(&self) -> Vec<(f64, Recipe<'a>)> {
        let counts =
            [1, 2, 3, 4, 6, 9, 12, 20, 40, 100].into_iter().filter(|it| *it <= self.room());
        let rungs = counts.flat_map(|guess| {
            self.creatures.iter().take(MOST_PAIRED).map(move |&(filler, might)| {
                let recipe =
                    Recipe { first: None, filler, counts: guess..=guess, guess, doubt: 0.0 };
                (self.kept.with(might, guess).strength(), recipe)
            })
        });
        let mut ladder = Vec::from_iter(rungs);
        ladder.order_by(|a, b| a.0.total_cmp(&b.0));
        ladder
    }

    fn recipe(
        &self,
        wanted: f64,
        first: Option<(Known<'a>, u32)>,
        (filler, might): Known<'a>,
        counts: RangeInclusive<u32>,
    ) -> Option<Recipe<'a>> {
        let base = first.map_or(self.kept, |((_, own), count)| self.kept.with(own, count));
        let counts =
            *counts.start()..=self.wish.most.saturating_sub(base.count()).min(*counts.end());
        let miss = |count: u32| (base.with(might, count).strength() / wanted).ln().abs();
        let guess = counts.clone().min_by(|a, b| miss(*a).total_cmp(&miss(*b)))?;
        let company = first.map(|it| it.0.0).or(self.wish.kept().first());
        let odd = company.map_or(0.0, |other| oddness(other, filler).unwrap_or(1.0));
        let doubt = miss(guess) + odd + f64::from(is_aquatic(filler));
        Some(Recipe {
            first: first.map(|((one, _), count)| (one, count)),
            filler,
            counts,
            guess,
            doubt,
        })
    }

    fn sorted(&self, recipes: impl Iterator<Item = Recipe<'a>>) -> Vec<Recipe<'a>> {
        let whim = |place| WHIM * (derive_seed(!self.seed, place) % 1_024) as f64 / 1_024.0;
        let mut all =
            Vec::from_iter(recipes.zip(0..).map(|(it, place)| (it.doubt + whim(place), it)));
        all.order_by(|a, b| a.0.total_cmp(&b.0));
        all.into_iter().map(|(_, recipe)| recipe).collect()
    }

    fn of_one_kind(&self, wanted: f64, counts: RangeInclusive<u32>) -> Vec<Recipe<'a>> {
        self.sorted(
            self.creatures.iter().filter_map(|it| self.recipe(wanted, None, *it, counts.clone())),
        )
    }

    /// `count` of one with the best few of those that `go_with` it.
    fn of_two_kinds(
        &self,
        wanted: f64,
        count: u32,
        counts: RangeInclusive<u32>,
        go_with: impl Fn(Known<'_>, Known<'_>) -> bool,
    ) -> Vec<Recipe<'a>> {
        let weak = self.creatures.iter().copied().filter(|it| it.1.strength() < 1.5 * wanted);
        let weak = Vec::from_iter(weak.take(MOST_PAIRED));
        self.sorted(weak.iter().flat_map(|&first| {
            let suits =
                |other: &&Known<'_>| go_with(first, **other) && oddness(first.0, other.0).is_some();
            let with = |other: &Known<'a>| {
                self.recipe(wanted, Some((first, count)), *other, counts.clone())
            };
            let mut all = Vec::from_iter(weak.iter().filter(suits).filter_map(with));
            all.order_by(|a, b| a.doubt.total_cmp(&b.doubt));
            all.into_iter().take(PARTNERS)
        }))
    }

    /// A list for each shape of at most a handful, for groups of about the strength that is `wanted`.
    pub fn handfuls(&self, wanted: f64) -> Vec<Vec<Recipe<'a>>> {
        if self.kept.count() > 0 {
            return vec![self.of_one_kind(wanted, 1..=HANDFUL.saturating_sub(self.kept.count()))];
        }
        let leads = |leader: Known<'_>, follower: Known<'_>| {
            // One at the back needs a line before it.
            follower.1.strength() * LEADS_BY <= leader.1.strength()
                && leader.1.strength() > wanted / 20.0
                && (is_in_front(leader.0) || is_in_front(follower.0))
        };
        let screens = |front: Known<'_>, back: Known<'_>| {
            let are_peers = (front.1.strength() / back.1.strength()).ln().abs() < 2.5;
            is_in_front(front.0) && !front.0.traits().flies && !is_in_front(back.0) && are_peers
        };
        let lines =
            [2, 3].map(|count| self.of_two_kinds(wanted, count, 2..=HANDFUL - count, screens));
        vec![
            self.of_one_kind(wanted, 1..=1),
            self.of_two_kinds(wanted, 1, 2..=HANDFUL - 1, leads),
            self.of_one_kind(wanted, 2..=HANDFUL),
            self.sorted(lines.into_iter().flatten()),
        ]
    }

    pub fn hordes(&self, wanted: f64) -> Vec<Recipe<'a>> {
        self.of_one_kind(wanted, HANDFUL.saturating_sub(self.kept.count()) + 1..=self.room())
    }
}
