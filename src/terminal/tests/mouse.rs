use super::driver::Driver;
use crate::view::Gesture;

#[test]
fn a_click_selects_a_row_and_a_second_opens_it() {
    let mut driver = Driver::new();
    driver.click("Bestiary").shows("▸ Bestiary").lacks("Families");
    driver.click("Bestiary").shows("Families").click("Witch").shows("▸ Witch");
}

#[test]
fn the_wheel_moves_through_a_list() {
    let mut driver = Driver::new();
    driver.keys("8").point(Gesture::WheelDown, (3, 3)).shows("▸ Vampire");
    driver.point(Gesture::WheelUp, (60, 20)).shows("▸ Zombie");
}

#[test]
fn a_hint_in_the_footer_is_a_button() {
    let mut driver = Driver::new();
    driver
        .click("help")
        .shows("Suspend to the shell")
        .click("Esc back")
        .lacks("Suspend to the shell");
    driver.click("→").shows("▸ Make a hero").click("Enter").shows("Hit points");
    driver.click("Ctrl-S").shows("Fred against");
}

#[test]
fn a_click_goes_to_a_field_a_tab_or_a_side() {
    Driver::new().keys("2").click("Potions").shows("▸ Potions");
    let mut driver = Driver::new();
    driver.set_up("dragon-duel").click("Dragon").shows("▸ Dragon");
    driver.keys("L").click("Balance").shows("t target");
}

#[test]
fn nothing_under_a_popup_can_be_clicked() {
    let mut driver = Driver::new();
    driver.size = (200, 55);
    let field = driver.keys("2Bo").find("Potions");
    let before = driver.keys("<Esc>").text();
    assert_eq!(driver.point(Gesture::Click, field).text(), before);
}
