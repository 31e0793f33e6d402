//! A saving throw, and how people type one.

use std::fmt;
use std::str::FromStr;

use super::limits;
use super::phrases::{PhraseError, name, number};
use crate::domain::model::words::words;
use crate::domain::text::same_name;

/// A saving throw, such as `dex 13`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Save {
    pub name: String,
    pub difficulty: u32,
    pub on_save: OnSave,
}

/// The damage that a successful save leaves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum OnSave {
    #[default]
    None,
    Half,
}

words!(OnSave: None "none", Half "half");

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
