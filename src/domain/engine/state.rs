//! What changes during a battle.

use std::ops::Index;

use arrayvec::ArrayVec;

use super::action::Id;
use super::clock::{Clock, Cursor, Outcome, Phase};
use super::compiled::ConditionId;
use super::counters::{Counter, Timer};
use super::lineup::Lineup;
use super::status::Status;
use super::turn_order::turns_of;
use crate::domain::model::scenario::{SIDE_LIMIT, Side};
use crate::domain::model::wave::TurnOrder;

const SIDE: usize = SIDE_LIMIT as usize;

/// A day between two of its events.
///
/// The statuses, the counters, the clock and the cursor are the whole of it. The rest follows from
/// those, and is kept so that no turn has to scan a side.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct State {
    pub(super) statuses: Box<[Status]>,
    pub(super) counters: Box<[u16]>,
    pub(super) clock: Clock,
    /// Counts only while the phase is within a move.
    pub(super) cursor: Cursor,
    /// One round's turns, without the dead.
    pub(super) queue: ArrayVec<Id, { 2 * SIDE }>,
    pub(super) standing: [ArrayVec<Id, SIDE>; 2],
    /// Kept only for a side whose weakest some enemy picks.
    pub(super) weakest: [Id; 2],
}

impl State {
    /// The day before its first wave begins.
    pub fn new(lineup: &Lineup) -> Self {
        let (cursor, queue, standing, weakest) = Default::default();
        let (statuses, counters) = (lineup.fresh().into(), lineup.layout().fresh.as_slice().into());
        Self { statuses, counters, clock: Clock::DAWN, cursor, queue, standing, weakest }
    }

    /// [`State::new`] without allocating. The lists are made when the first wave begins.
    #[inline]
    pub fn restart(&mut self, lineup: &Lineup) {
        self.statuses.copy_from_slice(lineup.fresh());
        if !self.counters.is_empty() {
            self.counters.copy_from_slice(&lineup.layout().fresh);
        }
        self.clock = Clock::DAWN;
    }

    /// Becomes the state whose statuses and counters `fill` writes, and whose clock it gives.
    #[inline]
    pub fn restore(
        &mut self,
        lineup: &Lineup,
        fill: impl FnOnce(&mut [Status], &mut [u16]) -> (Clock, Cursor),
    ) {
        (self.clock, self.cursor) = fill(&mut self.statuses, &mut self.counters);
        self.line_up(lineup);
    }

    /// Becomes a copy of `other`, a state of the same lineup, without allocating.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.statuses.copy_from_slice(&other.statuses);
        if !self.counters.is_empty() {
            self.counters.copy_from_slice(&other.counters);
        }
        copy_list(&mut self.queue, &other.queue);
        for side in Side::BOTH {
            copy_list(&mut self.standing[side as usize], other.standing(side));
        }
        (self.clock, self.weakest) = (other.clock, other.weakest);
        if other.clock.phase.is_within_move() {
            self.cursor = other.cursor;
        }
    }

    /// Makes the lists anew from the statuses.
    #[inline]
    pub(super) fn line_up(&mut self, lineup: &Lineup) {
        let (statuses, wave) = (&self.statuses, self.clock.wave);
        let is_alive = |id: &Id| statuses[id.index()].is_alive();
        self.queue.clear();
        if wave == 0 && !lineup.start().order.is_empty() {
            self.queue.extend(lineup.start().order.iter().copied().filter(is_alive));
        } else if lineup.order() == TurnOrder::Initiative {
            let mut ranks = ArrayVec::<u32, { 2 * SIDE }>::new();
            for side in Side::BOTH {
                for id in lineup.present(side, wave).map(Id).filter(is_alive) {
                    ranks.push(
                        u32::from(!statuses[id.index()].priority) << u16::BITS | u32::from(id.0),
                    );
                }
            }
            ranks.sort_unstable();
            for id in ranks.iter().map(|rank| Id(*rank as u16)) {
                turns_of(id, &lineup[id]).for_each(|id| self.queue.push(id));
            }
            self.number_priorities();
        } else {
            let order = &lineup.wave(wave).alternating[self.clock.leader as usize];
            order.iter().copied().filter(is_alive).for_each(|id| self.queue.push(id));
        }
        for side in Side::BOTH {
            let standing = &mut self.standing[side as usize];
            standing.clear();
            let present = lineup.present(side, wave).map(Id);
            present
                .filter(|id| self.statuses[id.index()].stands())
                .for_each(|id| standing.push(id));
            self.find_weakest(lineup, side);
        }
    }

    /// Keeps of the initiative rolls only their order, so that like states are equal.
    #[inline]
    pub(super) fn number_priorities(&mut self) {
        for (priority, id) in self.queue.iter().rev().enumerate() {
            self.statuses[id.index()].priority = priority as u8;
        }
    }

    /// Orders combatants by toughness, and equals by their place. The id is its lowest 16 bits.
    #[inline(always)]
    pub(super) fn weakness_rank(&self, id: Id) -> u64 {
        u64::from(self[id].toughness()) << u16::BITS | u64::from(id.0)
    }

    #[inline]
    pub(super) fn find_weakest(&mut self, lineup: &Lineup, side: Side) {
        if lineup.picks_weakest(side.enemy()) {
            let ranks = self.standing(side).iter().map(|id| self.weakness_rank(*id));
            self.weakest[side as usize] = Id(ranks.fold(u64::MAX, u64::min) as u16);
        }
    }

    #[inline(always)]
    pub fn statuses(&self) -> &[Status] {
        &self.statuses
    }

    #[inline(always)]
    pub fn counters(&self) -> &[u16] {
        &self.counters
    }

    #[inline(always)]
    pub fn counter(&self, lineup: &Lineup, id: Id, counter: Counter) -> u16 {
        self.counters[lineup[id].first_counter + usize::from(counter.0)]
    }

    #[inline(always)]
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    #[inline(always)]
    pub fn cursor(&self) -> &Cursor {
        &self.cursor
    }

    pub fn leader(&self) -> Side {
        self.clock.leader
    }

    /// From 0.
    #[inline(always)]
    pub fn wave(&self) -> u8 {
        self.clock.wave
    }

    /// The round of the next turn, or of the winning one, counting those of earlier waves.
    #[inline(always)]
    pub fn round(&self) -> u32 {
        self.clock.rounds_before + self.clock.round
    }

    /// How many turns of the living come before this one in the round.
    #[inline(always)]
    pub fn place(&self) -> usize {
        self.clock.place.into()
    }

    /// Kept only for a side whose weakest some enemy picks.
    #[inline(always)]
    pub(in crate::domain) fn weakest(&self, side: Side) -> Id {
        self.weakest[side as usize]
    }

    /// One round's turns, without the dead.
    pub fn queue(&self) -> &[Id] {
        &self.queue
    }

    /// The turns left in this round if nobody dies. Every turn lowers it or starts a new round.
    #[inline(always)]
    pub fn turns_left_in_round(&self) -> usize {
        self.queue.len() - self.place()
    }

    /// Whose turn it is. Between waves and once the day is over, it is anybody.
    #[inline(always)]
    pub fn actor(&self) -> Id {
        self.queue.get(self.place()).copied().unwrap_or_default()
    }

    /// Those of a side who are on their feet, in listed order.
    #[inline(always)]
    pub fn standing(&self, side: Side) -> &[Id] {
        &self.standing[side as usize]
    }

    /// All of a side who belong to this wave, whatever has become of them.
    #[inline(always)]
    pub fn present(&self, lineup: &Lineup, side: Side) -> impl Iterator<Item = Id> + Clone + use<> {
        lineup.present(side, self.clock.wave).map(Id)
    }

    /// Those of both sides who belong to this wave.
    #[inline(always)]
    pub fn everyone(&self, lineup: &Lineup) -> impl Iterator<Item = Id> + Clone + use<> {
        self.present(lineup, Side::Party).chain(self.present(lineup, Side::Foes))
    }

    /// The side that has won the day, whatever the round limit.
    #[inline(always)]
    pub fn winner(&self) -> Option<Side> {
        self.clock.winner
    }

    /// Whether a wave has begun and has not been won or lost.
    #[inline(always)]
    pub fn is_fighting(&self) -> bool {
        !matches!(self.clock.phase, Phase::WaveStart | Phase::Over)
    }

    #[inline(always)]
    pub fn is_turn_of(&self, id: Id) -> bool {
        self.clock.phase.is_within_turn() && self.actor() == id
    }

    #[inline(always)]
    pub fn outcome(&self, lineup: &Lineup) -> Option<Outcome> {
        let (Clock { winner, round, rounds_before, .. }, limit) =
            (self.clock, lineup.round_limit());
        (winner.is_some() || round > limit)
            .then(|| Outcome { winner, rounds: rounds_before + round.min(limit) })
    }

    /// Whether one of the party is dead, or out and not cured.
    pub fn anyone_is_dead(&self, lineup: &Lineup) -> bool {
        // A test of each in turn would be a branch that the sampler guesses wrong.
        let party = &self.statuses[..lineup.present(Side::Party, 0).len()];
        let counts = |id: Id| !lineup.is_full() || !lineup[id].footing.is_summoned;
        party
            .iter()
            .zip(0..)
            .fold(false, |any, (status, id)| any | (!status.survives() & counts(Id(id))))
    }

    /// Whether one of the party has ever been at 0 hit points.
    pub fn anyone_dropped(&self, lineup: &Lineup) -> bool {
        self.clock.anyone_was_down | self.anyone_is_dead(lineup)
    }

    /// The stacks of a condition that `id` has.
    #[inline(always)]
    pub fn stacks(&self, lineup: &Lineup, id: Id, condition: ConditionId) -> u32 {
        let extra = lineup.condition(condition).extra_stacks;
        1 + extra.map_or(0, |counter| self.counter(lineup, id, counter).into())
    }

    /// The turns that a condition of `id` has left, unless it has no end.
    pub fn turns_left(&self, lineup: &Lineup, id: Id, condition: ConditionId) -> Option<u32> {
        let timer = Timer(self.counter(lineup, id, lineup.condition(condition).timer?));
        Some(timer.turns()).filter(|turns| *turns > 0)
    }
}

#[inline(always)]
fn copy_list<const ROOM: usize>(list: &mut ArrayVec<Id, ROOM>, ids: &[Id]) {
    list.clear();
    // Both lists have the same room.
    let _ = list.try_extend_from_slice(ids);
}

impl Index<Id> for State {
    type Output = Status;

    #[inline(always)]
    fn index(&self, id: Id) -> &Status {
        &self.statuses[id.index()]
    }
}
