//! A state as a few words, without its round and without what can no longer matter.

use crate::domain::engine::{Lineup, State, Status, WeaponPosition};
use crate::domain::scenario::Side;

/// The leader and the place in the round, at the bottom of the first word.
const HEADER_BITS: u32 = 9;
const FLAG_BITS: u32 = 6;

/// Where one combatant's status lies: its flags, hit points, durability and potions.
#[derive(Debug, Clone, Copy)]
struct Slot {
    word: usize,
    shift: u32,
    widths: [u32; 3],
}

#[derive(Debug, Clone)]
pub struct Packing {
    slots: Vec<Slot>,
    words: usize,
}

/// The bits that each combatant's three numbers can need.
fn widths(lineup: &Lineup) -> impl Iterator<Item = [u32; 3]> {
    lineup.ids().zip(lineup.fresh()).map(|(id, fresh)| {
        let hit_points = fresh.hit_points.max(lineup[id].max_hit_points);
        [hit_points, fresh.durability, fresh.potions.into()]
            .map(|most| u32::BITS - most.leading_zeros())
    })
}

fn take(code: &mut u64, bits: u32) -> u32 {
    let taken = *code & ((1 << bits) - 1);
    *code >>= bits;
    taken as u32
}

impl Packing {
    pub fn new(lineup: &Lineup) -> Self {
        let (mut word, mut used) = (0, HEADER_BITS);
        let place = |widths: [u32; 3]| {
            let bits = FLAG_BITS + widths.iter().sum::<u32>();
            if used + bits > u64::BITS {
                (word, used) = (word + 1, 0);
            }
            used += bits;
            Slot { word, shift: used - bits, widths }
        };
        Self { slots: widths(lineup).map(place).collect(), words: word + 1 }
    }

    pub fn words(&self) -> usize {
        self.words
    }

    /// Whether every state of `lineup` fits.
    pub fn has_room_for(&self, lineup: &Lineup) -> bool {
        let fits = |(slot, needed): (&Slot, [u32; 3])| (0..3).all(|n| needed[n] <= slot.widths[n]);
        self.slots.iter().zip(widths(lineup)).all(fits)
    }

    #[inline]
    pub fn pack(&self, state: &State, key: &mut [u64]) {
        key.fill(0);
        let is_over = state.winner().is_some();
        if !is_over {
            key[0] = (state.place() as u64) << 1 | state.leader() as u64;
        }
        for (slot, one) in self.slots.iter().zip(state.statuses()) {
            let mut code = u64::from(one.hit_points) << FLAG_BITS;
            if one.is_alive() && !is_over {
                let kit = u64::from(one.potions) << slot.widths[1] | u64::from(one.durability);
                code |= kit << (FLAG_BITS + slot.widths[0])
                    | (one.weapon as u64) << 4
                    | u64::from(one.opening) << 3
                    | u64::from(one.guarding) << 2
                    | u64::from(one.exposed) << 1
                    | u64::from(one.spell_prepared);
            }
            key[slot.word] |= code << slot.shift;
        }
    }

    pub fn leader_and_place(key: &[u64]) -> (Side, usize) {
        let mut header = key[0];
        (Side::BOTH[take(&mut header, 1) as usize], take(&mut header, HEADER_BITS - 1) as usize)
    }

    pub fn statuses(&self, key: &[u64]) -> impl Iterator<Item = Status> {
        self.slots.iter().map(|slot| {
            let mut code = key[slot.word] >> slot.shift;
            let [spell_prepared, exposed, guarding, opening] =
                std::array::from_fn(|_| take(&mut code, 1) == 1);
            let weapon = match take(&mut code, 2) {
                code if code == WeaponPosition::Raised as u32 => WeaponPosition::Raised,
                code if code == WeaponPosition::Untossed as u32 => WeaponPosition::Untossed,
                _ => WeaponPosition::Lowered,
            };
            let [hit_points, durability, potions] = slot.widths.map(|bits| take(&mut code, bits));
            let potions = potions as u8;
            Status {
                hit_points,
                durability,
                potions,
                spell_prepared,
                exposed,
                guarding,
                opening,
                weapon,
            }
        })
    }
}
