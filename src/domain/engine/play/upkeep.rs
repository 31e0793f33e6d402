//! What happens in a turn before its moves, and after them.

use super::Referee;
use crate::domain::chance::{Chance, Roll};
use crate::domain::engine::action::Id;
use crate::domain::engine::apply::DEATH_SAVE_NEEDED;
use crate::domain::engine::compiled::{CompiledInfliction, conditions_in};
use crate::domain::engine::counters::Timer;
use crate::domain::engine::effect::{Effect, Ending, Healing, SavePurpose, Sink};
use crate::domain::engine::status::Life;
use crate::domain::model::moves::Trigger;

impl<C: Chance, S: Sink, const MOVES: bool, const RARE: bool> Referee<'_, C, S, MOVES, RARE> {
    /// Starts a turn that has something to see before its choice.
    pub(super) fn upkeep(&mut self, who: Id) {
        let was_stopped = self.state[who].regeneration_stopped;
        self.emit(Effect::TurnBegan { who });
        if self.state[who].life == Life::Down {
            let die =
                self.chance.die(Roll::Other, 20, None, &[2, DEATH_SAVE_NEEDED.into(), 20]).kept;
            self.emit(Effect::DeathSave { who, die });
        }
        if self.state[who].stands() {
            let amount =
                self.lineup[who].kit.regeneration.min(self.state.healable(self.lineup, who));
            if amount > 0 && was_stopped {
                self.emit(Effect::RegenerationFailed { who });
            } else if amount > 0 {
                self.emit(Effect::Healed { who, amount, by: Healing::Regeneration });
            }
            self.suffer_harm(who);
            self.set_off(who, Trigger::Turn, None);
        }
        if self.state.is_fighting() {
            self.end_turn_unless_it_can_act(who);
        }
    }

    fn suffer_harm(&mut self, who: Id) {
        let lineup = self.lineup;
        let harmful = self.state[who].conditions & lineup.sets().harm;
        if harmful == 0 {
            return;
        }
        let mut amount = 0_u32;
        for condition in conditions_in(harmful) {
            if let Some(harm) = &lineup.condition(condition).harm {
                let rolled =
                    self.chance.total(&harm.dice) * self.state.stacks(lineup, who, condition);
                amount =
                    amount.saturating_add(self.take_part(None, who, harm, rolled, false, false));
            }
        }
        self.emit(Effect::Harm { who, amount });
        self.after_wound(None, who, amount);
    }

    pub(super) fn end_turn_unless_it_can_act(&mut self, who: Id) {
        let loses_turn = self.state[who].has(self.lineup.sets().loses_turn);
        if loses_turn {
            self.emit(Effect::TurnLost { who });
        }
        if loses_turn || !self.state[who].stands() {
            self.end_turn(who);
        }
    }

    /// Whether the end of the turn of `who` may roll anything.
    #[inline(always)]
    pub(super) fn ends_with_dice(&self, who: Id) -> bool {
        let (lineup, profile) = (self.lineup, &self.lineup[who]);
        let recharges = |slot: &u8| self.state.is_recharging(lineup, who, profile.own_move(*slot));
        self.state[who].has(lineup.sets().until_save)
            || profile.kit.timed.iter().any(recharges)
            || self.has_reactions()
    }

    #[inline(always)]
    pub(super) fn end_turn(&mut self, who: Id) {
        let (lineup, status) = (self.lineup, &self.state[who]);
        let stands = status.stands();
        if stands && (status.conditions != 0 || !lineup[who].kit.timed.is_empty()) {
            self.out_of_line().count_down(who);
        }
        if stands && self.has_reactions() {
            for enemy in self.state.present(lineup, lineup[who].side.enemy()) {
                self.set_off(enemy, Trigger::EnemyTurn, Some(who));
            }
        }
        if self.state.is_fighting() {
            self.emit(Effect::TurnEnded);
        }
    }

    fn count_down(&mut self, who: Id) {
        let (lineup, conditions) = (self.lineup, self.state[who].conditions);
        let (mut shaken_off, mut run_out, mut worsened, mut worse) = (0, 0, 0, 0_u64);
        for condition in conditions_in(conditions & lineup.sets().until_save) {
            let place = lineup
                .condition(condition)
                .until_save
                .map_or(0, |it| self.state.counter(lineup, who, it));
            if let Some(save) =
                lineup.tables().repeated_saves.get(usize::from(place).wrapping_sub(1))
            {
                let passes =
                    self.save(who, save.save, save.needed, SavePurpose::ShakeOff(condition));
                shaken_off |= u64::from(passes) << condition;
                if let Some(next) = save.worsens.filter(|_| !passes) {
                    (worsened, worse) = (worsened | 1 << condition, worse | 1 << next);
                }
            }
        }
        for condition in conditions_in(conditions & lineup.sets().timed & !shaken_off) {
            let timer = lineup
                .condition(condition)
                .timer
                .map_or(0, |it| self.state.counter(lineup, who, it));
            run_out |= u64::from(Timer(timer).ends_this_turn()) << condition;
        }
        self.end_conditions(who, shaken_off, Ending::Save);
        self.end_conditions(who, worsened, Ending::Worsening);
        self.end_conditions(who, run_out, Ending::Time);
        self.emit(Effect::CountedDown { who });
        for condition in conditions_in(worse) {
            self.inflict(who, who, CompiledInfliction { condition, ..Default::default() });
        }
        for &slot in &lineup[who].kit.timed {
            let own = lineup[who].own_move(slot);
            if let Some((_, least)) =
                own.recharge.filter(|_| self.state.is_recharging(lineup, who, own))
            {
                let die = self.chance.die(Roll::Other, 6, None, &[least.into()]).kept;
                self.emit(Effect::Recharge { who, slot, die, ready: die >= least });
            }
        }
    }

    /// Ends those of `conditions` that `who` has.
    #[inline(always)]
    pub(super) fn end_conditions(&mut self, who: Id, conditions: u64, by: Ending) {
        for condition in conditions_in(self.state[who].conditions & conditions) {
            self.emit(Effect::ConditionEnded { who, condition, by });
        }
    }
}
