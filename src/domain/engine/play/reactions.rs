//! Moves that are set off and not chosen, and concentration.

use super::Referee;
use crate::domain::chance::Chance;
use crate::domain::engine::action::Id;
use crate::domain::engine::compiled::conditions_in;
use crate::domain::engine::effect::{Effect, Ending, Sink};
use crate::domain::model::moves::{Aim, EndsOn, Trigger};
use crate::domain::model::side::Side;

impl<C: Chance, S: Sink, const MOVES: bool, const RARE: bool> Referee<'_, C, S, MOVES, RARE> {
    /// Makes the moves of `who` that wait for `trigger`. The picked enemy is `cause`, if it stands.
    #[inline(always)]
    pub(super) fn set_off(&mut self, who: Id, trigger: Trigger, cause: Option<Id>) {
        if self.has_reactions() {
            self.out_of_line().set_off_each(who, trigger, cause);
        }
    }

    fn set_off_each(&mut self, who: Id, trigger: Trigger, cause: Option<Id>) {
        let (lineup, mut has_spent) = (self.lineup, false);
        for (slot, own) in lineup[who].kit.set_off_by(trigger) {
            if !self.can_react(who, trigger) || has_spent && own.spends.is_some() {
                continue;
            }
            let mut picked = cause.filter(|id| self.state[*id].stands());
            if let Some(target) =
                self.state.target_if_due::<RARE>(lineup, who, own, &mut picked, self.chance)
            {
                has_spent |= own.spends.is_some();
                self.react(who, slot, target);
            }
        }
    }

    #[inline(always)]
    fn can_react(&self, who: Id, trigger: Trigger) -> bool {
        let status = &self.state[who];
        self.reacting_to.is_none()
            && self.state.is_fighting()
            && (status.stands() || trigger == Trigger::Falls)
            && !status.has(self.lineup.sets().loses_turn)
    }

    fn react(&mut self, who: Id, slot: u8, target: Id) {
        self.emit(Effect::Reacted { who, slot });
        self.reacting_to = self.lineup[who].own_move(slot).trigger;
        let cursor = self.start_move(who, slot, target);
        self.carry_out_cold(who, cursor);
        self.reacting_to = None;
    }

    /// The slot of the parry that `who` would make against `attacker`, and what it adds.
    #[inline(always)]
    pub(super) fn ready_parry(&self, who: Id, attacker: Id) -> Option<(u8, i32)> {
        let (lineup, state) = (self.lineup, &*self.state);
        if !self.has_reactions() {
            return None;
        }
        lineup[who].kit.reactions.iter().find_map(|&slot| {
            let own = lineup[who].own_move(slot);
            let Some(trigger @ Trigger::Parry(bonus)) = own.trigger else { return None };
            let is_due = self.can_react(who, trigger)
                && state.is_ready(lineup, who, own)
                && own.tests().all(|test| state.holds(lineup, who, own, test, attacker));
            is_due.then_some((slot, bonus as i32))
        })
    }

    pub(super) fn parry(&mut self, who: Id, slot: u8, attacker: Id) {
        let (lineup, own) = (self.lineup, self.lineup[who].own_move(slot));
        let target = match own.aim {
            Aim::Enemy | Aim::OtherEnemy => attacker,
            Aim::Ally => self.state.neediest(lineup, lineup[who].side, own.heals),
            Aim::Itself => who,
        };
        self.react(who, slot, target);
    }

    /// The conditions that `caster` holds on `bearer`.
    fn held(&self, caster: Id, bearer: Id) -> u64 {
        let lineup = self.lineup;
        let is_held = |condition: &u8| {
            let holder = lineup.condition(*condition).held_by;
            holder.is_some_and(|holder| self.state.counter(lineup, bearer, holder) == caster.0 + 1)
        };
        let conditions = conditions_in(self.state[bearer].conditions & lineup.sets().held);
        conditions.filter(is_held).fold(0, |set, condition| set | 1 << condition)
    }

    pub(super) fn is_concentrating(&self, caster: Id) -> bool {
        Side::BOTH
            .iter()
            .flat_map(|side| self.state.standing(*side))
            .any(|id| self.held(caster, *id) != 0)
    }

    pub(super) fn break_concentration(&mut self, caster: Id) {
        for side in Side::BOTH {
            for bearer in self.state.present(self.lineup, side) {
                self.end_conditions(bearer, self.held(caster, bearer), Ending::Concentration);
            }
        }
    }

    /// Ends the conditions that have an `escape`, and that `fallen` inflicted.
    pub(super) fn release_grips(&mut self, fallen: Id) {
        let lineup = self.lineup;
        for bearer in self.state.present(lineup, lineup[fallen].side.enemy()) {
            for condition in conditions_in(self.state[bearer].conditions & lineup.sets().gripped) {
                let grip = lineup.condition(condition).gripped_by;
                if grip.is_some_and(|grip| self.state.counter(lineup, bearer, grip) == fallen.0 + 1)
                {
                    self.end_conditions(bearer, 1 << condition, Ending::Release);
                }
            }
        }
    }

    /// Lets `target` react to an attack that is coming, and says whether it still comes.
    #[inline(always)]
    pub(super) fn gets_to_attack(&mut self, actor: Id, target: Id) -> bool {
        if !self.has_reactions() {
            return true;
        }
        self.set_off(target, Trigger::Attacked, Some(actor));
        !self.is_cut_short(actor)
            && self.state[target].stands()
            && !self.state[actor].has(self.lineup.sets().loses_turn)
    }

    /// Ends the conditions that an attack uses up, once it has been rolled and has dealt its damage.
    #[inline(always)]
    pub(super) fn use_up_conditions(&mut self, actor: Id, target: Id) {
        let ends_on = &self.lineup.sets().ends_on;
        self.end_conditions(actor, ends_on[EndsOn::Attacking as usize], Ending::Spent);
        self.end_conditions(target, ends_on[EndsOn::Attacked as usize], Ending::Spent);
    }

    /// A blow that is no attack uses up only those of them that changed its damage.
    pub(super) fn use_up_percents(&mut self, actor: Id, target: Id) {
        let sets = self.lineup.sets();
        let [attacking, attacked, _] = sets.ends_on;
        self.end_conditions(actor, attacking & sets.deals, Ending::Spent);
        self.end_conditions(target, attacked & sets.takes, Ending::Spent);
    }

    #[inline(always)]
    pub(super) fn after_attack(&mut self, actor: Id, target: Id, landed: bool) {
        self.set_off(target, if landed { Trigger::Hit } else { Trigger::Missed }, Some(actor));
    }
}
