//! The bundled spells and items, as the engine plays them.

use super::*;
use crate::domain::battle::{Day, Spread, practise};
use crate::domain::d20::{Edition, HeroChoices, RowKind};
use crate::domain::model::creature::CreatureSpec;
use crate::domain::model::member::Member;
use crate::domain::model::spell::{Caster, Payment, Standing};

/// One who can cast this spell once and do nothing else: +5 to hit, a save of 13, a modifier of 3.
fn caster(name: &str, edition: Edition) -> Member {
    let numbers = Caster { pays: Payment::Uses(1), level: 5, ..Caster::default() };
    let content = bundled::content();
    let casting = content.spell(name, edition).unwrap().cast(&numbers, content).unwrap();
    let mut spec = CreatureSpec::other("Caster", 100, "0".parse().unwrap());
    spec.traits_mut().set_moves(casting.moves);
    spec.traits_mut().rules = casting.rules;
    spec.into()
}

#[test]
fn spells_deal_what_their_dice_say_in_each_round() {
    // Against armor class 15, 55% hit and 5% are critical. Half of all saves fail.
    let hit = |dice: f64, more: f64| 0.6 * dice + 0.55 * more;
    let halved = |dice: f64| 0.75 * dice - 0.125;
    let mut faults = Vec::new();
    for (name, rounds) in [
        ("Eldritch Blast", [2.0 * hit(5.5, 0.0); 3]),
        ("Magic Missile", [10.5, 0.0, 0.0]),
        ("Scorching Ray", [3.0 * hit(7.0, 0.0), 0.0, 0.0]),
        ("Fireball", [halved(28.0), 0.0, 0.0]),
        ("Acid Arrow", [hit(10.0, 0.0) + 0.55 * 5.0 + 0.45 * 5.0, 0.0, 0.0]),
        ("Spiritual Weapon", [hit(4.5, 3.0); 3]),
        ("Spirit Guardians", [halved(13.5); 3]),
        ("Moonbeam", [halved(11.0); 3]),
        ("Call Lightning", [halved(16.5); 3]),
        ("Flaming Sphere", [0.0, halved(7.0), halved(7.0)]),
        ("Guardian of Faith", [0.0, 15.0, 15.0]),
        ("Phantasmal Killer", [halved(22.0) + 5.5, 2.75, 1.375]),
        ("Giant Insect", [2.0 * hit(6.0, 7.0); 3]),
    ] {
        let day = Day { fights: 1, rounds: 3 };
        let spreads = practise(&caster(name, Edition::Y2024), 15, day, 1_500).unwrap();
        let means = Vec::from_iter(spreads.iter().map(Spread::mean));
        let is_near =
            means.iter().zip(rounds).all(|(mean, true_one)| (mean - true_one).abs() < 0.5);
        faults.extend((!is_near).then(|| format!("{name}: {means:.2?}, not {rounds:.2?}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_spell_can_be_played() {
    for edition in Edition::ALL {
        let all = bundled::content().spells(edition);
        for spell in all.into_iter().filter(|spell| spell.standing == Standing::Modelled) {
            let day = practise(&caster(&spell.name, edition), 15, Day { fights: 2, rounds: 3 }, 2);
            assert!(day.is_some(), "{}", spell.name);
        }
    }
}

#[test]
fn every_item_can_be_had_and_changes_a_hero_unless_it_has_no_effect() {
    let mut faults = Vec::new();
    for edition in Edition::ALL {
        let with = |class: &str, items: Vec<String>| {
            let plain = HeroChoices { edition, ..HeroChoices::new("Hero", class, 2) };
            let weapons = (class == "Monk").then(|| vec!["shortbow".to_owned()]);
            let choices = HeroChoices { items: Some(items), weapons, ..plain };
            choices.build(bundled::content()).map(|hero| hero.traits().clone())
        };
        let plain = ["Cleric", "Monk"].map(|class| (class, with(class, Vec::new()).unwrap()));
        for row in bundled::content().rulebook(edition).all(RowKind::Item) {
            let changes = plain.iter().any(|(class, plain)| {
                let own = with(class, vec![row.name().into()]);
                own.map_err(|fault| faults.push(fault.message)).is_ok_and(|own| own != *plain)
            });
            if changes == (row.head.status == crate::domain::d20::Status::NoEffect) {
                faults.push(format!("{} ({edition})", row.name()));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
