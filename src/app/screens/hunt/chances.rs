//! The chances between battles, which only one who has asked the coach sees before the end.

use std::cmp::Ordering::Equal;

use super::{Command, HuntScreen};
use crate::analysis::Estimate;
use crate::app::context::Context;
use crate::app::describe::chance_meter;
use crate::app::errand::{Job, Lane};
use crate::app::screens::battle::before_coaching;
use crate::domain::hunt::{Offer, Party, Phase, Quarry};
use crate::domain::model::scenario::Scenario;
use crate::domain::model::traits::Tactic;
use crate::view::{Icon, Text, Tone};

/// A change in the chance to win that is worth choosing by.
const TELLING_CHANGE: f64 = 0.05;

/// The hardest quarry against which an offer makes a difference, or else the hardest of all.
/// `chances` has a row of `quarries` with no offer, and then a row for each offer.
fn telling_quarry(chances: &[Option<f64>], quarries: usize) -> usize {
    let rank = |&place: &usize| {
        let mut column = chances.iter().skip(place).step_by(quarries);
        let without = column.next().copied().flatten().unwrap_or(1.0);
        (!column.flatten().any(|with| (with - without).abs() >= TELLING_CHANGE), without)
    };
    (0..quarries).min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(Equal)).unwrap_or(0)
}

fn coach_says(words: impl ToString, chance: Option<&Estimate>) -> Text {
    Text::badge(Tone::Accent, Icon::Star, words).append(chance_meter(chance, 0))
}

impl HuntScreen {
    pub(super) fn toggle_coach(&mut self, cx: &mut Context<'_, Self>) {
        if !self.hunt.was_coached() {
            return cx.offer(before_coaching(Command::HireCoach));
        }
        self.has_coach ^= true;
        self.ask_chances(cx);
    }

    /// What an offer is judged by: the quarries that can be met on the next night.
    fn next_quarries(&self) -> Vec<&Quarry> {
        let (trail, leg) = (self.hunt.trail(), self.hunt.leg() + 1);
        let mut legs = (leg..).zip(trail.reach(leg, self.hunt.ways())).map(|(leg, lanes)| {
            Vec::from_iter(lanes.into_iter().filter_map(|lane| trail.stop(leg, lane)?.quarry()))
        });
        legs.find(|quarries| !quarries.is_empty()).unwrap_or_default()
    }

    fn trials(&self) -> Vec<Scenario> {
        let (hunt, rules) = (&self.hunt, self.hunt.rules());
        let trial = |party: &Party, quarry| {
            rules.scenario(&party.clone().playing(Tactic::Sensible), quarry)
        };
        match hunt.phase() {
            Phase::Over(_) => {
                hunt.fights().filter_map(|(quarry, visit)| trial(&visit.party, quarry)).collect()
            }
            _ if !self.has_coach => Vec::new(),
            Phase::ChoosingStop | Phase::Fighting => {
                let quarry = |lane| hunt.trail().stop(self.cursor().0, lane)?.quarry();
                self.open_lanes()
                    .into_iter()
                    .filter_map(|it| trial(hunt.party(), quarry(it)?))
                    .collect()
            }
            Phase::ChoosingOffer => {
                let trials = |offer| {
                    let party =
                        hunt.party().with(&offer, rules).unwrap_or_else(|| hunt.party().clone());
                    self.next_quarries().into_iter().filter_map(move |it| trial(&party, it))
                };
                [Offer::default()].into_iter().chain(self.choices()).flat_map(trials).collect()
            }
        }
    }

    pub(super) fn ask_chances(&mut self, cx: &mut Context<'_, Self>) {
        let trials = self.trials();
        self.chances = vec![None; trials.len()];
        if trials.is_empty() { cx.cancel(Lane::Chances) } else { cx.compute(Job::Chances(trials)) }
    }

    pub(super) fn chance(&self, place: usize) -> Option<&Estimate> {
        self.chances.get(place)?.as_ref()
    }

    pub(super) fn chance_of_stop(&self) -> Option<Text> {
        self.has_coach.then(|| coach_says("sensible play wins", self.chance(self.selected)))
    }

    /// Its place among the next quarries.
    fn telling_quarry(&self) -> usize {
        let chances =
            Vec::from_iter(self.chances.iter().map(|it| it.as_ref().map(Estimate::chance)));
        telling_quarry(&chances, self.next_quarries().len())
    }

    /// Against that quarry: with no offer at 0, and then with each.
    fn chance_with(&self, offer: usize) -> Option<&Estimate> {
        self.chance(offer * self.next_quarries().len() + self.telling_quarry())
    }

    pub(super) fn chance_without_offer(&self) -> Option<Text> {
        let quarry = *self.next_quarries().get(self.telling_quarry()).filter(|_| self.has_coach)?;
        Some(coach_says(format!("sensible play beats {}", quarry.title), self.chance_with(0)))
    }

    /// A gamble is weighed at its price, before it is won or lost.
    pub(super) fn chance_of_offer(&self, place: usize, offer: &Offer) -> Option<Text> {
        self.next_quarries().first().filter(|_| self.has_coach)?;
        let words = if offer.gamble.is_some() { "before luck" } else { "with this" };
        Some(coach_says(words, self.chance_with(place + 1)))
    }
}

#[cfg(test)]
mod tests {
    use super::telling_quarry;

    #[test]
    fn offers_are_weighed_against_the_hardest_quarry_that_they_matter_to() {
        let among = |rows: [[f64; 3]; 2]| {
            telling_quarry(&Vec::from_iter(rows.concat().into_iter().map(Some)), 3)
        };
        assert_eq!(among([[0.9, 0.0, 0.6], [1.0, 0.5, 0.8]]), 1);
        assert_eq!(among([[0.9, 0.0, 0.6], [1.0, 0.01, 0.8]]), 2);
        assert_eq!(among([[1.0, 0.0, 1.0], [1.0, 0.0, 1.0]]), 1);
        assert_eq!(telling_quarry(&[Some(0.7), Some(0.2), None, None], 2), 1);
        assert_eq!(telling_quarry(&[], 0), 0);
    }
}
