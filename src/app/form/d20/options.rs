//! What may be chosen for a field, and the choices that each option leads to.

use super::fields::{Field, names, set_names};
use crate::domain::d20::{
    ChoiceKey, ClassLevel, D20Hero, HeroChoices, NONE, Row, RowKind, Rulebook, same_words,
    split_bonus,
};
use crate::domain::model::spell::Standing;
use crate::domain::sorting::Order as _;
use crate::domain::text::fold;

pub struct Entry {
    pub name: String,
    /// A word or two beside the name.
    pub note: String,
    pub about: String,
    pub is_chosen: bool,
    /// The hero's choices once it is taken, or given up. The first that can be built counts.
    pub leads_to: Vec<HeroChoices>,
}

fn weapon_about(row: &Row, book: &Rulebook<'_>, has_masteries: bool) -> (String, String) {
    let Some(weapon) = row.weapon() else { return Default::default() };
    let dice = match weapon.dice {
        (fixed, 1) => fixed.to_string(),
        (count, sides) => format!("{count}d{sides}"),
    };
    let mut facts = vec![format!("{dice} {}", weapon.element)];
    facts.extend(weapon.versatile.map(|sides| format!("1d{sides} in both hands")));
    facts.extend(
        weapon.tags.iter().filter(|tag| !["monk", "missile"].contains(&tag.as_str())).cloned(),
    );
    let mastery = weapon.mastery.as_deref().filter(|_| has_masteries);
    let mastery = mastery.and_then(|name| book.find(RowKind::Mastery, name));
    let mastery = mastery.map_or(String::new(), |it| format!(" {}: {}", it.name(), it.head.about));
    (dice, format!("{}.{mastery}", facts.join(", ")))
}

/// Each option's name, note and sentence.
fn offered(key: ChoiceKey, d20: &D20Hero, book: &Rulebook<'_>) -> Vec<[String; 3]> {
    let (sheet, chosen) = (&d20.sheet, &d20.sheet.chosen);
    let rows = |kind| book.all(kind).into_iter();
    let plain = |row: &Row, note: &str| [row.name(), note, &row.head.about].map(String::from);
    let none = |about: &str| [NONE, "", about].map(String::from);
    let weapon = |row: &Row| {
        let (dice, about) = weapon_about(row, book, sheet.masteries > 0);
        let mastery = row.weapon().and_then(|it| it.mastery.clone());
        [row.name().into(), mastery.filter(|_| key == ChoiceKey::Masteries).unwrap_or(dice), about]
    };
    let classes =
        Vec::from_iter(chosen.classes.iter().filter_map(|it| book.find(RowKind::Class, &it.class)));
    match key {
        ChoiceKey::Subclass => {
            let own = rows(RowKind::Subclass)
                .filter(|row| classes.iter().any(|it| row.is_subclass_of(it)));
            own.map(|row| plain(row, &format!("level {}", row.head.level))).collect()
        }
        ChoiceKey::Species => rows(RowKind::Species)
            .map(|row| plain(row, ""))
            .chain([none("It has no species' traits.")])
            .collect(),
        ChoiceKey::Weapons => rows(RowKind::Weapon).map(|row| weapon(row)).collect(),
        ChoiceKey::Masteries => {
            let carried = chosen
                .weapons
                .iter()
                .chain(&chosen.masteries)
                .flatten()
                .map(|it| split_bonus(it).1);
            let is_carried = |row: &Row| carried.clone().any(|name| row.answers_to(name));
            let own = rows(RowKind::Weapon)
                .filter(|row| row.weapon().is_some_and(|it| it.mastery.is_some()));
            own.filter(|row| is_carried(row)).map(|row| weapon(row)).collect()
        }
        ChoiceKey::Armor => {
            let each = rows(RowKind::Armor).filter_map(|row| {
                let armor = row.armor()?;
                let dex = match armor.most_dex {
                    None => " + Dexterity".into(),
                    Some(0) => String::new(),
                    Some(most) => format!(" + Dexterity, up to {most}"),
                };
                let about =
                    format!("Armor class {}{dex}. It is {}.", armor.ac, armor.tags.join(", "));
                Some([row.name().into(), armor.ac.to_string(), about])
            });
            [none("Armor class 10 + Dexterity, or what its class gives.")]
                .into_iter()
                .chain(each)
                .collect()
        }
        ChoiceKey::Choices => {
            let fills = |row: &Row| {
                let is_open = |kind: &&String| {
                    *kind == "gift" || sheet.picks.iter().any(|it| it.kind == **kind)
                };
                row.kinds()
                    .iter()
                    .find(is_open)
                    .cloned()
                    .filter(|_| row.head.level <= chosen.level())
            };
            let mut all = Vec::from_iter(
                rows(RowKind::Feat).filter_map(|row| Some(plain(row, &fills(row)?))),
            );
            all.order_by_key(|[_, kind, _]| {
                sheet.picks.iter().position(|it| it.kind == *kind).unwrap_or(usize::MAX)
            });
            all
        }
        ChoiceKey::Spells => {
            let highest =
                sheet.spells.iter().map(|it| it.level).fold(sheet.slots.len() as u32, u32::max);
            let is_known = |name: &str| sheet.spells.iter().any(|it| it.name == name);
            let fits = book.spells.iter().filter(|spell| {
                let may_learn = spell.level <= highest
                    && spell.standing == Standing::Modelled
                    && sheet.spell_lists.iter().any(|list| list == "any" || spell.is_for(list));
                book.spell(&spell.name).is_some_and(|first| first.edition == spell.edition)
                    && (is_known(&spell.name) || may_learn && spell.edition == book.edition)
            });
            let level =
                |level| if level == 0 { "cantrip".into() } else { format!("level {level}") };
            fits.map(|spell| [spell.name.clone(), level(spell.level), spell.about.clone()])
                .collect()
        }
        ChoiceKey::Items => rows(RowKind::Item).map(|row| plain(row, "")).collect(),
        _ => sheet
            .features
            .iter()
            .map(|it| [it.name.clone(), String::new(), it.about.clone()])
            .collect(),
    }
}

fn listed(key: ChoiceKey, d20: &D20Hero, stated: &HeroChoices, book: &Rulebook<'_>) -> Vec<Entry> {
    let held = names(&d20.sheet.chosen, key).unwrap_or_default();
    let with = |names: Vec<String>| {
        let mut choices = stated.clone();
        set_names(&mut choices, key, Some(names));
        choices
    };
    let entry = |[name, note, about]: [String; 3]| {
        let is_it = |other: &String| same_words(split_bonus(other).1, &name);
        let but = |place: usize| [&held[..place], &held[place + 1..]].concat();
        let and_it = |mut names: Vec<String>| {
            // A weapon that is taken up comes first, since that is the one that the hero holds.
            names.insert(if key == ChoiceKey::Weapons { 0 } else { names.len() }, name.clone());
            with(names)
        };
        let place = held.iter().position(is_it);
        let leads_to = match (key, place) {
            (ChoiceKey::Species | ChoiceKey::Armor, _) => vec![with(vec![name.clone()])],
            (_, Some(place)) => vec![with(but(place))],
            // Where all places are taken, it takes that of another.
            (ChoiceKey::Choices | ChoiceKey::Masteries | ChoiceKey::Subclass, None) => {
                [held.clone()].into_iter().chain((0..held.len()).map(but)).map(and_it).collect()
            }
            (ChoiceKey::Weapons, None) => {
                let taken = and_it(held.clone());
                vec![taken.clone(), HeroChoices { shield: None, ..taken }]
            }
            (_, None) => vec![and_it(held.clone())],
        };
        let is_chosen = place.is_some() != (key == ChoiceKey::Without);
        Entry { name, note, about, is_chosen, leads_to }
    };
    offered(key, d20, book).into_iter().map(entry).collect()
}

fn classes(place: usize, stated: &HeroChoices, book: &Rulebook<'_>) -> Vec<Entry> {
    let own = stated.classes.get(place);
    let with = |class: Option<&str>| {
        let mut choices = stated.clone();
        let new = class
            .map(|class| ClassLevel { class: class.into(), level: own.map_or(1, |it| it.level) });
        choices.classes.splice(place..(place + 1).min(stated.classes.len()), new);
        vec![choices]
    };
    let is_free =
        |row: &Row| stated.classes.iter().all(|it| Some(it) == own || !row.answers_to(&it.class));
    let each = book.all(RowKind::Class).into_iter().filter(|row| is_free(row)).map(|row| Entry {
        name: row.name().into(),
        note: row.class().map_or(String::new(), |class| format!("d{}", class.hit_die)),
        about: row.head.about.clone(),
        is_chosen: own.is_some_and(|it| row.answers_to(&it.class)),
        leads_to: with(Some(row.name())),
    });
    let none = (place > 0).then(|| Entry {
        name: NONE.into(),
        note: String::new(),
        about: "It has no further class.".into(),
        is_chosen: own.is_none(),
        leads_to: with(None),
    });
    none.into_iter().chain(each).collect()
}

/// The options whose name or note has `typed` in it: first those whose name starts so.
pub fn entries(
    field: Field,
    d20: &D20Hero,
    stated: &HeroChoices,
    book: &Rulebook<'_>,
    typed: &str,
) -> Vec<Entry> {
    let mut all = match field {
        Field::Class(place) => classes(place, stated, book),
        Field::Listed(key) => listed(key, d20, stated, book),
        _ => Vec::new(),
    };
    let typed = fold(typed);
    all.retain(|entry| fold(&entry.name).contains(&typed) || fold(&entry.note).contains(&typed));
    all.order_by_key(|entry| !fold(&entry.name).starts_with(&typed));
    all
}
