//! The one function that changes a state.
//!
//! Falling, dying and winning are not effects but follow from them here, so no list of effects can
//! leave a state in which they are overdue.

mod conditions;
mod field;
mod life;
mod wave;

use std::hint::cold_path;

use super::action::{Action, Id};
use super::clock::{Cursor, Phase, TurnFlags};
use super::compiled::{CompiledMove, Slot};
use super::counters::{Counter, Timer};
use super::effect::{Effect, Healing};
use super::lineup::Lineup;
use super::sources::until_code;
use super::state::State;
use super::status::{Life, Status};
use crate::domain::classic::armor::absorb;
use crate::domain::engine::compiled::RuleId;
use crate::domain::model::moves::Until;
use crate::domain::model::rules::Once;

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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn apply_with<const MOVES: bool, const RARE: bool>(
        &mut self,
        lineup: &Lineup,
        effect: &Effect,
    ) {
        match *effect {
            Effect::WaveBegan => self.begin_wave(lineup),
            Effect::Rolled { who, health, rolled } => {
                let left = lineup[who].footing.starts_with.filter(|_| RARE).unwrap_or(health);
                let status = self.status_mut(who);
                (status.hit_points, status.max_hit_points, status.rolled) =
                    (left, health.max(left), rolled);
            }
            Effect::WeaponTossed { who, weapon } => self.status_mut(who).weapon = weapon,
            Effect::Initiative { who, die } => {
                let total = i32::from(die) + lineup[who].kit.initiative;
                self.status_mut(who).priority = (total + INITIATIVE_OFFSET) as u8;
            }
            Effect::Ordered { leader } => {
                (self.clock.leader, self.clock.phase) = (leader, Phase::RoundStart);
                self.line_up(lineup);
                if RARE && lineup.is_full() {
                    self.take_places(lineup);
                }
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
            Effect::Harm { who, amount, .. } => self.lose_hit_points::<MOVES>(lineup, who, amount),
            Effect::Chose { who, action } => {
                if MOVES {
                    let before = std::mem::replace(&mut self.clock.phase, Phase::TurnEnd);
                    if let Action::Own { index: slot, .. } = action {
                        self.pay_for_choice::<RARE>(lineup, who, slot);
                    } else if RARE && action.is_shift() {
                        self.clock.phase = before;
                        self.note(lineup, TurnFlags::SHIFTED, true);
                        self.note(lineup, TurnFlags::THROUGH, action == Action::BreakThrough);
                    }
                }
            }
            Effect::Reacted { who, slot } | Effect::Paid { who, slot } => {
                self.use_up(lineup, who, lineup[who].own_move(slot))
            }
            Effect::RoundBegan => {
                (self.clock.place, self.clock.phase) = (0, Phase::TurnStart);
                self.pass_over_the_absent(lineup);
            }
            Effect::Rule { who, rule, level } => self.pay_for_rule(lineup, who, rule, level),
            Effect::RuleStopped { who, rule } => {
                self.set(lineup, who, lineup[who].rule(rule).skip, 1)
            }
            Effect::RuleSkipped { who, rule } => {
                self.set(lineup, who, lineup[who].rule(rule).skip, 0)
            }
            Effect::ActsAgain { .. } => {
                (self.clock.phase, self.clock.extra_moves) =
                    (Phase::Main, self.clock.extra_moves + 1)
            }
            Effect::Moved { who, rank, aloft, .. } => {
                let status = self.status_mut(who);
                (status.rank, status.aloft) = (rank, aloft);
            }
            Effect::Arrived { who, by, splits } => self.arrive(lineup, who, by.filter(|_| splits)),
            Effect::Left { who, .. } => self.withdraw(lineup, who, Life::Gone),
            Effect::AvoidRoll { actor, .. }
            | Effect::AttackRoll(super::effect::AttackRoll { actor, .. })
                if RARE =>
            {
                self.note(lineup, TurnFlags::ATTACK, self.actor() == actor);
            }
            Effect::Attack(attack) => {
                if RARE {
                    self.note(lineup, TurnFlags::ATTACK, self.actor() == attack.actor);
                }
                let actor = self.status_mut(attack.actor);
                (actor.opening, actor.spell_prepared) = (false, attack.spell_kept);
                actor.weapon = attack.next_weapon;
            }
            Effect::Prepared { who } => self.status_mut(who).spell_prepared = true,
            Effect::Exposed { who } => self.status_mut(who).exposed = true,
            Effect::Guarded { who } => self.status_mut(who).guarding = true,
            Effect::Opening { who } => self.status_mut(who).opening = true,
            Effect::Damage(damage) if RARE && self[damage.target].is_down() => {
                self.hurt_the_down(lineup, damage.target, damage.amount, damage.fails_twice);
            }
            Effect::Damage(damage) => {
                let target = self.status_mut(damage.target);
                let past_ward =
                    if RARE { absorb(&mut target.ward, damage.amount) } else { damage.amount };
                let mut loss = absorb(&mut target.durability, past_ward);
                if RARE && damage.stays_at > 0 {
                    (target.hit_points, loss) = (damage.stays_at.min(target.max_hit_points), 0);
                    self.find_weakest(lineup, lineup[damage.target].side);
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
            Effect::Inflicted {
                who,
                condition,
                turns,
                until_save,
                held_by,
                gripped_by,
                by,
                until,
            } => {
                self.inflict(lineup, who, condition, turns, until_save, held_by);
                let ties = lineup.condition(condition);
                self.set(lineup, who, ties.gripped_by, gripped_by.map_or(0, |id| id.0 + 1));
                self.set(lineup, who, ties.source, by.map_or(0, |id| id.0 + 1));
                self.set(lineup, who, ties.until, until_code(until));
                if RARE {
                    self.feel(lineup, who, condition);
                }
            }
            Effect::MaximumLost { who, amount } => self.lose_maximum(lineup, who, amount),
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
            Effect::TurnEnded => self.pass_turn::<MOVES, RARE>(lineup),
            Effect::Part(_)
            | Effect::Save(_)
            | Effect::Cancelled { .. }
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn status_mut(&mut self, id: Id) -> &mut Status {
        &mut self.statuses[id.index()]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn counter_mut(&mut self, lineup: &Lineup, id: Id, counter: Counter) -> &mut u16 {
        &mut self.counters[lineup[id].first_counter + usize::from(counter.0)]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn spend(&mut self, lineup: &Lineup, id: Id, counter: Option<Counter>, points: u16) {
        if let Some(counter) = counter {
            let left = self.counter_mut(lineup, id, counter);
            *left = left.saturating_sub(points);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn set(&mut self, lineup: &Lineup, id: Id, counter: Option<Counter>, value: u16) {
        if let Some(counter) = counter {
            *self.counter_mut(lineup, id, counter) = value;
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_turn(&mut self, lineup: &Lineup, who: Id) {
        self.status_mut(who).reacted = false;
        for counter in &lineup[who].kit.once[Once::Round as usize] {
            *self.counter_mut(lineup, who, *counter) = 0;
        }
        if lineup.sets().until != 0 {
            self.bring_ends_near(lineup, who);
        }
        for pool in lineup[who].kit.pools.iter().filter(|pool| pool.refreshes) {
            *self.counter_mut(lineup, who, pool.counter) = pool.size;
        }
    }

    /// What lasts until the end of the next turn of `who` now lasts until the end of this one.
    fn bring_ends_near(&mut self, lineup: &Lineup, who: Id) {
        for bearer in self.everyone(lineup) {
            for condition in
                super::conditions_in(self.lasting(lineup, bearer, Until::EndOfNextTurn, who))
            {
                self.set(
                    lineup,
                    bearer,
                    lineup.condition(condition).until,
                    until_code(Some(Until::EndOfTurn)),
                );
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn note(&mut self, lineup: &Lineup, flag: TurnFlags, is_so: bool) {
        self.clock.turn.0 |= (flag.0 & lineup.turn_flags().0) * u8::from(is_so);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pay_for_choice<const RARE: bool>(&mut self, lineup: &Lineup, who: Id, slot: Slot) {
        let made = lineup[who].own_move(slot);
        if made.quick {
            self.clock.phase = Phase::Main;
        }
        if RARE && made.quick {
            self.note(lineup, TurnFlags::QUICK, true);
            self.note(lineup, TurnFlags::QUICK_SPELL, made.nature.spell_level.is_some());
        }
        if made.has_limits {
            self.use_up(lineup, who, made);
        }
    }

    fn pay_for_rule(&mut self, lineup: &Lineup, who: Id, rule: RuleId, level: u8) {
        let (rule, pools) = (lineup[who].rule(rule), &lineup[who].kit.pools);
        let price = &rule.price;
        self.set(lineup, who, rule.once.map(|it| it.0), 1);
        self.spend(lineup, who, rule.uses, 1);
        self.status_mut(who).reacted |= price.reaction;
        let slot = price.slots.iter().find(|it| it.0 == level).map(|it| (it.1, 1));
        for (pool, points) in price.points.iter().map(|it| (it.pool, it.points)).chain(slot) {
            self.spend(lineup, who, Some(pools[usize::from(pool)].counter), points);
        }
        self.note(lineup, TurnFlags::QUICK, price.quick);
        self.note(lineup, TurnFlags::SLOT, slot.is_some() && self.is_turn_of(who));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn use_up(&mut self, lineup: &Lineup, who: Id, made: &CompiledMove) {
        self.note(lineup, TurnFlags::SLOT, made.takes_slot && self.is_turn_of(who));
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pass_turn<const MOVES: bool, const RARE: bool>(&mut self, lineup: &Lineup) {
        let dead_actor = MOVES.then(|| self.actor()).filter(|actor| !self[*actor].is_alive());
        (self.clock.place, self.clock.phase) = (self.clock.place + 1, Phase::TurnStart);
        if let Some(actor) = dead_actor {
            self.leave_queue::<MOVES>(lineup, actor);
        }
        if self.place() >= self.queue.len() {
            cold_path();
            self.begin_round::<RARE>(lineup);
        }
        if RARE && lineup.is_full() {
            self.forget_the_turn(lineup);
            self.pass_over_the_absent(lineup);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn forget_the_turn(&mut self, lineup: &Lineup) {
        (self.clock.turn, self.clock.extra_moves) = (TurnFlags::default(), 0);
        lineup.once_a_turn().iter().for_each(|place| self.counters[*place] = 0);
    }
}
