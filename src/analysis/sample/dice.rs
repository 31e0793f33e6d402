//! The sampler's dice: one word of chance for each turn.

use crate::domain::chance::Chance;
use crate::domain::dice::Dice;

/// The word that follows `word` in its stream. This is the mixing step of wyrand.
#[inline(always)]
pub fn following(word: u64) -> u64 {
    let word = word.wrapping_add(0x2d35_8dcc_aa6c_78a5);
    let product = u128::from(word) * u128::from(word ^ 0x8bb8_4b93_962e_acc9);
    (product >> 64) as u64 ^ product as u64
}

/// A fraction of 64 bits. Each draw takes its leading digit, in the base of the draw's bound.
///
/// A turn's target, avoidance, critical and coins use under 24 bits. Damage, which can take a
/// thousand, has a word for each die.
pub struct Draws(pub u64);

impl Chance for Draws {
    #[inline(always)]
    fn shows_weapons(&self) -> bool {
        false
    }

    #[inline(always)]
    fn rolls_on_a_miss(&self) -> bool {
        true
    }

    #[inline(always)]
    fn below(&mut self, bound: u32) -> u32 {
        let product = u128::from(self.0) * u128::from(bound);
        self.0 = product as u64;
        (product >> 64) as u32
    }

    #[inline(always)]
    fn total(&mut self, dice: &Dice) -> u32 {
        let mut word = !self.0;
        dice.roll(|sides| {
            word = following(word);
            Self(word).below(sides)
        })
    }
}
