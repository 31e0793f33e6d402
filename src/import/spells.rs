//! The spells that a block lists, and the numbers that it casts them with.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::assumptions::Setting;
use super::block::{Block, DEXTERITY, ability};
use super::lexer::{Kind, Lexeme, scan};
use crate::domain::model::edition::Edition;
use crate::domain::model::moves::{Aim, MoveSpec};
use crate::domain::model::spell::{Caster, Payment, Spell, Standing};
use crate::storage::bundled;

/// The most words in a spell's name.
const LONGEST: usize = 7;

#[derive(Debug, Clone, PartialEq)]
pub struct Listed {
    /// As the spell list has it, or else as the block does.
    pub name: String,
    pub is_known: bool,
    pub pays: Payment,
    /// The level that it is cast at, if its brackets say.
    pub level: Option<u32>,
    /// Where alone it can be cast, if they say that.
    pub setting: Option<Setting>,
    pub is_for_itself: bool,
    pub span: std::ops::Range<usize>,
}

#[derive(Debug, Default)]
pub struct SpellList {
    pub spells: Vec<Listed>,
    /// By level, from the first.
    pub slots: Vec<u32>,
}

fn letters(word: &str) -> impl Iterator<Item = char> {
    word.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase())
}

/// Each spell as it is in 2014 and in 2024, by the letters of its name.
static SPELLS: LazyLock<FxHashMap<String, [&Spell; 2]>> = LazyLock::new(|| {
    let mut all = FxHashMap::default();
    for (place, edition) in [Edition::Y2014, Edition::Y2024].into_iter().enumerate() {
        for spell in bundled::content().spells(edition) {
            all.entry(letters(&spell.name).collect()).or_insert([spell; 2])[place] = spell;
        }
    }
    all
});

/// That of the other edition, if this one lacks it.
pub fn spell(name: &str, edition: Edition) -> Option<&'static Spell> {
    Some(SPELLS.get(&String::from_iter(letters(name)))?[usize::from(edition == Edition::Y2024)])
}

/// The known spell whose name `text` starts with, and where that ends. The letters alone count,
/// since a list may have lost its commas or gained a hyphen.
pub fn spell_starting(text: &str) -> Option<(&'static str, usize)> {
    let words = || {
        scan(text)
            .filter(|it| !it.is("-") && !it.is("/"))
            .take(LONGEST)
            .take_while(|it| it.kind == Kind::Word)
    };
    // A spell may bear its maker's name.
    let makers = 1 + usize::from(words().next()?.text.ends_with("'s"));
    (0..makers).find_map(|skipped| {
        let mut key = String::with_capacity(64);
        let found = words().skip(skipped).filter_map(|word| {
            key.extend(letters(word.text));
            Some((SPELLS.get(&key)?[1].name.as_str(), word.span.end))
        });
        found.last()
    })
}

/// These take a minute or more to cast, or only end death saves, which no creature makes.
const NOT_IN_BATTLE: [&str; 15] = [
    "Animate Dead",
    "Antipathy/Sympathy",
    "Conjure Celestial",
    "Conjure Elemental",
    "Conjure Fey",
    "Contingency",
    "Create Undead",
    "Find Steed",
    "Forbiddance",
    "Glyph of Warding",
    "Magic Circle",
    "Planar Ally",
    "Planar Binding",
    "Simulacrum",
    "Spare the Dying",
];

/// Spells of other lists, which do nothing in a battle either.
const NOT_LISTED: [&str; 6] = [
    "friends",
    "beast sense",
    "feign death",
    "endure elements",
    "mirage arcana",
    "detect good and evil",
];

/// Whether a creature has no use for it in a battle.
pub fn is_idle_spell(name: &str) -> bool {
    let spell = spell(name, Edition::Y2014);
    NOT_IN_BATTLE.contains(&name)
        || NOT_LISTED.iter().any(|it| it.eq_ignore_ascii_case(name))
        || spell.is_some_and(|it| it.standing == Standing::NoEffect)
}

/// Whether it is cast on an enemy, which one that is "self only" cannot be.
pub fn is_hostile_spell(name: &str, edition: Edition) -> bool {
    let casting =
        spell(name, edition).and_then(|it| it.cast(&Caster::default(), bundled::content()).ok());
    casting.is_some_and(|it| {
        it.moves.first().and_then(MoveSpec::act).is_some_and(|act| act.aim == Aim::Enemy)
    })
}

type LevelAndSlots = (u32, u32);

/// What the label that `words` start with pays by, its level and slots, and its length.
fn label(words: &[Lexeme]) -> Option<(Payment, Option<LevelAndSlots>, usize)> {
    let length = 1 + words.iter().take(10).position(|it| it.is(":"))?;
    let own = Vec::from_iter(words[..length].iter().filter(|it| !matches!(it.kind, Kind::Mark(_))));
    let numbers = Vec::from_iter(
        own.iter().filter_map(|it| it.value()).map(|it| it.unsigned_abs().min(99) as u32),
    );
    let has = |words: &[&str]| own.iter().any(|it| it.is_any(words));
    const WORDS: [&str; 20] = [
        "at", "will", "cantrip", "cantrips", "constant", "level", "lvl", "slot", "slots", "day",
        "each", "ea", "week", "rest", "short", "long", "per", "month", "year", "e",
    ];
    if words[0].is(":")
        || !own.iter().all(|it| it.value().is_some() || it.is_any(&WORDS))
        || matches!(words[0].kind, Kind::Mark(_))
    {
        return None;
    }
    Some(match numbers[..] {
        _ if has(&["will", "cantrip", "cantrips", "constant"]) => (Payment::AtWill, None, length),
        [level @ 1..=9, slots] if has(&["slot", "slots"]) => {
            (Payment::Slot, Some((level, slots)), length)
        }
        [.., slots, level @ 1..=9] if has(&["slot", "slots"]) => {
            (Payment::Slot, Some((level, slots)), length)
        }
        [times] if has(&["day", "week", "rest", "month", "year"]) => {
            (Payment::Uses(times), None, length)
        }
        [_] if has(&["level", "lvl"]) => (Payment::Slot, None, length),
        _ => return None,
    })
}

impl SpellList {
    /// `None` unless the text has a list under a label such as `At will:`, which may be the entry's `name`.
    pub fn read(name: &str, text: &str) -> Option<Self> {
        let may_have_label = |text: &str| {
            ["ill", "/day", "/Day", "slot", "antrip"].iter().any(|it| text.contains(it))
        };
        let first = may_have_label(name)
            .then(|| label(&Vec::from_iter(scan(&format!("{name}:")))))
            .flatten();
        if first.is_none() && !(text.contains(':') && may_have_label(text)) {
            return None;
        }
        let words = Vec::from_iter(scan(text));
        let (mut list, mut place, mut has_label) = (Self::default(), 0, first.is_some());
        let mut pays = first.filter(|it| it.1.is_none()).map(|it| it.0);
        let (mut is_after_comma, mut depth) = (true, 0);
        while let Some(word) = words.get(place) {
            if let Some((payment, slots, length)) = label(&words[place..]) {
                if let Some((level, count)) = slots {
                    list.slots.resize(list.slots.len().max(level as usize), 0);
                    list.slots[level as usize - 1] = count;
                }
                (pays, is_after_comma, depth, has_label) = (Some(payment), true, 0, true);
                place += length;
                continue;
            }
            place += 1;
            // Before the labels: "it can cast disguise self and invisibility at will".
            let is_free = !has_label
                && words[place..]
                    .iter()
                    .take(10)
                    .take_while(|it| !it.is(".") && !it.is(":"))
                    .any(|it| it.is("will"));
            let payment = pays.clone().or(is_free.then_some(Payment::AtWill));
            match (word.kind, payment) {
                (Kind::Mark('('), _) => depth += 1,
                (Kind::Mark(')'), _) => depth = 0,
                (Kind::Mark('.'), _) if depth == 0 => pays = None,
                (Kind::Mark('\n'), _)
                    if words.get(place).is_some_and(|next| {
                        text[word.span.end..next.span.start].contains('*')
                            || next.is_any(&["the", "it", "note"])
                    }) =>
                {
                    pays = None
                }
                (Kind::Mark(',' | ';' | '\n'), _) => is_after_comma = true,
                (Kind::Number(level @ 1..=9), Some(_))
                    if depth > 0 && words[place - 2..].iter().take(4).any(|it| it.is("level")) =>
                {
                    list.spells
                        .last_mut()
                        .into_iter()
                        .for_each(|last| last.level = Some(level as u32));
                }
                (Kind::Word, Some(_))
                    if depth > 0 && word.is_any(&["darkness", "shadows", "underwater"]) =>
                {
                    let setting =
                        if word.is("underwater") { Setting::Underwater } else { Setting::Darkness };
                    list.spells
                        .last_mut()
                        .into_iter()
                        .for_each(|last| last.setting = Some(setting));
                }
                (Kind::Word, Some(_)) if depth > 0 && word.is_any(&["self", "itself"]) => {
                    list.spells.last_mut().into_iter().for_each(|last| last.is_for_itself = true);
                }
                (Kind::Word, Some(_))
                    if depth == 0 && word.is_any(&["and", "or"]) && is_after_comma => {}
                (Kind::Word, Some(_)) if depth == 0 && word.text == "The" => pays = None,
                (Kind::Word, Some(pays)) if depth == 0 => {
                    let start = word.span.start;
                    let known = spell_starting(&text[start..]);
                    let span = start..known.map_or(word.span.end, |(_, length)| start + length);
                    place +=
                        words[place..].iter().take_while(|it| it.span.start < span.end).count();
                    match list.spells.last_mut() {
                        _ if known.is_none() && !has_label => {}
                        // A name that only holds a known one is another spell's.
                        Some(last)
                            if !is_after_comma
                                && has_label
                                && (known.is_none()
                                    || !last.is_known && text[last.span.clone()].len() < 12) =>
                        {
                            last.span.end = span.end;
                            (last.name, last.is_known) = (text[last.span.clone()].into(), false);
                        }
                        _ => {
                            let name = known.map_or(word.text, |it| it.0).into();
                            list.spells.push(Listed {
                                name,
                                is_known: known.is_some(),
                                pays,
                                level: None,
                                setting: None,
                                is_for_itself: false,
                                span,
                            });
                        }
                    }
                    is_after_comma = false;
                }
                _ => {}
            }
        }
        (has_label && list.spells.iter().any(|it| it.is_known)).then_some(list)
    }
}

/// The numbers that `text` states. The rest are those of `usual`, or follow from the block.
pub fn caster(text: &str, block: &Block, usual: Option<&Caster>) -> Caster {
    let words = Vec::from_iter(scan(text).filter(|it| !matches!(it.kind, Kind::Mark(_))).take(120));
    let before = |word: &str| {
        words
            .windows(3)
            .find(|run| run[1..].iter().any(|it| it.is(word)) && run[0].value().is_some())
            .and_then(|run| run[0].value())
    };
    let difficulty =
        words.windows(2).find(|pair| pair[0].is("dc")).and_then(|pair| pair[1].value());
    let named = words.iter().find_map(|word| ability(word.text));
    if let (None, None, Some(usual)) = (difficulty, named, usual) {
        return usual.clone();
    }
    let best = (3..6).map(|ability| block.modifier(ability)).max().unwrap_or(0);
    let modifier = named.map_or(best, |ability| block.modifier(ability));
    let difficulty = difficulty.unwrap_or(8 + block.proficiency() + modifier).clamp(1, 40);
    let challenge = block.challenge_number().unwrap_or(1.0) as i64;
    Caster {
        attack: before("hit").unwrap_or(difficulty - 8).clamp(-20, 50) as i32,
        difficulty: difficulty as u32,
        modifier: modifier as i32,
        level: before("spellcaster").unwrap_or(challenge).clamp(1, 20) as u32,
        dexterity: block.modifier(DEXTERITY) as i32,
        ..Caster::default()
    }
}
