//! A move: each of its steps, on each of its targets.

use super::Referee;
use super::blow::Blow;
use crate::domain::chance::Chance;
use crate::domain::engine::action::Id;
use crate::domain::engine::clock::{Cursor, StepPart};
use crate::domain::engine::compiled::{
    Aid, CompiledAct, CompiledMove, CompiledStep, Does, Slot, Spending,
};
use crate::domain::engine::effect::{Damage, Effect, MovedBy, Sink};
use crate::domain::engine::rules::{Occasion, Viewpoint};
use crate::domain::model::battlefield::Range;
use crate::domain::model::moves::Aim;
use crate::domain::model::rules::Moment;

impl<'a, C: Chance, S: Sink, const MOVES: bool, const RARE: bool>
    Referee<'a, '_, C, S, MOVES, RARE>
{
    /// Where a move that is paid for starts, unless a rule cancels it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn start_move(&mut self, actor: Id, slot: Slot, picked: Id) -> Option<Cursor> {
        if !RARE {
            return self.volley(actor, slot, picked);
        }
        let made = self.lineup[actor].own_move(slot);
        if self.has_rules() && !self.goes_ahead(actor, made, picked) {
            return None;
        }
        if made.concentration {
            self.out_of_line().break_concentration(actor);
        }
        (!self.is_cut_short(actor)).then(|| Cursor {
            slot,
            picked: Some(picked),
            ..Cursor::default()
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn goes_ahead(&mut self, actor: Id, made: &'a CompiledMove, picked: Id) -> bool {
        let (occasion, mark) = (&mut Occasion::of(actor, &made.nature), self.mark());
        // What a rule makes from a table of its own is part of that rule.
        if self.depth == 0 || made.nature.spell_level.is_some() {
            self.consult(Moment::StartsMove, actor, Some(picked), occasion);
        }
        if !occasion.is_settled && made.nature.spell_level.is_some() {
            self.consult(Moment::Casts, actor, Some(picked), occasion);
        }
        if occasion.is_settled {
            self.emit(Effect::Cancelled { who: actor });
        }
        self.make_due(mark);
        !occasion.is_settled
    }

    /// A move that a rule has set off, from start to end.
    pub(super) fn make_whole(&mut self, actor: Id, slot: Slot, target: Id) {
        if let Some(cursor) = self.start_move(actor, slot, target) {
            self.carry_out_cold(actor, cursor);
        }
    }

    /// Makes the steps of a volley, each with one draw, and gives what is left of it for
    /// [`Referee::carry_out`] once a blow has to be rolled.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn volley(&mut self, actor: Id, slot: Slot, mut target: Id) -> Option<Cursor> {
        let made = self.lineup[actor].own_move(slot);
        let mut done = 0;
        while made.is_volley
            && let Some(act) = made.steps.get(done)?.does.act()
        {
            if done > 0 && !self.state[target].stands() {
                self.state.is_fighting().then_some(())?;
                target = self.state.pick_any(self.lineup, actor, self.chance);
            }
            let Some(amount) = self.whole_blow(actor, act, target) else { break };
            self.emit(Effect::Damage(Damage { actor, target, amount, ..Damage::default() }));
            done += 1;
        }
        Some(Cursor { slot, step: done as u8, picked: Some(target), ..Cursor::default() })
    }

    /// Goes on with a move from `at`, and says where it stopped if that is short of its end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn carry_out(&mut self, actor: Id, mut at: Cursor) -> Option<Cursor> {
        let (lineup, made) = (self.lineup, self.lineup[actor].own_move(at.slot));
        let pauses = self.chance.pauses() && self.depth == 0;
        loop {
            let step = made.steps.get(usize::from(at.step))?;
            let is_made = at.stage != StepPart::Aim || self.aim(actor, made, step, &mut at);
            let has_more = match &step.does {
                _ if !is_made => false,
                Does::Basic(basic) => {
                    if RARE && self.state.allows_basic(lineup, actor, *basic, at.target) {
                        self.basic_move::<true>(actor, *basic, at.target);
                    }
                    false
                }
                Does::Act(act) if RARE => self.out_of_line().act_cold(actor, act, &mut at),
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn aim(
        &mut self,
        actor: Id,
        made: &CompiledMove,
        step: &CompiledStep,
        at: &mut Cursor,
    ) -> bool {
        let (lineup, does) = (self.lineup, &step.does);
        let nature = || &does.act().unwrap_or(&lineup.tables().attack).nature;
        let is_in_reach = |id| {
            !RARE || !lineup.limits_picks() || self.state.can_reach(lineup, actor, nature(), id)
        };
        at.first = match (does.aim(), at.picked) {
            (_, Some(picked)) if !made.has_steps => picked,
            (Aim::Ally, _) => self.state.neediest(lineup, lineup[actor].side, does.aid()),
            (Aim::Itself, _) => actor,
            (_, Some(picked)) if is_in_reach(picked) => picked,
            _ => match self.state.pick_enemy::<RARE>(lineup, actor, nature(), self.chance) {
                Some(enemy) => *at.picked.insert(enemy),
                None => return false,
            },
        };
        (at.target, at.stage) = (at.first, StepPart::Strike);
        if made.has_steps {
            let view = || Viewpoint::of_move(actor, made, at.picked.or(Some(at.first)));
            if RARE && !self.state.all_hold(lineup, &step.needs, view()) {
                return false;
            }
            if let Some(price) = step.pays.filter(|_| RARE) {
                let Some(slot) = self.state.ready_variant(lineup, actor, price) else {
                    return false;
                };
                self.emit(Effect::Paid { who: actor, slot });
            }
            self.emit(Effect::Step { who: actor, slot: at.slot, step: at.step });
        }
        let Does::Act(act) = does else { return true };
        if RARE {
            if act.nature.area {
                at.rank = self.state[at.first].rank;
            }
            self.out_of_line().begin_act(actor, act);
        }
        if act.shares_its_roll {
            for (roll, part) in at.shared.iter_mut().zip(&act.damage) {
                *roll = self.chance.total(&part.dice);
            }
        }
        true
    }

    /// What a step does once, whatever comes of it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_act(&mut self, actor: Id, act: &CompiledAct) {
        // An aura reaches as far as a melee move does, but draws nobody out of place.
        if act.nature.range == Some(Range::Melee) && (self.depth == 0 || act.is_attack()) {
            self.close_in(actor, MovedBy::ClosingIn);
        }
        if let Some(gain) = act.gains {
            self.regain(actor, gain);
        }
        if let Some(call) = act.calls {
            self.call(actor, call);
        }
    }

    pub(super) fn regain(&mut self, who: Id, Spending { pool, points }: Spending) {
        let room = self.lineup[who].kit.pools[usize::from(pool)].size
            - self.state.pool_points(self.lineup, who, pool);
        self.emit(Effect::Gained { who, pool, points: points.min(room) });
    }

    /// All of `act` on one target.
    pub(super) fn strike_once(&mut self, actor: Id, act: &'a CompiledAct, target: Id) {
        let done = act.reach - 1;
        let mut at =
            Cursor { first: target, target, stage: StepPart::Strike, done, ..Cursor::default() };
        while self.act_cold(actor, act, &mut at) && !self.is_cut_short(actor) {}
    }

    #[inline(never)]
    fn act_cold(&mut self, actor: Id, act: &'a CompiledAct, at: &mut Cursor) -> bool {
        self.act(actor, act, at)
    }

    /// Strikes the present target, or plays the rider on it. Says whether the step has more to do.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn act(&mut self, actor: Id, act: &'a CompiledAct, at: &mut Cursor) -> bool {
        let (target, mark) = (at.target, self.mark());
        // Only a rule can have killed a target, or aim at its own dead maker.
        if self.has_rules() && !self.state[target].is_alive() {
            return false;
        }
        if at.stage == StepPart::Rider {
            self.out_of_line().ride(actor, act, target);
        } else if !RARE && let Some(amount) = self.whole_blow(actor, act, target) {
            self.emit(Effect::Damage(Damage { actor, target, amount, ..Damage::default() }));
        } else {
            let occasion = &mut Occasion::of(actor, &act.nature);
            if act.is_attack() && !self.gets_to_attack(actor, target, occasion) {
                return false;
            }
            if let Some(other) = occasion.stand_in.filter(|_| RARE) {
                Referee { depth: 1, ..self.out_of_line() }.strike_once(actor, act, other);
                return false;
            }
            let lands = self.strike(actor, act, at, occasion);
            if lands && act.rider.is_some() && self.state[target].stands() {
                // The moves that rules have due cannot be kept over a stop.
                if !self.has_rules() {
                    at.stage = StepPart::Rider;
                    return true;
                } else if !self.is_cut_short(actor) {
                    self.out_of_line().ride(actor, act, target);
                }
            }
            if self.has_rules() && act.is_attack() && self.state.is_fighting() {
                if !lands {
                    self.consult(Moment::Misses, actor, Some(target), occasion);
                }
                self.consult(
                    if lands { Moment::IsHit } else { Moment::IsMissed },
                    target,
                    Some(actor),
                    occasion,
                );
            }
            self.make_due(mark);
        }
        (at.done, at.stage) = (at.done + 1, StepPart::Strike);
        at.done < act.reach
            && self.next_target(actor, act, at).map(|next| at.target = next).is_some()
    }

    /// What a plain blow comes to, hit or miss, where the source of chance keeps such things.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn whole_blow(&mut self, actor: Id, act: &CompiledAct, target: Id) -> Option<u32> {
        let (lineup, state) = (self.lineup, &*self.state);
        let conditions = [state[actor].conditions, state[target].conditions];
        let blow = (act.plain? as usize, target.index(), conditions);
        self.chance.whole_blow(blow, || super::totals_of(lineup, state, (actor, act, target)))
    }

    /// The next in listed order, wrapping round as far as the first.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_target(&mut self, actor: Id, act: &CompiledAct, at: &mut Cursor) -> Option<Id> {
        let lineup = self.lineup;
        if RARE && (act.nature.area || lineup[actor].tactic.weighs()) {
            return self.out_of_line().next_uncaught(actor, act, at);
        }
        let present = lineup.present(lineup[at.target].side, self.state.wave());
        let onward = (at.target.0 + 1..present.end).chain(present.start..at.target.0).map(Id);
        let aid = if act.aim == Aim::Ally { act.aid() } else { Aid::default() };
        let is_limited = RARE && act.aim == Aim::Enemy && lineup.limits_picks();
        onward.take_while(|id| *id != at.first).find(|id| {
            aid.is_for(&self.state[*id])
                && (!is_limited || self.state.can_reach(lineup, actor, &act.nature, *id))
        })
    }

    /// All of a move on one target but its rider. Says whether it landed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn strike(
        &mut self,
        actor: Id,
        act: &'a CompiledAct,
        at: &Cursor,
        occasion: &mut Occasion<'a>,
    ) -> bool {
        let who = at.target;
        let (landing, plain) = match RARE && act.is_basic_attack {
            true => self.swing::<true>(actor, who, occasion),
            false => (self.land(actor, act, who, occasion), None),
        };
        if self.has_rules() && (self.is_cut_short(actor) || !self.state[who].is_alive()) {
            return false;
        }
        if let Some((_, percent)) = act.exploits.filter(|it| RARE && self.state[who].has(it.0)) {
            occasion.percents.push(percent);
        }
        let shared = act.shares_its_roll.then_some(&at.shared);
        let blow = Blow { parts: &act.damage, landing, shared, plain, is_hit: act.is_attack() };
        let lost = self.blow(actor, who, &blow, occasion);
        if RARE && act.is_attack() {
            self.use_up_conditions(actor, who);
        } else if RARE && !act.damage.is_empty() && landing.lands() {
            self.use_up_percents(actor, who);
        }
        if act.does_more {
            let instead = occasion.instead.filter(|_| RARE);
            self.out_of_line().follow_up(actor, act, who, (landing, lost), instead);
        }
        landing.lands()
    }
}
