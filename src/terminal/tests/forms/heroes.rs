//! Heroes with a level, at the keyboard.

use super::super::driver::Driver;
use super::roster;

#[test]
fn a_name_a_class_and_a_level_make_a_hero() {
    for keys in ["Barbarian 5<Enter>", "barb<Right> 5<Enter>"] {
        let mut driver = Driver::new();
        driver.keys(&format!("2Korga<Enter>{keys}")).shows("Watch the fight");
        let saved = roster(&driver);
        assert_eq!((saved[0].name(), saved[0].level()), ("Korga", Some(5)));
        assert_eq!(saved[0].hero().unwrap().max_hit_points(), 55);
    }
}

#[test]
fn a_choice_is_changed_from_a_list_that_says_what_it_does() {
    let mut driver = Driver::new();
    driver.keys("2Ada<Enter>Fighter 1<Tab><Enter><Down><Enter>dwa");
    driver.shows("shrugs off poison").shows("hit points 12 to 13");
    driver.keys("<Enter>+").shows("Ada reaches level 2").shows("Action Surge");
    driver.keys("<Enter><^s><^s>");
    let choices = roster(&driver)[0].hero().unwrap().choices().unwrap();
    assert_eq!((choices.level(), choices.species.as_deref()), (2, Some("Dwarf")));
}
