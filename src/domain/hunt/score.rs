//! What a hunt is worth.

use std::collections::BTreeMap;

use super::progress::{Ending, Hunt, Phase};
use super::rulebook::{Rulebook, Unlock};
use super::slots::plain_name;
use crate::domain::model::scenario::Side;

/// A score, by what it was earned for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Score {
    /// Of the quarries slain.
    pub bounties: u32,
    pub treasure: u32,
    /// For the nights survived.
    pub nights: u32,
    /// For the hit points left when the boss fell.
    pub hit_points: u32,
}

impl Score {
    pub fn total(&self) -> u32 {
        [self.treasure, self.nights, self.hit_points]
            .into_iter()
            .fold(self.bounties, u32::saturating_add)
    }
}

/// A finished hunt, as the best scores list it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Record {
    pub name: String,
    pub class: String,
    pub seed: u64,
    pub score: u32,
    pub nights_survived: u32,
    pub ending: Ending,
    pub coached: bool,
    pub moon: u32,
}

/// The hardest moon that `scores` have unlocked, of `moons` in all.
pub fn highest_moon(scores: &[Record], moons: usize) -> u32 {
    let won = scores.iter().filter(|record| record.ending == Ending::Won);
    (1 + won.map(|record| record.moon).max().unwrap_or(0)).min(moons as u32)
}

impl Rulebook {
    /// What `scores` have not unlocked, each with the nights that it still takes.
    pub fn locked(&self, scores: &[Record]) -> Vec<(&Unlock, u32)> {
        let lacking = |unlock: &Unlock| {
            let kit = unlock.class.as_deref().and_then(|class| self.kit(class));
            let counts = |it: &&Record| kit.is_none() || kit == self.kit(&it.class);
            unlock
                .nights
                .saturating_sub(scores.iter().filter(counts).map(|it| it.nights_survived).sum())
        };
        self.unlocks.iter().map(|it| (it, lacking(it))).filter(|(_, nights)| *nights > 0).collect()
    }
}

impl Hunt {
    pub fn nights_survived(&self) -> u32 {
        self.fights().filter(|(_, visit)| visit.winner() != Some(Side::Foes)).count() as u32
    }

    /// The score so far.
    pub fn score(&self) -> Score {
        let terms = self.rules().terms;
        let has_won = self.phase() == Phase::Over(Ending::Won);
        let left = if has_won { self.hero().hit_points() } else { 0 };
        Score {
            bounties: self.fights().map(|(_, visit)| visit.consequences.bounty).sum(),
            treasure: self.party().treasure,
            nights: self.nights_survived() * terms.points_per_night,
            hit_points: left.saturating_mul(terms.points_per_hit_point),
        }
    }

    /// How often the party has chosen each move, by its plain name. Those that it has had and
    /// never chosen count 0.
    pub fn moves_used(&self) -> BTreeMap<String, u32> {
        let mut counts = BTreeMap::new();
        for battle in self.visits().filter_map(|(_, visit)| visit.battle.as_ref()) {
            let party = battle.cast().scenario().members(Side::Party);
            for spec in party.iter().flat_map(|member| member.moves().into_owned()) {
                if spec.trigger.is_none() {
                    counts.entry(plain_name(spec.name()).to_owned()).or_default();
                }
            }
            for turn in battle.turns().filter(|turn| turn.actor() < party.len()) {
                if let Some(name) = battle.move_name(turn.actor(), turn.choice()) {
                    *counts.entry(plain_name(name).to_owned()).or_default() += 1;
                }
            }
        }
        counts
    }

    /// Its line for the best scores, once it is over.
    pub fn record(&self) -> Option<Record> {
        let Phase::Over(ending) = self.phase() else { return None };
        Some(Record {
            name: self.hero().name().to_owned(),
            class: self.hero().class_name().to_owned(),
            seed: self.trail().seed,
            score: self.score().total(),
            nights_survived: self.nights_survived(),
            ending,
            coached: self.was_coached(),
            moon: self.trail().moon,
        })
    }
}
