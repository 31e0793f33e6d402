//! Where the name of a trait or an action ends.

use super::Line;
use crate::import::block::{Section, ability};
use crate::import::lexer::{Kind, has_word, scan};

pub const LONGEST: usize = 100;
/// What may stand between a name and its text.
pub const MARKS: [char; 6] = ['.', ':', '!', ' ', '-', ','];
const SMALL_WORDS: [&str; 15] = [
    "of", "the", "and", "or", "to", "in", "on", "from", "with", "by", "for", "a", "an", "at",
    "into",
];
/// A sentence starts so, and no name in small letters does.
const OPENERS: [&str; 16] = [
    "the",
    "it",
    "its",
    "a",
    "an",
    "if",
    "on",
    "each",
    "this",
    "that",
    "he",
    "she",
    "they",
    "when",
    "while",
    "otherwise",
];
/// What is set off like a name within an entry.
const LABELS: [&str; 18] = [
    "hp",
    "hit",
    "miss",
    "failure",
    "success",
    "trigger",
    "response",
    "first failure",
    "second failure",
    "failure or success",
    "hit or miss",
    "at will",
    "cantrips",
    "hit points",
    "hit point",
    "speed",
    "action",
    "bonus action",
];
const SHORTENED: [&str; 5] = ["St", "Mr", "Mrs", "Dr", "Lt"];

/// The section that a heading opens.
pub fn section(text: &str) -> Option<Section> {
    let title = text.get(..text.find('(').unwrap_or(text.len())).filter(|it| it.len() < 32)?;
    let letters =
        String::from_iter(title.chars().filter(|c| c.is_alphanumeric() || ".,".contains(*c)));
    Some(match letters.to_ascii_lowercase().as_str() {
        _ if !letters.starts_with(char::is_uppercase) && text != "actions" => return None,
        "traits" | "specialtraits" | "specialabilities" | "features" => Section::Trait,
        "actions" | "attacks" => Section::Action,
        "bonusactions" => Section::BonusAction,
        "reactions" => Section::Reaction,
        "legendaryactions" => Section::Legendary,
        "lairactions" => Section::Lair,
        "regionaleffects" => Section::Region,
        "mythicactions" | "villainactions" | "epicactions" => Section::Other,
        _ => return None,
    })
}

/// The same, where a sentence has ended: `Reaction` and `Actions.` could else be the end of one.
pub fn section_after_stop(text: &str) -> Option<Section> {
    let title = Some(text.trim_end_matches(['.', ':'])).filter(|it| it.len() < 32)?;
    let is_whole = title.ends_with(['s', 'S'])
        || !title.starts_with(['A', 'a'])
        || !text.ends_with(['.', ':']);
    section(title).or_else(|| section(&format!("{title}s"))).filter(|_| is_whole)
}

/// Whether it starts as an attack or a save does.
pub fn starts_roll(text: &str) -> bool {
    let words = Vec::from_iter(scan(text).take(6));
    let has = |word| words.iter().any(|it| it.is(word));
    words.first().is_some_and(|first| match first.kind {
        Kind::Signed(_) | Kind::Dice { count: 1, sides: 20 } => has("hit"),
        _ if first.is_any(&["melee", "ranged", "weapon", "spell", "attack"]) => {
            has("attack") && (has(":") || has(".") || words.iter().any(|it| it.value().is_some()))
        }
        _ => ability(first.text).is_some() && has("saving") && has("dc"),
    })
}

/// Whether it is a short sentence that says only how often the creature attacks.
pub fn is_routine(text: &str) -> bool {
    const COUNTS: [&str; 9] = ["twice", "thrice", "two", "three", "four", "five", "2", "3", "4"];
    let has = |any: &[&str]| scan(text).any(|word| word.is_any(any));
    text.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit())
        && text.split(' ').count() <= 9
        && !text.trim_end_matches('.').contains(['.', ':', '(', '|'])
        && has(&["attacks"])
        && has(&COUNTS)
        && !has(&["if", "when", "while", "against", "hit", "of", "multiattack"])
}

pub fn is_title(name: &str) -> bool {
    let is_fit = |word: &str| !word.starts_with(char::is_lowercase) || SMALL_WORDS.contains(&word);
    name.split_whitespace().all(is_fit) && !name.starts_with("DC ")
}

/// Whether it is a few words in title case, with no stop.
pub fn is_bare(text: &str) -> bool {
    let title = text.split('(').next().unwrap_or_default();
    text.starts_with(char::is_uppercase)
        && text.len() < LONGEST
        && title.split_whitespace().count() <= 5
        && !title.contains(|c: char| c.is_ascii_digit() || ".,:;|".contains(c))
        && (title.len() == text.len() || text.ends_with(')'))
        && is_title(title)
}

/// Whether it ends in brackets such as `(Recharge 6)`.
pub fn has_limit(name: &str) -> bool {
    let brackets = name.split_once('(').filter(|_| name.ends_with(')')).unwrap_or_default().1;
    has_word(brackets, &["recharge", "recharges", "costs"])
        || brackets.to_lowercase().contains("/day")
}

pub fn starts_sentence(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && scan(text).next().is_some_and(|it| it.is_any(&OPENERS))
}

/// The place of the mark that ends the name which starts this line.
pub fn length(line: &Line) -> Option<usize> {
    let text = &line.text;
    let bold = text[..line.bold].trim_end_matches(['.', ':', ' ']).len();
    let end =
        self::end(text).filter(|end| *end >= bold || bold == 0).or((bold > 0).then_some(bold))?;
    let end =
        if bold > 0 && !text[bold..].trim_start().starts_with('(') { bold.min(end) } else { end };
    let (name, rest) = (&text[..end], text[end..].trim_start_matches(MARKS));
    let title = name.split('(').next().unwrap_or_default().trim();
    let lower = title.to_lowercase();
    let words = title.split_whitespace().count();
    let is_label = LABELS.contains(&&*lower)
        || ["response-", "failure by", "legendary action uses", "level ", "dc "]
            .iter()
            .any(|it| lower.starts_with(it))
        || name.starts_with("Cantrip (at")
        || scan(name).any(|it| matches!(it.kind, Kind::Dice { .. }))
        || starts_roll(text) && !starts_roll(rest) && !text.starts_with("Attack. The ");
    let is_opener = scan(title).next().is_some_and(|word| word.is_any(&OPENERS));
    let is_short =
        words <= 4 && !is_opener && (rest.starts_with(char::is_uppercase) || name.ends_with(')'));
    let is_sure = words <= 8 && (starts_roll(rest) && !is_opener || has_limit(name.trim_end()));
    let fits = bold > 0 || words <= 8 && is_title(title) || is_short || is_sure;
    let starts_well = title.starts_with(char::is_uppercase)
        || title.starts_with(|c: char| c == '+' || c.is_ascii_digit() && words == 2)
            && starts_roll(rest)
        || title.starts_with(char::is_lowercase)
            && words <= 3
            && is_sure
            && rest.starts_with(char::is_uppercase);
    (fits && !is_label && starts_well).then_some(end)
}

/// The first stop, colon or dash outside brackets; or, with none, where the entry plainly starts.
pub fn end(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (place, c) in text.char_indices().take(LONGEST) {
        let (name, rest) = (&text[..place], &text[place + c.len_utf8()..]);
        let is_parted = || {
            rest.is_empty()
                || rest.starts_with([' ', '('])
                || starts_roll(rest)
                || starts_sentence(rest)
        };
        let is_titled = || is_title(name.split('(').next().unwrap_or_default());
        let is_end = match c {
            '(' | ')' => {
                depth += if c == '(' { 1 } else { -1 };
                false
            }
            // A bracket may never be closed.
            '.' if depth > 0 => {
                rest.strip_prefix(' ').is_some_and(starts_sentence)
                    && !rest.chars().take(40).any(|c| c == ')' || c == '(')
            }
            _ if depth > 0 => false,
            '.' | ':' | '!' => is_parted() && !SHORTENED.contains(&name),
            '-' | ',' => {
                rest.starts_with(' ')
                    && (starts_roll(rest) || starts_sentence(&rest[1..]) && is_titled())
            }
            ' ' if rest.starts_with("Melee ") || rest.starts_with("Ranged ") => {
                starts_roll(rest) && is_titled() && !starts_roll(text)
            }
            ' ' => starts_sentence(rest) && (name == "Multiattack" || has_limit(name)),
            _ => false,
        };
        if is_end {
            return Some(place);
        }
    }
    None
}
