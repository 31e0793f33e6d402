//! Losing and regaining hit points, and the falling, dying and losing that follow.

use arrayvec::ArrayVec;

use super::DEATH_SAVE_NEEDED;
use crate::domain::classic::armor::absorb;
use crate::domain::engine::action::Id;
use crate::domain::engine::clock::Phase;
use crate::domain::engine::counters::Timer;
use crate::domain::engine::lineup::Lineup;
use crate::domain::engine::state::State;
use crate::domain::engine::status::Life;
use crate::domain::model::side::Side;
use crate::domain::model::wave::TurnOrder;

/// So many passed death saves make one stable, and so many failed ones kill.
const DEATH_SAVES: u8 = 3;

impl State {
    #[inline(always)]
    pub(super) fn lose_hit_points<const MOVES: bool>(
        &mut self,
        lineup: &Lineup,
        who: Id,
        loss: u32,
    ) {
        let status = self.status_mut(who);
        let left_over = absorb(&mut status.hit_points, loss);
        if status.hit_points == 0 {
            return self.fall::<MOVES>(lineup, who, left_over);
        }
        // A test for "it is the weakest already" would be guessed wrong for random targets.
        let side = lineup[who].side;
        if lineup[who].is_picked_if_weakest {
            let rank = self.weakness_rank(who).min(self.weakness_rank(self.weakest[side as usize]));
            self.weakest[side as usize] = Id(rank as u16);
        }
    }

    #[inline(never)]
    fn fall<const MOVES: bool>(&mut self, lineup: &Lineup, who: Id, left_over: u32) {
        let side = lineup[who].side;
        let stood = self[who].stands();
        if MOVES && lineup[who].kit.death_saves && left_over < self[who].max_hit_points {
            self.status_mut(who).life = if stood { Life::Down } else { self[who].life };
            self.clock.anyone_was_down |= side == Side::Party;
        } else {
            self.die::<MOVES>(lineup, who);
        }
        self.lose_what_lingers::<MOVES>(lineup, who);
        if MOVES {
            // Its turn will not come to the step at which a cooldown stops being new.
            self.count_down_cooldowns(lineup, who, |timer| Timer::of(timer.turns(), false));
        }
        remove(&mut self.standing[side as usize], who);
        self.find_weakest(lineup, side);
        if self.standing(side).is_empty() {
            self.lose_wave(lineup, side);
        }
    }

    #[inline(always)]
    fn die<const MOVES: bool>(&mut self, lineup: &Lineup, who: Id) {
        self.status_mut(who).life = Life::Dead;
        // One who dies in its own turn stays the actor until that turn ends.
        if !(MOVES && self.is_turn_of(who)) {
            self.leave_queue::<MOVES>(lineup, who);
        }
    }

    #[inline(always)]
    pub(super) fn leave_queue<const MOVES: bool>(&mut self, lineup: &Lineup, who: Id) {
        let earlier = self.queue[..self.place()].iter().filter(|id| **id == who).count();
        self.clock.place -= earlier as u8;
        remove(&mut self.queue, who);
        if MOVES && lineup.order() == TurnOrder::Initiative {
            self.number_priorities();
        }
    }

    fn lose_wave(&mut self, lineup: &Lineup, loser: Side) {
        for id in self.present(lineup, loser) {
            self.status_mut(id).life = Life::Dead;
        }
        let clock = &mut self.clock;
        if loser == Side::Foes && clock.wave + 1 < lineup.wave_count() {
            clock.phase = Phase::WaveStart;
        } else {
            (clock.phase, clock.winner) = (Phase::Over, Some(loser.enemy()));
        }
    }

    #[inline(always)]
    pub(super) fn lose_what_lingers<const MOVES: bool>(&mut self, lineup: &Lineup, who: Id) {
        if MOVES {
            self.end_conditions(lineup, who, u64::MAX);
        }
        let status = self.status_mut(who);
        (status.ward, status.guarding, status.opening) = (0, false, false);
    }

    pub(super) fn withered(&self, lineup: &Lineup, who: Id) -> u32 {
        lineup.tables().withered.map_or(0, |counter| self.counter(lineup, who, counter).into())
    }

    /// The most hit points that `who` can regain.
    #[inline(always)]
    pub fn healable(&self, lineup: &Lineup, who: Id) -> u32 {
        match self[who].has(lineup.sets().no_healing) {
            true => 0,
            false => self[who].wounds().saturating_sub(self.withered(lineup, who)),
        }
    }

    pub(super) fn heal(&mut self, lineup: &Lineup, who: Id, amount: u32) {
        let (side, status) = (lineup[who].side, self.status_mut(who));
        status.hit_points += amount;
        if status.is_down() && amount > 0 {
            (status.life, status.death_saves_passed, status.death_saves_failed) =
                (Life::Standing, 0, 0);
            let standing = &mut self.standing[side as usize];
            standing.insert(standing.partition_point(|id| *id < who), who);
        }
        self.find_weakest(lineup, side);
    }

    pub(super) fn count_death_save(&mut self, lineup: &Lineup, who: Id, die: u8) {
        let status = self.status_mut(who);
        match die {
            20 => return self.heal(lineup, who, 1),
            DEATH_SAVE_NEEDED.. => status.death_saves_passed += 1,
            1 => status.death_saves_failed += 2,
            _ => status.death_saves_failed += 1,
        }
        if status.death_saves_failed >= DEATH_SAVES {
            self.die::<true>(lineup, who);
        } else if status.death_saves_passed >= DEATH_SAVES {
            (status.life, status.death_saves_passed, status.death_saves_failed) =
                (Life::Stable, 0, 0);
        }
    }
}

/// `retain` would branch on each id, and a processor guesses that wrong.
#[inline(always)]
fn remove<const ROOM: usize>(list: &mut ArrayVec<Id, ROOM>, gone: Id) {
    let mut kept = 0;
    for place in 0..list.len() {
        let id = list[place];
        list[kept] = id;
        kept += usize::from(id != gone);
    }
    list.truncate(kept);
}
