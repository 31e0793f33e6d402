//! What a move does after its damage: drain, healing, wards, cures, conditions and its rider.

use super::Referee;
use super::blow::Blow;
use super::rolls::Landing;
use crate::domain::chance::Chance;
use crate::domain::engine::action::Id;
use crate::domain::engine::compiled::{CompiledAct, CompiledInfliction};
use crate::domain::engine::effect::{Effect, Ending, Healing, SavePurpose, Sink};
use crate::domain::engine::rules::Occasion;
use crate::domain::engine::status::Life;
use crate::domain::model::rules::Moment;

impl<'a, C: Chance, S: Sink, const MOVES: bool, const RARE: bool>
    Referee<'a, '_, C, S, MOVES, RARE>
{
    /// What a move does between its damage and its rider.
    pub(super) fn follow_up(
        &mut self,
        actor: Id,
        act: &'a CompiledAct,
        who: Id,
        (landing, lost): (Landing, u32),
        instead: Option<u8>,
    ) {
        if act.drain > 0 && lost > 0 && self.state[actor].stands() {
            let amount = (lost * act.drain / 100).min(self.state.healable(self.lineup, actor));
            self.emit(Effect::Healed { who: actor, amount, by: Healing::Drain });
        }
        if !landing.lands() || self.is_cut_short(actor) {
            return;
        }
        if RARE && self.state[who].life == Life::Out {
            self.end_conditions(who, act.cures, Ending::Cure);
        }
        if let Some(dice) =
            act.heal.as_ref().filter(|_| self.state[who].stands() || self.state[who].is_down())
        {
            let occasion = &mut Occasion::of(actor, &act.nature);
            self.consult(Moment::Heals, actor, Some(who), occasion);
            let all = [dice].into_iter().chain(occasion.added.iter().map(|part| &part.dice));
            let rolled: u32 = all
                .map(|it| if occasion.is_maximal { it.highest() } else { self.chance.total(it) })
                .sum();
            let amount = rolled.min(self.state.healable(self.lineup, who));
            self.emit(Effect::Healed { who, amount, by: Healing::Move });
            self.announce(Moment::IsHealed, who, Some(actor));
        }
        if !self.state[who].stands() {
            return;
        }
        if let Some(dice) = &act.ward {
            let amount = self.chance.total(dice);
            self.emit(Effect::Warded { who, amount });
        }
        self.end_conditions(who, act.cures, Ending::Cure);
        if let Some(how) = act.reposition.filter(|_| RARE) {
            self.reposition(actor, who, how);
        }
        if let Some(given) = act.inflicts {
            self.inflict(actor, who, given.or(instead), Some(act));
        }
    }

    pub(super) fn ride(&mut self, actor: Id, act: &'a CompiledAct, who: Id) {
        let Some(rider) = &act.rider else { return };
        let occasion = &mut Occasion::of(actor, &act.nature);
        let landing = rider.save.map_or(Landing::Landed, |save| {
            self.land_unless_saved(who, save, SavePurpose::Rider, rider.inflicts, occasion)
        });
        let blow = Blow { parts: &rider.damage, landing, shared: None, plain: None, is_hit: false };
        // It is the same blow for what rules add to one.
        occasion.is_rider = true;
        self.blow(actor, who, &blow, occasion);
        if let Some(given) = rider.inflicts.filter(|_| landing.lands() && self.state[who].stands())
        {
            self.inflict(actor, who, given.or(occasion.instead), Some(act));
        }
    }

    pub(super) fn inflict(
        &mut self,
        actor: Id,
        who: Id,
        given: CompiledInfliction,
        act: Option<&'a CompiledAct>,
    ) {
        let (lineup, CompiledInfliction { condition, turns, until_save, until, .. }) =
            (self.lineup, given);
        let mut occasion =
            act.map_or_else(Occasion::default, |act| Occasion::of(actor, &act.nature));
        occasion.against = 1 << condition;
        let is_immune = lineup[who].kit.immune & occasion.against != 0;
        if !is_immune {
            self.consult(Moment::WouldGet, who, Some(actor), &mut occasion);
        }
        if is_immune || occasion.is_settled {
            return self.emit(Effect::Immune { who, condition });
        }
        let (held_by, gripped_by) =
            (given.concentration.then_some(actor), given.grips.then_some(actor));
        let by = lineup.condition(condition).source.map(|_| actor);
        self.emit(Effect::Inflicted {
            who,
            condition,
            turns,
            until_save,
            held_by,
            gripped_by,
            by,
            until,
        });
        if RARE && !self.state[who].stands() {
            self.let_go(who);
        } else if RARE
            && lineup[who].kit.concentrates
            && self.state[who].has(lineup.sets().loses_turn)
        {
            self.break_concentration(who);
        }
    }
}

impl CompiledInfliction {
    /// With another condition in its place, if a rule says so. No save ends that one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn or(self, instead: Option<u8>) -> Self {
        instead.map_or(self, |condition| Self { condition, until_save: 0, ..self })
    }
}
