//! What another running copy, or an editor, changes meanwhile is never overwritten.

use std::fs;

use super::driver::Driver;
use crate::domain::model::member::Member;
use crate::domain::model::player::Player;
use crate::storage::bundled;

fn hero(name: &str) -> Member {
    Player::new(name, "Warrior", 40).into()
}

fn names(driver: &Driver) -> Vec<String> {
    driver.store().roster().items.iter().map(|entry| entry.member.name().to_owned()).collect()
}

#[test]
fn two_edits_of_one_roster_entry_are_both_kept() {
    let mut driver = Driver::new();
    let id = driver.store().save_member(None, &hero("Ash")).unwrap();
    driver.keys("7eMine");
    driver.store().save_member(Some(&id), &hero("Theirs")).unwrap();
    driver.keys("<^s>").shows("both versions are kept");
    assert_eq!(names(&driver), ["Mine", "Theirs"]);

    driver.keys("eMine again<^s>").lacks("both versions");
    assert_eq!(names(&driver), ["Mine again", "Theirs"]);
}

#[test]
fn an_entry_that_has_changed_since_it_was_listed_is_not_deleted() {
    let mut driver = Driver::new();
    let id = driver.store().save_member(None, &hero("Ash")).unwrap();
    driver.keys("7");
    driver.store().save_member(Some(&id), &hero("Theirs")).unwrap();
    driver.keys("dy");
    assert_eq!(names(&driver), ["Theirs"]);
}

#[test]
fn a_scenario_file_that_has_changed_since_it_was_opened_is_left_alone() {
    let mut driver = Driver::new();
    let (path, text) =
        (driver.path("duel.toml"), bundled::find("dragon-duel").unwrap().source().text);
    fs::write(&path, &text).unwrap();
    driver.set_up(path.to_str().unwrap()).keys("+s").shows("Saved to its file");
    let theirs = text.replace("Dragon", "Wyrm");
    fs::write(&path, &theirs).unwrap();
    driver.keys("+s").shows("Not saved");
    assert_eq!(fs::read_to_string(&path).unwrap(), theirs);
}
