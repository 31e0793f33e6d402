//! The dice of an imagined battle.

use crate::analysis::sample::following;
use crate::domain::chance::Chance;

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// All the dice of one imagined battle. Moves are compared under the same luck.
#[derive(Debug, Clone, Copy, Default)]
pub struct Luck {
    key: u64,
    /// A fraction of the way round each die.
    shift: u64,
}

impl Luck {
    pub fn new(key: u64) -> Self {
        Self { key, shift: 0 }
    }

    /// One of a series in which each die shows its faces evenly, over any power of two.
    pub fn in_series(key: u64, number: u64) -> Self {
        Self { key, shift: number.reverse_bits() }
    }

    /// The dice of one event. A combatant meets the same in a round whatever went before it.
    #[inline(always)]
    pub fn of_event(self, round: u32, actor: u16, count: u16) -> Draws {
        let event = u64::from(round) << 32 | u64::from(actor) << 16 | u64::from(count);
        Draws { word: following(self.key ^ event.wrapping_mul(GOLDEN)), shift: self.shift }
    }

    /// Dice for anything that is not an event.
    pub fn aside(self) -> Draws {
        Draws { word: following(!self.key), shift: 0 }
    }
}

/// Unlike the sampler's, these toss a weapon's coin in time for a hero to see it.
pub struct Draws {
    word: u64,
    shift: u64,
}

impl Chance for Draws {
    #[inline(always)]
    fn shows_weapons(&self) -> bool {
        true
    }

    #[inline(always)]
    fn below(&mut self, bound: u32) -> u32 {
        self.word = self.word.wrapping_add(GOLDEN);
        let drawn = following(self.word);
        let fraction = drawn.wrapping_add(self.shift.wrapping_mul(drawn | 1));
        ((u128::from(fraction) * u128::from(bound)) >> 64) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_series_shows_each_face_of_each_die_once() {
        let rolls = |number| {
            let mut draws = Luck::in_series(7, number).of_event(1, 0, 0);
            [(); 3].map(|()| draws.below(8))
        };
        for die in 0..3 {
            let mut faces = Vec::from_iter((0..8).map(|number| rolls(number)[die]));
            faces.sort_unstable();
            assert!(faces.into_iter().eq(0..8));
        }
    }
}
