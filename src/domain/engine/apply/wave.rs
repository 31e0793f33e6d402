//! The start of a wave, and the rest before it.

use crate::domain::engine::action::Id;
use crate::domain::engine::clock::Phase;
use crate::domain::engine::counters::Counter;
use crate::domain::engine::lineup::Lineup;
use crate::domain::engine::state::State;
use crate::domain::engine::status::{Life, Status};
use crate::domain::model::rules::Once;
use crate::domain::model::side::Side;
use crate::domain::model::wave::Rest;

impl State {
    #[inline]
    pub(super) fn begin_wave(&mut self, lineup: &Lineup) {
        let wave = self.clock.next_wave();
        if wave > 0 {
            for id in lineup.side(Side::Party) {
                if lineup[id].footing.reserve.is_some() {
                    self.call_off(lineup, id);
                } else if self[id].survives() {
                    self.rest(lineup, id, lineup.wave(wave).rest);
                }
                let (footing, status) = (&lineup[id].footing, self.status_mut(id));
                status.rank = footing.rank;
                status.aloft = footing.flies && !lineup.wave(wave).indoors && status.survives();
            }
            for id in lineup.present(Side::Foes, wave).map(Id) {
                *self.status_mut(id) = lineup.entry(id);
                let block = lineup[id].counters();
                self.counters[block.clone()].copy_from_slice(&lineup.layout().fresh[block]);
            }
        }
        let clock = &mut self.clock;
        (clock.wave, clock.place, clock.rounds_before) =
            (wave, 0, clock.rounds_before + clock.round);
        clock.round = lineup.first_round(wave);
        clock.early_round = clock.round.min(lineup.wave(wave).last_early_round.into()) as u8;
    }

    /// Finds whose turn is first, once the order is settled. A battle under way may be over already.
    pub(super) fn take_places(&mut self, lineup: &Lineup) {
        self.clock.anyone_was_down |= lineup
            .side(Side::Party)
            .any(|id| self[id].is_down() && self.counts_as_a_drop(lineup, id));
        if let Some(turn) = lineup.start().turn.filter(|_| self.wave() == 0) {
            // The turn of one who is dead goes to the next, where the order says who that is.
            let later = lineup.start().order.iter().skip_while(|id| **id != turn).chain([&turn]);
            let place = later.filter_map(|next| self.queue.iter().position(|id| id == next)).next();
            (self.clock.place, self.clock.phase) = (place.unwrap_or(0) as u8, Phase::TurnStart);
        }
        // The round that is stated must be the first, so one that only the absent have left is played out.
        let is_anyone_left =
            self.queue[self.place()..].iter().any(|id| !self.is_absent(lineup, *id));
        if is_anyone_left || self.clock.phase == Phase::RoundStart {
            self.pass_over_the_absent(lineup);
        }
        Side::BOTH.into_iter().for_each(|side| self.lose_if_beaten::<true>(lineup, side));
    }

    /// Makes one of the party's reserves ready to be called again.
    fn call_off(&mut self, lineup: &Lineup, id: Id) {
        let fresh = lineup.entry(id);
        let rolls = lineup.unrolled().iter().any(|it| it.id == id && it.rolls_health);
        let health = if rolls { fresh.hit_points } else { fresh.max_hit_points };
        *self.status_mut(id) = Status { hit_points: health, max_hit_points: health, ..fresh };
        self.counters[lineup[id].counters()].copy_from_slice(&lineup[id].kit.block.fresh);
    }

    fn rest(&mut self, lineup: &Lineup, id: Id, rest: Rest) {
        self.lose_what_lingers::<true>(lineup, id);
        let lost = if rest == Rest::Long { 0 } else { self.maximum_lost(lineup, id) };
        let status = self.status_mut(id);
        (status.life, status.death_saves_passed, status.death_saves_failed) =
            (Life::Standing, 0, 0);
        (status.exposed, status.reacted) = (false, false);
        let regained = match rest {
            Rest::None => 0,
            Rest::Short => status.max_hit_points / 2,
            Rest::Long => status.max_hit_points,
        };
        status.hit_points = (status.hit_points.max(1) + regained)
            .min(status.max_hit_points.saturating_sub(lost).max(1));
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
        let spans = Once::ALL.into_iter().filter(|span| *span != Once::Rest || rest == Rest::Short);
        let once = spans.flat_map(|span| kit.once[span as usize].iter().copied());
        let skips = kit.rules.iter().filter_map(|rule| rule.skip);
        for counter in timers.flatten().chain(refreshed).chain(regained).chain(once).chain(skips) {
            self.reset(lineup, id, counter);
        }
    }

    fn reset(&mut self, lineup: &Lineup, id: Id, counter: Counter) {
        *self.counter_mut(lineup, id, counter) = lineup[id].kit.block.fresh[usize::from(counter.0)];
    }
}
