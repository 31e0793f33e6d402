//! A battle rebuilt from what was recorded of it, with no dice rolled.

use super::cast::Cast;
use super::timeline::Battle;
use crate::domain::creature::{Creature, CreatureSpec, HEALTH, SIZE, STRENGTH, Stats};
use crate::domain::engine::{Attack, Deed, Event, Source, State, WeaponPosition};
use crate::domain::scenario::{Scenario, Side};

/// The hardest blow that the limits allow: the highest dice, doubled twice.
const HARDEST_BLOW: u32 = 4 * 1_100_000;

/// Everything that chance decided before the first turn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Start {
    pub leader: Side,
    /// Each creature's stats, unless its family is Other, and its health, in the order of ids.
    pub rolls: Vec<(Option<Stats>, u32)>,
    /// Whether each combatant's weapon was raised.
    pub raised: Vec<bool>,
}

/// From the turn after `after_turn` on, the dice come from `seed`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Reseed {
    pub after_turn: usize,
    pub seed: u64,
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
        let state = self.state_at(0);
        let creatures = self.cast().combatants().iter().filter_map(|one| one.creature());
        Start {
            leader: state.leader(),
            rolls: creatures.map(|creature| (creature.stats(), creature.health())).collect(),
            raised: state
                .statuses()
                .iter()
                .map(|one| one.weapon == WeaponPosition::Raised)
                .collect(),
        }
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
        let lineup = cast.lineup();
        let in_order = reseeds.is_sorted_by(|a, b| a.after_turn < b.after_turn);
        if rolls.next().is_some() || start.raised.len() != lineup.size() || !in_order {
            return Err(RecordError::Start);
        }
        let mut statuses = lineup.fresh().to_vec();
        for id in lineup.ids().filter(|id| start.raised[id.index()]) {
            if !lineup[id].tosses_for_weapon {
                return Err(RecordError::Start);
            }
            statuses[id.index()].weapon = WeaponPosition::Raised;
        }
        let state = State::at(lineup, &statuses, start.leader, 0, 1);
        Ok(Self::from_state(cast, seed, reseeds, state))
    }

    /// Adds a recorded turn.
    ///
    /// It is held only to what keeps the state sound, not to today's arithmetic, so that a record
    /// outlives a change to the rules.
    pub(crate) fn replay(&mut self, event: Event) -> Result<(), RecordError> {
        let (lineup, state) = (self.cast().lineup(), self.state());
        if self.outcome().is_some() {
            return Err(RecordError::AlreadyOver);
        }
        if event.actor != state.actor() {
            return Err(RecordError::WrongActor);
        }
        if !state.allows(lineup, event.action()) {
            return Err(RecordError::NotAllowed);
        }
        let (profile, status) = (&lineup[event.actor], &state[event.actor]);
        let is_possible = match event.deed {
            Deed::Attack(Attack { source, avoided, damage, spell_kept, next_weapon, .. }) => {
                damage <= if avoided { 0 } else { HARDEST_BLOW }
                    && (source == Source::Spell) == status.spell_prepared
                    && (source == Source::Weapon) == (status.weapon == WeaponPosition::Raised)
                    && (status.spell_prepared || !spell_kept)
                    && match next_weapon {
                        WeaponPosition::Lowered => true,
                        WeaponPosition::Raised => profile.tosses_for_weapon,
                        WeaponPosition::Untossed => false,
                    }
            }
            Deed::Drink { healed } => healed <= profile.max_hit_points - status.hit_points,
            Deed::Prepare | Deed::Expose { .. } | Deed::Guard => true,
        };
        if !is_possible {
            return Err(RecordError::Impossible);
        }
        self.record(event);
        Ok(())
    }
}
