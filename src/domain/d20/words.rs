//! A d20 hero's sheet in words, and what a change to it brings.

use crate::domain::model::d20::{
    Ability, AttackLine, CharacterSheet, D20Hero, FeatureLine, NONE, Status,
};
use crate::domain::model::edition::Edition;
use crate::domain::model::player::Player;
use crate::domain::sorting::Order as _;
use crate::domain::text::counted;

/// `Human Paladin 5, Oath of Devotion`.
pub fn title(sheet: &CharacterSheet) -> String {
    let chosen = &sheet.chosen;
    let species = chosen.species.iter().filter(|name| *name != NONE);
    let mut title = Vec::from_iter(species.cloned().chain([chosen.career()])).join(" ");
    chosen.subclasses.iter().flatten().for_each(|name| title += &format!(", {name}"));
    if chosen.edition != Edition::default() {
        title += &format!(" ({})", chosen.edition);
    }
    title
}

pub fn save(hero: &Player, ability: Ability) -> i32 {
    hero.traits()
        .saves
        .iter()
        .find(|(name, _)| name == ability.key())
        .map_or(0, |(_, bonus)| *bonus)
}

pub fn armor_class(hero: &Player) -> u32 {
    hero.traits().dodge / 5 + 1
}

/// `4/3/2`, or for slots of one higher level `2 of level 3`.
pub fn slots(slots: &[u32]) -> String {
    match slots {
        [0, .., count] if slots.iter().sum::<u32>() == *count => {
            format!("{count} of level {}", slots.len())
        }
        _ => Vec::from_iter(slots.iter().map(u32::to_string)).join("/"),
    }
}

/// `2 x +7, 1d8+4 slashing`.
pub fn attack(line: &AttackLine) -> String {
    let times = if line.times > 1 { format!("{} x ", line.times) } else { String::new() };
    format!("{times}{:+}, {}", line.to_hit, line.damage)
}

/// `1 fighting style, 2 invocations`: the places for feats that nothing fills.
pub fn unchosen(sheet: &CharacterSheet) -> Vec<String> {
    let mut kinds: Vec<(&str, u32)> = Vec::new();
    // A feat's place that is left free raises abilities.
    for pick in sheet.picks.iter().filter(|pick| pick.feat.is_none() && pick.kind != "feat") {
        match kinds.iter_mut().find(|(kind, _)| *kind == pick.kind) {
            Some((_, count)) => *count += 1,
            None => kinds.push((&pick.kind, 1)),
        }
    }
    kinds.into_iter().map(|(kind, count)| counted(count, kind)).collect()
}

fn changed<T: PartialEq + std::fmt::Display>(what: &str, old: T, new: T) -> Option<String> {
    (old != new).then(|| format!("{what} {old} to {new}"))
}

/// The figures that differ, such as `hit points 44 to 52`.
pub fn changed_figures(old: &Player, new: &Player) -> Vec<String> {
    let Some((D20Hero { sheet: was, .. }, D20Hero { sheet: is, .. })) = old.d20().zip(new.d20())
    else {
        return Vec::new();
    };
    let signed = |number: i32| format!("{number:+}");
    let or_none = |all: &[u32]| if all.is_empty() { NONE.into() } else { slots(all) };
    let mut all = vec![
        changed("hit points", old.max_hit_points(), new.max_hit_points()),
        changed("armor class", armor_class(old), armor_class(new)),
        changed("proficiency", signed(was.proficiency), signed(is.proficiency)),
        changed("initiative", signed(old.traits().initiative), signed(new.traits().initiative)),
        changed("slots", or_none(&was.slots), or_none(&is.slots)),
    ];
    all.extend(
        Ability::ALL
            .map(|it| changed(it.name(), was.abilities[it as usize], is.abilities[it as usize])),
    );
    all.into_iter().flatten().collect()
}

/// What a hero has that it lacked: each as a heading and a sentence.
pub fn news(old: &Player, new: &Player) -> Vec<(String, String)> {
    let Some((D20Hero { sheet: was, .. }, D20Hero { sheet: is, .. })) = old.d20().zip(new.d20())
    else {
        return Vec::new();
    };
    let mut all = Vec::new();
    let mut list = |heading: &str, items: Vec<String>| {
        all.extend((!items.is_empty()).then(|| (heading.to_owned(), items.join(", "))));
    };
    list("Figures", changed_figures(old, new));
    let subclasses = is.chosen.subclasses.iter().flatten();
    list(
        "Subclass",
        subclasses
            .filter(|it| !was.chosen.subclasses.iter().flatten().any(|old| old == *it))
            .cloned()
            .collect(),
    );
    list(
        "Armor",
        is.chosen.armor.iter().filter(|_| is.chosen.armor != was.chosen.armor).cloned().collect(),
    );
    let spells = is.spells.iter().filter(|spell| !was.spells.contains(spell));
    list("Spells", spells.map(|spell| spell.name.clone()).collect());
    if is.picks.len() > was.picks.len() && new.d20().is_some_and(|it| it.choices.choices.is_some())
    {
        list("To choose", unchosen(is));
    }
    let is_new = |line: &&FeatureLine| !was.features.contains(line);
    let mut features = Vec::from_iter(is.features.iter().filter(is_new));
    let is_known = |name: &str| was.features.iter().any(|old| old.name == name);
    features.order_by_key(|line| (is_known(&line.name), line.status == Status::NoEffect));
    all.extend(features.into_iter().map(|line| (line.name.clone(), line.about.clone())));
    all
}
