mod content;
mod damage;
mod files;
mod parties;
mod tables;

use crate::domain::d20::{CharacterSheet, Edition, HeroChoices};
use crate::domain::model::member::Member;
use crate::storage::files::Source;
use crate::storage::{bundled, read};

const CLASSES: [&str; 12] = [
    "Barbarian",
    "Bard",
    "Cleric",
    "Druid",
    "Fighter",
    "Monk",
    "Paladin",
    "Ranger",
    "Rogue",
    "Sorcerer",
    "Warlock",
    "Wizard",
];

fn choices(class: &str, level: u32, edition: Edition) -> HeroChoices {
    HeroChoices { edition, ..HeroChoices::new("", class, level) }
}

fn sheet(member: &Member) -> &CharacterSheet {
    &member.hero().unwrap().d20().unwrap().sheet
}

fn try_hero(keys: &str) -> Result<Member, String> {
    let file = read::member(&Source::new("", format!("[member]\n{keys}")), bundled::content());
    file.map(|file| file.member).map_err(|error| error.to_string())
}

/// `keys` are those of its entry, with `; ` between lines.
fn hero(keys: &str) -> Member {
    try_hero(&keys.replace("; ", "\n")).unwrap()
}

/// Fails with each different complaint, so that one run shows them all.
fn assert_none(complaints: impl IntoIterator<Item = String>) {
    let all = std::collections::BTreeSet::from_iter(complaints);
    assert!(all.is_empty(), "{}", Vec::from_iter(all).join("\n"));
}
