//! Coming, going, and whose turn it is when some are away.

use crate::domain::engine::action::Id;
use crate::domain::engine::clock::Phase;
use crate::domain::engine::lineup::Lineup;
use crate::domain::engine::state::State;
use crate::domain::engine::status::Life;

impl State {
    /// Puts `who`, who was down, out or still to come, on its feet.
    pub(super) fn stand_up(&mut self, lineup: &Lineup, who: Id) {
        let (side, status) = (lineup[who].side, self.status_mut(who));
        (status.life, status.death_saves_passed, status.death_saves_failed) =
            (Life::Standing, 0, 0);
        let standing = &mut self.standing[side as usize];
        standing.insert(standing.partition_point(|id| *id < who), who);
        self.find_weakest(lineup, side);
    }

    pub(super) fn arrive(&mut self, lineup: &Lineup, who: Id, split_from: Option<Id>) {
        if let Some(whole) = split_from {
            let half = self[whole].hit_points / 2;
            self.status_mut(whole).hit_points -= half;
            self.status_mut(who).hit_points = half.min(self[who].max_hit_points);
        }
        self.stand_up(lineup, who);
        self.status_mut(who).aloft &= self.can_fly(lineup, who);
        self.pass_over_the_absent(lineup);
    }

    /// Takes `who` off the field, alive.
    pub(super) fn withdraw(&mut self, lineup: &Lineup, who: Id, life: Life) {
        let kept = if life == Life::Out { lineup.sets().takes_out } else { 0 };
        self.end_conditions(lineup, who, !kept);
        let status = self.status_mut(who);
        (status.life, status.aloft, status.guarding, status.opening) = (life, false, false, false);
        self.stop_standing::<true>(lineup, who);
    }

    /// Whether its turn is passed over. One who is out has it only to count down what put it out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_absent(&self, lineup: &Lineup, id: Id) -> bool {
        match self[id].life {
            Life::Coming | Life::Gone => true,
            Life::Out => self.is_out_for_good(lineup, id),
            _ => false,
        }
    }

    /// Between two turns, moves on to the next who is there.
    #[inline]
    pub(super) fn pass_over_the_absent(&mut self, lineup: &Lineup) {
        let next_from = |state: &Self, first: usize| {
            (first..state.queue.len()).find(|place| !state.is_absent(lineup, state.queue[*place]))
        };
        if self.clock.phase == Phase::TurnStart {
            match next_from(self, self.place()) {
                Some(place) => self.clock.place = place as u8,
                None => self.begin_round::<true>(lineup),
            }
        }
        if self.clock.phase == Phase::RoundStart {
            self.clock.place = next_from(self, 0).unwrap_or(0) as u8;
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn begin_round<const RARE: bool>(&mut self, lineup: &Lineup) {
        (self.clock.place, self.clock.phase) = (0, Phase::RoundStart);
        self.clock.round += 1;
        if RARE {
            self.clock.early_round =
                (self.clock.early_round + 1).min(lineup.wave(self.wave()).last_early_round);
        }
    }
}
