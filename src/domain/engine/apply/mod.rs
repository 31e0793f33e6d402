//! The one function that changes a state.
//!
//! Falling, dying and winning are not effects but follow from them here, so no list of effects can
//! leave a state in which they are overdue.

mod conditions;
mod life;
mod wave;

use std::hint::cold_path;

use super::action::{Action, Id};
use super::clock::{Cursor, Phase};
use super::compiled::CompiledMove;
use super::counters::{Counter, Timer};
use super::effect::{Effect, Healing, Part, SaveResult, Spared};
use super::lineup::Lineup;
use super::state::State;
use super::status::Status;
use crate::domain::classic::armor::absorb;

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
