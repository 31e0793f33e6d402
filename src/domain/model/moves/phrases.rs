//! Clauses, parts of damage and saves as people type them, and the words for a move's choices.

use std::fmt;
use std::str::FromStr;

use super::act::{Aim, DamagePart, OnSave, Save, Until};
use super::clause::Clause;
use super::condition::{Edge, EndsOn};
use super::limits;
use super::spec::Trigger;
use crate::domain::dice::{Dice, DiceError};
use crate::domain::model::creature::ChallengeError;
use crate::domain::model::words::words;
use crate::domain::text::{NameError, check_name, fold, same_name};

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

/// Whether a word goes on with the dice, as in `2d6 + d4`, `2d20 kh1`, `4d6 - L` or `1 to 6`.
fn is_of_dice(word: &str) -> bool {
    let follows = |start: &str| format!("{start}{word}").parse::<Dice>().is_ok();
    !word.starts_with(char::is_alphabetic)
        || word.starts_with(['d', 'D']) && !word[1..].starts_with(char::is_alphabetic)
        || word.contains(char::is_numeric) && follows("20d20")
        || ["L", "H", "to"].contains(&word)
}

/// Stat blocks end a part with the word "damage", which is no part of its element.
fn without_damage(mut text: &str) -> &str {
    while let Some((rest, last)) = text.rsplit_once(char::is_whitespace)
        && same_name(last.trim_end_matches('.'), "damage")
    {
        text = rest.trim_end();
    }
    text
}

/// Why a word after the dice is no part of an element's name, if it is none.
fn misplaced(word: &str) -> Option<PhraseError> {
    let as_dice =
        |ending: &str| format!("1d6 {ending}").parse::<Dice>().err().map(PhraseError::Dice);
    let word = fold(word.trim_matches(['(', ')']));
    match word.trim_end_matches(char::is_numeric) {
        "adv" | "dis" | "advantage" | "disadvantage" => as_dice("adv"),
        "x" | "×" | "*" | "times" => as_dice("* 2"),
        "or" => Some(PhraseError::ChoiceOfElements),
        "and" | "plus" | "&" => Some(PhraseError::SeveralParts),
        word => word.contains('/').then_some(PhraseError::ChoiceOfElements),
    }
}

impl FromStr for DamagePart {
    type Err = PhraseError;

    fn from_str(text: &str) -> Result<Self, PhraseError> {
        let text = without_damage(text.trim());
        let mut element = text;
        while let (word, rest) = first_word(element)
            && !word.is_empty()
            && is_of_dice(word)
        {
            element = rest;
        }
        let dice = &text[..text.len() - element.len()];
        let dice = dice.parse::<Dice>().map_err(|error| match error {
            DiceError::Malformed => PhraseError::Part,
            error => PhraseError::Dice(error),
        })?;
        if element.is_empty() {
            return Ok(Self { dice, element: None, magical: false });
        }
        if let Some(error) = element.split_whitespace().find_map(misplaced) {
            return Err(error);
        }
        let has_dice = element.split_whitespace().any(|word| word.parse::<Dice>().is_ok());
        if has_dice || element.contains(['+', ',']) {
            return Err(PhraseError::SeveralParts);
        }
        Ok(Self { dice, element: Some(name(element)?), magical: false })
    }
}

impl fmt::Display for DamagePart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.element {
            Some(element) => write!(f, "{} {element}", self.dice),
            None => self.dice.fmt(f),
        }
    }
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
    fn parts_are_read_as_people_type_them() {
        for (typed, clean) in [
            ("6", "6"),
            (" 2D6 + 1  Fire ", "2d6+1 Fire"),
            ("d4 dark", "1d4 dark"),
            ("7 (2d6) fire", "2d6 fire"),
            ("2d20 kh1 + d% fire", "2d20kh1+1d100 fire"),
            ("3\u{a0}cold iron", "3 cold iron"),
            ("2d4+2 slashing damage", "2d4+2 slashing"),
            ("7 (2d6) Fire Damage.", "2d6 Fire"),
            ("1d6 damage", "1d6"),
            ("1d6 disease", "1d6 disease"),
        ] {
            assert_eq!(tidied::<DamagePart>(typed).unwrap(), clean);
        }
        for typed in ["", "fire", "1d6fire", "1d6 + fire"] {
            assert_eq!(tidied::<DamagePart>(typed), Err(PhraseError::Part), "{typed}");
        }
        for typed in ["1d8 slashing + 1d6 fire", "1d8 acid, 2 fire", "2d6 plus 3"] {
            assert_eq!(tidied::<DamagePart>(typed), Err(PhraseError::SeveralParts), "{typed}");
        }
    }

    #[test]
    fn words_that_are_no_element_are_refused_by_name() {
        for (typed, words) in [
            ("1d20 adv", "2d20kh1"),
            ("1d8 dis", "2d20kl1"),
            ("1d8 fire with Advantage", "2d20kh1"),
            ("1d8 fire or cold", "no choice"),
            ("1d8 fire/cold", "no choice"),
            ("1d8 fire and cold", "a part of its own"),
            ("1d6 x", "multiplying"),
            ("1d6 x 2", "multiplying"),
            ("1d6 fire x2", "multiplying"),
        ] {
            let message = tidied::<DamagePart>(typed).unwrap_err().to_string();
            assert!(message.contains(words), "{typed}: {message}");
        }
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
