//! Moving about the field, and onto and off it.

use super::Referee;
use crate::domain::chance::Chance;
use crate::domain::engine::action::Id;
use crate::domain::engine::clock::Cursor;
use crate::domain::engine::compiled::CompiledAct;
use crate::domain::engine::effect::{Effect, Leaving, MovedBy, Sink};
use crate::domain::engine::status::Life;
use crate::domain::model::battlefield::{Rank, Reposition};
use crate::domain::model::moves::Aim;
use crate::domain::model::reserves::Call;
use crate::domain::model::rules::Moment;
use crate::domain::model::side::Side;

impl<C: Chance, S: Sink, const MOVES: bool, const RARE: bool> Referee<'_, '_, C, S, MOVES, RARE> {
    pub(super) fn move_to(&mut self, who: Id, rank: Rank, aloft: bool, why: MovedBy) {
        if (self.state[who].rank, self.state[who].aloft) != (rank, aloft) {
            self.emit(Effect::Moved { who, rank, aloft, why });
        }
    }

    /// A melee move takes its maker to the front, and to the ground unless it slips.
    pub(super) fn close_in(&mut self, who: Id, why: MovedBy) {
        if self.state[who].stands() {
            self.move_to(
                who,
                Rank::Front,
                self.state[who].aloft && self.state.slips(self.lineup, who),
                why,
            );
        }
    }

    pub(super) fn break_through(&mut self, who: Id) {
        self.close_in(who, MovedBy::BreakingThrough);
        let Some(holder) = self.state.line_holder(self.lineup, who) else { return };
        let Some((slot, step)) = self.lineup[holder].kit.parting_blow else { return };
        self.emit(Effect::Step { who: holder, slot, step });
        let does = &self.lineup[holder].own_move(slot).steps[usize::from(step)].does;
        let act = does.act().unwrap_or(&self.lineup.tables().attack);
        Referee { depth: 1, ..self.out_of_line() }.strike_once(holder, act, who);
    }

    pub(super) fn reposition(&mut self, actor: Id, who: Id, how: Reposition) {
        let (own, its) = (self.state[actor], self.state[who]);
        match how {
            Reposition::Push => self.move_to(who, Rank::Back, its.aloft, MovedBy::Push),
            Reposition::Pull => self.move_to(who, Rank::Front, false, MovedBy::Pull),
            Reposition::Swap if own.stands() => {
                self.move_to(actor, its.rank, own.aloft, MovedBy::Swap);
                self.move_to(who, own.rank, its.aloft, MovedBy::Swap);
            }
            Reposition::Swap => {}
        }
    }

    pub(super) fn call(&mut self, actor: Id, call: Call) {
        let called = Vec::from_iter(self.state.callable(self.lineup, actor, call));
        let most = if call == Call::Split { 1 } else { usize::MAX };
        for who in called.into_iter().take(most) {
            self.emit(Effect::Arrived { who, by: Some(actor), splits: call == Call::Split });
        }
    }

    pub(super) fn leave(&mut self, who: Id, why: Leaving) {
        self.emit(Effect::Left { who, why });
        self.let_go(who);
    }

    /// Sends the foes away, if enough of them have fallen and none leads them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn test_morale(&mut self) {
        if RARE && self.lineup.wave(self.state.wave()).morale > 0 && self.state.is_fighting() {
            self.out_of_line().rout_if_broken();
        }
    }

    fn rout_if_broken(&mut self) {
        let lineup = self.lineup;
        let foes = self.state.present(lineup, Side::Foes);
        let listed = foes.clone().filter(|id| lineup[*id].footing.reserve.is_none());
        let has_fallen =
            |id: &Id| !matches!(self.state[*id].life, Life::Standing | Life::Coming | Life::Gone);
        let fallen = listed.clone().filter(has_fallen).count();
        let is_led = listed.clone().any(|id| {
            lineup[id].footing.leads && matches!(self.state[id].life, Life::Standing | Life::Coming)
        });
        let morale = usize::from(lineup.wave(self.state.wave()).morale);
        if is_led || 100 * fallen < morale * listed.count() {
            return;
        }
        // Those still to come turn back first, so that the last to leave ends the battle.
        for life in [Life::Coming, Life::Standing] {
            for who in foes.clone() {
                let is_uncalled = life == Life::Coming && lineup[who].footing.reserve.is_some();
                if self.state[who].life == life && !is_uncalled && self.state.is_fighting() {
                    self.leave(who, Leaving::Rout);
                }
            }
        }
    }

    /// Starts a round that has something to see before its first turn.
    pub(super) fn open_round(&mut self) {
        let lineup = self.lineup;
        let everyone = self.state.everyone(lineup);
        let mark = self.mark();
        for who in everyone.clone() {
            if self.state.is_due_to_arrive(lineup, who) {
                self.emit(Effect::Arrived { who, by: None, splits: false });
                self.announce(Moment::StartsBattle, who, None);
            }
        }
        self.emit(Effect::RoundBegan);
        for who in everyone.clone() {
            if self.state[who].stands() {
                self.announce(Moment::StartsRound, who, None);
            }
        }
        self.make_due(mark);
        self.test_morale();
    }

    /// The next target of an area, or of one who weighs its targets.
    pub(super) fn next_uncaught(
        &mut self,
        actor: Id,
        act: &CompiledAct,
        at: &mut Cursor,
    ) -> Option<Id> {
        let (lineup, state) = (self.lineup, &*self.state);
        let side = state.present(lineup, lineup[at.target].side);
        let first = side.clone().next()?.0;
        at.caught |= 1 << (at.target.0 - first);
        let left =
            side.filter(|id| at.caught >> (id.0 - first) & 1 == 0).filter(|id| match act.aim {
                Aim::Enemy if act.nature.area => state[*id].stands() || state[*id].is_down(),
                Aim::Enemy => {
                    state[*id].stands() && state.can_reach(lineup, actor, &act.nature, *id)
                }
                _ => act.aid().is_for(&state[*id]),
            });
        if !act.nature.area {
            return state.next_worth_aiming_at(lineup, act, left);
        }
        let is_near = |id: &Id| state[*id].rank == at.rank;
        let is_any_near = left.clone().any(|id| is_near(&id));
        let mut pool = left.filter(|id| is_near(id) == is_any_near);
        let count = pool.clone().count();
        // Where it catches them all, the order is left as listed.
        let is_choice = count > usize::from(act.reach - at.done);
        pool.nth(if is_choice { self.chance.below(count as u32) as usize } else { 0 })
    }
}
