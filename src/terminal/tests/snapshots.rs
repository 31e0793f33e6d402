use super::driver::{Driver, tour};
use super::hunts::play_to_the_end;

/// The stops of the tour that take long to work out, or that change together.
const LEGS: [&[&str]; 4] =
    [&["lab"], &["review"], &["hunt"], &["battle", "summary", "help", "setup"]];

/// The stops of one of the legs, or else those of none.
fn at_80x24(leg: Option<usize>) {
    for (name, keys) in tour() {
        if leg == LEGS.iter().position(|starts| starts.iter().any(|it| name.starts_with(it))) {
            insta::assert_snapshot!(name, Driver::new().keys(&keys).settle().text());
        }
    }
}

#[test]
fn the_lab_at_80x24() {
    at_80x24(Some(0));
}

#[test]
fn the_review_at_80x24() {
    at_80x24(Some(1));
}

#[test]
fn the_hunt_at_80x24() {
    at_80x24(Some(2));
}

#[test]
fn battles_and_setup_at_80x24() {
    at_80x24(Some(3));
}

#[test]
fn each_other_screen_at_80x24() {
    at_80x24(None);
}

#[test]
fn a_battle_by_hand_at_160x48() {
    let mut driver = Driver::watching_bundled("dragon-duel", 7);
    driver.size = (160, 48);
    insta::assert_snapshot!(driver.keys("G5<Enter>t<Right>c").settle().text());
}

#[test]
fn the_compact_view() {
    insta::assert_snapshot!(
        Driver::watching_bundled("dragon-duel", 7).keys("zG5<Enter>").settle().text()
    );
}

#[test]
fn the_end_of_a_hunt() {
    let mut driver = Driver::new();
    play_to_the_end(driver.keys("4<^s>"));
    insta::assert_snapshot!("the_closing_scene", driver.text());
    insta::assert_snapshot!(driver.keys("<Enter>").text());
}
