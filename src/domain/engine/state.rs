//! What changes during a battle, and the one function that changes it.

use std::ops::Index;

use super::event::{Deed, Event, Id, WeaponPosition};
use super::lineup::Lineup;
use super::tables::Tables;
use super::turn::toss_for_weapon;
use crate::domain::armor::wound;
use crate::domain::chance::Chance;
use crate::domain::member::{Member, Who};
use crate::domain::scenario::Side;

/// How one combatant stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Status {
    /// A creature's health.
    pub hit_points: u32,
    pub durability: u32,
    pub potions: u8,
    pub spell_prepared: bool,
    pub exposed: bool,
    pub guarding: bool,
    pub opening: bool,
    pub weapon: WeaponPosition,
}

impl Status {
    pub(super) fn fresh(member: &Member) -> Self {
        match &member.who {
            Who::Hero(hero) => Self {
                hit_points: hero.hit_points(),
                durability: hero.armor().durability(),
                potions: hero.potions() as u8,
                spell_prepared: hero.fighter().has_spell_prepared(),
                ..Self::default()
            },
            Who::Creature(creature) => {
                Self { hit_points: creature.fixed_health().unwrap_or(0), ..Self::default() }
            }
        }
    }

    #[inline(always)]
    pub fn is_alive(&self) -> bool {
        self.hit_points > 0
    }

    /// The damage that it takes to kill it.
    #[inline(always)]
    pub fn toughness(&self) -> u32 {
        self.hit_points + self.durability
    }
}

/// How a battle ended.
///
/// ```
/// use skirmish::{Battle, Scenario};
///
/// let scenario = Scenario::bundled("fred-and-sally").unwrap();
/// let outcome = Battle::new(&scenario, 7).play_to_end();
/// assert_eq!(outcome.winner, Some(skirmish::Side::Foes));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The side that won, or `None` for a draw.
    pub winner: Option<Side>,
    /// The round in which it ended.
    pub rounds: u32,
}

/// A battle between two turns.
///
/// The statuses, the leader, the place in the round and the round are the whole of it.
/// The rest follows from those, and is kept so that no turn has to scan a side.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct State {
    tables: Box<Tables>,
    leader: Side,
    round: u32,
    /// Where in the queue the next turn is.
    place: u8,
    /// Kept only for a side whose weakest some enemy picks.
    weakest: [Id; 2],
    winner: Option<Side>,
}

impl State {
    /// The start of a battle. A coin picks the leader unless `first` does.
    pub fn begin(lineup: &Lineup, first: Option<Side>, chance: &mut impl Chance) -> Self {
        let mut state = Self::at(lineup, lineup.fresh(), Side::Party, 0, 1);
        state.restart(lineup, first, chance);
        state
    }

    /// [`State::begin`] without allocating.
    #[inline]
    pub fn restart(&mut self, lineup: &Lineup, first: Option<Side>, chance: &mut impl Chance) {
        let leader = first.unwrap_or_else(|| Side::BOTH[usize::from(chance.coin())]);
        self.restore(lineup, lineup.fresh(), leader, 0, 1);
        for id in lineup.ids() {
            self.status_mut(id).weapon = toss_for_weapon(&lineup[id], chance);
        }
    }

    /// The state with these statuses, after `place` of the living's turns in `round`.
    pub fn at(
        lineup: &Lineup,
        statuses: &[Status],
        leader: Side,
        place: usize,
        round: u32,
    ) -> Self {
        let tables = Tables::new();
        let mut state = Self { tables, leader, round, place: 0, weakest: [Id(0); 2], winner: None };
        state.restore(lineup, statuses, leader, place, round);
        state
    }

    /// [`State::at`] without allocating.
    pub fn restore(
        &mut self,
        lineup: &Lineup,
        statuses: &[Status],
        leader: Side,
        place: usize,
        round: u32,
    ) {
        let is_alive = |id: Id| statuses[id.index()].is_alive();
        self.tables.statuses.set(statuses);
        self.tables.queue.set_where(lineup.order(leader).iter().copied(), is_alive);
        (self.leader, self.place, self.round, self.winner) = (leader, place as u8, round, None);
        for side in Side::BOTH {
            self.tables.living[side as usize].set_where(lineup.side(side), is_alive);
            self.survey(lineup, side);
        }
    }

    /// Becomes a copy of `other` without allocating.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.tables.statuses.set(&other.tables.statuses);
        self.tables.queue.set(&other.tables.queue);
        for side in Side::BOTH {
            self.tables.living[side as usize].set(other.living(side));
        }
        (self.leader, self.round, self.place) = (other.leader, other.round, other.place);
        (self.weakest, self.winner) = (other.weakest, other.winner);
    }

    pub fn statuses(&self) -> &[Status] {
        &self.tables.statuses
    }

    #[inline(always)]
    fn status_mut(&mut self, id: Id) -> &mut Status {
        self.tables.statuses.at_mut(id.0)
    }

    pub fn leader(&self) -> Side {
        self.leader
    }

    /// The round of the next turn, or of the winning one.
    #[inline(always)]
    pub fn round(&self) -> u32 {
        self.round
    }

    /// How many turns of the living come before the next one in this round.
    pub fn place(&self) -> usize {
        self.place.into()
    }

    /// The turns left in this round if nobody dies. Every turn lowers it or starts a new round.
    pub fn turns_left_in_round(&self) -> usize {
        self.tables.queue.len() - self.place()
    }

    /// Whose turn it is. Meaningless once the battle is over.
    #[inline(always)]
    pub fn actor(&self) -> Id {
        *self.tables.queue.at(self.place)
    }

    #[inline(always)]
    pub fn living(&self, side: Side) -> &[Id] {
        &self.tables.living[side as usize]
    }

    #[inline(always)]
    pub(super) fn weakest(&self, side: Side) -> Id {
        self.weakest[side as usize]
    }

    /// The side whose enemies are all dead, whatever the round limit.
    #[inline(always)]
    pub fn winner(&self) -> Option<Side> {
        self.winner
    }

    #[inline(always)]
    pub fn outcome(&self, lineup: &Lineup) -> Option<Outcome> {
        let limit = lineup.round_limit();
        (self.winner.is_some() || self.round > limit)
            .then(|| Outcome { winner: self.winner, rounds: self.round.min(limit) })
    }

    /// Makes `event` have happened, live or replayed, and passes the turn on.
    #[inline(always)]
    pub fn apply(&mut self, lineup: &Lineup, event: &Event) {
        let side = lineup[event.actor].side;
        let actor = self.status_mut(event.actor);
        actor.guarding = false;
        match event.deed {
            Deed::Attack(attack) => {
                actor.opening = false;
                actor.spell_prepared = attack.spell_kept;
                actor.weapon = attack.next_weapon;
                let target = self.status_mut(attack.target);
                if target.guarding {
                    std::hint::cold_path();
                    target.opening = true;
                }
                wound(&mut target.durability, &mut target.hit_points, attack.damage);
                if !target.is_alive() {
                    return self.bury(lineup, attack.target);
                }
                // A test for "it is the weakest already" would be guessed wrong for random targets.
                if lineup.picks_weakest(side) {
                    let weakest = self.weakest(side.enemy());
                    let frailty = self.frailty(attack.target).min(self.frailty(weakest));
                    self.weakest[side.enemy() as usize] = Id(frailty as u8);
                }
            }
            Deed::Prepare => actor.spell_prepared = true,
            Deed::Expose { target } => self.status_mut(target).exposed = true,
            Deed::Guard => actor.guarding = true,
            Deed::Drink { healed } => {
                actor.potions -= 1;
                actor.hit_points += healed;
                self.survey(lineup, side);
            }
        }
        self.pass_turn();
    }

    #[inline(always)]
    fn pass_turn(&mut self) {
        self.place += 1;
        if self.place >= self.tables.queue.length() {
            std::hint::cold_path();
            (self.place, self.round) = (0, self.round + 1);
        }
    }

    /// Orders combatants by toughness, and equals by their place.
    #[inline(always)]
    fn frailty(&self, id: Id) -> u32 {
        self[id].toughness() << 8 | u32::from(id.0)
    }

    /// Takes the dead out of the lists, and passes the turn on unless the battle is won.
    #[inline(never)]
    fn bury(&mut self, lineup: &Lineup, dead: Id) {
        let (side, turns) = (lineup[dead].side, lineup[dead].actions as u8);
        let first = self.tables.queue.remove(dead, turns);
        self.place -= std::hint::select_unpredictable(first < self.place, turns, 0);
        self.tables.living[side as usize].remove(dead, 1);
        self.survey(lineup, side);
        if self.winner.is_none() {
            self.pass_turn();
        }
    }

    /// Finds a side's weakest anew, or finds that it has lost.
    #[inline]
    fn survey(&mut self, lineup: &Lineup, side: Side) {
        if self.living(side).is_empty() {
            (self.winner, self.weakest[side as usize]) = (Some(side.enemy()), Id(0));
        } else if lineup.picks_weakest(side.enemy()) {
            let frailty =
                self.living(side).iter().fold(u32::MAX, |least, id| least.min(self.frailty(*id)));
            self.weakest[side as usize] = Id(frailty as u8);
        }
    }
}

impl Index<Id> for State {
    type Output = Status;

    #[inline(always)]
    fn index(&self, id: Id) -> &Status {
        self.tables.statuses.at(id.0)
    }
}
