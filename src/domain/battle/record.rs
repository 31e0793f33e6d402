//! A battle rebuilt from what was recorded of it, with no dice rolled.

use super::cast::Cast;
use super::timeline::{Battle, Reseed};
use crate::domain::engine::{Effect, Lineup, State};
use crate::domain::model::creature::{Creature, CreatureSpec, HEALTH, SIZE, STRENGTH, Stats};
use crate::domain::model::scenario::Scenario;

/// Everything that chance decided before the first turn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Start {
    /// Each creature's stats, unless its family is Other, and its health, in the order of ids.
    pub rolls: Vec<(Option<Stats>, u32)>,
    /// What began the first wave.
    pub effects: Vec<Effect>,
}

/// Why a record is not that of a battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    #[error("its start does not fit its cast")]
    Start,
    #[error("the battle was already over")]
    AlreadyOver,
    #[error("it was not that combatant's turn")]
    WrongActor,
    #[error("that action was not allowed")]
    NotAllowed,
    #[error("its outcome cannot have happened")]
    Impossible,
}

fn fits(spec: &CreatureSpec, stats: Option<Stats>, health: u32) -> bool {
    let stats_fit = match (spec.family(), stats) {
        (Some(family), Some(stats)) => {
            stats.kind < family.kinds.len()
                && stats.weakness < family.weaknesses.len()
                && STRENGTH.contains(&stats.attack_strength)
                && STRENGTH.contains(&stats.weapon_strength)
                && SIZE.contains(&stats.size)
        }
        (family, stats) => family.is_none() && stats.is_none(),
    };
    stats_fit
        && HEALTH.contains(&health)
        && (spec.health.is_none() || spec.health_range().contains(&health))
}

impl Battle {
    /// What a record needs besides the scenario, the seeds and the events.
    pub(crate) fn start(&self) -> Start {
        let creatures = self.cast().combatants().iter().filter_map(|one| one.creature());
        let rolls = creatures.map(|creature| (creature.stats(), creature.health())).collect();
        Start { rolls, effects: self.opening().to_vec() }
    }

    /// A battle before its first turn, as recorded.
    pub(crate) fn from_start(
        scenario: &Scenario,
        seed: u64,
        reseeds: Vec<Reseed>,
        start: &Start,
    ) -> Result<Self, RecordError> {
        let mut rolls = start.rolls.iter();
        let cast = Cast::new(scenario, |spec| match rolls.next() {
            Some(&(stats, health)) if fits(spec, stats, health) => {
                Ok(Creature::from_roll(spec, stats, health))
            }
            _ => Err(RecordError::Start),
        })?;
        let in_order = reseeds.is_sorted_by(|a, b| a.after_turn < b.after_turn);
        let mut state = State::new(cast.lineup());
        let is_sound = apply_if_sound(cast.lineup(), &mut state, &start.effects).is_ok();
        if !is_sound || rolls.next().is_some() || !in_order {
            return Err(RecordError::Start);
        }
        Ok(Self::begun(cast, seed, reseeds, start.effects.clone(), state))
    }

    /// Adds a recorded turn. After an error the battle must be dropped.
    pub(crate) fn replay(&mut self, effects: &[Effect]) -> Result<(), RecordError> {
        if self.outcome().is_some() {
            return Err(RecordError::AlreadyOver);
        }
        self.record(effects, |lineup, state| apply_if_sound(lineup, state, effects))
    }
}

/// Applies the `effects` of one event, up to the first that is not sound.
fn apply_if_sound(
    lineup: &Lineup,
    state: &mut State,
    effects: &[Effect],
) -> Result<(), RecordError> {
    for (place, effect) in effects.iter().enumerate() {
        let starts_event = matches!(effect, Effect::WaveBegan | Effect::TurnBegan { .. });
        if starts_event && place > 0 || !state.admits(lineup, effect) {
            return Err(match effect {
                Effect::TurnBegan { .. } => RecordError::WrongActor,
                Effect::Chose { .. } => RecordError::NotAllowed,
                _ => RecordError::Impossible,
            });
        }
        state.apply(lineup, effect);
    }
    let is_whole = !effects.is_empty() && state.is_between_events(lineup);
    is_whole.then_some(()).ok_or(RecordError::Impossible)
}
