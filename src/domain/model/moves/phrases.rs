//! Clauses, parts of damage and saves as people type them, and the words for a move's choices.

use std::fmt;
use std::str::FromStr;

use super::act::{Aim, OnSave, Save, Until};
use super::clause::Clause;
use super::condition::EndsOn;
use super::limits;
use super::spec::Trigger;
use crate::domain::chance::Edge;
use crate::domain::dice::DiceError;
use crate::domain::model::challenge::ChallengeError;
use crate::domain::model::words::words;
use crate::domain::text::{NameError, check_name, same_name};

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
    NearClause(Clause),
    #[error("must have a share from 0% to 1,000%, such as \"self below 50%\"")]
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

/// The name that a save goes by: the short one for the six abilities, and else as it was typed.
pub fn save_name(typed: &str) -> String {
    const ABILITIES: [&str; 6] =
        ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];
    let ability = ABILITIES.into_iter().find(|ability| same_name(ability, typed));
    ability.map_or(typed, |ability| &ability[..3]).to_owned()
}

/// `dex 13`, or as stat blocks have it: `DC 13 dex`. A success leaves no damage.
impl FromStr for Save {
    type Err = PhraseError;

    fn from_str(text: &str) -> Result<Self, PhraseError> {
        let words = text.split_whitespace().filter(|word| !same_name(word, "dc"));
        let is_number = |word: &&str| word.parse::<f64>().is_ok_and(f64::is_finite);
        match words.partition::<Vec<_>, _>(is_number) {
            (numbers, words) if numbers.len() == 1 && !words.is_empty() => Ok(Self {
                name: save_name(&name(&words.join(" "))?),
                difficulty: number(numbers[0], limits::DIFFICULTY).ok_or(PhraseError::Save)?,
                on_save: OnSave::None,
            }),
            _ => Err(PhraseError::Save),
        }
    }
}

impl fmt::Display for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.difficulty)
    }
}

words!(Until: NextTurn "next turn", EndOfNextTurn "end of next turn", EndOfTurn "end of turn");
words!(Aim: Enemy "enemy", Ally "ally", Itself "self", OtherEnemy "other enemy");
words!(OnSave: None "none", Half "half");
words!(Edge: Advantage "advantage", Disadvantage "disadvantage");
words!(EndsOn: Attacking "attacking", Attacked "attacked", Damaged "damaged");

impl Trigger {
    /// All but a parry, which has a number and a key of its own.
    pub(crate) const PLAIN: [Self; 8] = [
        Self::Start,
        Self::Turn,
        Self::EnemyTurn,
        Self::Attacked,
        Self::Hit,
        Self::Missed,
        Self::Kills,
        Self::Falls,
    ];

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Turn => "turn",
            Self::EnemyTurn => "enemy turn",
            Self::Attacked => "attacked",
            Self::Parry(_) => "parry",
            Self::Hit => "hit",
            Self::Missed => "missed",
            Self::Kills => "kills",
            Self::Falls => "falls",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tidied<T: FromStr<Err = PhraseError> + ToString>(text: &str) -> Result<String, PhraseError> {
        text.parse::<T>().map(|phrase| phrase.to_string())
    }

    #[test]
    fn a_save_has_one_name_and_one_number() {
        for typed in ["dex 13", "DC 13 dex", " dex  dc 13", "DC 13 Dexterity"] {
            assert_eq!(tidied::<Save>(typed).unwrap(), "dex 13");
        }
        for typed in ["dex", "13", "dex 0", "dex 13 14", "dex 1.5", "dex -3"] {
            assert_eq!(tidied::<Save>(typed), Err(PhraseError::Save), "{typed}");
        }
    }
}
