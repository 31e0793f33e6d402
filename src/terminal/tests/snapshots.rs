use super::driver::{Driver, tour};
use super::hunts::play_to_the_end;

#[test]
fn each_screen_at_80x24() {
    for (name, keys) in tour() {
        insta::assert_snapshot!(name, Driver::new().keys(&keys).settle().text());
    }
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
    insta::assert_snapshot!(driver.text());
}
