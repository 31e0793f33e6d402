//! One number changes, and nothing else.

use std::fs;

use super::{FOE, as_editors_save, read_bytes};
use crate::domain::field::Field;
use crate::domain::generate::{self, Scale};
use crate::domain::scenario::Side;
use crate::storage::edit::{self, Place};
use crate::storage::{FileError, Source, bundled};

fn of_hero(field: Field) -> Place {
    Place::Member { side: Side::Party, index: 0, field }
}

fn set(text: &str, place: Place, value: i64) -> Result<String, FileError> {
    Ok(edit::set(&Source::new("x.toml", text), bundled::content(), place, value)?.text)
}

#[test]
fn comments_layout_and_letter_case_are_kept() {
    let (hit_points, durability) = (of_hero(Field::HitPoints), of_hero(Field::Durability));
    for (place, before, after) in [
        (hit_points, "[[Party]]\nHit_Points  = '9'  # low", "[[Party]]\nHit_Points  = 7  # low"),
        (hit_points, "[[party]] # us", "[[party]] # us\nhit_points = 7"),
        (hit_points, "[[party]]\n  soak = 1 # a", "[[party]]\n  soak = 1 # a\n  hit_points = 7"),
        (hit_points, "[[party]]\n[party.armor]", "[[party]]\nhit_points = 7\n[party.armor]"),
        (hit_points, "party = [{}]", "party = [{ hit_points = 7 }]"),
        (hit_points, "party.name = 'A'", "party.hit_points = 7\nparty.name = 'A'"),
        (durability, "[party]\narmor = {type=''}", "[party]\narmor = {type='', durability = 7}"),
        (durability, "[party]\n[party.armor]", "[party]\n[party.armor]\ndurability = 7"),
        (durability, "[party]\narmor.type = ''", "[party]\narmor.durability = 7\narmor.type = ''"),
        (durability, "[party]", "[party]\narmor.durability = 7"),
        (of_hero(Field::DamageBonus), "[party]\ndamage = 'D8 - 1'", "[party]\ndamage = \"1d8+7\""),
        (
            Place::RoundLimit,
            "# Hi\nname = ''\n[party]",
            "# Hi\nname = ''\nround_limit = 7\n[party]",
        ),
        (Place::RoundLimit, "[party]", "round_limit = 7\n[party]"),
    ] {
        assert_eq!(set(&format!("{before}{FOE}"), place, 7).unwrap(), format!("{after}{FOE}"));
    }
}

#[test]
fn the_encoding_and_line_ends_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("x.toml");
    let before = as_editors_save(&format!("[[party]] # 勇者{FOE}"));
    let after = as_editors_save(&format!("[[party]] # 勇者\nsoak = 2{FOE}"));
    for (before, after) in before.into_iter().zip(after) {
        fs::write(&path, before).unwrap();
        let source = Source::open(&path).unwrap();
        let edited = edit::set(&source, bundled::content(), of_hero(Field::Soak), 2).unwrap();
        edit::save(&edited, &path).unwrap();
        assert_eq!(fs::read(&path).unwrap(), after);
    }
}

#[test]
fn every_field_of_generated_scenarios_can_be_set() {
    for seed in 0..25 {
        let scenario = generate::scenario(seed, Scale::Large);
        let side = Side::BOTH[seed as usize % 2];
        let index = scenario.members(side).len() - 1;
        let applies = |field: &Field| field.applies_to(&scenario.members(side)[index]);
        for field in Field::ALL.into_iter().filter(applies) {
            let text = set(&scenario.to_toml(), Place::Member { side, index, field }, 3).unwrap();
            let edited = read_bytes(text).unwrap().scenario;
            assert_eq!(field.get(&edited.members(side)[index]), Some(3), "{seed} {field:?}");
        }
    }
}

#[test]
fn a_wounded_hero_keeps_its_wounds_when_its_maximum_changes() {
    let text = |most, left| format!("[party]\nhit_points_left = {left}\nhit_points = {most}{FOE}");
    assert_eq!(set(&text(30, 20), of_hero(Field::HitPoints), 15).unwrap(), text(15, 5));
}

#[test]
fn a_change_that_breaks_a_rule_is_refused() {
    let refusal = |field, value| set(&format!("[party]{FOE}"), of_hero(field), value).unwrap_err();
    assert!(refusal(Field::Potions, 100).to_string().ends_with("from 0 to 99"));
    assert!(refusal(Field::Size, 1).to_string().ends_with("size does not apply here"));
}

#[test]
fn a_newer_or_foreign_file_is_not_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("x.toml");
    for old in ["version = 2", "Dear diary", "[package]"] {
        fs::write(&path, old).unwrap();
        assert!(edit::save(&Source::new("", "[party]"), &path).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), old);
    }
}
