//! The top of a block, from its name to its challenge. Its lines may be broken anywhere.

use super::names::section;
use super::{Line, is_type_line, join, names};
use crate::import::block::{ABILITIES, Block, Section, ability};
use crate::import::lexer::{Kind, Lexeme, number_in, scan};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Field {
    Armor,
    Health,
    Speed,
    Initiative,
    Saves,
    Challenge,
    Resistances,
    Vulnerabilities,
    Immunities,
    Threshold,
    Habitat,
    /// Skills, senses and the like.
    Other,
}

/// The field whose label `words` start with, and the length of that label.
fn label(words: &[Lexeme]) -> Option<(Field, usize)> {
    let word = |place: usize| words.get(place).map_or(String::new(), |it| it.text.to_lowercase());
    words.first().filter(|first| first.kind == Kind::Word)?;
    Some(match (&*word(0), &*word(1)) {
        ("armor" | "armour", "class") => (Field::Armor, 2),
        ("hit", "points") => (Field::Health, 2),
        ("saving", "throws" | "throw") => (Field::Saves, 2),
        ("challenge", "rating") => (Field::Challenge, 2),
        ("damage", "threshold") => (Field::Threshold, 2),
        ("proficiency", "bonus") | ("passive", "perception") => (Field::Other, 2),
        ("damage" | "condition", next)
            if ["res", "vul", "imm"].iter().any(|it| next.starts_with(it)) =>
        {
            (label(&words[1..])?.0, 2)
        }
        ("ac", _) => (Field::Armor, 1),
        ("hp", _) => (Field::Health, 1),
        ("speed", _) => (Field::Speed, 1),
        ("initiative" | "init", _) => (Field::Initiative, 1),
        ("saves", _) => (Field::Saves, 1),
        ("challenge" | "cr", _) => (Field::Challenge, 1),
        ("resistances" | "resistance" | "resistant" | "resists", _) => (Field::Resistances, 1),
        ("vulnerabilities" | "vulnerability" | "vulnerable", _) => (Field::Vulnerabilities, 1),
        ("immunities" | "immunity" | "immune", _) => (Field::Immunities, 1),
        ("habitat" | "environment", _) => (Field::Habitat, 1),
        (
            "skills" | "senses" | "languages" | "gear" | "treasure" | "perception" | "stealth"
            | "proficiency",
            _,
        ) => (Field::Other, 1),
        _ => return None,
    })
}

fn first_label(text: &str) -> Option<(Field, usize)> {
    let words = Vec::from_iter(scan(text).skip_while(|it| it.is("|")).take(3));
    let (field, length) = label(&words)?;
    Some((field, words[length - 1].span.end))
}

pub fn starts_with_label(text: &str) -> bool {
    first_label(text).is_some_and(|(_, end)| !text[end..].starts_with(" of "))
}

/// Fills in `block`, and gives the lines below its top.
pub fn read<'a>(lines: &'a [Line], block: &mut Block) -> &'a [Line] {
    let name = lines.first().filter(|line| {
        !starts_with_label(&line.text)
            && (!is_type_line(line) || lines.get(1).is_some_and(is_type_line))
    });
    block.name = name.map(|line| line.text.clone()).unwrap_or_default();
    // Some books print the challenge beside the name.
    if let Some((name, challenge)) = block.name.clone().rsplit_once("CR ") {
        block.name = name.trim_end_matches([' ', '(', ',', '-']).into();
        block.set_challenge(challenge);
    }
    let lines = &lines[usize::from(name.is_some())..];
    let (top, body) = lines.split_at(length(lines));
    if let Some(place) = top.iter().rposition(is_type_line) {
        let rest = top.get(place + 1).filter(|_| !top[place].text.contains(' '));
        block.set_type(&format!("{} {}", top[place].text, rest.map_or("", |it| &it.text)));
    }
    let mut text = String::new();
    let mut has_fields = false;
    for line in top {
        let mut fields = String::new();
        for piece in line.text.split_inclusive(". ") {
            let words = Vec::from_iter(scan(piece));
            let has_label = (0..words.len()).any(|place| label(&words[place..]).is_some());
            if !has_label && names::is_routine(piece.trim()) {
                block.add(Section::Action, "Multiattack", piece, "");
            } else if has_fields && !starts_with_label(piece) && is_sentence(piece.trim()) {
                block.unread.push(("Notes", piece.trim().into()));
            } else {
                fields += piece;
            }
            has_fields |= starts_with_label(piece);
        }
        if !fields.is_empty() {
            join(&mut text, fields.trim_end());
        }
    }
    let words = Vec::from_iter(scan(&text));
    let (mut place, mut labels) = (0, Vec::new());
    while place < words.len() {
        let found = label(&words[place..]);
        labels.extend(found.map(|(field, length)| (field, place, place + length)));
        place += found.map_or(1, |(_, length)| length);
    }
    let mut loose = Vec::from_iter(&words[..labels.first().map_or(0, |it| it.1)]);
    for (number, &(field, _, start)) in labels.iter().enumerate() {
        let end = labels.get(number + 1).map_or(words.len(), |next| next.1);
        // The scores have no label, and may follow any field.
        let is_scores =
            |place: &usize| words[*place].is_any(&["str", "strength"]) && field != Field::Saves;
        let own_end = (start..end).find(is_scores).unwrap_or(end);
        loose.extend(&words[if field == Field::Speed { start } else { own_end }..end]);
        let to = words.get(own_end).map_or(text.len(), |word| word.span.start);
        set(field, text[words[start - 1].span.end..to].trim_matches([' ', ':', '.', '|']), block);
    }
    read_abilities(&loose, block);
    body
}

/// Prose among the fields, which would else be lost in one of them.
fn is_sentence(text: &str) -> bool {
    text.starts_with(char::is_uppercase)
        && text.ends_with('.')
        && !text.ends_with("ft.")
        && text.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count() >= 3
}

/// How many lines the top has: it ends where the prose starts.
fn length(lines: &[Line]) -> usize {
    let is_prose = |(place, line): (usize, &Line)| {
        let value = first_label(&line.text).map(|(_, end)| &line.text[end..]);
        // A trait may be called Damage Resistance, but it is then a sentence.
        let is_field = value.is_some_and(|value| {
            let mut words = scan(value).filter(|it| it.kind == Kind::Word).take(3);
            !words.any(|it| ["The", "If", "When", "While", "It"].contains(&it.text))
        });
        let is_scores = scan(&line.text)
            .find(|it| it.kind == Kind::Word)
            .is_some_and(|it| ability(it.text).is_some())
            && line.text.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count() < 2;
        let is_name = names::length(line)
            .is_some_and(|end| end + 2 < line.text.len() || line.text.ends_with('.'));
        section(&line.text).is_some()
            || (place > 1 || line.text.contains(" to hit"))
                && is_name
                && !is_field
                && !is_scores
                && !is_type_line(line)
    };
    lines.iter().enumerate().position(is_prose).unwrap_or(lines.len())
}

fn set(field: Field, value: &str, block: &mut Block) {
    match field {
        Field::Armor => block.set_armor(value),
        Field::Health => block.set_health(value),
        Field::Speed => block.set_speed(value),
        Field::Initiative => block.initiative = number_in(value),
        Field::Saves => block.set_saves(value),
        Field::Challenge => block.set_challenge(value),
        Field::Resistances => block.resistances += &format!("{value};"),
        Field::Vulnerabilities => block.vulnerabilities += &format!("{value};"),
        Field::Immunities => block.immunities += &format!("{value};"),
        Field::Threshold => block.resistances += &format!("a damage threshold of {value};"),
        Field::Habitat => block.set_habitats(value),
        Field::Other => block.has_shield |= scan(value).any(|word| word.is("shield")),
    }
}

/// Each score after its name, perhaps with a modifier and a save; or the six names, and then rows.
fn read_abilities(words: &[&Lexeme], block: &mut Block) {
    // A PDF may part the first letter of a name in small capitals from the rest.
    let name =
        |word: &Lexeme| ability(word.text).or(ABILITIES.iter().position(|it| word.is(&it[1..3])));
    let score = |word: &Lexeme| match word.kind {
        Kind::Signed(modifier) => Some(10 + 2 * modifier),
        _ => word.value(),
    };
    let mut after: [Vec<&Lexeme>; 6] = Default::default();
    let mut current = None;
    for word in words {
        match (name(word).filter(|it| *it == 0 || current.is_some()), current) {
            (Some(next), _) => current = Some(next),
            (None, Some(place)) if word.value().is_some() => after[place].push(word),
            _ => {}
        }
    }
    if after.iter().all(|numbers| !numbers.is_empty()) {
        let has_saves = after.iter().all(|numbers| numbers.len() >= 3);
        for (place, numbers) in after.iter().enumerate() {
            block.scores[place] = score(numbers[0]);
            block.saves[place] = if has_saves { numbers[2].value() } else { block.saves[place] };
        }
        return;
    }
    // Without names, only a score that is followed by its modifier can be known for one.
    let paired =
        words.windows(3).filter(|run| run[1].is("(") && matches!(run[2].kind, Kind::Signed(_)));
    let numbers =
        if current.is_some() { after.concat() } else { paired.map(|run| run[0]).collect() };
    let is_plain = |it: &&&Lexeme| matches!(it.kind, Kind::Number(1..));
    let (plain, signed): (Vec<&&Lexeme>, Vec<_>) = numbers.iter().partition(is_plain);
    let scores = if plain.is_empty() { &signed } else { &plain };
    if scores.len() >= ABILITIES.len() {
        block.scores = std::array::from_fn(|place| score(scores[place]));
    } else if current.is_some() {
        let shown = Vec::from_iter(numbers.iter().map(|it| it.text));
        block.unread.push(("Ability scores", shown.join(" ")));
    }
    if signed.len() == 2 * ABILITIES.len() {
        block.saves = std::array::from_fn(|place| signed[ABILITIES.len() + place].value());
    }
}
