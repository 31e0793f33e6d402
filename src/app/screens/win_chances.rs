//! The party's chance after each turn, found in the background.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use crate::analysis::{Estimate, Forecaster};
use crate::app::context::Context;
use crate::app::errand::Job;
use crate::app::screen::Screen;
use crate::domain::battle::Battle;
use crate::domain::sorting::Order as _;
use crate::view::{ChanceGraph, Text, Tone};

/// More points than a graph has columns. A longer battle is looked at every so many turns.
const MOST_POINTS: usize = 256;
/// Few are asked for at once, so that the turn on screen never waits behind many others.
const BATCH: usize = 3;
/// How many turning points a graph marks, and how far each must move the chance.
const TURNING_POINTS: usize = 3;
const LEAST_SWING: f64 = 0.08;

pub struct WinChances {
    forecaster: Arc<Mutex<Forecaster>>,
    /// By the number of turns played.
    chances: BTreeMap<usize, Estimate>,
    is_asking: bool,
}

fn stride(turns: usize) -> usize {
    (turns + 1).div_ceil(MOST_POINTS).next_power_of_two()
}

impl WinChances {
    pub fn new(battle: &Battle) -> Self {
        let forecaster = Arc::new(Mutex::new(Forecaster::new(Arc::clone(battle.cast()))));
        Self { forecaster, chances: BTreeMap::new(), is_asking: false }
    }

    /// For another screen, which starts with all that is known.
    pub fn shared(&self) -> Self {
        let (forecaster, chances) = (Arc::clone(&self.forecaster), self.chances.clone());
        Self { forecaster, chances, is_asking: false }
    }

    /// The `count` turns that are known to have moved the chance most, in their order, each with the
    /// chance before and after it.
    pub fn steepest(&self, count: usize) -> Vec<(usize, Estimate, Estimate)> {
        let turn = |(turns, after): (&usize, &Estimate)| {
            Some((*turns, self.at(turns.checked_sub(1)?)?, *after))
        };
        let swing = |it: &(usize, Estimate, Estimate)| (it.2.chance() - it.1.chance()).abs();
        let mut all =
            Vec::from_iter(self.chances.iter().filter_map(turn).filter(|it| swing(it) > 0.0));
        all.order_by(|one, other| swing(other).total_cmp(&swing(one)));
        all.truncate(count);
        all.order_by_key(|it| it.0);
        all
    }

    pub fn at(&self, turns: usize) -> Option<Estimate> {
        self.chances.get(&turns).copied()
    }

    /// Asks for what a graph up to `turns` lacks, the latest first.
    pub fn look<S: Screen>(&mut self, battle: &Battle, turns: usize, cx: &mut Context<'_, S>) {
        if self.is_asking {
            return;
        }
        let earlier = (0..turns).step_by(stride(turns)).rev();
        let missing =
            [turns].into_iter().chain(earlier).filter(|turns| !self.chances.contains_key(turns));
        let states: Vec<_> =
            missing.take(BATCH).map(|turns| (turns, battle.state_at(turns))).collect();
        if !states.is_empty() {
            self.is_asking = true;
            cx.compute(Job::Forecast(Arc::clone(&self.forecaster), states));
        }
    }

    pub fn learn(&mut self, chances: Vec<(usize, Estimate)>) {
        if std::mem::take(&mut self.is_asking) {
            self.chances.extend(chances);
        }
    }

    /// The answer under way may be of a forgotten turn, so it is forgotten too.
    pub fn forget_after(&mut self, turns: usize) {
        self.chances.split_off(&(turns + 1));
        self.is_asking = false;
    }

    /// The turns that a graph of the first `turns` turns has a chance for.
    pub fn turns_graphed(turns: usize) -> impl Iterator<Item = usize> {
        (0..turns).step_by(stride(turns)).chain([turns])
    }

    /// Where `turn` is among those of a graph of the first `turns`.
    pub fn place_of(turn: usize, turns: usize) -> usize {
        turn.div_ceil(stride(turns))
    }

    /// The chances over the first `turns` turns, and the column of the turn `marked`.
    pub fn graph(&self, turns: usize, marked: Option<usize>) -> ChanceGraph {
        let chance = |turns| self.at(turns).map(|chance| chance.chance());
        let chances: Vec<_> = Self::turns_graphed(turns).map(chance).collect();
        ChanceGraph {
            title: self.title(turns),
            basis: Text::muted("on automatic play"),
            turning_points: greatest_swings(&chances),
            chances,
            marked: marked.map(|turn| Self::place_of(turn, turns)),
            now: None,
        }
    }

    /// The graph up to `furthest`, as seen from `turns`.
    pub fn graph_at(&self, turns: usize, furthest: usize) -> ChanceGraph {
        let graph = self.graph(furthest, (turns < furthest).then_some(turns));
        ChanceGraph { title: self.title(turns), now: graph.marked, ..graph }
    }

    fn title(&self, turns: usize) -> Text {
        let figure = self.at(turns).map_or("…".into(), |chance| chance.with_margin());
        Text::muted("Party wins ").then(Tone::Accent, figure)
    }
}

/// The places at which the chance has just moved the most.
fn greatest_swings(chances: &[Option<f64>]) -> Vec<usize> {
    let swings = chances.windows(2).zip(1..);
    let swings = swings.filter_map(|(pair, place)| Some(((pair[1]? - pair[0]?).abs(), place)));
    let mut swings: Vec<_> = swings.filter(|(swing, _)| *swing >= LEAST_SWING).collect();
    swings.order_by(|one, other| other.0.total_cmp(&one.0));
    swings.into_iter().take(TURNING_POINTS).map(|(_, place)| place).collect()
}
