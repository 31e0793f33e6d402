//! The rows of the d20 hero's form.

use crate::domain::d20::words::unchosen;
use crate::domain::d20::{Ability, ChoiceKey, D20Hero, HeroChoices, NONE, modifier};
use crate::domain::model::player::Player;
use crate::view::{Text, Tone};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Name,
    /// Of its classes, the one at this place.
    Class(usize),
    Level(usize),
    Edition,
    Score(Ability),
    Shield,
    Rank,
    Tactic,
    /// Chosen from a list.
    Listed(ChoiceKey),
    Done,
}

/// Those that mean something for this hero.
pub fn fields(d20: &D20Hero) -> Vec<Field> {
    use ChoiceKey::*;
    let (count, sheet) = (d20.choices.classes.len(), &d20.sheet);
    let mut all = vec![Field::Name];
    all.extend((0..count).flat_map(|place| [Field::Class(place), Field::Level(place)]));
    all.extend([Field::Listed(Subclass), Field::Listed(Species)]);
    all.extend([Field::Listed(Weapons), Field::Listed(Armor), Field::Shield]);
    all.extend((sheet.masteries > 0).then_some(Field::Listed(Masteries)));
    all.push(Field::Listed(Choices));
    all.extend(sheet.casting.map(|_| Field::Listed(Spells)));
    all.extend([Field::Listed(Items), Field::Listed(Without)]);
    all.extend(Ability::ALL.map(Field::Score));
    all.extend([Field::Edition, Field::Rank, Field::Tactic]);
    all.extend((sheet.chosen.level() < 20).then_some(Field::Class(count)));
    all.push(Field::Done);
    all
}

/// The names that `key` holds, if it states any.
pub fn names(choices: &HeroChoices, key: ChoiceKey) -> Option<Vec<String>> {
    match key {
        ChoiceKey::Species => choices.species.clone().map(|one| vec![one]),
        ChoiceKey::Armor => choices.armor.clone().map(|one| vec![one]),
        ChoiceKey::Without => Some(choices.without.clone()).filter(|all| !all.is_empty()),
        _ => choices.clone().list_mut(key)?.take(),
    }
}

/// States these names, or with `None` leaves the choice to a typical player.
pub fn set_names(choices: &mut HeroChoices, key: ChoiceKey, names: Option<Vec<String>>) {
    let last = |names: Option<Vec<String>>| names.map(|mut all| all.pop().unwrap_or(NONE.into()));
    match (key, choices.list_mut(key)) {
        (_, Some(list)) => *list = names,
        (ChoiceKey::Species, _) => choices.species = last(names),
        (ChoiceKey::Armor, _) => choices.armor = last(names),
        (ChoiceKey::Without, _) => choices.without = names.unwrap_or_default(),
        _ => {}
    }
}

impl Field {
    pub fn label(self) -> &'static str {
        match self {
            Self::Name => "Name",
            Self::Class(0) => "Class",
            Self::Class(_) => "Also",
            Self::Level(_) => "Level",
            Self::Edition => "Edition",
            Self::Score(ability) => ["Str", "Dex", "Con", "Int", "Wis", "Cha"][ability as usize],
            Self::Shield => "Shield",
            Self::Rank => "Rank",
            Self::Tactic => "Tactic",
            Self::Listed(ChoiceKey::Subclass) => "Subclass",
            Self::Listed(ChoiceKey::Species) => "Species",
            Self::Listed(ChoiceKey::Weapons) => "Weapons",
            Self::Listed(ChoiceKey::Armor) => "Armor",
            Self::Listed(ChoiceKey::Masteries) => "Masteries",
            Self::Listed(ChoiceKey::Spells) => "Spells",
            Self::Listed(ChoiceKey::Items) => "Items",
            Self::Listed(ChoiceKey::Without) => "Features",
            Self::Listed(_) => "Choices",
            Self::Done => "[ Done ]",
        }
    }

    pub fn guide(self) -> &'static str {
        match self {
            Self::Name => "Up to 64 characters, in any script.",
            Self::Class(0) => {
                "Whatever is dim is chosen as a typical player would, and follows the class and the level."
            }
            Self::Class(_) => "Levels in a further class. It needs 13 in the main ability of each.",
            Self::Level(_) => "From 1 to 20. + raises it, and says what is new.",
            Self::Edition => "The rules of 2024, or those of 2014.",
            Self::Score(_) => "The final score, with every increase in it.",
            Self::Shield => "+2 to armor class, for one hand.",
            Self::Rank => "Those in front hold the line, and those at the back are safe behind it.",
            Self::Tactic => "How it plays by itself. Sensible plays as a practised table does.",
            Self::Listed(ChoiceKey::Subclass) => "Its path within its class.",
            Self::Listed(ChoiceKey::Species) => "What it was born as.",
            Self::Listed(ChoiceKey::Weapons) => {
                "In the order of preference. Two light ones at the start are used together."
            }
            Self::Listed(ChoiceKey::Armor) => "What it is trained to wear.",
            Self::Listed(ChoiceKey::Masteries) => "The weapons whose mastery it uses.",
            Self::Listed(ChoiceKey::Spells) => "Its cantrips and spells.",
            Self::Listed(ChoiceKey::Items) => "Potions and magic items.",
            Self::Listed(ChoiceKey::Without) => {
                "What each feature does. Switch one off to see what it is worth."
            }
            Self::Listed(_) => "Feats, fighting styles, invocations and the like.",
            Self::Done => "Saves it in the roster.",
        }
    }

    /// Whether the arrows change it.
    pub fn turns(self) -> bool {
        !matches!(self, Self::Name | Self::Class(_) | Self::Listed(_) | Self::Done)
    }

    /// Its value: dim while it is the typical one.
    pub fn value(self, hero: &Player, d20: &D20Hero) -> Text {
        let (stated, chosen, own) = (&d20.choices, &d20.sheet.chosen, hero.traits());
        let (words, is_stated) = match self {
            Self::Name => (hero.name().into(), true),
            Self::Class(place) => match chosen.classes.get(place) {
                Some(it) => (it.class.clone(), true),
                None => ("no other class".into(), false),
            },
            Self::Level(place) => (chosen.classes[place].level.to_string(), true),
            Self::Edition => (chosen.edition.to_string(), true),
            Self::Score(ability) => {
                let score = d20.sheet.abilities[ability as usize];
                let words = format!("{score} ({:+})", modifier(score));
                (words, stated.abilities[ability as usize].is_some())
            }
            Self::Shield => (
                if chosen.shield == Some(true) { "yes" } else { "no" }.into(),
                stated.shield.is_some(),
            ),
            Self::Rank => (own.rank.key().into(), own.rank != d20.traits.rank),
            Self::Tactic => (own.tactic.key().into(), own.tactic != d20.traits.tactic),
            Self::Listed(ChoiceKey::Without) => match &stated.without[..] {
                [] => (format!("all {}", d20.sheet.features.len()), false),
                unused => (format!("without {}", unused.join(", ")), true),
            },
            Self::Listed(key) => {
                let all = names(chosen, key).unwrap_or_default().join(", ");
                let is_open =
                    key == ChoiceKey::Choices && all.is_empty() && !unchosen(&d20.sheet).is_empty();
                let none = if is_open { "none yet" } else { NONE };
                (if all.is_empty() { none.into() } else { all }, names(stated, key).is_some())
            }
            Self::Done => (String::new(), false),
        };
        Text::new(if is_stated { Tone::Plain } else { Tone::Muted }, words)
    }
}
