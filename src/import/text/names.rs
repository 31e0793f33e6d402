//! Where the name of a trait or an action ends, and where one starts within a line.

use super::Line;

use crate::import::block::{SIZES, Section, ability};
use crate::import::lexer::{Kind, scan};

const LONGEST: usize = 100;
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
const PAGE_MARKS: [&str; 2] = ["Not for resale", "System Reference Document"];

/// The section that a heading opens.
pub fn section(text: &str) -> Option<Section> {
    let title = text.get(..text.find('(').unwrap_or(text.len())).filter(|it| it.len() < 24)?;
    let letters = String::from_iter(title.chars().filter(|c| !" :|".contains(*c)));
    Some(match letters.to_ascii_lowercase().as_str() {
        _ if !letters.starts_with(char::is_uppercase) => return None,
        "traits" | "specialtraits" | "specialabilities" | "features" => Section::Trait,
        "actions" | "attacks" => Section::Action,
        "bonusactions" => Section::BonusAction,
        "reactions" => Section::Reaction,
        "legendaryactions" => Section::Legendary,
        "lairactions" => Section::Lair,
        "regionaleffects" => Section::Region,
        "mythicactions" | "villainactions" => Section::Other,
        _ => return None,
    })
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

/// The place of the mark that ends the name which starts this line.
pub fn length(line: &Line) -> Option<usize> {
    let text = &line.text;
    let bold = text[..line.bold].trim_end_matches(['.', ':', ' ']).len();
    let end =
        end_of_name(text).filter(|end| *end >= bold || bold == 0).or((bold > 0).then_some(bold))?;
    let end =
        if bold > 0 && !text[bold..].trim_start().starts_with('(') { bold.min(end) } else { end };
    let (name, rest) = (&text[..end], text[end..].trim_start_matches(['.', ':', '!', ' ', '-']));
    let title = name.split('(').next().unwrap_or_default().trim();
    let lower = title.to_lowercase();
    let words = title.split_whitespace().count();
    let is_label = LABELS.contains(&&*lower)
        || ["response-", "failure by", "legendary action uses", "level "]
            .iter()
            .any(|it| lower.starts_with(it))
        || starts_roll(text) && !starts_roll(rest) && !text.starts_with("Attack. The ");
    let is_opener = scan(title).next().is_some_and(|word| word.is_any(&OPENERS));
    let is_short =
        words <= 4 && !is_opener && (rest.starts_with(char::is_uppercase) || name.ends_with(')'));
    let fits =
        bold > 0 || words <= 8 && (is_title(title) || starts_roll(rest) && !is_opener || is_short);
    let is_signed = title.starts_with('+') && starts_roll(rest);
    (fits && !is_label && (title.starts_with(char::is_uppercase) || is_signed)).then_some(end)
}

/// The first stop, colon or dash outside brackets.
fn end_of_name(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (place, c) in text.char_indices().take(LONGEST) {
        let rest = &text[place + c.len_utf8()..];
        let is_parted = rest.is_empty() || rest.starts_with([' ', '(']) || starts_roll(rest);
        match c {
            '(' => depth += 1,
            ')' => depth -= 1,
            '.' | ':' | '!' if depth <= 0 && is_parted => return Some(place),
            '-' | ',' if depth <= 0 && rest.starts_with(' ') && starts_roll(rest) => {
                return Some(place);
            }
            _ => {}
        }
    }
    None
}

/// Without a page's own header or number at its start.
fn without_page_marks(text: &str) -> &str {
    if let Some(rest) = text.strip_prefix(PAGE_MARKS[0]) {
        return without_page_marks(rest.split_once("only.").map_or("", |it| it.1).trim_start());
    }
    let is_numeral = |c: char| c.is_ascii_digit() || c == '.' || c == ' ';
    if let Some(rest) = text.trim_start_matches(is_numeral).strip_prefix(PAGE_MARKS[1]) {
        return rest.trim_start_matches(is_numeral);
    }
    // Any other book's header shows by its page number or its capitals, before an attack's name.
    let name =
        end_of_name(text).filter(|end| starts_roll(&text[end + 1..])).map(|end| &text[..end]);
    let name = name.and_then(|name| name.split('(').next()).unwrap_or_default();
    let is_mark = |word: &str| word.len() > 1 && !word.contains(char::is_lowercase) || word == "|";
    let mark =
        scan(name).filter(|it| !matches!(it.kind, Kind::Signed(_)) && is_mark(it.text)).last();
    match mark.map(|mark| mark.span.end).filter(|end| name[*end..].contains(char::is_lowercase)) {
        // After a page's number, a book's title may still stand before the name's last word.
        Some(end) if end <= 4 && name[end..].split_whitespace().count() > 2 => {
            &text[name.trim_end().rfind(' ').map_or(0, |space| space + 1)..]
        }
        Some(end) => text[end..].trim_start(),
        None => text,
    }
}

/// The lines that were run together into this one.
pub fn parted(line: Line) -> Vec<Line> {
    let text = without_page_marks(&line.text);
    let mut cuts = vec![0];
    let mut previous = "";
    for word in scan(text) {
        let (start, rest) = (word.span.start, &text[word.span.start..]);
        let rest = &rest[..rest.floor_char_boundary(2 * LONGEST)];
        let is_after_end = matches!(std::mem::replace(&mut previous, word.text), "." | ")");
        if start == 0 || word.kind != Kind::Word || !word.text.starts_with(char::is_uppercase) {
            continue;
        }
        let is_top = cuts.len() < 3 && start < LONGEST;
        let heading =
            [1, 2].into_iter().filter_map(|words| scan(rest).nth(words - 1)).map(|it| it.span.end);
        let heading = heading.rev().find(|end| is_after_end && section(&rest[..*end]).is_some());
        let is_named = || {
            let name = length(&Line { text: rest.into(), ..Line::default() });
            name.is_some_and(|end| {
                let is_sentence = rest[end..].starts_with(". ")
                    && is_title(rest[..end].split('(').next().unwrap_or_default());
                is_sentence && rest[end + 2..].starts_with(char::is_uppercase)
                    || starts_roll(&rest[end + 1..])
            })
        };
        if let Some(end) =
            heading.filter(|end| !rest[*end..].trim_start().starts_with(char::is_lowercase))
        {
            cuts.extend([start, start + end]);
        } else if is_top
            && (rest.starts_with("Armor Class")
                || word.is_any(&SIZES) && rest.contains("Armor Class") && cuts.len() == 1)
            || is_after_end
                && start > line.bold + 2
                && cuts.last().is_some_and(|last| text[*last..start].matches(' ').nth(3).is_some())
                && !starts_roll(rest)
                && is_named()
        {
            cuts.push(start);
        }
    }
    cuts.push(text.len());
    cuts.sort_unstable();
    let is_whole = text.len() == line.text.len();
    let piece = |cut: &[usize]| {
        let own = text[cut[0]..cut[1]].trim();
        let bold = if cut[0] == 0 && is_whole { own.floor_char_boundary(line.bold) } else { 0 };
        let follows_blank = line.follows_blank || cut[0] > 0 || !is_whole;
        (!own.is_empty()).then(|| Line { text: own.into(), bold, follows_blank, ..line })
    };
    cuts.windows(2).filter_map(piece).collect()
}
