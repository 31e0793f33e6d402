//! What the readers of clauses, damage, saves, costs and deeds share: their errors and smallest words.

use crate::domain::dice::DiceError;
use crate::domain::model::challenge::ChallengeError;
use crate::domain::text::{NameError, check_name};

/// Why text is not a clause, a part of damage or a save. Its message follows the key's name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PhraseError {
    #[error(transparent)]
    Dice(DiceError),
    #[error(transparent)]
    Challenge(ChallengeError),
    #[error("must be dice and perhaps an element, such as 6, 2d6+1 or 1d6 fire")]
    Part,
    #[error("must have each element in a part of its own, as in [\"1d8 slashing\", \"1d6 fire\"]")]
    SeveralParts,
    #[error("must have one element and no choice of them (write a move for each)")]
    ChoiceOfElements,
    #[error(
        "has \"{0}\" after its dice, which says how to roll and is no element: write the dice \
         that are meant, or put an element of your own in single quotes"
    )]
    HowToRoll(String),
    #[error(
        "has \"{0}\", which would get round any defence against {1}: write \"{1}\" or \
         \"magical {1}\", or put an element of your own in single quotes"
    )]
    NearElement(String, &'static str),
    #[error("must be the name of a save and a number from 1 to 99, such as \"dex 13\"")]
    Save,
    #[error(
        "must be a clause such as \"self below 50%\", \"target lacks prone\", \"ally down\", \
         \"3+ enemies\" or \"never\""
    )]
    Clause,
    #[error("must have its clauses in a list, as in [\"self below 30%\", \"target has prone\"]")]
    SeveralClauses,
    #[error("must have a number from {} to {} and a plus, as in \"{}+\"", .0.start(), .0.end(), .0.start() + 2)]
    AtLeast(std::ops::RangeInclusive<i64>),
    /// What it has to be, and an example that is near to what was typed.
    #[error("must be {0}, such as \"{1}\"")]
    Like(&'static str, String),
    /// With the clause that it is most likely a slip for.
    #[error("must be a clause such as \"{0}\"")]
    NearClause(String),
    #[error(
        "must have a share from 0% to 1,000%, such as \"self below 50%\", or hit points, as in \"self under 50\""
    )]
    Share,
    #[error("must have from 1 to 100 enemies, such as \"3+ enemies\"")]
    Enemies,
    #[error("has a name that {0}")]
    Name(NameError),
}

/// The first word, and the rest.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

pub fn name(text: &str) -> Result<String, PhraseError> {
    check_name(text).map(|()| text.to_owned()).map_err(PhraseError::Name)
}

pub fn number(text: &str, range: std::ops::RangeInclusive<i64>) -> Option<u32> {
    text.trim().parse().ok().filter(|number: &u32| range.contains(&i64::from(*number)))
}
