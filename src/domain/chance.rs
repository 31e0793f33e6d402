//! Where chance comes from.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::dice::Dice;

/// Advantage or disadvantage.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    /// The better of two tries.
    Advantage,
    /// The worse of two tries.
    Disadvantage,
}

/// Seeds stay below 2^53 so that every JSON reader keeps them whole.
pub const SEED_LIMIT: u64 = 1 << 53;

/// What a single die is rolled for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Roll {
    Attack,
    /// A save against a move itself, and not its rider.
    Save,
    /// Any other save.
    LesserSave,
    Other,
}

/// The die that counts, and the other of two, or else 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Die {
    pub kept: u8,
    pub dropped: u8,
    /// How much higher it may be, for all that a walk through every branch has had to decide.
    #[serde(skip)]
    pub leeway: u8,
}

/// A source of chance for the rules: dice that roll, or a walk through every branch.
pub trait Chance {
    /// Whether anyone can look at a creature's weapon before it attacks. If not, the coin stays
    /// untossed until the attack, which changes no odds and halves the states per creature.
    fn shows_weapons(&self) -> bool;

    /// Whether to roll damage even for a miss. For a sampler that costs less than the branch.
    fn rolls_on_a_miss(&self) -> bool {
        false
    }

    /// Whether to stop between the blows of a move. For a solver, like states then merge.
    fn pauses(&self) -> bool {
        false
    }

    /// Whether this is a tactic's own trial of a move, in which it cannot be asked for advice.
    fn is_a_trial(&self) -> bool {
        false
    }

    /// The draws that follow are for the combatant of this number alone. A sampler can then give it
    /// the same luck in two battles that differ in the others.
    fn turn_to(&mut self, _combatant: u16) {}

    /// The damage of a whole blow in one draw, if this keeps what such a blow can come to. The blow is
    /// known by its act, its target, and the conditions of both sides that bear on it.
    #[inline(always)]
    fn whole_blow(
        &mut self,
        _blow: (usize, usize, [u128; 2]),
        _find: impl FnOnce() -> Vec<(u32, f64)>,
    ) -> Option<u32>
    where
        Self: Sized,
    {
        None
    }

    /// An even choice among `0..bound`.
    fn below(&mut self, bound: u32) -> u32;

    #[inline(always)]
    fn percent(&mut self, chance: u32) -> bool {
        self.below(100) < chance
    }

    /// Whether an attack is avoided.
    #[inline(always)]
    fn avoids(&mut self, chance: u32) -> bool {
        self.percent(chance)
    }

    /// One die, or the better or worse of two. All that matters of it is which `cuts` it reaches.
    #[inline(always)]
    fn die(&mut self, _roll: Roll, sides: u8, edge: Option<Edge>, _cuts: &[i32]) -> Die {
        let mut roll = || self.below(sides.into()) as u8 + 1;
        let first = roll();
        let Some(edge) = edge else { return Die { kept: first, ..Die::default() } };
        let second = roll();
        let (low, high) = (first.min(second), first.max(second));
        match edge {
            Edge::Advantage => Die { kept: high, dropped: low, leeway: 0 },
            Edge::Disadvantage => Die { kept: low, dropped: high, leeway: 0 },
        }
    }

    /// Whether a d20 that [`Chance::die`] gave shows at least `least`, which may be none of its cuts.
    #[inline(always)]
    fn reaches(&mut self, die: &mut Die, _edge: Option<Edge>, least: i32) -> bool {
        i32::from(die.kept) >= least
    }

    /// A d20 for each bonus and edge. All that matters of them is the order of their totals.
    #[inline(always)]
    fn initiative(&mut self, rollers: &[(i32, Option<Edge>)], dice: &mut [u8]) {
        for (die, (_, edge)) in dice.iter_mut().zip(rollers) {
            *die = self.die(Roll::Other, 20, *edge, &[]).kept;
        }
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

/// Any source of chance, so that all who are in no hurry can share one compiled copy of the rules.
impl Chance for &mut dyn Chance {
    fn shows_weapons(&self) -> bool {
        (**self).shows_weapons()
    }

    fn pauses(&self) -> bool {
        (**self).pauses()
    }

    fn is_a_trial(&self) -> bool {
        (**self).is_a_trial()
    }

    fn turn_to(&mut self, combatant: u16) {
        (**self).turn_to(combatant);
    }

    fn below(&mut self, bound: u32) -> u32 {
        (**self).below(bound)
    }

    fn percent(&mut self, chance: u32) -> bool {
        (**self).percent(chance)
    }

    fn avoids(&mut self, chance: u32) -> bool {
        (**self).avoids(chance)
    }

    fn die(&mut self, roll: Roll, sides: u8, edge: Option<Edge>, cuts: &[i32]) -> Die {
        (**self).die(roll, sides, edge, cuts)
    }

    fn reaches(&mut self, die: &mut Die, edge: Option<Edge>, least: i32) -> bool {
        (**self).reaches(die, edge, least)
    }

    fn initiative(&mut self, rollers: &[(i32, Option<Edge>)], dice: &mut [u8]) {
        (**self).initiative(rollers, dice);
    }

    fn coin(&mut self) -> bool {
        (**self).coin()
    }

    fn total(&mut self, dice: &Dice) -> u32 {
        (**self).total(dice)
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
