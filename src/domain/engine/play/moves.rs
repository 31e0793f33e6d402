//! A move: each of its steps, on each of its targets.

use super::Referee;
use super::blow::Blow;
use super::rolls::Landing;
use crate::domain::chance::Chance;
use crate::domain::engine::action::Id;
use crate::domain::engine::choices::is_eligible;
use crate::domain::engine::clock::{Cursor, StepPart};
use crate::domain::engine::compiled::{
    CompiledAct, CompiledInfliction, CompiledMove, CompiledStep, Does,
};
use crate::domain::engine::effect::{Effect, Ending, Healing, SavePurpose, Sink};
use crate::domain::model::moves::Aim;

impl<C: Chance, S: Sink, const MOVES: bool, const RARE: bool> Referee<'_, C, S, MOVES, RARE> {
    #[inline(always)]
    pub(super) fn start_move(&mut self, actor: Id, slot: u8, picked: Id) -> Cursor {
        if RARE && self.lineup[actor].own_move(slot).concentration {
            self.out_of_line().break_concentration(actor);
        }
        Cursor { slot, picked: Some(picked), ..Cursor::default() }
    }

    /// Goes on with a move from `at`, and says where it stopped if that is short of its end.
    #[inline(always)]
    pub(super) fn carry_out(&mut self, actor: Id, mut at: Cursor) -> Option<Cursor> {
        let made = self.lineup[actor].own_move(at.slot);
        let pauses = self.chance.pauses() && self.reacting_to.is_none();
        loop {
            let step = made.steps.get(usize::from(at.step))?;
            let is_made = at.stage != StepPart::Aim || self.aim(actor, made, step, &mut at);
            let has_more = match &step.does {
                _ if !is_made => false,
                Does::Basic(basic) => {
                    if RARE && self.state.allows_basic(self.lineup, actor, *basic, at.target) {
                        self.basic_move::<true>(actor, *basic, at.target);
                    }
                    false
                }
                Does::Act(act) => self.act(actor, act, &mut at),
            };
            if self.is_cut_short(actor) || !has_more && usize::from(at.step) + 1 == made.steps.len()
            {
                return None;
            }
            if !has_more {
                let picked = at.picked.filter(|id| self.state[*id].stands());
                at = Cursor { slot: at.slot, step: at.step + 1, picked, ..Cursor::default() };
            }
            if pauses {
                return Some(at);
            }
        }
    }

    /// One copy of [`Referee::carry_out`] for all callers that are not hot.
    #[inline(never)]
    pub(super) fn carry_out_cold(&mut self, actor: Id, at: Cursor) -> Option<Cursor> {
        self.out_of_line().carry_out(actor, at)
    }

    /// Starts a step: finds its first target, and makes the rolls that all its targets share.
    /// Says whether the step is made.
    #[inline(always)]
    fn aim(
        &mut self,
        actor: Id,
        made: &CompiledMove,
        step: &CompiledStep,
        at: &mut Cursor,
    ) -> bool {
        let (lineup, does) = (self.lineup, &step.does);
        at.first = match (does.aim(), at.picked) {
            (_, Some(picked)) if !made.has_steps => picked,
            (Aim::Enemy, Some(picked)) => picked,
            (Aim::Enemy | Aim::OtherEnemy, _) => {
                *at.picked.insert(self.state.pick_enemy::<RARE>(lineup, actor, self.chance))
            }
            (Aim::Ally, _) => self.state.neediest(lineup, lineup[actor].side, does.heals()),
            (Aim::Itself, _) => actor,
        };
        (at.target, at.stage) = (at.first, StepPart::Strike);
        if made.has_steps {
            let enemy = at.picked.unwrap_or(at.first);
            if RARE
                && !step.needs.iter().all(|test| self.state.holds(lineup, actor, made, test, enemy))
            {
                return false;
            }
            self.emit(Effect::Step { who: actor, slot: at.slot, step: at.step });
        }
        let Does::Act(act) = does else { return true };
        if let Some(gain) = act.gains.filter(|_| RARE) {
            let room = lineup[actor].kit.pools[usize::from(gain.pool)].size
                - self.state.pool_points(lineup, actor, gain.pool);
            self.emit(Effect::Gained {
                who: actor,
                pool: gain.pool,
                points: gain.points.min(room),
            });
        }
        if act.shares_its_roll {
            for (roll, part) in at.shared.iter_mut().zip(&act.damage) {
                *roll = self.chance.total(&part.dice);
            }
        }
        true
    }

    /// Strikes the present target, or plays the rider on it. Says whether the step has more to do.
    #[inline(always)]
    fn act(&mut self, actor: Id, act: &CompiledAct, at: &mut Cursor) -> bool {
        let target = at.target;
        // Only a reaction can have killed a target, or aim at its own dead maker.
        if self.has_reactions() && !self.state[target].is_alive() {
            return false;
        }
        let lands = if at.stage == StepPart::Rider {
            self.out_of_line().ride(actor, act, target);
            true
        } else {
            if RARE && act.is_attack() && !self.gets_to_attack(actor, target) {
                return false;
            }
            self.strike(actor, act, at)
        };
        if at.stage == StepPart::Strike
            && lands
            && act.rider.is_some()
            && self.state[target].stands()
        {
            at.stage = StepPart::Rider;
            return true;
        }
        if RARE && act.is_attack() {
            self.after_attack(actor, target, lands);
        }
        (at.done, at.stage) = (at.done + 1, StepPart::Strike);
        at.done < act.reach && self.next_target(act, at).map(|next| at.target = next).is_some()
    }

    /// The next in listed order, wrapping round as far as the first.
    #[inline(always)]
    fn next_target(&self, act: &CompiledAct, at: &Cursor) -> Option<Id> {
        let present = self.lineup.present(self.lineup[at.target].side, self.state.wave());
        let onward = (at.target.0 + 1..present.end).chain(present.start..at.target.0).map(Id);
        let heals = act.heal.is_some() && act.aim == Aim::Ally;
        onward.take_while(|id| *id != at.first).find(|id| is_eligible(&self.state[*id], heals))
    }

    /// All of a move on one target but its rider. Says whether it landed.
    #[inline(always)]
    fn strike(&mut self, actor: Id, act: &CompiledAct, at: &Cursor) -> bool {
        let who = at.target;
        let landing = self.land(actor, act, who);
        if self.has_reactions() && self.is_cut_short(actor) {
            return false;
        }
        let percent =
            if RARE && self.state[who].has(act.exploits.0) { act.exploits.1 } else { 100 };
        let shared = act.shares_its_roll.then_some(&at.shared);
        let lost = self.blow(actor, who, &Blow { parts: &act.damage, landing, shared, percent });
        if RARE && act.is_attack() {
            self.use_up_conditions(actor, who);
        } else if RARE && !act.damage.is_empty() && landing.lands() {
            self.use_up_percents(actor, who);
        }
        if !act.does_more {
            return landing.lands();
        }
        if let Some(save) = act
            .withers
            .filter(|_| lost > 0 && self.state[who].is_alive() && self.state.is_fighting())
            && !save.is_some_and(|save| {
                self.out_of_line().save(who, save.save, save.needed, SavePurpose::Rider)
            })
        {
            self.emit(Effect::Withered { who, amount: lost });
        }
        if act.drain > 0 && lost > 0 && self.state[actor].stands() {
            let amount = (lost * act.drain / 100).min(self.state.healable(self.lineup, actor));
            self.emit(Effect::Healed { who: actor, amount, by: Healing::Drain });
        }
        if !landing.lands() || self.is_cut_short(actor) {
            return landing.lands();
        }
        if let Some(dice) = act.heal.as_ref().filter(|_| self.state[who].is_alive()) {
            let amount = self.chance.total(dice).min(self.state.healable(self.lineup, who));
            self.emit(Effect::Healed { who, amount, by: Healing::Move });
        }
        if self.state[who].stands() {
            if let Some(dice) = &act.ward {
                let amount = self.chance.total(dice);
                self.emit(Effect::Warded { who, amount });
            }
            self.end_conditions(who, act.cures, Ending::Cure);
            if let Some(given) = act.inflicts {
                self.out_of_line().inflict(actor, who, after(landing, given));
            }
        }
        true
    }

    fn ride(&mut self, actor: Id, act: &CompiledAct, who: Id) {
        let Some(rider) = &act.rider else { return };
        let landing = rider.save.map_or(Landing::Landed, |save| {
            self.land_unless_saved(who, save, SavePurpose::Rider, rider.inflicts)
        });
        self.blow(actor, who, &Blow { parts: &rider.damage, landing, shared: None, percent: 100 });
        if let Some(given) = rider.inflicts.filter(|_| landing.lands() && self.state[who].stands())
        {
            self.inflict(actor, who, after(landing, given));
        }
    }

    pub(super) fn inflict(&mut self, actor: Id, who: Id, given: CompiledInfliction) {
        let (lineup, CompiledInfliction { condition, turns, until_save, .. }) =
            (self.lineup, given);
        if lineup[who].kit.immune >> condition & 1 == 1 {
            return self.emit(Effect::Immune { who, condition });
        }
        let held_by = given.concentration.then_some(actor);
        let gripped_by = given.grips.then_some(actor);
        self.emit(Effect::Inflicted { who, condition, turns, until_save, held_by, gripped_by });
        if lineup[who].kit.concentrates && self.state[who].has(lineup.sets().loses_turn) {
            self.break_concentration(who);
        }
    }
}

/// What is inflicted, by how the save went. No save ends the worse of two conditions.
#[inline(always)]
fn after(landing: Landing, given: CompiledInfliction) -> CompiledInfliction {
    match given.by_five.filter(|_| landing == Landing::FailedBadly) {
        Some(condition) => CompiledInfliction { condition, until_save: 0, ..given },
        None => given,
    }
}
