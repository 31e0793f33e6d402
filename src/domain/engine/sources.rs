//! What ties a condition, or a summoned creature, to the one who brought it about.

use super::action::Id;
use super::compiled::{CompiledSave, ConditionId, Conditions, conditions_in};
use super::counters::{Counter, Timer};
use super::lineup::Lineup;
use super::state::State;
use super::status::Life;
use crate::domain::model::moves::Until;
use crate::domain::model::reserves::Call;

/// How a counter holds it.
pub(super) fn until_code(until: Option<Until>) -> u16 {
    until.map_or(0, |until| until as u16 + 1)
}

impl State {
    #[inline]
    fn count_of(&self, lineup: &Lineup, id: Id, counter: Option<Counter>) -> u16 {
        counter.map_or(0, |counter| self.counter(lineup, id, counter))
    }

    /// Who inflicted a condition of `bearer`, where any rule can ask.
    #[inline]
    pub fn source_of(&self, lineup: &Lineup, bearer: Id, condition: ConditionId) -> Option<Id> {
        self.count_of(lineup, bearer, lineup.condition(condition).source).checked_sub(1).map(Id)
    }

    /// Whose concentration holds it.
    #[inline]
    pub fn holder_of(&self, lineup: &Lineup, bearer: Id, condition: ConditionId) -> Option<Id> {
        self.count_of(lineup, bearer, lineup.condition(condition).held_by).checked_sub(1).map(Id)
    }

    /// Whose fall ends it.
    pub fn gripper_of(&self, lineup: &Lineup, bearer: Id, condition: ConditionId) -> Option<Id> {
        self.count_of(lineup, bearer, lineup.condition(condition).gripped_by).checked_sub(1).map(Id)
    }

    /// The end of its source's next turn becomes the end of this turn, as that starts.
    #[inline]
    pub fn until_of(&self, lineup: &Lineup, bearer: Id, condition: ConditionId) -> Option<Until> {
        let code = self.count_of(lineup, bearer, lineup.condition(condition).until);
        Until::ALL.get(usize::from(code).wrapping_sub(1)).copied()
    }

    pub fn repeated_save_of(
        &self,
        lineup: &Lineup,
        bearer: Id,
        condition: ConditionId,
    ) -> Option<CompiledSave> {
        let place = self.count_of(lineup, bearer, lineup.condition(condition).until_save);
        lineup.tables().repeated_saves.get(usize::from(place).wrapping_sub(1)).copied()
    }

    /// The conditions of `bearer` whose last turn this is.
    #[inline(always)]
    pub(super) fn running_out(&self, lineup: &Lineup, bearer: Id) -> Conditions {
        self.borne(bearer, lineup.sets().timed, |it| {
            Timer(self.count_of(lineup, bearer, lineup.condition(it).timer)).ends_this_turn()
        })
    }

    /// The hit points that `id` cannot regain until a long rest.
    #[inline]
    pub fn maximum_lost(&self, lineup: &Lineup, id: Id) -> u32 {
        self.count_of(lineup, id, lineup.tables().maximum_lost).into()
    }

    /// Those of `bearer` among `conditions` of which `holds` is so.
    #[inline(always)]
    pub(super) fn borne(
        &self,
        bearer: Id,
        conditions: Conditions,
        holds: impl Fn(ConditionId) -> bool,
    ) -> Conditions {
        let borne = conditions_in(self[bearer].conditions & conditions);
        borne.filter(|it| holds(*it)).fold(0, |set, condition| set | 1 << condition)
    }

    /// The conditions that `caster` holds on `bearer`.
    #[inline]
    pub fn held(&self, lineup: &Lineup, caster: Id, bearer: Id) -> Conditions {
        self.borne(bearer, lineup.sets().held, |it| {
            self.holder_of(lineup, bearer, it) == Some(caster)
        })
    }

    /// The conditions of `bearer` that wait for this point in the turns of `source`.
    #[inline]
    pub(super) fn lasting(
        &self,
        lineup: &Lineup,
        bearer: Id,
        until: Until,
        source: Id,
    ) -> Conditions {
        self.borne(bearer, lineup.sets().until, |it| {
            self.until_of(lineup, bearer, it) == Some(until)
                && (until == Until::EndOfTurn || self.source_of(lineup, bearer, it) == Some(source))
        })
    }

    /// Whether `id` is on the field only while `caster` concentrates.
    #[inline]
    pub(super) fn is_held_here(&self, lineup: &Lineup, id: Id, caster: Id) -> bool {
        lineup[id].footing.reserve.is_some_and(|it| it.is_held && it.caller == caster)
            && self[id].stands()
    }

    pub fn is_concentrating(&self, lineup: &Lineup, caster: Id) -> bool {
        let holds =
            |id| self.held(lineup, caster, id) != 0 || self.is_held_here(lineup, id, caster);
        lineup[caster].kit.concentrates && self.everyone(lineup).any(holds)
    }

    /// The reserves that `call` would bring for `actor`. A copy calls on those of its original.
    pub fn callable<'a>(
        &'a self,
        lineup: &'a Lineup,
        actor: Id,
        call: Call,
    ) -> impl Iterator<Item = Id> + 'a {
        let copy = lineup[actor].footing.reserve.filter(|it| it.call == Call::Split);
        let caller = copy.map_or(actor, |it| it.caller);
        let can = call != Call::Split || self[actor].hit_points > 1;
        self.present(lineup, lineup[actor].side).filter(move |id| {
            let is_its = lineup[*id]
                .footing
                .reserve
                .is_some_and(|it| (it.caller, it.call) == (caller, call));
            can && is_its && self[*id].life == Life::Coming
        })
    }

    /// Whether nothing but a cure can end what has taken `id` out.
    pub fn is_out_for_good(&self, lineup: &Lineup, id: Id) -> bool {
        self.lasting_takes_out(lineup, id) != 0
    }

    pub(super) fn lasting_takes_out(&self, lineup: &Lineup, id: Id) -> Conditions {
        self.borne(id, lineup.sets().takes_out, |it| {
            let it = lineup.condition(it);
            let ends = [it.timer, it.until_save, it.held_by, it.gripped_by, it.until];
            ends.into_iter().all(|counter| self.count_of(lineup, id, counter) == 0)
        })
    }
}
