//! The turns that decided a battle.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::advice::{Basis, BetterMove};
use super::coach::{Coach, Patience};
use super::forecaster::Forecaster;
use crate::analysis::budget::MILLISECOND;
use crate::analysis::cancel::{Cancel, Cancelled};
use crate::analysis::estimate::Estimate;
use crate::analysis::sample::{rough_chance, turn_work};
use crate::analysis::subject::Subject;
use crate::domain::battle::Battle;
use crate::domain::engine::{Action, Id, State};
use crate::domain::model::scenario::Side;
use crate::domain::sorting::Order as _;

const MOST_POINTS: usize = 5;
/// So many of them are kept for the costliest choices, however much more the dice did.
const POOR_CHOICES: usize = 2;
const LEAST_REGRET: f64 = 0.01;
/// The least change of chance that is worth telling.
const LEAST_WEIGHT: f64 = 0.02;
/// A longer battle is looked at in this many spans, and only the steepest are searched.
const MOST_SPANS: usize = 120;
const MOST_CHOICES: usize = 48;
/// Fewer spans and choices are looked at where a single battle costs a good part of this.
const WORK: u64 = 500 * MILLISECOND;
/// What the coach learns at the first choice serves all the others.
const FIRST_PATIENCE: Patience = Patience::of_microseconds(300_000, 300_000);
const PATIENCE: Patience = Patience::of_microseconds(100_000, 20_000);
/// A move that it does not yet know how to follow up looks worse than it is.
const SECOND_LOOK: Patience = Patience::of_microseconds(0, 600_000);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Dice,
    Choice,
    /// There was a better move, though the dice did more.
    Both,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TurningPoint {
    /// The turn's number, from 1. To try it again, rewind to the turn before.
    pub turn: usize,
    pub round: u32,
    pub actor: Id,
    /// The party's chance with automatic play, as the battle's graph shows it.
    pub before: Estimate,
    pub after: Estimate,
    pub cause: Cause,
    pub better: Option<BetterMove>,
}

impl TurningPoint {
    fn swing(&self) -> f64 {
        beyond_luck(self.before, self.after).abs()
    }

    fn regret(&self) -> f64 {
        self.better.map_or(0.0, |better| better.gain())
    }

    fn weight(&self) -> f64 {
        self.swing().max(self.regret())
    }
}

/// The change from one chance to another, or 0 if sampling alone could explain it.
fn beyond_luck(from: Estimate, to: Estimate) -> f64 {
    let change = to.chance() - from.chance();
    if change.abs() > from.margin().hypot(to.margin()) { change } else { 0.0 }
}

/// At most `most` of `items`, evenly spread from the first on.
fn spread(items: &[usize], most: usize) -> impl Iterator<Item = usize> {
    items.iter().copied().step_by(items.len().div_ceil(most).max(1))
}

struct Reviewer<'a> {
    battle: &'a Battle,
    judged: &'a [Side],
    cancel: &'a Cancel,
    forecaster: Forecaster,
    coach: Coach,
    /// By the number of turns played.
    chances: BTreeMap<usize, Estimate>,
}

/// The few turns that mattered most, in their order. Better moves are sought for the heroes of
/// the `judged` sides. `progress` is told the share that is done.
pub fn review(
    battle: &Battle,
    judged: &[Side],
    cancel: &Cancel,
    mut progress: impl FnMut(f64),
) -> Result<Vec<TurningPoint>, Cancelled> {
    let cast = battle.cast();
    let mut reviewer = Reviewer {
        battle,
        judged,
        cancel,
        forecaster: Forecaster::new(Arc::clone(cast)),
        coach: Coach::new(Arc::clone(cast), FIRST_PATIENCE),
        chances: BTreeMap::new(),
    };
    let battle_work = battle.turn_count() as u64 * turn_work(cast.lineup());
    let affordable = (WORK / battle_work.max(1)).max(2) as usize;
    let mut turns =
        reviewer.steepest_turns(MOST_SPANS.min(affordable), |done| progress(done / 2.0))?;
    let choices: Vec<usize> = (1..=battle.turn_count()).filter(|n| reviewer.judges(*n)).collect();
    turns.extend(spread(&choices, MOST_CHOICES.min(affordable)));
    turns.sort_unstable();
    turns.dedup();

    let mut points = Vec::new();
    for turn in &turns {
        points.push(reviewer.examine(*turn)?);
        progress(0.5 + 0.5 * points.len() as f64 / turns.len() as f64);
    }
    points.order_by(|a, b| b.regret().total_cmp(&a.regret()));
    for (place, point) in points.iter_mut().enumerate().take(MOST_POINTS) {
        if point.better.is_some_and(|better| better.basis != Basis::BestPlay) {
            reviewer.coach.set_patience(if place < POOR_CHOICES { SECOND_LOOK } else { PATIENCE });
            *point = reviewer.examine(point.turn)?;
        }
    }
    points.retain(|point| point.weight() >= LEAST_WEIGHT || point.better.is_some());
    points.order_by(|a, b| b.regret().total_cmp(&a.regret()));
    let poor = points.iter().take(POOR_CHOICES).filter(|point| point.better.is_some()).count();
    points[poor..].order_by(|a, b| b.weight().total_cmp(&a.weight()));
    points.truncate(MOST_POINTS);
    points.order_by_key(|point| point.turn);
    Ok(points)
}

impl Reviewer<'_> {
    fn chance_after(&mut self, turns: usize) -> Result<Estimate, Cancelled> {
        if let Some(known) = self.chances.get(&turns) {
            return Ok(*known);
        }
        let chance = self.forecaster.chance(&self.battle.state_at(turns), self.cancel)?;
        self.chances.insert(turns, chance);
        Ok(chance)
    }

    fn swing(&mut self, from: usize, to: usize) -> Result<f64, Cancelled> {
        Ok(beyond_luck(self.chance_after(from)?, self.chance_after(to)?).abs())
    }

    /// The turn that moved the chance most within each of the steepest of `most` spans.
    fn steepest_turns(
        &mut self,
        most: usize,
        mut progress: impl FnMut(f64),
    ) -> Result<Vec<usize>, Cancelled> {
        let count = self.battle.turn_count();
        let length = count.div_ceil(most).max(1);
        let mut spans = Vec::new();
        for from in (0..count).step_by(length) {
            let to = count.min(from + length);
            spans.push((self.swing(from, to)?, from, to));
            progress(to as f64 / count as f64);
        }
        spans.retain(|(swing, ..)| *swing >= LEAST_WEIGHT);
        spans.order_by(|a, b| b.0.total_cmp(&a.0));
        let narrow = |(_, mut from, mut to): (f64, usize, usize)| {
            while to - from > 1 {
                let middle = from.midpoint(to);
                if self.swing(from, middle)? > self.swing(middle, to)? {
                    to = middle;
                } else {
                    from = middle;
                }
            }
            Ok(to)
        };
        spans.into_iter().take(MOST_POINTS).map(narrow).collect()
    }

    fn judges(&self, turn: usize) -> bool {
        let event = &self.battle.events()[turn - 1];
        let actor = &self.battle.cast().lineup()[event.actor];
        event.action.is_some() && actor.is_played && self.judged.contains(&actor.side)
    }

    fn examine(&mut self, turn: usize) -> Result<TurningPoint, Cancelled> {
        let (state, event) = (self.battle.state_at(turn - 1), &self.battle.events()[turn - 1]);
        let better = match event.action.filter(|_| self.judges(turn)) {
            Some(played) => {
                let better = self.coach.better_than(played, &state, self.cancel)?;
                self.coach.set_patience(PATIENCE);
                better.filter(|better| better.gain() >= LEAST_REGRET)
            }
            None => None,
        };
        let (before, after) = (self.chance_after(turn - 1)?, self.chance_after(turn)?);
        let (round, actor) = (state.round(), event.actor);
        let point = TurningPoint { turn, round, actor, before, after, cause: Cause::Dice, better };
        let is_choice = point.regret() > point.swing()
            || point.swing() >= LEAST_WEIGHT
                && self.swung_by_choice(&state, event.action, &point)?;
        let cause = match better {
            _ if is_choice => Cause::Choice,
            Some(_) => Cause::Both,
            None => Cause::Dice,
        };
        Ok(TurningPoint { cause, ..point })
    }

    /// Whether more of a turn's swing came with choosing `action` than with how its dice fell.
    fn swung_by_choice(
        &self,
        state: &State,
        action: Option<Action>,
        point: &TurningPoint,
    ) -> Result<bool, Cancelled> {
        let (cast, cancel) = (self.battle.cast(), self.cancel);
        let Some(action) = action.filter(|_| cast.lineup()[point.actor].is_played) else {
            return Ok(false);
        };
        let subject = Subject::Position(Arc::clone(cast), Box::new(state.clone()));
        let once_chosen = rough_chance(&subject, Some(action), WORK / 100, cancel)?;
        let by_dice = (point.after.chance() - once_chosen.chance()).abs();
        // The other basic moves have no dice.
        let has_dice = matches!(action, Action::Attack(_) | Action::Own { .. });
        Ok(!has_dice || beyond_luck(point.before, once_chosen).abs() > by_dice)
    }
}
