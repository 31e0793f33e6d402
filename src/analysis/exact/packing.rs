//! A state as a few words, without its round and without what can no longer matter.
//!
//! One list of fields serves both ways.

use super::bits::{Bits, Reader, Writer, width_of};
use super::widths::{OwnWidths, SharedWidths, own_widths};
use crate::domain::engine::{
    Clock, Cursor, Id, Life, Lineup, Phase, State, Status, StepPart, WeaponPosition,
};
use crate::domain::model::battlefield::Rank;
use crate::domain::model::scenario::Side;

#[derive(Debug, Clone)]
pub struct Packing {
    is_basic: bool,
    is_full: bool,
    /// Foes can leave alive, so those of earlier waves are not all dead.
    keeps_earlier_waves: bool,
    slots: Vec<OwnWidths>,
    /// The width of each counter.
    counters: Vec<u32>,
    shared: SharedWidths,
    words: usize,
}

impl Packing {
    pub fn new(lineup: &Lineup) -> Self {
        let counters = lineup.layout().most.iter().map(|most| width_of((*most).into())).collect();
        let (is_basic, slots, shared) =
            (lineup.is_basic(), own_widths(lineup), SharedWidths::of(lineup));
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
        self.slots.iter().zip(own_widths(lineup)).all(|(own, needed)| {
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
    fn core(bits: &mut impl Bits, slot: &OwnWidths, status: &mut Status) {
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
    fn beyond_core(&self, bits: &mut impl Bits, slot: &OwnWidths, status: &mut Status) {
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
