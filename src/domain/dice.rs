//! Sums of dice, such as `2d6+1d4-1`.

use std::fmt;
use std::str::FromStr;

const DICE_LIMIT: u64 = 100;
const SIDES_LIMIT: u64 = 1_000;
pub const CONSTANT_LIMIT: i32 = 1_000_000;

/// An amount of damage: a number, dice, or a sum of both. A total below 0 counts as 0.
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

/// Some dice of one kind, added to the total or taken from it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Term {
    count: u32,
    sides: u32,
    sign: i32,
}

/// Why text is not a sum of dice.
///
/// ```
/// let error = "101d6".parse::<skirmish::Dice>().unwrap_err();
/// assert_eq!(error, skirmish::DiceError::TooManyDice);
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiceError {
    /// It is not numbers and dice joined by `+` and `-`.
    #[error("must be a number or dice, such as 6, d8 or 2d6+1")]
    Malformed,
    /// It rolls more than 100 dice in all.
    #[error("may roll at most {DICE_LIMIT} dice in all")]
    TooManyDice,
    /// It asks for no dice, as in `0d6`.
    #[error("must roll at least 1 die of each kind")]
    NoDice,
    /// A die has no sides, or more than 1,000.
    #[error("may only have dice of 1 to 1,000 sides")]
    Sides,
    /// Its plain numbers add up to more than 1,000,000 either way.
    #[error("may add or take at most 1,000,000 in all")]
    Constant,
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
        Self { terms: self.terms.repeat(2), constant: self.constant }
    }

    /// Dice that never total below 0, and what to add to them for the sum of these, which may.
    pub(crate) fn lifted(&self) -> (Self, i32) {
        let lowest = self.lowest_sum();
        (self.with_constant(self.constant - lowest), lowest)
    }

    /// The mean total.
    pub(crate) fn mean(&self) -> f64 {
        // Dice are symmetric, unless some totals are raised to 0.
        if self.lowest_sum() >= 0 {
            return f64::from(self.lowest()).midpoint(self.highest().into());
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
        self.terms.iter().map(|term| term.count * (term.sides - 1)).sum()
    }

    fn lowest_sum(&self) -> i32 {
        let lowest = |term: &Term| match term.sign {
            1 => term.count as i32,
            _ => -((term.count * term.sides) as i32),
        };
        self.constant + self.terms.iter().map(lowest).sum::<i32>()
    }

    /// Rolls each die with `below`, which gives a number under its argument.
    #[inline(always)]
    pub(crate) fn roll(&self, mut below: impl FnMut(u32) -> u32) -> u32 {
        let mut sum = self.constant;
        for term in &self.terms {
            for _ in 0..term.count {
                sum += term.sign * (below(term.sides) as i32 + 1);
            }
        }
        at_least_zero(sum)
    }

    /// The chance of each total, from the lowest to the highest.
    pub(crate) fn distribution(&self) -> Vec<f64> {
        // A die is symmetric, so taking it away has the shape of adding it.
        let mut chances = vec![1.0];
        for term in &self.terms {
            for _ in 0..term.count {
                chances = add_die(&chances, term.sides as usize);
            }
        }
        let below_zero = usize::try_from(-self.lowest_sum()).unwrap_or(0).min(chances.len() - 1);
        let folded_into_zero: f64 = chances.drain(..below_zero).sum();
        chances[0] += folded_into_zero;
        chances
    }
}

/// Convolves with one die by a sliding sum. Only the rising half is summed, and then mirrored:
/// on the falling half the subtraction would cancel the tail's tiny chances away.
fn add_die(chances: &[f64], sides: usize) -> Vec<f64> {
    let length = chances.len() + sides - 1;
    let mut sums = vec![0.0; length];
    let mut window = 0.0;
    for total in 0..length.div_ceil(2) {
        window += chances.get(total).unwrap_or(&0.0);
        if total >= sides {
            window -= chances[total - sides];
        }
        sums[total] = window / sides as f64;
        sums[length - 1 - total] = sums[total];
    }
    sums
}

#[inline(always)]
fn at_least_zero(sum: i32) -> u32 {
    sum.max(0) as u32
}

fn parse_number(digits: &str) -> Result<u64, DiceError> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(DiceError::Malformed);
    }
    // Too long a number is past every limit, and the caller says which.
    Ok(digits.parse::<u32>().unwrap_or(u32::MAX).into())
}

fn parse_term(count: &str, sides: &str, sign: i32) -> Result<Term, DiceError> {
    let count = if count.is_empty() { 1 } else { parse_number(count)? };
    match (count, parse_number(sides)?) {
        (0, _) => Err(DiceError::NoDice),
        (count, _) if count > DICE_LIMIT => Err(DiceError::TooManyDice),
        (count, sides @ 1..=SIDES_LIMIT) => {
            Ok(Term { count: count as u32, sides: sides as u32, sign })
        }
        _ => Err(DiceError::Sides),
    }
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let text = text.trim().replace(['\u{2212}', '\u{2013}'], "-");
        let mut rest = text.as_str();
        let mut dice = Self::default();
        let mut constant = 0_i64;
        loop {
            let sign = if rest.starts_with('-') { -1 } else { 1 };
            rest = rest.strip_prefix(['+', '-']).unwrap_or(rest);
            let (part, tail) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
            match part.split_once(['d', 'D']) {
                Some((count, sides)) => {
                    dice.terms.push(parse_term(count.trim(), sides.trim(), sign)?);
                }
                None => match parse_number(part.trim())? {
                    huge if huge == u64::from(u32::MAX) => return Err(DiceError::Constant),
                    number => constant += i64::from(sign) * number as i64,
                },
            }
            if u64::from(dice.dice_count()) > DICE_LIMIT {
                return Err(DiceError::TooManyDice);
            }
            if tail.is_empty() {
                break;
            }
            rest = tail;
        }
        if constant.abs() > CONSTANT_LIMIT.into() {
            return Err(DiceError::Constant);
        }
        dice.constant = constant as i32;
        Ok(dice)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, term) in self.terms.iter().enumerate() {
            let sign = match (term.sign, place) {
                (-1, _) => "-",
                (_, 0) => "",
                _ => "+",
            };
            write!(f, "{sign}{}d{}", term.count, term.sides)?;
        }
        match (self.terms.is_empty(), self.constant) {
            (true, constant) => write!(f, "{constant}"),
            (false, 0) => Ok(()),
            (false, constant) => write!(f, "{constant:+}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dice(text: &str) -> Dice {
        text.parse().unwrap()
    }

    #[test]
    fn sums_are_read_as_people_type_them() {
        for (typed, clean) in
            [("6", "6"), ("d8", "1d8"), (" 2D6 + 1d4 - 1 ", "2d6+1d4-1"), ("10-d4", "-1d4+10")]
        {
            assert_eq!(dice(typed).to_string(), clean);
            assert_eq!(dice(clean), dice(typed));
        }
    }

    #[test]
    fn each_fault_is_named() {
        for (text, error) in [
            ("", DiceError::Malformed),
            ("2d", DiceError::Malformed),
            ("1+", DiceError::Malformed),
            ("1 2", DiceError::Malformed),
            ("1d6+-1", DiceError::Malformed),
            ("0d6", DiceError::NoDice),
            ("60d6+41d4", DiceError::TooManyDice),
            ("1d0", DiceError::Sides),
            ("1d1001", DiceError::Sides),
            ("999999+2", DiceError::Constant),
            ("99999999999999999999-99999999999999999998", DiceError::Constant),
        ] {
            assert_eq!(text.parse::<Dice>(), Err(error), "{text}");
        }
    }

    #[test]
    fn totals_below_zero_count_as_zero() {
        assert_eq!(dice("1d4-3").distribution(), [0.75, 0.25]);
        assert_eq!(dice("1d4-9").distribution(), [1.0]);
        assert_eq!(dice("1d2-1d2").distribution(), [0.75, 0.25]);
        assert_eq!((dice("1d4-3").lowest(), dice("1d4-3").highest()), (0, 1));
    }

    #[test]
    fn both_tails_of_many_dice_keep_their_precision() {
        let chances = dice("20d20").distribution();
        let rarest = 20_f64.powi(-20);
        assert!((chances[380] / rarest - 1.0).abs() < 1e-12);
        assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-12);
    }
}
