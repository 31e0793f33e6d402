//! A part of damage as people type it: dice, and the words after them.

use std::fmt;
use std::str::FromStr;

use super::phrases::{PhraseError, first_word, name};
use crate::domain::dice::{Dice, DiceError};
use crate::domain::text::{fold, printable, same_name};

/// Dice, and perhaps an element: `1d6 fire`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DamagePart {
    pub dice: Dice,
    pub element: Option<String>,
    /// It overcomes a defence against what is nonmagical.
    pub magical: bool,
}

/// Words that say how to roll or when, and so are no part of an element's name.
const OF_ROLLING: &str = "per each every once twice thrice again double doubled triple tripled \
    half halve halved quarter quartered drop drops dropped dropping discard keep keeping kept take \
    roll rolls rolled reroll rerolls rerolled rerolling re-roll explode explodes exploding max \
    maximum maximized maximised maxed min minimum average avg mean lowest highest low high best \
    worst minus less more divided multiplied squared crit crits critical extra bonus additional \
    if when unless until on with without against vs versus for instead only ignore ignores \
    ignoring save ongoing persistent level levels lvl round rounds rounded turn turns mod modifier \
    proficiency str dex con int wis cha one two three four";
/// Defences are against these by name, so a further word would get round them.
const PHYSICAL: [&str; 3] = ["bludgeoning", "piercing", "slashing"];

/// Nearly every part has one of these or no words at all, and so needs no closer look.
#[rustfmt::skip]
const USUAL: [&str; 14] = [
    "", "bludgeoning", "piercing", "slashing", "acid", "cold", "fire", "force", "lightning",
    "necrotic", "poison", "psychic", "radiant", "thunder",
];

/// Whether a word goes on with the dice, as in `2d6 + d4`, `2d20 kh1`, `4d6 - L` or `1 to 6`.
fn is_of_dice(word: &str) -> bool {
    let follows = |start: &str| format!("{start}{word}").parse::<Dice>().is_ok();
    let letters = word.strip_prefix(['(', '\'']).unwrap_or(word);
    let is_aside = letters != word && letters.chars().take(2).all(char::is_alphabetic);
    !word.starts_with(char::is_alphabetic) && !is_aside && !word.starts_with('\'')
        || word.starts_with(['d', 'D']) && !word[1..].starts_with(char::is_alphabetic)
        || word.contains(char::is_numeric) && follows("20d20")
        || ["L", "H", "to"].contains(&word)
}

/// The dice, and the words after them. Stat blocks end those with "damage", which says nothing.
fn split(text: &str) -> (&str, &str) {
    let mut text = text.trim();
    while let Some((rest, last)) = text.rsplit_once(char::is_whitespace)
        && same_name(last.trim_end_matches('.'), "damage")
    {
        text = rest.trim_end();
    }
    let mut words = text;
    while let (word, rest) = first_word(words)
        && !word.is_empty()
        && is_of_dice(word)
    {
        words = rest;
    }
    (text[..text.len() - words.len()].trim_end(), words)
}

fn bare(word: &str) -> String {
    fold(word.trim_matches(['(', ')', ',', '.']))
}

/// `dl1` for a start such as `drop the lowest`, and how many words that took.
fn keeping(words: &[&str]) -> Option<(String, usize)> {
    let word = |place: usize| words.get(place).map(|word| bare(word)).unwrap_or_default();
    let verb = match word(0).as_str() {
        "drop" | "dropping" => 'd',
        "keep" | "keeping" => 'k',
        _ => return None,
    };
    let mut next = 1 + usize::from(word(1) == "the");
    let count_at = |next: &mut usize| word(*next).parse::<u32>().ok().inspect(|_| *next += 1);
    let before = count_at(&mut next);
    let end = match word(next).as_str() {
        "lowest" => 'l',
        "highest" => 'h',
        _ => return None,
    };
    next += 1;
    let count = before.or_else(|| count_at(&mut next)).unwrap_or(1);
    Some((format!("{verb}{end}{count}"), next))
}

/// Why a word after the dice is no part of an element's name, if it is none.
fn misplaced(word: &str) -> Option<PhraseError> {
    let as_dice =
        |ending: &str| format!("1d6 {ending}").parse::<Dice>().err().map(PhraseError::Dice);
    match bare(word).trim_end_matches(char::is_numeric) {
        "adv" | "dis" | "advantage" | "disadvantage" => as_dice("adv"),
        "x" | "×" | "*" | "times" => as_dice("* 2"),
        "or" => Some(PhraseError::ChoiceOfElements),
        "and" | "plus" | "&" => Some(PhraseError::SeveralParts),
        word => word.contains('/').then_some(PhraseError::ChoiceOfElements),
    }
}

fn element(words: &[&str]) -> Result<Option<String>, PhraseError> {
    if let Some(error) = words.iter().find_map(|word| misplaced(word)) {
        return Err(error);
    }
    let text = words.join(" ");
    let text = text.trim_start_matches('(').trim_end_matches([')', ',']);
    let says_how = |word: &&str| {
        let word = bare(word);
        OF_ROLLING.split(' ').any(|it| it == word)
    };
    if words.iter().any(says_how) {
        return Err(PhraseError::HowToRoll(printable(text)));
    }
    if words.iter().any(|word| word.parse::<Dice>().is_ok()) || text.contains(['+', ',']) {
        return Err(PhraseError::SeveralParts);
    }
    match PHYSICAL.into_iter().find(|kind| words.iter().any(|word| bare(word) == *kind)) {
        Some(kind) if words.len() > 1 => Err(PhraseError::NearElement(printable(text), kind)),
        _ => (!text.is_empty()).then(|| name(text)).transpose(),
    }
}

impl FromStr for DamagePart {
    type Err = PhraseError;

    fn from_str(text: &str) -> Result<Self, PhraseError> {
        let (dice, after) = text.split_once(' ').unwrap_or((text, ""));
        if USUAL.contains(&after)
            && let Ok(dice) = dice.parse()
        {
            let element = (!after.is_empty()).then(|| after.to_owned());
            return Ok(Self { dice, element, magical: false });
        }
        let (dice, after) = split(text);
        let (after, quoted) = match after.strip_suffix('\'').and_then(|it| it.split_once('\'')) {
            Some((after, quoted)) => (after, Some(quoted)),
            None => (after, None),
        };
        let (mut dice, mut words) = (dice.to_owned(), Vec::from_iter(after.split_whitespace()));
        // In a sum it is not plain which dice are meant.
        if let Some((rule, length)) = keeping(&words).filter(|_| !dice.contains(['+', '-'])) {
            dice = dice.trim_end_matches(',').to_owned() + &rule;
            words.drain(..length);
        }
        let dice = dice.parse::<Dice>().map_err(|error| match error {
            DiceError::Malformed => PhraseError::Part,
            error => PhraseError::Dice(error),
        })?;
        // On its own, "magic" is an element like any other.
        let is_magical =
            |word: &&str| bare(word) == "magical" || bare(word) == "magic" && words.len() > 1;
        let (magical, mut words): (Vec<_>, Vec<_>) = words.iter().copied().partition(is_magical);
        words.retain(|word| !["nonmagical", "non-magical"].contains(&bare(word).as_str()));
        let element = match quoted {
            Some(quoted) if words.is_empty() => Some(name(quoted)?),
            Some(_) => return Err(PhraseError::Part),
            None => element(&words)?,
        };
        Ok(Self { dice, element, magical: !magical.is_empty() })
    }
}

impl fmt::Display for DamagePart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.dice.fmt(f)?;
        if self.magical {
            f.write_str(" magical")?;
        }
        let Some(element) = &self.element else { return Ok(()) };
        let plain = format!("1{} {element}", if self.magical { " magical" } else { "" });
        match plain.parse::<Self>().is_ok_and(|read| read.element == self.element) {
            true => write!(f, " {element}"),
            false => write!(f, " '{element}'"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tidied(text: &str) -> Result<String, PhraseError> {
        text.parse::<DamagePart>().map(|part| part.to_string())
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
            ("1d6 magic", "1d6 magic"),
            ("1d6 dragon's breath", "1d6 dragon's breath"),
            ("1d6 'half life'", "1d6 'half life'"),
            ("1d6 slashing (magical)", "1d6 magical slashing"),
            ("1d6 nonmagical piercing", "1d6 piercing"),
        ] {
            assert_eq!(tidied(typed).unwrap(), clean);
        }
        for typed in ["", "fire", "1d6fire", "1d6 + fire"] {
            assert_eq!(tidied(typed), Err(PhraseError::Part), "{typed}");
        }
        for typed in ["1d8 slashing + 1d6 fire", "1d8 acid, 2 fire", "2d6 plus 3"] {
            assert_eq!(tidied(typed), Err(PhraseError::SeveralParts), "{typed}");
        }
    }

    #[test]
    fn words_with_one_meaning_are_read() {
        for (typed, same) in [
            ("4d6 drop lowest", "4d6dl1"),
            ("4d6, drop the lowest", "4d6dl1"),
            ("4d6 (drop lowest) fire", "4d6dl1 fire"),
            ("4d6 keep highest 3", "4d6kh3"),
            ("5d6 drop the 2 highest cold", "5d6dh2 cold"),
        ] {
            assert_eq!(tidied(typed).unwrap(), tidied(same).unwrap(), "{typed}");
        }
        let part: DamagePart = "4d6 Magical slashing".parse().unwrap();
        assert_eq!((part.element.as_deref(), part.magical), (Some("slashing"), true));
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
            ("2d6 per level", "\"per level\""),
            ("1d8 twice", "\"twice\""),
            ("3d6 fire (halved)", "halved"),
            ("2d6 reroll 1s", "reroll 1s"),
            ("1d8+4d6 drop lowest", "\"drop lowest\""),
            ("1d8 silvered slashing", "\"silvered slashing\""),
        ] {
            let message = tidied(typed).unwrap_err().to_string();
            assert!(message.contains(words), "{typed}: {message}");
        }
    }
}
