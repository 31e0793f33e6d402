//! Conditions and cooldowns: their start, their timers and their end.

use crate::domain::engine::action::Id;
use crate::domain::engine::compiled::{ConditionId, Conditions, conditions_in};
use crate::domain::engine::counters::Timer;
use crate::domain::engine::lineup::Lineup;
use crate::domain::engine::state::State;
use crate::domain::engine::status::Life;

impl State {
    pub(super) fn inflict(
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end_conditions(&mut self, lineup: &Lineup, who: Id, conditions: Conditions) {
        for condition in conditions_in(self[who].conditions & conditions) {
            for counter in lineup.condition(condition).counters() {
                *self.counter_mut(lineup, who, counter) = 0;
            }
        }
        self.status_mut(who).conditions &= !conditions;
        if self[who].life == Life::Out
            && self.clock.winner != Some(lineup[who].side.enemy())
            && !self[who].has(lineup.sets().takes_out)
        {
            self.stand_up(lineup, who);
        }
        if self[who].aloft {
            self.status_mut(who).aloft = self.can_fly(lineup, who);
        }
    }

    /// What a new condition does to where its bearer is.
    pub(super) fn feel(&mut self, lineup: &Lineup, who: Id, condition: ConditionId) {
        let row = &lineup.condition(condition).row;
        self.status_mut(who).aloft = (self[who].aloft || row.flies) && self.can_fly(lineup, who);
        if row.takes_out {
            self.clock.anyone_was_down |=
                self.counts_as_a_drop(lineup, who) && self.is_out_for_good(lineup, who);
            self.withdraw(lineup, who, Life::Out);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn count_down(&mut self, lineup: &Lineup, who: Id) {
        for condition in conditions_in(self[who].conditions & lineup.sets().timed) {
            if let Some(timer) = lineup.condition(condition).timer {
                let timer = self.counter_mut(lineup, who, timer);
                *timer = Timer(*timer).counted_down().0;
            }
        }
        self.count_down_cooldowns(lineup, who, Timer::counted_down);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn count_down_cooldowns(
        &mut self,
        lineup: &Lineup,
        who: Id,
        count: fn(Timer) -> Timer,
    ) {
        let profile = &lineup[who];
        for (timer, _) in
            profile.kit.timed.iter().filter_map(|slot| profile.own_move(*slot).cooldown)
        {
            let timer = self.counter_mut(lineup, who, timer);
            *timer = count(Timer(*timer)).0;
        }
    }
}
