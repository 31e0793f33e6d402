//! The rows and spells of one edition, by name.

use std::sync::Arc;

use crate::domain::model::d20::{
    ChoiceFault, ChoiceKey, ClassLevel, HeroChoices, LEVELS, Row, RowKind, same_words,
};
use crate::domain::model::edition::Edition;
use crate::domain::model::spell::Spell;
use crate::domain::text::{fold, nearest, printable};

pub struct Rulebook<'a> {
    pub edition: Edition,
    /// Of both editions. An earlier row hides a later one of its name.
    pub rows: Vec<&'a Arc<Row>>,
    /// Those of its edition, and then those that only the other has.
    pub spells: Vec<&'a Spell>,
}

impl<'a> Rulebook<'a> {
    /// The rows of one kind that a hero may choose from.
    pub fn all(&self, kind: RowKind) -> Vec<&'a Arc<Row>> {
        let mut all: Vec<&Arc<Row>> = Vec::new();
        for row in self.rows.iter().filter(|row| row.kind == kind && row.is_of(self.edition)) {
            if !all.iter().any(|earlier| same_words(earlier.name(), row.name())) {
                all.push(row);
            }
        }
        all
    }

    pub fn find(&self, kind: RowKind, name: &str) -> Option<&'a Arc<Row>> {
        let is_it =
            |row: &&Arc<Row>| row.kind == kind && row.is_of(self.edition) && row.answers_to(name);
        self.rows.iter().copied().find(is_it)
    }

    pub fn spell(&self, name: &str) -> Option<&'a Spell> {
        self.spells.iter().copied().find(|spell| same_words(&spell.name, name))
    }

    /// The row that `name`, stated as `word` under `key`, stands for.
    pub(super) fn require(
        &self,
        kind: RowKind,
        name: &str,
        (key, word): (ChoiceKey, &str),
    ) -> Result<&'a Arc<Row>, ChoiceFault> {
        self.find(kind, name).ok_or_else(|| {
            let what = match kind {
                RowKind::Class => "a d20 class",
                RowKind::Subclass => "a known subclass",
                RowKind::Species => "a known species",
                RowKind::Feat => "a known feat or option",
                RowKind::Weapon => "a known weapon",
                RowKind::Mastery => "a known mastery",
                RowKind::Armor => "known armor",
                RowKind::Item => "a known item",
            };
            let elsewhere = self.rows.iter().find(|row| row.kind == kind && row.answers_to(name));
            let message = match elsewhere.and_then(|row| Some((row.name(), row.head.edition?))) {
                Some((name, edition)) => format!("{name} is only in the {edition} edition"),
                None => unknown(what, name, self.all(kind).into_iter().map(|row| row.name())),
            };
            key.fault(word, message)
        })
    }

    /// The typical hero that `Paladin 5` or `Paladin 6 / Warlock 2` stands for.
    pub fn typical(&self, name: &str) -> Option<HeroChoices> {
        let class = |part: &str| {
            let (class, level) = part.trim().rsplit_once(char::is_whitespace)?;
            let level = level.parse().ok().filter(|level| LEVELS.contains(&i64::from(*level)))?;
            Some(ClassLevel { class: self.find(RowKind::Class, class)?.name().to_owned(), level })
        };
        let classes = name.split('/').map(class).collect::<Option<_>>()?;
        let choices = HeroChoices { classes, edition: self.edition, ..HeroChoices::default() };
        let name = match self.edition == Edition::default() {
            true => choices.career(),
            false => format!("{} ({})", choices.career(), self.edition),
        };
        Some(HeroChoices { name, ..choices })
    }
}

/// `+1 longbow` or `Longbow, +1` as its bonus and its name.
pub fn split_bonus(stated: &str) -> (i32, &str) {
    let bonus = |word: &str| word.strip_prefix('+')?.parse().ok().filter(|it| (1..=3).contains(it));
    let stated = stated.trim();
    let before = stated.split_once(' ').and_then(|(word, name)| Some((bonus(word)?, name)));
    let after = || stated.rsplit_once(' ').and_then(|(name, word)| Some((bonus(word)?, name)));
    before
        .or_else(after)
        .map_or((0, stated), |(bonus, name)| (bonus, name.trim_matches([' ', ','])))
}

pub(super) fn with_bonus(bonus: i32, name: &str) -> String {
    if bonus == 0 { name.to_owned() } else { format!("+{bonus} {name}") }
}

/// Says that `typed` is not `what`, and names the nearest right word or else the choices.
pub(super) fn unknown<'a>(
    what: &str,
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    const SHOWN: usize = 16;
    let known = Vec::from_iter(known);
    let part = fold(typed);
    let with_it = || known.iter().copied().find(|it| part.len() > 3 && fold(it).contains(&part));
    let help = match nearest(typed, known.iter().copied()).or_else(with_it) {
        Some(word) => format!("did you mean \"{word}\"?"),
        None if known.is_empty() => "there is none".into(),
        None if known.len() > SHOWN => format!("choose from {}, ...", known[..SHOWN].join(", ")),
        None => format!("choose from {}", known.join(", ")),
    };
    format!("\"{}\" is not {what}; {help}", printable(typed))
}
