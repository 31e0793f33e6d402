//! A hero with a level: its choices, and whatever it has besides.

use std::borrow::Cow;

use toml_edit::{InlineTable, Table, Value};

use super::keys::Scope;
use super::values::{number, rows, some, table};
use crate::domain::d20::{Ability, D20Hero, Edition, NONE, RowKind, beyond, differing};
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::moves::Condition;
use crate::domain::model::player::Player;
use crate::domain::model::spell::{Spell, Standing};
use crate::domain::model::template::Template;
use crate::domain::model::traits::Traits;
use crate::domain::schema::keys::{ENTRY, TRAITS};

pub fn stored_as_choices(member: &Member, names_choices: bool) -> Option<(&Player, &D20Hero)> {
    let hero = member.hero().filter(|_| names_choices)?;
    Some((hero, hero.d20()?))
}

/// The member without what its choices give it.
pub fn stated_part(member: &Member, names_choices: bool) -> Cow<'_, Member> {
    let Some((hero, d20)) = stored_as_choices(member, names_choices) else {
        return Cow::Borrowed(member);
    };
    let mut part = member.clone();
    *part.traits_mut() = beyond(hero.traits(), &d20.traits);
    Cow::Owned(part)
}

/// Adds the rows that the heroes' choices name, and drops the conditions that those bring along.
pub fn mend_tables(needed: &mut Content, members: &[&Member], known: &Content) {
    for d20 in members.iter().filter_map(|member| member.hero()?.d20()) {
        if !needed.conditions.is_empty() {
            let (held, _) = TRAITS.conditions_in(&d20.traits);
            needed
                .conditions
                .retain(|row| !held.iter().any(|own| *row == Condition::new(own.name())));
        }
        needed.extend(&known.lacking_for(d20));
    }
}

pub fn add_rows(tables: &Content, root: &mut Table) {
    for kind in RowKind::ALL {
        let sources =
            tables.d20_rows.iter().filter(|row| row.kind == kind).flat_map(|row| &row.source);
        root[kind.key()] =
            rows(sources.filter_map(|source| template(source).as_inline_table().cloned()));
    }
    root["spell"] = rows(tables.own_spells.iter().map(spell));
}

fn spell(it: &Spell) -> InlineTable {
    let said = |text: &String| (!text.is_empty()).then(|| Value::from(text));
    let note = if it.standing == Standing::LeftOut { "left_out" } else { "note" };
    let mut row = table([
        ("name", some(&it.name)),
        ("edition", some(it.edition.year())),
        ("level", some(number(it.level))),
        ("school", said(&it.school)),
        ("classes", Some(Value::from_iter(&it.classes))),
        ("about", said(&it.about)),
        (note, it.note.as_ref().map(Value::from)),
        ("area", it.area.map(|area| format!("{} {}", area.shape.key(), area.feet).into())),
    ]);
    row.extend(template(&it.rows).as_inline_table().cloned().unwrap_or_default());
    row
}

fn template(it: &Template) -> Value {
    match it {
        Template::Text(text) => text.into(),
        Template::Number(number) => (*number).into(),
        Template::Flag(flag) => (*flag).into(),
        Template::List(items) => items.iter().map(template).collect(),
        Template::Table(entries) => entries.iter().map(|(key, it)| (key, template(it))).collect(),
    }
}

fn choices(hero: &Player, d20: &D20Hero) -> InlineTable {
    let it = &d20.choices;
    let list = |names: &Option<Vec<String>>| names.as_ref().map(Value::from_iter);
    let mut entry = table([("name", some(hero.name()))]);
    entry.extend(match &it.classes[..] {
        [one] => table([("class", some(&one.class)), ("level", some(number(one.level)))]),
        all => {
            table([("classes", Some(all.iter().map(|it| (&it.class, number(it.level))).collect()))])
        }
    });
    let scores = Ability::ALL
        .into_iter()
        .filter_map(|of| Some((of.key(), number(it.abilities[of as usize]?))));
    let scores = Some(InlineTable::from_iter(scores)).filter(|all| !all.is_empty());
    let subclass = match it.subclasses.as_deref() {
        Some([]) => some(NONE),
        Some([one]) => some(one),
        _ => list(&it.subclasses),
    };
    entry.extend(table([
        ("edition", (it.edition != Edition::default()).then(|| it.edition.year().into())),
        ("subclass", subclass),
        ("species", it.species.as_ref().map(Value::from)),
        ("abilities", scores.map(Value::from)),
        ("weapons", list(&it.weapons)),
        ("armor", it.armor.as_ref().map(|kind| table([("type", some(kind))]).into())),
        ("shield", it.shield.map(Value::from)),
        ("masteries", list(&it.masteries)),
        ("choices", list(&it.choices)),
        ("spells", list(&it.spells)),
        ("items", list(&it.items)),
        ("without", (!it.without.is_empty()).then(|| Value::from_iter(&it.without))),
        (
            "hit_points",
            (hero.max_hit_points() != d20.hit_points).then(|| number(hero.max_hit_points())),
        ),
        ("potions", (hero.potions() > 0).then(|| number(hero.potions()))),
    ]));
    entry
}

pub fn entry(member: &Member, (hero, d20): (&Player, &D20Hero), known: &Content) -> InlineTable {
    let mut entry = choices(hero, d20);
    entry.extend(Scope::of(known).table(&ENTRY, member));
    let stated: Traits = beyond(hero.traits(), &d20.traits);
    let scope = Scope { known, own: hero.traits().moves().unwrap_or_default() };
    let is_spelled = |key: &str| key != if stated.ac().is_some() { "dodge" } else { "ac" };
    for key in differing(hero.traits(), &d20.traits).filter(|key| is_spelled(key.name())) {
        let value = match (key.name(), key.get(&stated)) {
            ("ac", _) => stated.ac().map(number),
            (_, datum) => datum.map(|datum| scope.value(&key.shape, &datum)),
        };
        entry.extend(value.map(|value| (key.name(), value)));
    }
    entry
}
