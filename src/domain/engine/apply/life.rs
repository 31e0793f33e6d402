//! Losing and regaining hit points, and the falling, dying and losing that follow.

use arrayvec::ArrayVec;

use super::DEATH_SAVE_NEEDED;
use crate::domain::classic::armor::absorb;
use crate::domain::engine::action::Id;
use crate::domain::engine::clock::Phase;
use crate::domain::engine::compiled::Conditions;
use crate::domain::engine::counters::Timer;
use crate::domain::engine::lineup::Lineup;
use crate::domain::engine::state::State;
use crate::domain::engine::status::Life;
use crate::domain::engine::under_way::DEATH_SAVES;
use crate::domain::model::side::Side;
use crate::domain::model::wave::TurnOrder;

impl State {
    #[cfg_attr(not(debug_assertions), inline(always))]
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
        let stood = self[who].stands();
        if MOVES && lineup[who].kit.death_saves && left_over < self[who].max_hit_points {
            self.status_mut(who).life = if stood { Life::Down } else { self[who].life };
            self.clock.anyone_was_down |= self.counts_as_a_drop(lineup, who);
        } else {
            self.die::<MOVES>(lineup, who);
        }
        self.lose_what_lingers::<MOVES>(lineup, who);
        if MOVES {
            // Its turn will not come to the step at which a cooldown stops being new.
            self.count_down_cooldowns(lineup, who, |timer| Timer::of(timer.turns(), false));
        }
        self.stop_standing::<MOVES>(lineup, who);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn counts_as_a_drop(&self, lineup: &Lineup, who: Id) -> bool {
        lineup[who].side == Side::Party && !lineup[who].footing.is_summoned
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn stop_standing<const MOVES: bool>(&mut self, lineup: &Lineup, who: Id) {
        let side = lineup[who].side;
        remove(&mut self.standing[side as usize], who);
        self.find_weakest(lineup, side);
        self.lose_if_beaten::<MOVES>(lineup, side);
        if MOVES && lineup.is_full() {
            self.pass_over_the_absent(lineup);
        }
    }

    /// A side is not beaten while one of it is still to come by itself.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn lose_if_beaten<const MOVES: bool>(&mut self, lineup: &Lineup, side: Side) {
        let is_coming =
            |id: Id| self[id].life == Life::Coming && lineup[id].footing.reserve.is_none();
        if self.standing(side).is_empty()
            && (!MOVES || self.is_fighting() && !self.present(lineup, side).any(is_coming))
        {
            self.lose_wave(lineup, side);
        }
    }

    pub(super) fn hurt_the_down(
        &mut self,
        lineup: &Lineup,
        who: Id,
        amount: u32,
        fails_twice: bool,
    ) {
        let status = self.status_mut(who);
        if amount > 0 {
            status.life = Life::Down;
            status.death_saves_failed += 1 + u8::from(fails_twice);
            if status.death_saves_failed >= DEATH_SAVES || amount >= status.max_hit_points {
                self.die_while_down(lineup, who);
            }
        }
    }

    fn die_while_down(&mut self, lineup: &Lineup, who: Id) {
        self.die::<true>(lineup, who);
        self.pass_over_the_absent(lineup);
    }

    pub(super) fn lose_maximum(&mut self, lineup: &Lineup, who: Id, amount: u32) {
        let total = self.maximum_lost(lineup, who).saturating_add(amount);
        self.set(lineup, who, lineup.tables().maximum_lost, total.min(u16::MAX.into()) as u16);
        if total >= self[who].max_hit_points && self[who].is_down() {
            self.die_while_down(lineup, who);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn die<const MOVES: bool>(&mut self, lineup: &Lineup, who: Id) {
        self.status_mut(who).life = Life::Dead;
        // One who dies in its own turn stays the actor until that turn ends.
        if !(MOVES && self.is_turn_of(who)) {
            self.leave_queue::<MOVES>(lineup, who);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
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
            let status = self.status_mut(id);
            status.life = match status.life {
                Life::Gone | Life::Coming => Life::Gone,
                // It is lost as it is, and does not survive.
                Life::Out => Life::Out,
                _ => Life::Dead,
            };
        }
        if lineup.is_full() {
            self.forget_the_turn(lineup);
            // What would have worn off has time to.
            for id in self.present(lineup, loser.enemy()) {
                let passing = lineup.sets().takes_out & !self.lasting_takes_out(lineup, id);
                self.end_conditions(lineup, id, passing);
            }
        }
        let clock = &mut self.clock;
        if loser == Side::Foes && clock.wave + 1 < lineup.wave_count() {
            clock.phase = Phase::WaveStart;
        } else {
            (clock.phase, clock.winner) = (Phase::Over, Some(loser.enemy()));
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn lose_what_lingers<const MOVES: bool>(&mut self, lineup: &Lineup, who: Id) {
        if MOVES && self[who].conditions != 0 {
            self.end_conditions(lineup, who, Conditions::MAX);
        }
        let status = self.status_mut(who);
        (status.ward, status.guarding, status.opening, status.aloft) = (0, false, false, false);
    }

    /// The most hit points that `who` can regain.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn healable(&self, lineup: &Lineup, who: Id) -> u32 {
        match self[who].has(lineup.sets().no_healing) {
            true => 0,
            false => self[who].wounds().saturating_sub(self.maximum_lost(lineup, who)),
        }
    }

    pub(super) fn heal(&mut self, lineup: &Lineup, who: Id, amount: u32) {
        let (side, status) = (lineup[who].side, self.status_mut(who));
        status.hit_points += amount;
        if status.is_down() && amount > 0 {
            self.stand_up(lineup, who);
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
#[cfg_attr(not(debug_assertions), inline(always))]
fn remove<const ROOM: usize>(list: &mut ArrayVec<Id, ROOM>, gone: Id) {
    let mut kept = 0;
    for place in 0..list.len() {
        let id = list[place];
        list[kept] = id;
        kept += usize::from(id != gone);
    }
    list.truncate(kept);
}
