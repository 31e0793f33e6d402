//! Whether a move lands: avoiding by percent, d20 attacks and saving throws.

use super::Referee;
use crate::domain::chance::{Chance, Roll};
use crate::domain::engine::action::Id;
use crate::domain::engine::compiled::{
    CompiledAct, CompiledCheck, CompiledInfliction, CompiledSave, Conditions, conditions_in,
};
use crate::domain::engine::effect::{
    AttackResult, AttackRoll, Effect, SavePurpose, SaveResult, SaveRoll, Sink,
};
use crate::domain::engine::rules::{D20, Occasion};
use crate::domain::engine::state::State;
use crate::domain::model::battlefield::Range;
use crate::domain::model::moves::{Aim, Edge};
use crate::domain::model::rules::Moment;

/// How a move, or its rider, reaches one target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Landing {
    Missed,
    /// The target saved, and takes half of the damage and nothing else.
    Halved,
    Landed,
    /// Its dice are rolled twice.
    CriticalHit,
    /// By the `critical` trait.
    Doubled,
}

impl Landing {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn lands(self) -> bool {
        !matches!(self, Self::Missed | Self::Halved)
    }
}

impl<'a, C: Chance, S: Sink, const MOVES: bool, const RARE: bool>
    Referee<'a, '_, C, S, MOVES, RARE>
{
    /// Lets both sides prepare for an attack, and says whether it still comes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn gets_to_attack(
        &mut self,
        actor: Id,
        target: Id,
        occasion: &mut Occasion<'a>,
    ) -> bool {
        let (lineup, mark) = (self.lineup, self.mark());
        self.consult(Moment::Attacks, actor, Some(target), occasion);
        self.consult(Moment::IsAttacked, target, Some(actor), occasion);
        if self.mark() > mark {
            self.make_due(mark);
            if self.is_cut_short(actor)
                || !self.state[target].stands()
                || self.state[actor].has(lineup.sets().loses_turn)
            {
                return false;
            }
        }
        if let Some(nature) = occasion.nature {
            let edges = self.state.edges::<RARE>(lineup, actor, nature, target);
            occasion.edges = [0, 1].map(|it| edges[it] | occasion.edges[it]);
            if RARE {
                occasion.roll.needed += State::cover_against(lineup, nature, target);
            }
        }
        true
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn land(
        &mut self,
        actor: Id,
        act: &'a CompiledAct,
        target: Id,
        occasion: &mut Occasion<'a>,
    ) -> Landing {
        match act.check {
            _ if act.aim != Aim::Enemy => Landing::Landed,
            CompiledCheck::Sure => Landing::Landed,
            CompiledCheck::ToHit { bonus, crit_on } => {
                self.roll_to_hit(actor, target, (bonus, crit_on), occasion)
            }
            CompiledCheck::Save(save) => {
                self.land_unless_saved(target, save, SavePurpose::Move, act.inflicts, occasion)
            }
            CompiledCheck::Avoid => {
                let (chance, edge, avoided) = self.try_to_avoid(actor, target, occasion);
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn try_to_avoid(
        &mut self,
        actor: Id,
        target: Id,
        occasion: &Occasion<'_>,
    ) -> (u8, Option<Edge>, bool) {
        let harder = if RARE { occasion.roll.even() } else { 0 };
        let chance = self.state.avoid_chance_at::<RARE>(self.lineup, actor, target, harder);
        let edge = if MOVES { occasion.edge() } else { None };
        let avoided = match edge {
            None => self.chance.avoids(chance),
            Some(Edge::Advantage) => self.chance.avoids(chance) && self.chance.avoids(chance),
            Some(Edge::Disadvantage) => self.chance.avoids(chance) || self.chance.avoids(chance),
        };
        (chance as u8, edge, avoided)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn roll_to_hit(
        &mut self,
        actor: Id,
        target: Id,
        (bonus, crit_on): (i32, i32),
        occasion: &mut Occasion<'a>,
    ) -> Landing {
        let (lineup, edge, mark) = (self.lineup, occasion.edge(), self.mark());
        let mut roll = D20 {
            needed: occasion.roll.needed + self.state.total_to_hit::<RARE>(lineup, actor, target),
            bonus_dice: occasion.roll.bonus_dice + self.bonus_dice(actor),
            bonus,
            edge,
            is_attack: true,
            ..D20::default()
        };
        let is_afar = RARE && occasion.nature.is_some_and(|it| it.range == Some(Range::Ranged));
        let is_helpless =
            self.state[target].has(lineup.sets().crits) || RARE && self.state[target].is_down();
        let crit_on = if is_helpless && !is_afar {
            1
        } else {
            occasion.crit_on.filter(|_| RARE).map_or(crit_on, |it| it.min(crit_on))
        };
        let hits = roll.least(0);
        let mut die = self.chance.die(Roll::Attack, 20, edge, &[hits, crit_on.max(hits)]);
        let mut result = match i32::from(die.kept) {
            kept if kept < hits => AttackResult::Miss,
            kept if kept < crit_on => AttackResult::Hit,
            _ => AttackResult::Critical,
        };
        if self.has_rules() {
            occasion.roll = D20 { die: Some(die), ..roll };
            result = self.out_of_line().contest(actor, target, result, crit_on, occasion);
            (roll, die) = (occasion.roll, occasion.roll.die.unwrap_or(die));
        }
        let D20 { bonus_dice, needed, .. } = roll;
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
        self.make_due(mark);
        match result {
            AttackResult::Miss | AttackResult::Turned => Landing::Missed,
            AttackResult::Hit => Landing::Landed,
            AttackResult::Critical => Landing::CriticalHit,
        }
    }

    /// Lets the attacker's rules mend a miss, and then the defender's turn a hit.
    fn contest(
        &mut self,
        actor: Id,
        target: Id,
        rolled: AttackResult,
        crit_on: i32,
        occasion: &mut Occasion<'a>,
    ) -> AttackResult {
        if !rolled.lands() {
            self.consult(Moment::WouldMiss, actor, Some(target), occasion);
            if !self.passes(&mut occasion.roll) {
                return AttackResult::Miss;
            }
        }
        (occasion.critical, occasion.crit_on) =
            (self.reaches(&mut occasion.roll, crit_on), Some(crit_on));
        self.consult(Moment::WouldBeHit, target, Some(actor), occasion);
        match self.passes(&mut occasion.roll) {
            true if self.reaches(&mut occasion.roll, occasion.crit_on.unwrap_or(crit_on)) => {
                AttackResult::Critical
            }
            true => AttackResult::Hit,
            false => AttackResult::Turned,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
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

    /// `threat` is what a failure would inflict.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn land_unless_saved(
        &mut self,
        who: Id,
        save: CompiledSave,
        purpose: SavePurpose,
        threat: Option<CompiledInfliction>,
        occasion: &mut Occasion<'a>,
    ) -> Landing {
        (occasion.against, occasion.halves) =
            (threat.map_or(0, |it| 1 << it.condition), save.halves);
        match (self.roll_save(who, save, purpose, occasion), save.halves) {
            (false, _) => Landing::Landed,
            (true, true) => Landing::Halved,
            (true, false) => Landing::Missed,
        }
    }

    /// A save that is against no move. Says whether it passes.
    #[inline(never)]
    pub(super) fn save(
        &mut self,
        who: Id,
        save: CompiledSave,
        purpose: SavePurpose,
        against: Conditions,
    ) -> bool {
        let keeps_concentration = purpose == SavePurpose::Concentration;
        let mut occasion =
            Occasion { against, keeps_concentration, magical: save.magical, ..Occasion::default() };
        self.roll_save(who, save, purpose, &mut occasion)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn roll_save(
        &mut self,
        who: Id,
        CompiledSave { save, needed, is_flat, .. }: CompiledSave,
        purpose: SavePurpose,
        occasion: &mut Occasion<'a>,
    ) -> bool {
        let (lineup, kit, maker) = (self.lineup, &self.lineup[who].kit, occasion.maker);
        if is_flat {
            let die = self.chance.die(Roll::Other, 20, None, &[needed]);
            let result =
                if i32::from(die.kept) >= needed { SaveResult::Passed } else { SaveResult::Failed };
            self.emit(Effect::Save(SaveRoll {
                who,
                save,
                purpose,
                die,
                bonus: 0,
                bonus_dice: 0,
                needed,
                result,
            }));
            return result.passes();
        }
        (occasion.save, occasion.roll) =
            (Some(save), D20 { bonus: kit.save_bonus(save), needed, ..D20::default() });
        let status = &self.state[who];
        let is_helpless = status.has(lineup.sets().fails[usize::from(save)])
            || RARE && status.is_down() && lineup.tables().is_bodily(save);
        let mut passes = false;
        if !is_helpless {
            occasion.edges[0] = kit.resists & occasion.against != 0;
            self.consult(Moment::Saves, who, maker, occasion);
            occasion.roll.bonus_dice += self.bonus_dice(who);
            let (least, edge) = (occasion.roll.least(0), occasion.edge());
            let kind = if purpose == SavePurpose::Move { Roll::Save } else { Roll::LesserSave };
            let die = self.chance.die(kind, 20, edge, &[least]);
            (occasion.roll.die, occasion.roll.edge, passes) =
                (Some(die), edge, i32::from(die.kept) >= least);
        }
        if self.has_rules() && !passes {
            self.consult(Moment::WouldFailSave, who, maker, occasion);
            passes = self.passes(&mut occasion.roll);
        }
        let D20 { die, bonus, bonus_dice, verdict, .. } = occasion.roll;
        let result = match (passes, verdict) {
            (true, Some(_)) => SaveResult::Overruled,
            (true, None) => SaveResult::Passed,
            (false, _) if is_helpless => SaveResult::Helpless,
            (false, _) => SaveResult::Failed,
        };
        let die = die.unwrap_or_default();
        self.emit(Effect::Save(SaveRoll {
            who,
            save,
            purpose,
            die,
            bonus,
            bonus_dice,
            needed,
            result,
        }));
        self.consult(
            if passes { Moment::PassesSave } else { Moment::FailsSave },
            who,
            maker,
            occasion,
        );
        occasion.edges = [false; 2];
        passes
    }
}
