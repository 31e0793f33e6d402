//! Whether a move lands: avoiding by percent, d20 attacks and saving throws.

use super::Referee;
use crate::domain::chance::{Chance, Die, Roll};
use crate::domain::engine::action::Id;
use crate::domain::engine::compiled::{
    CompiledAct, CompiledCheck, CompiledInfliction, CompiledSave, SaveId, conditions_in,
};
use crate::domain::engine::effect::{
    AttackResult, AttackRoll, Effect, SavePurpose, SaveResult, SaveRoll, Sink,
};
use crate::domain::model::moves::{Aim, Edge};

/// A save that fails by this much may inflict something worse.
const BADLY: i32 = 5;

/// How a move, or its rider, reaches one target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Landing {
    Missed,
    /// The target saved, and takes half of the damage and nothing else.
    Halved,
    Landed,
    /// The save failed by 5 or more, where that matters.
    FailedBadly,
    /// Its dice are rolled twice.
    CriticalHit,
    /// By the `critical` trait.
    Doubled,
}

impl Landing {
    #[inline(always)]
    pub fn lands(self) -> bool {
        !matches!(self, Self::Missed | Self::Halved)
    }
}

impl<C: Chance, S: Sink, const MOVES: bool, const RARE: bool> Referee<'_, C, S, MOVES, RARE> {
    #[inline(always)]
    pub(in crate::domain::engine) fn land(
        &mut self,
        actor: Id,
        act: &CompiledAct,
        target: Id,
    ) -> Landing {
        match act.check {
            _ if act.aim != Aim::Enemy => Landing::Landed,
            CompiledCheck::Sure => Landing::Landed,
            CompiledCheck::ToHit { bonus, crit_on } => {
                self.roll_to_hit(actor, target, bonus, crit_on)
            }
            CompiledCheck::Save(save) => {
                self.out_of_line().land_unless_saved(target, save, SavePurpose::Move, act.inflicts)
            }
            CompiledCheck::Avoid => {
                let (chance, edge, avoided) = self.try_to_avoid(actor, target);
                self.emit(Effect::AvoidRoll { actor, target, chance, edge, avoided });
                match self.lineup[actor].critical {
                    _ if avoided => Landing::Missed,
                    odds @ 1.. if !act.damage.is_empty() && self.chance.percent(odds) => {
                        Landing::Doubled
                    }
                    _ => Landing::Landed,
                }
            }
        }
    }

    /// The percent chance of each try, the attack's edge, and whether it was avoided.
    #[inline(always)]
    pub(in crate::domain::engine) fn try_to_avoid(
        &mut self,
        actor: Id,
        target: Id,
    ) -> (u8, Option<Edge>, bool) {
        let chance = self.state.avoid_chance_from::<RARE>(self.lineup, actor, target);
        let edge = if MOVES { self.state.edge(self.lineup, actor, target) } else { None };
        let avoided = match edge {
            None => self.chance.avoids(chance),
            Some(Edge::Advantage) => self.chance.avoids(chance) && self.chance.avoids(chance),
            Some(Edge::Disadvantage) => self.chance.avoids(chance) || self.chance.avoids(chance),
        };
        (chance as u8, edge, avoided)
    }

    #[inline(always)]
    fn roll_to_hit(&mut self, actor: Id, target: Id, bonus: i32, crit_on: i32) -> Landing {
        let lineup = self.lineup;
        let (edge, needed) = (
            self.state.edge(lineup, actor, target),
            self.state.total_to_hit::<RARE>(lineup, actor, target),
        );
        let bonus_dice = self.bonus_dice(actor);
        // A 1 misses and a 20 hits.
        let least_against = |needed: i32| (needed - bonus - bonus_dice).clamp(2, 20);
        let parry = self.ready_parry(target, actor);
        let (hits, beats_parry) =
            (least_against(needed), least_against(needed + parry.map_or(0, |it| it.1)));
        let crits =
            if self.state[target].has(lineup.sets().crits) { hits } else { crit_on.max(hits) };
        let die = self.chance.die(Roll::Attack, 20, edge, &[hits, beats_parry, crits]);
        let (result, landing) = match i32::from(die.kept) {
            kept if kept < hits => (AttackResult::Miss, Landing::Missed),
            kept if kept < beats_parry => (AttackResult::Parried, Landing::Missed),
            kept if kept < crits => (AttackResult::Hit, Landing::Landed),
            _ => (AttackResult::Critical, Landing::CriticalHit),
        };
        self.emit(Effect::AttackRoll(AttackRoll {
            actor,
            target,
            die,
            edge,
            bonus,
            bonus_dice,
            needed,
            result,
        }));
        if let (AttackResult::Parried, Some((slot, _))) = (result, parry) {
            self.out_of_line().parry(target, slot, actor);
        }
        landing
    }

    #[inline(always)]
    fn bonus_dice(&mut self, who: Id) -> i32 {
        let lineup = self.lineup;
        let mut sum = 0;
        for condition in conditions_in(self.state[who].conditions & lineup.sets().bonus) {
            if let Some((dice, lowest)) = &lineup.condition(condition).bonus {
                sum += self.chance.total(dice) as i32 + lowest;
            }
        }
        sum
    }

    pub(super) fn land_unless_saved(
        &mut self,
        who: Id,
        save: CompiledSave,
        purpose: SavePurpose,
        threat: Option<CompiledInfliction>,
    ) -> Landing {
        let roll = self.roll_save(who, save.save, save.needed, purpose, threat);
        let can_worsen = threat.is_some_and(|it| it.by_five.is_some());
        let is_bad =
            can_worsen && roll.result == SaveResult::Failed && roll.total() <= save.needed - BADLY;
        match (roll.result.passes(), save.halves) {
            (false, _) if is_bad => Landing::FailedBadly,
            (false, _) => Landing::Landed,
            (true, true) => Landing::Halved,
            (true, false) => Landing::Missed,
        }
    }

    /// Says whether it passes.
    pub(super) fn save(
        &mut self,
        who: Id,
        save: SaveId,
        needed: i32,
        purpose: SavePurpose,
    ) -> bool {
        let threat = match purpose {
            SavePurpose::ShakeOff(condition) => {
                Some(CompiledInfliction { condition, ..Default::default() })
            }
            _ => None,
        };
        self.roll_save(who, save, needed, purpose, threat).result.passes()
    }

    /// `threat` is what a failure would inflict, or leave it with.
    #[inline(always)]
    fn roll_save(
        &mut self,
        who: Id,
        save: SaveId,
        needed: i32,
        purpose: SavePurpose,
        threat: Option<CompiledInfliction>,
    ) -> SaveRoll {
        let (lineup, kit) = (self.lineup, &self.lineup[who].kit);
        let (bonus, die, bonus_dice) = (kit.save_bonus(save), Die::default(), 0);
        let mut roll = SaveRoll {
            who,
            save,
            purpose,
            die,
            bonus,
            bonus_dice,
            needed,
            result: SaveResult::Helpless,
        };
        if !self.state[who].has(lineup.sets().fails[usize::from(save)]) {
            roll.bonus_dice = self.bonus_dice(who);
            let resists = threat.is_some_and(|it| kit.resists >> it.condition & 1 == 1);
            let edge = (kit.save_advantage || resists).then_some(Edge::Advantage);
            let least = needed - bonus - roll.bonus_dice;
            let kind = if purpose == SavePurpose::Move { Roll::Save } else { Roll::Other };
            roll.die = match threat.and_then(|it| it.by_five) {
                Some(_) => self.chance.die(kind, 20, edge, &[least - BADLY + 1, least]),
                None => self.chance.die(kind, 20, edge, &[least]),
            };
            roll.result = if i32::from(roll.die.kept) >= least {
                SaveResult::Passed
            } else {
                SaveResult::Failed
            };
        }
        let can_resist =
            kit.legendary_resistance.is_some_and(|left| self.state.counter(lineup, who, left) > 0)
                && !matches!(purpose, SavePurpose::Fortitude | SavePurpose::Concentration);
        if can_resist && !roll.result.passes() {
            roll.result = SaveResult::Resisted;
        }
        self.emit(Effect::Save(roll));
        roll
    }
}
