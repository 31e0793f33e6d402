//! A battle as a player knows it: the creatures of later waves are still to be rolled.

use crate::domain::battle::Cast;
use crate::domain::engine::{Id, Lineup, State};
use crate::domain::model::scenario::Side;

/// Those who are on the field in `wave`, or have been.
fn met(lineup: &Lineup, wave: u8) -> impl Iterator<Item = Id> + '_ {
    let foes = (0..=wave).flat_map(|wave| lineup.present(Side::Foes, wave).map(Id));
    lineup.side(Side::Party).chain(foes)
}

/// The lineup as it is known in `wave`, unless that is all there is to know.
pub fn lineup_known_in(cast: &Cast, wave: u8) -> Option<Lineup> {
    (wave + 1 < cast.lineup().wave_count()).then_some(())?;
    let mut lineup = Lineup::new(cast.scenario());
    for id in met(cast.lineup(), wave) {
        if let Some(creature) = cast[id].creature() {
            lineup.settle(id, creature.stats(), Some(creature.health()));
        }
    }
    (!lineup.unrolled().is_empty()).then_some(lineup)
}

/// `state` with those who are still to come as `lineup` has them.
pub fn state_known(lineup: &Lineup, state: &State) -> State {
    let mut known = state.clone();
    known.restore(lineup, |statuses, _| {
        for later in state.wave() + 1..lineup.wave_count() {
            for id in lineup.present(Side::Foes, later).map(usize::from) {
                statuses[id] = lineup.fresh()[id];
            }
        }
        (*state.clock(), *state.cursor())
    });
    known
}
