//! Chance that takes every branch.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::turn_order::{Roller, initiative_orders, pairs_from};
use crate::domain::chance::{Chance, Die, Roll};
use crate::domain::dice::Dice;
use crate::domain::model::moves::Edge;

/// Whether anyone looks at a creature's weapon before it attacks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Weapons {
    Seen,
    Unseen,
}

/// A fork on the path being walked.
#[derive(Debug, Clone, Copy)]
struct Fork {
    taken: u32,
    ways: u32,
}

/// Runs a piece of the rules once for each way that its chances can fall.
///
/// ```text
/// loop {
///     let mut after = state.clone();
///     play(lineup, &mut after, None, &mut branches, &mut ());
///     use_it(after, branches.weight());
///     if !branches.advance() { break }
/// }
/// ```
///
/// Only branches that can happen are taken, though a weight may underflow to 0.
#[derive(Debug)]
pub struct Branches {
    weapons: Weapons,
    path: Vec<Fork>,
    depth: usize,
    weight: f64,
    /// Each total that can come up, with its chance.
    distributions: FxHashMap<Dice, Vec<(u32, f64)>>,
    /// By the bonuses.
    orders: FxHashMap<Vec<Roller>, Vec<(Vec<u8>, f64)>>,
}

impl Branches {
    pub fn new(weapons: Weapons) -> Self {
        let (path, distributions, orders) = Default::default();
        Self { weapons, path, depth: 0, weight: 1.0, distributions, orders }
    }

    /// The chance of the branch just walked.
    pub fn weight(&self) -> f64 {
        self.weight
    }

    /// Moves on to the next branch. After the last it says `false`, and is ready for a new walk.
    pub fn advance(&mut self) -> bool {
        (self.depth, self.weight) = (0, 1.0);
        while let Some(fork) = self.path.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.ways {
                return true;
            }
            self.path.pop();
        }
        false
    }

    /// Every result of `play`, with its chance.
    pub fn collect<T>(&mut self, mut play: impl FnMut(&mut Self) -> T) -> Vec<(T, f64)> {
        let mut results = Vec::new();
        loop {
            results.push((play(self), self.weight));
            if !self.advance() {
                return results;
            }
        }
    }
}

#[inline]
fn fork(path: &mut Vec<Fork>, depth: &mut usize, ways: usize) -> usize {
    if ways == 1 {
        return 0;
    }
    if *depth == path.len() {
        path.push(Fork { taken: 0, ways: ways as u32 });
    }
    *depth += 1;
    path[*depth - 1].taken as usize
}

/// The totals of `dice` that can come up. Only dice that explode have gaps between them.
fn totals(dice: &Dice) -> Vec<(u32, f64)> {
    let all: Vec<(u32, f64)> = (dice.lowest()..).zip(dice.distribution()).collect();
    // The chances at either end may be too small to hold, but can happen.
    let possible = |(_, chance): &(u32, f64)| *chance > 0.0;
    let first = all.iter().position(possible).unwrap_or(0);
    let last = all.iter().rposition(possible).unwrap_or(0);
    let is_gap = |place: usize| (first..last).contains(&place) && !possible(&all[place]);
    (0..all.len()).filter(|place| !is_gap(*place)).map(|place| all[place]).collect()
}

impl Chance for Branches {
    fn shows_weapons(&self) -> bool {
        self.weapons == Weapons::Seen
    }

    fn pauses(&self) -> bool {
        true
    }

    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        self.weight /= f64::from(bound);
        fork(&mut self.path, &mut self.depth, bound as usize) as u32
    }

    #[inline]
    fn percent(&mut self, chance: u32) -> bool {
        if chance == 0 || chance >= 100 {
            return chance > 0;
        }
        let happens = fork(&mut self.path, &mut self.depth, 2) == 0;
        self.weight *= f64::from(if happens { chance } else { 100 - chance }) / 100.0;
        happens
    }

    #[inline]
    fn total(&mut self, dice: &Dice) -> u32 {
        if let Some(amount) = dice.fixed() {
            return amount;
        }
        let totals = match self.distributions.get(dice) {
            Some(totals) => totals,
            None => self.distributions.entry(dice.clone()).or_insert(totals(dice)),
        };
        let (total, chance) = totals[fork(&mut self.path, &mut self.depth, totals.len())];
        self.weight *= chance;
        total
    }

    /// Takes one branch for each band between two cuts, and gives the lowest die of the band.
    fn die(&mut self, _: Roll, sides: u8, edge: Option<Edge>, cuts: &[i32]) -> Die {
        let past = i32::from(sides) + 1;
        let mut bounds: ArrayVec<i32, 8> = [1, past].into_iter().collect();
        for &cut in cuts.iter().filter(|cut| (1..past).contains(*cut)) {
            if let Err(place) = bounds.binary_search(&cut) {
                bounds.insert(place, cut);
            }
        }
        let band = fork(&mut self.path, &mut self.depth, bounds.len() - 1);
        let from = |least| pairs_from(least, sides, edge);
        self.weight *= (from(bounds[band]) - from(bounds[band + 1])) / from(1);
        Die {
            kept: bounds[band] as u8,
            dropped: 0,
            leeway: (bounds[band + 1] - bounds[band] - 1) as u8,
        }
    }

    /// Splits the band of the die, if `least` lies within it.
    #[inline]
    fn reaches(&mut self, die: &mut Die, edge: Option<Edge>, least: i32) -> bool {
        let (low, past) = (i32::from(die.kept), i32::from(die.kept + die.leeway) + 1);
        if least <= low || least >= past {
            return least <= low;
        }
        let reaches = fork(&mut self.path, &mut self.depth, 2) == 0;
        let (from, (new_low, new_past)) =
            (|it| pairs_from(it, 20, edge), if reaches { (least, past) } else { (low, least) });
        self.weight *= (from(new_low) - from(new_past)) / (from(low) - from(past));
        (die.kept, die.leeway) = (new_low as u8, (new_past - new_low - 1) as u8);
        reaches
    }

    /// Takes one branch for each order.
    fn initiative(&mut self, bonuses: &[Roller], dice: &mut [u8]) {
        let orders = match self.orders.get(bonuses) {
            Some(orders) => orders,
            None => self.orders.entry(bonuses.to_vec()).or_insert(initiative_orders(bonuses)),
        };
        let (order, chance) = &orders[fork(&mut self.path, &mut self.depth, orders.len())];
        dice.copy_from_slice(order);
        self.weight *= chance;
    }
}
