//! The sampler's dice: one word of chance for each event.

use crate::domain::chance::Chance;
use crate::domain::dice::Dice;

pub const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// So many dice of so many sides take under 36 of a word's 64 bits.
const DICE_IN_A_WORD: u32 = 10;
const SIDES_IN_A_WORD: u32 = 12;

/// The word that follows `word` in its stream. This is the mixing step of wyrand.
#[inline(always)]
pub fn following(word: u64) -> u64 {
    let word = word.wrapping_add(0x2d35_8dcc_aa6c_78a5);
    let product = u128::from(word) * u128::from(word ^ 0x8bb8_4b93_962e_acc9);
    (product >> 64) as u64 ^ product as u64
}

/// The chance of one event, from one word.
///
/// With `DIGITS`, the word is a fraction and each draw takes its leading digit, in the base of the
/// draw's bound. That is for a basic turn, whose target, avoidance, critical and coins use under
/// 24 bits. Without, each draw has a word of its own. So does each roll of dice.
pub struct Draws<const DIGITS: bool> {
    word: u64,
    first: u64,
}

impl<const DIGITS: bool> Draws<DIGITS> {
    #[inline(always)]
    pub fn new(word: u64) -> Self {
        Self { word, first: word }
    }

    #[inline(always)]
    fn fresh_below(&mut self, bound: u32) -> u32 {
        self.word = self.word.wrapping_add(GOLDEN);
        ((u128::from(following(self.word)) * u128::from(bound)) >> 64) as u32
    }
}

impl<const DIGITS: bool> Chance for Draws<DIGITS> {
    #[inline(always)]
    fn shows_weapons(&self) -> bool {
        false
    }

    #[inline(always)]
    fn rolls_on_a_miss(&self) -> bool {
        true
    }

    #[inline(always)]
    fn turn_to(&mut self, combatant: u16) {
        self.word = following(!self.first ^ u64::from(combatant).wrapping_mul(GOLDEN));
    }

    #[inline(always)]
    fn below(&mut self, bound: u32) -> u32 {
        if !DIGITS {
            return self.fresh_below(bound);
        }
        let product = u128::from(self.word) * u128::from(bound);
        self.word = product as u64;
        (product >> 64) as u32
    }

    #[inline(always)]
    fn total(&mut self, dice: &Dice) -> u32 {
        let Some((count @ ..=DICE_IN_A_WORD, sides @ ..=SIDES_IN_A_WORD)) = dice.alike() else {
            let total;
            (total, self.word) = roll_one_by_one(dice, self.word);
            return total;
        };
        let mut sum = dice.constant() + count as i32;
        if count > 0 {
            self.word = self.word.wrapping_add(GOLDEN);
            let mut digits = Draws::<true>::new(following(self.word));
            (0..count).for_each(|_| sum += digits.below(sides) as i32);
        }
        sum.max(0) as u32
    }
}

/// The dice of common moves, which draw each plain blow from its table.
pub struct TabledDraws<'a>(pub Draws<false>, pub &'a mut super::blows::Blows);

impl Chance for TabledDraws<'_> {
    #[inline(always)]
    fn shows_weapons(&self) -> bool {
        false
    }

    #[inline(always)]
    fn turn_to(&mut self, combatant: u16) {
        self.0.turn_to(combatant);
    }

    #[inline(always)]
    fn below(&mut self, bound: u32) -> u32 {
        self.0.below(bound)
    }

    #[inline(always)]
    fn total(&mut self, dice: &Dice) -> u32 {
        self.0.total(dice)
    }

    #[inline(always)]
    fn whole_blow(
        &mut self,
        blow: (usize, usize, [u128; 2]),
        find: impl FnOnce() -> Vec<(u32, f64)>,
    ) -> Option<u32> {
        let word = self.0.word.wrapping_add(GOLDEN);
        let total = self.1.draw(blow, following(word), find)?;
        self.0.word = word;
        Some(total)
    }
}

/// Gives the total, and the word to go on from.
#[inline(never)]
fn roll_one_by_one(dice: &Dice, word: u64) -> (u32, u64) {
    let mut draws = Draws::<false>::new(word);
    (dice.roll(|sides| draws.below(sides)), draws.word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_rolls_of_one_event_are_independent() {
        fn doubles<const DIGITS: bool>() -> usize {
            let die = "1d6".parse().unwrap();
            let is_double = |mut draws: Draws<DIGITS>| draws.total(&die) == draws.total(&die);
            (0..6_000).filter(|seed| is_double(Draws::new(following(*seed)))).count()
        }
        assert!(
            [doubles::<true>(), doubles::<false>()]
                .iter()
                .all(|count| (900..1_100).contains(count))
        );
    }
}
