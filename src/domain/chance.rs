//! Where chance comes from.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::dice::Dice;

/// Seeds stay below 2^53 so that every JSON reader keeps them whole.
pub const SEED_LIMIT: u64 = 1 << 53;

/// A source of chance for the rules: dice that roll, or a walk through every branch.
pub trait Chance {
    /// Whether anyone can look at a creature's weapon before it attacks. If not, the coin stays
    /// untossed until the attack, which changes no odds and halves the states per creature.
    fn shows_weapons(&self) -> bool;

    /// Whether to roll damage even for a miss. For a sampler that costs less than the branch.
    fn rolls_on_a_miss(&self) -> bool {
        false
    }

    /// An even choice among `0..bound`.
    fn below(&mut self, bound: u32) -> u32;

    #[inline(always)]
    fn percent(&mut self, chance: u32) -> bool {
        self.below(100) < chance
    }

    #[inline(always)]
    fn coin(&mut self) -> bool {
        self.below(2) == 0
    }

    #[inline(always)]
    fn total(&mut self, dice: &Dice) -> u32 {
        dice.roll(|sides| self.below(sides))
    }
}

/// A seed for the `stream`th independent use of `seed`.
#[inline]
pub fn derive_seed(seed: u64, stream: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let scramble = |word: u64| {
        let word = (word ^ (word >> 32)).wrapping_mul(0xd6e8_feb8_6659_fd93);
        let word = (word ^ (word >> 32)).wrapping_mul(0xd6e8_feb8_6659_fd93);
        word ^ (word >> 32)
    };
    scramble(scramble(seed.wrapping_add(ODD)).wrapping_add(stream.wrapping_mul(ODD)))
}

/// Seeded dice, the same on every platform.
///
/// ```
/// use skirmish::{Dice, Roller};
///
/// let dice: Dice = "3d6".parse()?;
/// assert_eq!(Roller::new(7).roll(&dice), Roller::new(7).roll(&dice));
/// # Ok::<(), skirmish::DiceError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Roller(Xoshiro256PlusPlus);

impl Roller {
    /// Dice that start from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Rolls `dice` and gives their total.
    pub fn roll(&mut self, dice: &Dice) -> u32 {
        self.total(dice)
    }

    pub(crate) fn for_stream(seed: u64, stream: u64) -> Self {
        Self::new(derive_seed(seed, stream))
    }

    /// A seed short enough to read out to a friend.
    pub(crate) fn short_seed(&mut self) -> u64 {
        1_000 + u64::from(self.below(99_000))
    }
}

impl Chance for Roller {
    fn shows_weapons(&self) -> bool {
        true
    }

    // Multiply and shift, not rand's ranges, whose results have changed between its versions.
    fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u32
    }
}
