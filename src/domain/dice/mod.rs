//! Sums of dice, such as `2d6+1d4-1`.

mod cursor;
mod error;
mod modifiers;
mod odds;
mod parse;
mod term;
#[cfg(test)]
mod tests;

use std::fmt;

pub use self::error::DiceError;
use self::term::Term;

pub const CONSTANT_LIMIT: i32 = 1_000_000;

/// An amount of damage: a number, dice, or a sum of both. A total below 0 counts as 0.
///
/// Dice may be kept or dropped (`2d20kh1`), rerolled (`2d6ro<2`) or explode (`1d6!`).
///
/// ```
/// use skirmish::Dice;
///
/// let dice: Dice = "2D6 + 1".parse()?;
/// assert_eq!((dice.lowest(), dice.highest()), (3, 13));
/// assert_eq!(dice.to_string(), "2d6+1");
/// # Ok::<(), skirmish::DiceError>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Dice {
    terms: Vec<Term>,
    constant: i32,
}

impl Dice {
    pub(crate) const fn flat(amount: i32) -> Self {
        Self { terms: Vec::new(), constant: amount }
    }

    /// An amount too large to hold stays past every limit.
    pub(crate) fn of_amount(amount: u32) -> Self {
        Self::flat(i32::try_from(amount).unwrap_or(i32::MAX))
    }

    /// What a critical hit rolls: the dice twice, and the constant once.
    pub(crate) fn rolled_twice(&self) -> Self {
        let terms = match self.terms[..] {
            [term] if term.rule == term::Rule::Plain => {
                vec![Term { count: 2 * term.count, ..term }]
            }
            _ => self.terms.repeat(2),
        };
        Self { terms, constant: self.constant }
    }

    /// These, and `more` so many times over.
    pub(crate) fn plus(&self, more: &Self, times: u32) -> Self {
        let mut sum = self.with_constant(self.constant + more.constant * times as i32);
        for term in std::iter::repeat_n(&more.terms, times as usize).flatten() {
            let is_alike = |own: &&mut Term| {
                term.rule == term::Rule::Plain && **own == Term { count: own.count, ..*term }
            };
            match sum.terms.iter_mut().find(is_alike) {
                Some(own) => own.count += term.count,
                None => sum.terms.push(*term),
            }
        }
        sum
    }

    /// Dice that never total below 0, and what to add to them for the sum of these, which may.
    pub(crate) fn lifted(&self) -> (Self, i32) {
        let lowest = self.lowest_sum();
        (self.with_constant(self.constant - lowest), lowest)
    }

    /// The mean total.
    pub(crate) fn mean(&self) -> f64 {
        // The means add up, unless some totals are raised to 0.
        if self.lowest_sum() >= 0 {
            return f64::from(self.constant)
                + self.terms.iter().map(odds::signed_mean).sum::<f64>();
        }
        let totals = (self.lowest()..).map(f64::from);
        self.distribution().into_iter().zip(totals).map(|(chance, total)| chance * total).sum()
    }

    /// The amount, where no dice are rolled.
    pub fn fixed(&self) -> Option<u32> {
        self.terms.is_empty().then(|| at_least_zero(self.constant))
    }

    /// The lowest total.
    pub fn lowest(&self) -> u32 {
        at_least_zero(self.lowest_sum())
    }

    /// The highest total.
    pub fn highest(&self) -> u32 {
        at_least_zero(self.lowest_sum() + self.spread() as i32)
    }

    pub(crate) fn constant(&self) -> i32 {
        self.constant
    }

    pub(crate) fn with_constant(&self, constant: i32) -> Self {
        Self { terms: self.terms.clone(), constant }
    }

    pub(crate) fn dice_count(&self) -> u32 {
        self.terms.iter().map(|term| term.count).sum()
    }

    /// How far the highest sum lies above the lowest.
    pub(crate) fn spread(&self) -> u32 {
        self.terms.iter().map(Term::ends).map(|(lowest, highest)| highest - lowest).sum()
    }

    fn lowest_sum(&self) -> i32 {
        let lowest = |term: &Term| match term.sign {
            1 => term.ends().0 as i32,
            _ => -(term.ends().1 as i32),
        };
        self.constant + self.terms.iter().map(lowest).sum::<i32>()
    }

    /// Rolls each die with `below`, which gives a number under its argument.
    #[inline(always)]
    pub(crate) fn roll(&self, mut below: impl FnMut(u32) -> u32) -> u32 {
        let mut sum = self.constant;
        for term in &self.terms {
            sum += term.sign * term.roll(&mut below) as i32;
        }
        at_least_zero(sum)
    }

    /// The count and the sides of its dice, if they are all plain, alike and added.
    #[inline(always)]
    pub(crate) fn alike(&self) -> Option<(u32, u32)> {
        match self.terms[..] {
            [] => Some((0, 1)),
            [Term { count, sides, sign: 1, rule: term::Rule::Plain }] => Some((count, sides)),
            _ => None,
        }
    }

    /// The chance of each total, from the lowest to the highest. It is 0 for one that cannot fall.
    pub(crate) fn distribution(&self) -> Vec<f64> {
        let mut chances = odds::of_sum(&self.terms);
        let below_zero = usize::try_from(-self.lowest_sum()).unwrap_or(0).min(chances.len() - 1);
        let folded_into_zero: f64 = chances.drain(..below_zero).sum();
        chances[0] += folded_into_zero;
        chances
    }
}

#[inline(always)]
fn at_least_zero(sum: i32) -> u32 {
    sum.max(0) as u32
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, term) in self.terms.iter().enumerate() {
            let sign = match (term.sign, place) {
                (-1, _) => "-",
                (_, 0) => "",
                _ => "+",
            };
            write!(f, "{sign}{term}")?;
        }
        match (self.terms.is_empty(), self.constant) {
            (true, constant) => write!(f, "{constant}"),
            (false, 0) => Ok(()),
            (false, constant) => write!(f, "{constant:+}"),
        }
    }
}
