//! The one function that changes a state.
//!
//! Falling, dying and winning are not effects but follow from them here, so no list of effects can
//! leave a state in which they are overdue.

use std::hint::cold_path;

use arrayvec::ArrayVec;

use super::action::{Action, Id};
use super::clock::{Cursor, Phase};
use super::compiled::{CompiledMove, ConditionId, conditions_in};
use super::counters::{Counter, Timer};
use super::effect::{Effect, Healing, Part, SaveResult, Spared};
use super::lineup::Lineup;
use super::state::State;
use super::status::{Life, Status};
use crate::domain::armor::absorb;
use crate::domain::side::Side;
use crate::domain::wave::{Rest, TurnOrder};

/// So many passed death saves make one stable, and so many failed ones kill.
const DEATH_SAVES: u8 = 3;
/// The least death save that passes.
pub const DEATH_SAVE_NEEDED: u8 = 10;
/// Keeps the lowest initiative above 0.
const INITIATIVE_OFFSET: i32 = 20;

impl State {
    /// Makes `effect` have happened, live or replayed.
    pub fn apply(&mut self, lineup: &Lineup, effect: &Effect) {
        self.apply_with::<true, true>(lineup, effect);
    }

    /// Without `MOVES` or `RARE`, it leaves out what cannot come up in a basic or a common lineup.
    #[inline(always)]
    pub(super) fn apply_with<const MOVES: bool, const RARE: bool>(
        &mut self,
        lineup: &Lineup,
        effect: &Effect,
    ) {
        match *effect {
            Effect::WaveBegan => self.begin_wave(lineup),
            Effect::Rolled { who, health, rolled } => {
                let status = self.status_mut(who);
                (status.hit_points, status.max_hit_points, status.rolled) =
                    (health, health, rolled);
            }
            Effect::WeaponTossed { who, weapon } => self.status_mut(who).weapon = weapon,
            Effect::Initiative { who, die } => {
                let total = i32::from(die) + lineup[who].kit.initiative;
                self.status_mut(who).priority = (total + INITIATIVE_OFFSET) as u8;
            }
            Effect::Ordered { leader } => {
                (self.clock.leader, self.clock.phase) = (leader, Phase::RoundStart);
                self.line_up(lineup);
            }
            Effect::TurnBegan { who } => {
                self.status_mut(who).guarding = false;
                if MOVES {
                    self.clock.phase = Phase::Quick;
                }
                if RARE {
                    self.begin_turn(lineup, who);
                }
            }
            Effect::DeathSave { who, die } => self.count_death_save(lineup, who, die),
            Effect::Harm { who, amount } => self.lose_hit_points::<MOVES>(lineup, who, amount),
            Effect::Chose { who, action } => {
                if MOVES {
                    self.clock.phase = Phase::TurnEnd;
                    if let Action::Use { slot, .. } = action {
                        self.pay_for(lineup, who, slot);
                    }
                }
            }
            Effect::Reacted { who, slot } => self.pay_for(lineup, who, slot),
            Effect::Attack(attack) => {
                let actor = self.status_mut(attack.actor);
                (actor.opening, actor.spell_prepared) = (false, attack.spell_kept);
                actor.weapon = attack.next_weapon;
            }
            Effect::Prepared { who } => self.status_mut(who).spell_prepared = true,
            Effect::Exposed { who } => self.status_mut(who).exposed = true,
            Effect::Guarded { who } => self.status_mut(who).guarding = true,
            Effect::Opening { who } => self.status_mut(who).opening = true,
            Effect::Save(save) => {
                if save.result == SaveResult::Resisted {
                    self.spend(lineup, save.who, lineup[save.who].kit.legendary_resistance, 1);
                }
            }
            Effect::Part(part) if RARE => self.stop_regeneration(lineup, &part),
            Effect::Damage(damage) => {
                let target = self.status_mut(damage.target);
                let past_ward =
                    if RARE { absorb(&mut target.ward, damage.amount) } else { damage.amount };
                let mut loss = absorb(&mut target.durability, past_ward);
                if let Some(spared) = damage.spared.filter(|_| RARE) {
                    loss = loss.min(target.hit_points.saturating_sub(1));
                    let relentless = lineup[damage.target].kit.relentless.map(|it| it.0);
                    self.spend(
                        lineup,
                        damage.target,
                        relentless.filter(|_| spared == Spared::Relentless),
                        1,
                    );
                }
                self.lose_hit_points::<MOVES>(lineup, damage.target, loss);
            }
            Effect::Healed { who, amount, by } => {
                self.status_mut(who).potions -= u8::from(by == Healing::Potion);
                self.heal(lineup, who, amount);
            }
            Effect::Warded { who, amount } => {
                let status = self.status_mut(who);
                status.ward = status.ward.max(amount);
            }
            Effect::Inflicted { who, condition, turns, until_save, held_by, gripped_by } => {
                self.inflict(lineup, who, condition, turns, until_save, held_by);
                let grip = lineup.condition(condition).gripped_by;
                self.set(lineup, who, grip, gripped_by.map_or(0, |id| id.0 + 1));
            }
            Effect::Withered { who, amount } => {
                let total = self.withered(lineup, who).saturating_add(amount);
                self.set(lineup, who, lineup.tables().withered, total.min(u16::MAX.into()) as u16);
            }
            Effect::ConditionEnded { who, condition, .. } => {
                self.end_conditions(lineup, who, 1 << condition)
            }
            Effect::Gained { who, pool, points } => {
                let pool = &lineup[who].kit.pools[usize::from(pool)];
                let left = self.counter_mut(lineup, who, pool.counter);
                *left = left.saturating_add(points).min(pool.size);
            }
            Effect::CountedDown { who } => self.count_down(lineup, who),
            Effect::Recharge { who, slot, ready, .. } => {
                let waits = lineup[who].own_move(slot).recharge.map(|it| it.0);
                self.spend(lineup, who, waits, ready.into());
            }
            Effect::TurnEnded => self.pass_turn::<MOVES>(lineup),
            Effect::Part(_)
            | Effect::RegenerationFailed { .. }
            | Effect::TurnLost { .. }
            | Effect::Step { .. }
            | Effect::AvoidRoll { .. }
            | Effect::AttackRoll(_)
            | Effect::Immune { .. } => {}
        }
    }

    /// Notes where the solver stops within a move. Nothing happens in the battle by this.
    pub(super) fn suspend(&mut self, cursor: Cursor) {
        let is_quick = self.clock.phase == Phase::Main;
        (self.cursor, self.clock.phase) =
            (cursor, if is_quick { Phase::MidQuick } else { Phase::MidMain });
    }

    /// Undoes [`State::suspend`].
    pub(super) fn resume(&mut self) -> Cursor {
        let is_quick = self.clock.phase == Phase::MidQuick;
        self.clock.phase = if is_quick { Phase::Main } else { Phase::TurnEnd };
        self.cursor
    }

    #[inline(always)]
    fn status_mut(&mut self, id: Id) -> &mut Status {
        &mut self.statuses[id.index()]
    }

    #[inline(always)]
    fn counter_mut(&mut self, lineup: &Lineup, id: Id, counter: Counter) -> &mut u16 {
        &mut self.counters[lineup[id].first_counter + usize::from(counter.0)]
    }

    #[inline(always)]
    fn spend(&mut self, lineup: &Lineup, id: Id, counter: Option<Counter>, points: u16) {
        if let Some(counter) = counter {
            let left = self.counter_mut(lineup, id, counter);
            *left = left.saturating_sub(points);
        }
    }

    #[inline(always)]
    fn set(&mut self, lineup: &Lineup, id: Id, counter: Option<Counter>, value: u16) {
        if let Some(counter) = counter {
            *self.counter_mut(lineup, id, counter) = value;
        }
    }

    fn reset(&mut self, lineup: &Lineup, id: Id, counter: Counter) {
        *self.counter_mut(lineup, id, counter) = lineup[id].kit.block.fresh[usize::from(counter.0)];
    }

    #[inline]
    fn begin_wave(&mut self, lineup: &Lineup) {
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

    #[inline(always)]
    fn begin_turn(&mut self, lineup: &Lineup, who: Id) {
        self.status_mut(who).regeneration_stopped = false;
        for pool in lineup[who].kit.pools.iter().filter(|pool| pool.refreshes) {
            *self.counter_mut(lineup, who, pool.counter) = pool.size;
        }
    }

    #[inline(always)]
    fn pay_for(&mut self, lineup: &Lineup, who: Id, slot: u8) {
        let made = lineup[who].own_move(slot);
        if made.quick && made.trigger.is_none() {
            self.clock.phase = Phase::Main;
        }
        if made.has_limits {
            self.use_up(lineup, who, made);
        }
    }

    fn use_up(&mut self, lineup: &Lineup, who: Id, made: &CompiledMove) {
        self.spend(lineup, who, made.uses, 1);
        if let Some(cost) = made.spends {
            self.spend(
                lineup,
                who,
                Some(lineup[who].kit.pools[usize::from(cost.pool)].counter),
                cost.points,
            );
        }
        if let Some((timer, turns)) = made.cooldown {
            *self.counter_mut(lineup, who, timer) = Timer::of(turns, self.is_turn_of(who)).0;
        }
        self.set(lineup, who, made.recharge.map(|it| it.0), 1);
    }

    #[inline(always)]
    fn stop_regeneration(&mut self, lineup: &Lineup, part: &Part) {
        let kit = &lineup[part.target].kit;
        if kit.regeneration > 0 && part.amount > 0 {
            let element = lineup.tables().part_elements[part.part as usize];
            self.status_mut(part.target).regeneration_stopped |=
                kit.affinity(element).stops_regeneration;
        }
    }

    #[inline(always)]
    fn lose_hit_points<const MOVES: bool>(&mut self, lineup: &Lineup, who: Id, loss: u32) {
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
    fn leave_queue<const MOVES: bool>(&mut self, lineup: &Lineup, who: Id) {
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
    fn lose_what_lingers<const MOVES: bool>(&mut self, lineup: &Lineup, who: Id) {
        if MOVES {
            self.end_conditions(lineup, who, u64::MAX);
        }
        let status = self.status_mut(who);
        (status.ward, status.guarding, status.opening) = (0, false, false);
    }

    fn withered(&self, lineup: &Lineup, who: Id) -> u32 {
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

    fn heal(&mut self, lineup: &Lineup, who: Id, amount: u32) {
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

    fn count_death_save(&mut self, lineup: &Lineup, who: Id, die: u8) {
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

    fn inflict(
        &mut self,
        lineup: &Lineup,
        who: Id,
        condition: ConditionId,
        turns: u8,
        until_save: u16,
        held_by: Option<Id>,
    ) {
        let rules = lineup.condition(condition);
        let had =
            if self[who].has(1 << condition) { self.stacks(lineup, who, condition) } else { 0 };
        self.end_conditions(lineup, who, rules.namesakes);
        self.status_mut(who).conditions |= 1 << condition;
        self.set(lineup, who, rules.timer, Timer::of(turns.into(), self.is_turn_of(who)).0);
        self.set(lineup, who, rules.until_save, until_save);
        self.set(lineup, who, rules.extra_stacks, had.min(rules.row.stacks - 1) as u16);
        self.set(lineup, who, rules.held_by, held_by.map_or(0, |id| id.0 + 1));
    }

    #[inline(always)]
    fn end_conditions(&mut self, lineup: &Lineup, who: Id, conditions: u64) {
        for condition in conditions_in(self[who].conditions & conditions) {
            for counter in lineup.condition(condition).counters() {
                *self.counter_mut(lineup, who, counter) = 0;
            }
        }
        self.status_mut(who).conditions &= !conditions;
    }

    #[inline]
    fn count_down(&mut self, lineup: &Lineup, who: Id) {
        for condition in conditions_in(self[who].conditions & lineup.sets().timed) {
            if let Some(timer) = lineup.condition(condition).timer {
                let timer = self.counter_mut(lineup, who, timer);
                *timer = Timer(*timer).counted_down().0;
            }
        }
        self.count_down_cooldowns(lineup, who, Timer::counted_down);
    }

    #[inline(always)]
    fn count_down_cooldowns(&mut self, lineup: &Lineup, who: Id, count: fn(Timer) -> Timer) {
        let profile = &lineup[who];
        for (timer, _) in
            profile.kit.timed.iter().filter_map(|slot| profile.own_move(*slot).cooldown)
        {
            let timer = self.counter_mut(lineup, who, timer);
            *timer = count(Timer(*timer)).0;
        }
    }

    #[inline(always)]
    fn pass_turn<const MOVES: bool>(&mut self, lineup: &Lineup) {
        let dead_actor = MOVES.then(|| self.actor()).filter(|actor| !self[*actor].is_alive());
        (self.clock.place, self.clock.phase) = (self.clock.place + 1, Phase::TurnStart);
        if let Some(actor) = dead_actor {
            self.leave_queue::<MOVES>(lineup, actor);
        }
        if self.place() >= self.queue.len() {
            cold_path();
            (self.clock.place, self.clock.phase) = (0, Phase::RoundStart);
            self.clock.round += 1;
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
