//! What an attack would do, found by playing it every way.

use std::ops::RangeInclusive;

use super::branches::Branches;
use super::event::{Action, Deed, Id};
use super::lineup::Lineup;
use super::state::State;
use super::turn::take_turn;

/// Whether an attack that lands kills.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lethality {
    Never,
    Possible,
    Certain,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Forecast {
    pub hit_percent: u32,
    /// The least and the most that it deals if it lands.
    pub damage: RangeInclusive<u32>,
    pub lethality: Lethality,
}

impl State {
    /// The most that `enemy`'s next attack could deal to `target`, with its guard up or down.
    pub fn worst_blow(&self, lineup: &Lineup, enemy: Id, target: Id, guarding: bool) -> u32 {
        let mut statuses = self.statuses().to_vec();
        statuses[target.index()].guarding = guarding;
        let living = lineup.order(self.leader()).iter().filter(|id| self[**id].is_alive());
        let place = living.take_while(|id| **id != enemy).count();
        let its_turn = Self::at(lineup, &statuses, self.leader(), place, self.round());
        *its_turn.forecast(lineup, target).damage.end()
    }

    /// What an attack on `target` by whoever's turn it is would do.
    pub fn forecast(&self, lineup: &Lineup, target: Id) -> Forecast {
        let mut after = self.clone();
        let mut hits = Branches::extremes().collect(|chance| {
            after.copy_from(self);
            let event = take_turn(lineup, &mut after, Some(Action::Attack(target)), chance);
            (event, !after[target].is_alive())
        });
        hits.retain(|((event, _), _)| matches!(event.deed, Deed::Attack(hit) if !hit.avoided));
        let damages = || hits.iter().map(|((event, _), _)| event.damage());
        let hit_chance: f64 = hits.iter().map(|(_, weight)| weight).sum();
        Forecast {
            hit_percent: (hit_chance * 100.0).round() as u32,
            damage: damages().min().unwrap_or(0)..=damages().max().unwrap_or(0),
            lethality: match hits.iter().filter(|((_, kills), _)| *kills).count() {
                0 => Lethality::Never,
                kills if kills == hits.len() => Lethality::Certain,
                _ => Lethality::Possible,
            },
        }
    }
}
