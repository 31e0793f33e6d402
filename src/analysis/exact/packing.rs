//! A state as a few words, without its round and without what can no longer matter.
//!
//! One list of fields serves both ways, and each field is as wide as the lineup lets it grow.

use super::bits::{Bits, Reader, Writer, width_of};
use crate::domain::engine::{
    Clock, CompiledMove, Cursor, Id, Life, Lineup, MOST_EXTRA_MOVES, Phase, State, Status,
    StepPart, Test, WeaponPosition,
};
use crate::domain::model::battlefield::Rank;
use crate::domain::model::moves::{Aim, Whom};
use crate::domain::model::rules::Moment;
use crate::domain::model::scenario::Side;
use crate::domain::model::wave::TurnOrder;

#[derive(Debug, Clone)]
pub struct Packing {
    is_basic: bool,
    is_full: bool,
    /// Foes can leave alive, so those of earlier waves are not all dead.
    keeps_earlier_waves: bool,
    slots: Vec<Slot>,
    /// The width of each counter.
    counters: Vec<u32>,
    shared: SharedWidths,
    words: usize,
}

/// One combatant's widths, and the status that gives it whatever is not packed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Slot {
    template: Status,
    hit_points: u32,
    durability: u32,
    potions: u32,
    /// Those three, and the flags that all have.
    core: u32,
    max_hit_points: u32,
    death_saves: u32,
    rolls_stats: bool,
}

/// The widths that do not depend on the combatant.
#[derive(Debug, Clone, Default)]
struct SharedWidths {
    wave: u32,
    place: u32,
    id: u32,
    conditions: u32,
    ward: u32,
    priority: u32,
    slot: u32,
    step: u32,
    done: u32,
    rolls: Vec<u32>,
    early_round: u32,
    turn: u32,
    extra_moves: u32,
    caught: u32,
}

const CORE_FLAGS: u32 = 6;

/// Whether anything reads the maximum hit points of those on `side`, whatever their own traits.
fn reads_maximum(lineup: &Lineup, side: Side) -> bool {
    let reads = |own: &CompiledMove, is_ally: bool| {
        let by_test = own.tests().any(|test| {
            test.has_any(&|test| match test {
                Test::Below(whom, _) => (*whom != Whom::Target) == is_ally,
                other => other.whom() == Some(Whom::Ally) && is_ally,
            })
        });
        by_test
            || own.acts().any(|act| match is_ally {
                true => {
                    act.drain > 0
                        || act.aim == Aim::Ally
                        || act.aim == Aim::Itself && act.heal.is_some()
                }
                false => act.aim == Aim::Enemy && act.heal.is_some(),
            })
    };
    side == Side::Party && lineup.wave_count() > 1
        || lineup
            .ids()
            .any(|id| lineup[id].kit.moves.iter().any(|own| reads(own, lineup[id].side == side)))
}

fn slots(lineup: &Lineup) -> Vec<Slot> {
    let is_read = Side::BOTH
        .map(|side| lineup.is_full() || !lineup.is_basic() && reads_maximum(lineup, side));
    let slot = |(id, fresh): (Id, &Status)| {
        let (kit, unrolled) = (&lineup[id].kit, lineup.unrolled().iter().find(|one| one.id == id));
        let is_read = is_read[lineup[id].side as usize] || kit.death_saves || fresh.potions > 0;
        let [hit_points, durability, potions] =
            [fresh.max_hit_points, fresh.durability, fresh.potions.into()].map(width_of);
        // A maximum that nothing reads is left out, so that battles which differ in it share a graph.
        let max_hit_points = if is_read { fresh.max_hit_points } else { u32::MAX >> 2 };
        Slot {
            template: Status { max_hit_points, rolled: fresh.rolled, ..Status::default() },
            hit_points,
            durability,
            potions,
            core: CORE_FLAGS + hit_points + durability + potions,
            max_hit_points: hit_points
                * u32::from(is_read && unrolled.is_some_and(|it| it.rolls_health)),
            death_saves: 2 * u32::from(kit.death_saves),
            rolls_stats: unrolled.is_some_and(|it| it.rolls_stats),
        }
    };
    lineup.ids().zip(lineup.fresh()).map(slot).collect()
}

impl SharedWidths {
    fn of(lineup: &Lineup) -> Self {
        let turns = (0..lineup.wave_count()).map(|wave| lineup.turns_per_round(wave)).max();
        let place = width_of(turns.unwrap_or(0) as u32);
        if lineup.is_basic() {
            return Self { place, ..Self::default() };
        }
        let moves = || lineup.ids().flat_map(|id| lineup[id].kit.moves.iter().zip(0..));
        let waves = || (0..lineup.wave_count()).map(|wave| lineup.wave(wave));
        let largest_side =
            waves().map(|wave| wave.foes.len()).fold(lineup.side(Side::Party).count(), usize::max);
        let mut rolls = Vec::new();
        for act in lineup.acts().filter(|act| act.shares_its_roll) {
            rolls.resize(rolls.len().max(act.damage.len()), 0);
            for (width, part) in rolls.iter_mut().zip(&act.damage) {
                *width = width_of(part.dice.highest()).max(*width);
            }
        }
        Self {
            wave: width_of(u32::from(lineup.wave_count()) - 1),
            place,
            id: width_of(lineup.size() as u32),
            conditions: lineup.tables().conditions.len() as u32,
            ward: width_of(lineup.highest_ward()),
            priority: place * u32::from(lineup.order() == TurnOrder::Initiative),
            slot: width_of(moves().map(|(_, slot)| slot).max().unwrap_or(0)),
            step: width_of(moves().map(|(own, _)| own.steps.len() as u32).max().unwrap_or(0)),
            done: place.min(width_of(lineup.acts().map(|act| act.reach.into()).max().unwrap_or(0))),
            rolls,
            early_round: width_of(
                waves().map(|wave| wave.last_early_round.into()).max().unwrap_or(0),
            ),
            turn: width_of(lineup.turn_flags().0.into()),
            extra_moves: width_of(
                u32::from(MOST_EXTRA_MOVES) * u32::from(lineup.has_rules_at(Moment::HasActed)),
            ),
            caught: largest_side as u32
                * u32::from(lineup.is_full() && lineup.acts().any(|act| act.reach > 1)),
        }
    }
}

impl Packing {
    pub fn new(lineup: &Lineup) -> Self {
        let counters = lineup.layout().most.iter().map(|most| width_of((*most).into())).collect();
        let (is_basic, slots, shared) =
            (lineup.is_basic(), slots(lineup), SharedWidths::of(lineup));
        let may_leave = |id: Id| {
            lineup[id].footing.flees_below > 0
                || lineup[id].footing.reserve.is_some()
                || lineup[id].footing.is_under_way
        };
        let keeps_earlier_waves = lineup.sets().takes_out != 0
            || lineup.side(Side::Foes).any(may_leave)
            || (0..lineup.wave_count()).any(|wave| lineup.wave(wave).morale > 0);
        let mut packing = Self {
            is_basic,
            is_full: lineup.is_full(),
            keeps_earlier_waves,
            slots,
            counters,
            shared,
            words: 0,
        };
        let bits_in = |wave| {
            let (mut bits, mut clock) =
                (0_usize, Clock { wave, phase: Phase::MidMain, ..Clock::DAWN });
            packing.clock(&mut bits, &mut clock, &mut Cursor::default());
            for id in
                Side::BOTH.into_iter().flat_map(|side| packing.packed(lineup, side, wave)).map(Id)
            {
                let slot = &packing.slots[id.index()];
                packing.beyond_core(&mut bits, slot, &mut slot.template.clone());
                bits += (slot.core + packing.counters[lineup[id].counters()].iter().sum::<u32>())
                    as usize;
            }
            bits
        };
        packing.words = (0..lineup.wave_count()).map(bits_in).max().unwrap_or(0).div_ceil(64);
        packing
    }

    #[inline(always)]
    fn packed(&self, lineup: &Lineup, side: Side, wave: u8) -> std::ops::Range<u16> {
        let present = lineup.present(side, wave);
        if self.keeps_earlier_waves { lineup.present(side, 0).start..present.end } else { present }
    }

    pub fn words(&self) -> usize {
        self.words
    }

    /// Whether every state of `lineup`, which plays like its own, fits.
    pub fn has_room_for(&self, lineup: &Lineup) -> bool {
        self.slots.iter().zip(slots(lineup)).all(|(own, needed)| {
            own.template == needed.template
                && own.hit_points >= needed.hit_points
                && own.durability >= needed.durability
                && own.potions >= needed.potions
        })
    }

    #[inline(always)]
    fn clock(&self, bits: &mut impl Bits, clock: &mut Clock, cursor: &mut Cursor) {
        let widths = &self.shared;
        let Clock {
            wave,
            round,
            rounds_before: _,
            leader,
            place,
            phase,
            winner,
            anyone_was_down,
            early_round,
            turn,
            extra_moves,
        } = clock;
        bits.choice(phase, *phase as usize, &Phase::ALL);
        // The winner takes the place of the leader, and the round only says whether the day has begun.
        let (mut side, mut has_begun) = (winner.unwrap_or(*leader), *round > 0);
        bits.choice(&mut side, winner.unwrap_or(*leader) as usize, &Side::BOTH);
        bits.flag(&mut has_begun);
        (*leader, *winner, *round) =
            (side, (*phase == Phase::Over).then_some(side), has_begun.into());
        bits.number(place, widths.place);
        if self.is_basic {
            return;
        }
        bits.number(wave, widths.wave);
        bits.flag(anyone_was_down);
        if self.is_full {
            bits.number(early_round, widths.early_round);
            bits.number(&mut turn.0, widths.turn);
            bits.number(extra_moves, widths.extra_moves);
        }
        if phase.is_within_move() {
            let Cursor { slot, step, stage, picked, first, target, done, shared, caught, rank } =
                cursor;
            if self.is_full {
                bits.wide(caught, widths.caught);
                bits.choice(rank, *rank as usize, &Rank::ALL);
            }
            bits.number(slot, widths.slot);
            bits.number(step, widths.step);
            bits.choice(stage, *stage as usize, &StepPart::ALL);
            let mut after_picked = picked.map_or(0, |id| id.0 + 1);
            for id in [&mut after_picked, &mut first.0, &mut target.0] {
                bits.number(id, widths.id);
            }
            *picked = after_picked.checked_sub(1).map(Id);
            bits.number(done, widths.done);
            shared
                .iter_mut()
                .zip(&widths.rolls)
                .for_each(|(roll, width)| bits.number(roll, *width));
        }
    }

    /// What a combatant of a basic lineup has. It fits in one word.
    #[inline(always)]
    fn core(bits: &mut impl Bits, slot: &Slot, status: &mut Status) {
        for flag in [
            &mut status.spell_prepared,
            &mut status.exposed,
            &mut status.guarding,
            &mut status.opening,
        ] {
            bits.flag(flag);
        }
        let weapon = status.weapon as usize;
        bits.choice(&mut status.weapon, weapon, &WeaponPosition::ALL);
        bits.number(&mut status.hit_points, slot.hit_points);
        bits.number(&mut status.durability, slot.durability);
        bits.number(&mut status.potions, slot.potions);
    }

    #[inline(always)]
    fn beyond_core(&self, bits: &mut impl Bits, slot: &Slot, status: &mut Status) {
        // Every field is named, so that a new one cannot be forgotten.
        let Status {
            hit_points,
            durability: _,
            potions: _,
            spell_prepared: _,
            exposed: _,
            guarding: _,
            opening: _,
            weapon: _,
            conditions,
            max_hit_points,
            ward,
            rolled,
            life,
            rank,
            aloft,
            reacted,
            death_saves_passed,
            death_saves_failed,
            priority,
        } = status;
        if self.is_basic {
            *life = if *hit_points > 0 { Life::Standing } else { Life::Dead };
            return;
        }
        bits.choice(life, *life as usize, &Life::ALL);
        bits.wide(conditions, self.shared.conditions);
        bits.number(ward, self.shared.ward);
        bits.number(priority, self.shared.priority);
        bits.number(death_saves_passed, slot.death_saves);
        bits.number(death_saves_failed, slot.death_saves);
        if self.is_full {
            bits.choice(rank, *rank as usize, &Rank::ALL);
            bits.flag(aloft);
            bits.flag(reacted);
        }
        if slot.max_hit_points > 0 {
            bits.number(max_hit_points, slot.max_hit_points);
        }
        if slot.rolls_stats {
            bits.number(&mut rolled.weakness, u16::BITS);
            let [lowered, raised] = &mut rolled.blows;
            [&mut rolled.cover, lowered, raised]
                .into_iter()
                .for_each(|byte| bits.number(byte, u8::BITS));
        }
    }

    #[inline]
    pub fn pack(&self, lineup: &Lineup, state: &State, key: &mut [u64]) {
        let (mut bits, mut clock) = (Writer::new(key), *state.clock());
        let (is_fighting, is_over) = (state.is_fighting(), clock.phase == Phase::Over);
        if !is_fighting {
            (clock.place, clock.leader, clock.early_round) = (0, Side::Party, 0);
        }
        let mut cursor =
            if clock.phase.is_within_move() { *state.cursor() } else { Cursor::default() };
        self.clock(&mut bits, &mut clock, &mut cursor);
        for side in Side::BOTH {
            for id in self.packed(lineup, side, clock.wave).map(Id) {
                let (slot, mut status) = (&self.slots[id.index()], state[id]);
                let matters = status.is_alive() && !is_over;
                if !matters {
                    let life = if status.is_down() { Life::Stable } else { status.life };
                    status = Status { hit_points: status.hit_points, life, ..Status::default() };
                }
                status.priority *= u8::from(is_fighting);
                bits.group(
                    slot.core,
                    #[inline(always)]
                    |bits| Self::core(bits, slot, &mut status),
                );
                if !self.is_basic {
                    self.beyond_core(&mut bits, slot, &mut status);
                    for place in lineup[id].counters() {
                        bits.number(
                            &mut (state.counters()[place] * u16::from(matters)),
                            self.counters[place],
                        );
                    }
                }
            }
        }
        bits.finish();
    }

    /// Writes the statuses and counters of `key`. Its round is 1, unless the day has not begun.
    #[inline]
    pub fn unpack(
        &self,
        lineup: &Lineup,
        key: &[u64],
        statuses: &mut [Status],
        counters: &mut [u16],
    ) -> (Clock, Cursor) {
        let (mut bits, mut clock, mut cursor) = (Reader::new(key), Clock::DAWN, Cursor::default());
        self.clock(&mut bits, &mut clock, &mut cursor);
        if lineup.wave_count() > 1 {
            let later = usize::from(lineup.wave(clock.wave).foes.end);
            statuses[..later].fill(Status::default());
            statuses[later..].copy_from_slice(&lineup.fresh()[later..]);
        }
        for side in Side::BOTH {
            for id in self.packed(lineup, side, clock.wave).map(Id) {
                let (slot, status) = (&self.slots[id.index()], &mut statuses[id.index()]);
                *status = slot.template;
                bits.group(
                    slot.core,
                    #[inline(always)]
                    |bits| Self::core(bits, slot, status),
                );
                self.beyond_core(&mut bits, slot, status);
                if !self.is_basic {
                    lineup[id]
                        .counters()
                        .for_each(|place| bits.number(&mut counters[place], self.counters[place]));
                }
            }
        }
        (clock, cursor)
    }
}
