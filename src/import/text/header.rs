//! The top of a block, from its name to its challenge. Its lines may be broken anywhere.

use super::names::section;
use super::{Line, is_type_line, join, names, scores};
use crate::import::block::{Block, KINDS, SIZES, Section, ability};
use crate::import::lexer::{Kind, Lexeme, number_in, scan};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Field {
    Type,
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
    let is_signed =
        |place: usize| words.get(place).is_some_and(|it| matches!(it.kind, Kind::Signed(_)));
    let has_value = words
        .iter()
        .skip(1)
        .take(2)
        .find(|it| !it.is(":"))
        .is_some_and(|it| matches!(it.kind, Kind::Number(_)));
    Some(match (&*word(0), &*word(1)) {
        ("size" | "type", ":") => (Field::Type, 1),
        ("alignment", ":") => (Field::Other, 1),
        ("ability", "scores") => (Field::Other, 2),
        ("a", ".") if word(2) == "c" => (Field::Armor, 3),
        ("h", ".") if word(2) == "p" => (Field::Health, 3),
        ("armor" | "armour", _) if has_value && words[0].text.starts_with('A') => (Field::Armor, 1),
        ("health", _) if has_value => (Field::Health, 1),
        ("save", next) if ability(next).is_some() && is_signed(2) && !is_signed(3) => {
            (Field::Saves, 1)
        }
        ("saving", "throw") if word(2) == "proficiencies" => (Field::Saves, 3),
        ("armor" | "armour", "class") => (Field::Armor, 2),
        ("hit", "points" | "dice") => (Field::Health, 2),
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
        ("hp" | "hitpoints", _) => (Field::Health, 1),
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
    let words = Vec::from_iter(scan(text).skip_while(|it| it.is("|")).take(4));
    let (field, length) = label(&words)?;
    Some((field, words[length - 1].span.end))
}

pub fn starts_with_label(text: &str) -> bool {
    first_label(text).is_some_and(|(_, end)| !text[end..].starts_with(" of "))
}

/// Whether it is a label and no more.
pub fn is_label(text: &str) -> bool {
    first_label(text).is_some_and(|(_, end)| !text[end..].contains(char::is_alphanumeric))
}

/// Whether it starts with an armor class, or with hit points and then that.
pub fn states_armor(text: &str) -> bool {
    let words =
        Vec::from_iter(scan(text).skip_while(|it| matches!(it.kind, Kind::Mark(_))).take(16));
    let is_armor = |words: &[Lexeme]| {
        let Some((Field::Armor, length)) = label(words) else { return false };
        let next = words[length..].iter().find(|it| !matches!(it.kind, Kind::Mark(_)));
        next.is_none_or(|it| it.value().is_some() || it.is_any(&["hp", "hit", "ac"]))
    };
    is_armor(&words) && !text.starts_with('(')
        || matches!(label(&words), Some((Field::Health, _)))
            && !text.contains(';')
            && !text.trim_end_matches("ft.").ends_with('.')
            && (1..words.len()).any(|place| is_armor(&words[place..]))
}

/// Some books print the challenge, or the size and type, beside the name.
fn set_name(mut name: &str, has_type_line: bool, block: &mut Block) {
    for label in ["CR ", "Challenge "] {
        if let Some((own, challenge)) =
            name.rsplit_once(label).filter(|it| number_in(it.1).is_some())
        {
            name = own;
            block.set_challenge(challenge);
        }
    }
    let words = Vec::from_iter(scan(name).take(24));
    let is_type =
        |pair: &&[Lexeme]| pair[0].is_any(&SIZES) && pair[1].is_any(&KINDS) && !has_type_line;
    if let Some(pair) = words.windows(2).skip(1).find(is_type) {
        block.set_type(&name[pair[0].span.start..]);
        name = &name[..pair[0].span.start];
    }
    block.name =
        name.trim_start_matches("Name:").trim_end_matches([' ', '(', ',', '-', '|']).trim().into();
}

/// Fills in `block`, and gives the lines below its top.
pub fn read<'a>(lines: &'a [Line], block: &mut Block) -> &'a [Line] {
    let name = lines.first().filter(|line| {
        !starts_with_label(&line.text)
            && (!is_type_line(line) || lines.get(1).is_some_and(is_type_line))
    });
    let lines = &lines[usize::from(name.is_some())..];
    let (top, body) = lines.split_at(length(lines));
    let kind = top.iter().rposition(is_type_line);
    set_name(name.map_or("", |line| &line.text), kind.is_some(), block);
    if let Some(place) = kind {
        let own = top[place..].iter().take(3).take_while(|it| !starts_with_label(&it.text));
        block.set_type(&Vec::from_iter(own.map(|it| it.text.as_str())).join(" "));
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
        let others = words[start..own_end].iter().rev().take_while(|it| ability(it.text).is_some());
        let own_end = own_end - if own_end < end { others.count() } else { 0 };
        loose.extend(&words[if field == Field::Speed { start } else { own_end }..end]);
        let to = words.get(own_end).map_or(text.len(), |word| word.span.start);
        set(field, text[words[start - 1].span.end..to].trim_matches([' ', ':', '.', '|']), block);
    }
    scores::read(&loose, words.iter().any(|it| it.is("save")), block);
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
    let figure = value.trim_start_matches([' ', '-', ',', '=', ')', ':']);
    match field {
        Field::Type => block.set_type(value),
        Field::Armor => block.set_armor(figure),
        Field::Health => block.set_health(figure),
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
