//! The start of a wave, and the rest before it.

use crate::domain::engine::action::Id;
use crate::domain::engine::counters::Counter;
use crate::domain::engine::lineup::Lineup;
use crate::domain::engine::state::State;
use crate::domain::engine::status::{Life, Status};
use crate::domain::model::side::Side;
use crate::domain::model::wave::Rest;

impl State {
    #[inline]
    pub(super) fn begin_wave(&mut self, lineup: &Lineup) {
        let wave = self.clock.next_wave();
        if wave > 0 {
            for id in lineup.side(Side::Party) {
                if self[id].is_alive() {
                    self.rest(lineup, id, lineup.wave(wave).rest);
                }
            }
            for id in lineup.present(Side::Foes, wave).map(Id) {
                *self.status_mut(id) =
                    Status { life: Life::Standing, ..lineup.fresh()[id.index()] };
                let block = lineup[id].counters();
                self.counters[block.clone()].copy_from_slice(&lineup.layout().fresh[block]);
            }
        }
        let clock = &mut self.clock;
        (clock.wave, clock.place, clock.rounds_before) =
            (wave, 0, clock.rounds_before + clock.round);
        clock.round = 1;
    }

    fn rest(&mut self, lineup: &Lineup, id: Id, rest: Rest) {
        self.lose_what_lingers::<true>(lineup, id);
        let withered = if rest == Rest::Long { 0 } else { self.withered(lineup, id) };
        let status = self.status_mut(id);
        (status.life, status.death_saves_passed, status.death_saves_failed) =
            (Life::Standing, 0, 0);
        (status.exposed, status.regeneration_stopped) = (false, false);
        let regained = match rest {
            Rest::None => 0,
            Rest::Short => status.max_hit_points / 2,
            Rest::Long => status.max_hit_points,
        };
        status.hit_points = (status.hit_points.max(1) + regained)
            .min(status.max_hit_points.saturating_sub(withered).max(1));
        let kit = &lineup[id].kit;
        if rest == Rest::Long {
            return self.counters[lineup[id].counters()].copy_from_slice(&kit.block.fresh);
        }
        let timers = kit
            .moves
            .iter()
            .flat_map(|one| [one.cooldown.map(|it| it.0), one.recharge.map(|it| it.0)]);
        let refreshed = kit.pools.iter().filter(|pool| pool.refreshes).map(|pool| pool.counter);
        let regained = kit.regains.iter().copied().filter(|_| rest == Rest::Short);
        for counter in timers.flatten().chain(refreshed).chain(regained) {
            self.reset(lineup, id, counter);
        }
    }

    fn reset(&mut self, lineup: &Lineup, id: Id, counter: Counter) {
        *self.counter_mut(lineup, id, counter) = lineup[id].kit.block.fresh[usize::from(counter.0)];
    }
}
