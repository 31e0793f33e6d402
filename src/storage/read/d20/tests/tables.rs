//! Typical heroes against the reference documents' tables, and against real players' sheets.

use super::{CLASSES, assert_none, choices, hero, sheet};
use crate::domain::d20::{Edition, Status, draft};
use crate::storage::bundled;

fn rows(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| line.split('|').map(str::trim).collect())
}

#[test]
fn slots_columns_and_features_are_those_of_the_documents_at_every_level() {
    let books = Edition::ALL.map(|edition| bundled::content().rulebook(edition));
    let (mut wrong, mut count) = (Vec::new(), 0);
    for row in rows(include_str!("../../../../../tests/d20/tables.txt")) {
        let edition = Edition::of_year(row[0].parse().unwrap()).unwrap();
        let stated = choices(row[1], row[2].parse().unwrap(), edition);
        let sheet = draft(&books[edition as usize], &stated).unwrap().sheet;
        let mut check = |what: &str, holds: bool| {
            wrong.extend((!holds).then(|| format!("{}: {what}", row[..3].join(" "))))
        };
        check("proficiency", sheet.proficiency.to_string() == row[3]);
        check("slots", Vec::from_iter(sheet.slots.iter().map(u32::to_string)).join(" ") == row[4]);
        for column in row[5].split_whitespace() {
            check(
                column,
                sheet.columns.iter().any(|(name, value)| format!("{name}={value}") == column),
            );
        }
        for name in row[6].split(", ").filter(|name| !name.is_empty()) {
            check(name, sheet.features.iter().any(|line| line.name == name));
        }
        let left_out = sheet.features.iter().filter(|line| line.status == Status::LeftOut).count();
        check(
            "left out",
            left_out <= if stated.level() > 10 { sheet.features.len() / 10 } else { 0 },
        );
        count += 1;
    }
    assert_none(wrong);
    assert_eq!(count, 2 * CLASSES.len() * 20);
}

#[test]
fn a_typical_2014_hero_is_near_the_median_of_real_sheets() {
    assert_none(rows(include_str!("../../../../../tests/d20/real-sheets.txt")).filter_map(|row| {
        let member = choices(row[0], row[1].parse().unwrap(), Edition::Y2014)
            .build(bundled::content())
            .unwrap();
        let (hit_points, ac) =
            (member.hero().unwrap().max_hit_points(), member.traits().ac().unwrap());
        let [usual_hit_points, usual_ac] = [2, 3].map(|place| row[place].parse::<f64>().unwrap());
        let is_near = (f64::from(hit_points) / usual_hit_points - 1.0).abs() <= 0.25
            && (f64::from(ac) - usual_ac).abs() <= 3.0;
        (!is_near).then(|| format!("{row:?} has {hit_points} and {ac}"))
    }));
}

#[test]
fn a_stated_hero_has_the_figures_of_the_rules() {
    let korga = hero(
        "class = 'Barbarian'; level = 5; abilities = { str = 18, dex = 14, con = 16 }; \
         weapons = ['greataxe', 'javelin']; armor = { type = 'half plate' }",
    );
    assert_eq!((korga.hero().unwrap().max_hit_points(), korga.traits().ac()), (55, Some(17)));
    assert_eq!(
        korga.traits().saves[..3],
        [("str".into(), 7), ("dex".into(), 2), ("con".into(), 6)]
    );
    let attacks = sheet(&korga).attacks.iter().map(|it| (it.times, it.to_hit, it.damage.as_str()));
    assert_eq!(Vec::from_iter(attacks), [(2, 7, "1d12+4 slashing"), (2, 7, "1d6+4 piercing")]);
}

#[test]
fn several_classes_share_slots_and_keep_the_first_ones_saves() {
    let slots = |keys| sheet(&hero(keys)).slots.clone();
    assert_eq!(slots("classes = { Paladin = 6, Warlock = 2 }"), [6, 2]);
    assert_eq!(slots("classes = { Paladin = 5, Sorcerer = 2 }"), [4, 3, 2]);
    assert_eq!(slots("classes = { Paladin = 5, Sorcerer = 2 }; edition = 2014"), [4, 3]);
    let both =
        hero("classes = { Fighter = 5, Wizard = 2 }; abilities = { str = 16, con = 14, int = 14 }");
    assert_eq!(both.hero().unwrap().max_hit_points(), 12 + 4 * 8 + 2 * 6);
    assert_eq!((both.traits().saves[0].1, both.traits().saves[3].1), (6, 2));
}
