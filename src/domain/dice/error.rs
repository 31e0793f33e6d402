//! Why text is not dice. Each message follows the name of its key or field.

use super::term::DICE_LIMIT;

/// The sides of all dice with a rule, added up, may be this many. It keeps their odds quick.
pub const FACE_LIMIT: u32 = 600;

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
    /// It is a range from one number to another, as in `1-6`.
    #[error("must give a range as dice (write {})", covering(*.0, *.1))]
    Range(u32, u32),
    /// It keeps no dice, or more than it rolls.
    #[error("must keep at least 1 die, and no more than it rolls")]
    Keep,
    /// It names a face that its dice lack, or rerolls or explodes on every face.
    #[error("must name some faces of its dice, but not all")]
    Faces,
    /// Its dice that are kept, dropped, rerolled, raised or exploded have over 600 sides in all.
    #[error(
        "may keep, drop, reroll, raise or explode dice of at most {FACE_LIMIT} sides in all, as \
         30d20 has"
    )]
    TooManyFaces,
    /// It uses this part of some dice roller's notation, which Skirmish does not take.
    #[error("must do without {0}")]
    Unsupported(&'static str),
}

/// The dice that people mean by a range: 2d6 by 2-12, and 1d6+2 by 3-8.
fn covering(low: u32, high: u32) -> String {
    let is_usual = |sides| [4, 6, 8, 10, 12, 20].contains(&sides);
    let sides = u64::from(high - low) + 1;
    match low {
        _ if low == high => low.to_string(),
        1 => format!("1d{high}"),
        2..=DICE_LIMIT if high.is_multiple_of(low) && is_usual(high / low) => {
            format!("{low}d{}", high / low)
        }
        _ => format!("1d{sides}{:+}", i64::from(low) - 1),
    }
}
