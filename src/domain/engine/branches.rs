//! Chance that takes every branch.

use rustc_hash::FxHashMap;

use crate::domain::chance::Chance;
use crate::domain::dice::Dice;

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
///     let event = take_turn(lineup, &mut state.clone(), None, &mut branches);
///     use_it(event, branches.weight());
///     if !branches.advance() { break }
/// }
/// ```
///
/// Only branches that can happen are taken, though a weight may underflow to 0.
#[derive(Debug)]
pub struct Branches {
    weapons: Weapons,
    /// Whether a roll branches only into its lowest and highest total, each at half weight.
    extremes_only: bool,
    path: Vec<Fork>,
    depth: usize,
    weight: f64,
    distributions: FxHashMap<Dice, Vec<f64>>,
}

impl Branches {
    pub fn new(weapons: Weapons) -> Self {
        let (path, distributions) = Default::default();
        Self { weapons, extremes_only: false, path, depth: 0, weight: 1.0, distributions }
    }

    /// Enough to find the bounds of a blow, however many dice it has.
    pub(super) fn extremes() -> Self {
        Self { extremes_only: true, ..Self::new(Weapons::Unseen) }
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

    fn fork(&mut self, ways: u32) -> u32 {
        if ways == 1 {
            return 0;
        }
        if self.depth == self.path.len() {
            self.path.push(Fork { taken: 0, ways });
        }
        self.depth += 1;
        self.path[self.depth - 1].taken
    }
}

impl Chance for Branches {
    fn shows_weapons(&self) -> bool {
        self.weapons == Weapons::Seen
    }

    fn below(&mut self, bound: u32) -> u32 {
        self.weight /= f64::from(bound);
        self.fork(bound)
    }

    fn percent(&mut self, chance: u32) -> bool {
        if chance == 0 || chance >= 100 {
            return chance > 0;
        }
        let happens = self.fork(2) == 0;
        self.weight *= f64::from(if happens { chance } else { 100 - chance }) / 100.0;
        happens
    }

    fn total(&mut self, dice: &Dice) -> u32 {
        if let Some(amount) = dice.fixed() {
            return amount;
        }
        let (lowest, highest) = (dice.lowest(), dice.highest());
        if self.extremes_only {
            return if self.coin() { lowest } else { highest };
        }
        let step = self.fork(highest - lowest + 1);
        let chances = match self.distributions.get(dice) {
            Some(chances) => chances,
            None => self.distributions.entry(dice.clone()).or_insert(dice.distribution()),
        };
        self.weight *= chances[step as usize];
        lowest + step
    }
}
