use super::driver::Driver;
use crate::app::Launch;
use crate::domain::model::scenario::Scenario;

const ORDER: &str =
    "20; 19; o1 init 9; o2 init 8; troll init 7; husk init 6; wyrm init 5<Enter><Enter>";

fn begun() -> Driver {
    let scenario = Scenario::from_toml(include_str!("../../../tests/cases/table.toml")).unwrap();
    let mut driver = Driver::launching(Launch::Table(Box::new(scenario)));
    driver.shows("Mira: initiative (+2)").keys(ORDER).shows("Mira's turn");
    driver
}

#[test]
fn the_table_at_80x24() {
    let mut driver = begun();
    driver.keys("bind on o1<Enter>n<Enter><Enter>brom rage; troll -17 slashing<Enter>");
    insta::assert_snapshot!(driver.keys("<Enter><Enter>o2 -14 fi").text());
}

#[test]
fn an_entry_is_previewed_and_taken_before_any_odds_are_known() {
    let mut driver = begun();
    driver.keys("ogre 2 -14 fire").shows("Ogre 2 takes 14 fire: 45 left.").lacks("45/59");
    driver.keys("<Enter>").shows("45/59").lacks("%").keys("<^u>").lacks("45/59");
    driver.keys("<^y>").shows("45/59").keys("orge -3<Enter>").shows("Did you mean \"Ogre\"?");
    driver
        .keys("<Esc><Up>-9<Enter>")
        .shows("141/150")
        .keys("tr<Tab>pro<Tab><Enter>")
        .shows("Troll is prone");
}

#[test]
fn it_survives_a_kill_with_its_undo_and_ends_as_a_log() {
    let mut driver = begun();
    driver
        .keys("add Guard hp 11 deals 1d6 ally<Enter>brom rage; o1 is hexed<Enter>troll -30<Enter>");
    let mut driver = driver.relaunch();
    driver.keys("t").shows("round 1").keys("<Enter>").shows("54/84").shows("Guard").shows("hexed");
    driver.keys("<^u>").shows("84/84").keys("brom -10 slashing<Enter>").shows("35/40");
    driver.keys("end<Enter>").shows("The log is kept in");
    let saved = driver.store().tables().items.remove(0);
    let log = std::fs::read_to_string(saved.id.path().with_extension("txt")).unwrap();
    assert!(
        log.contains("Brom takes 5 slashing (10, resisted): 35 left.") && !log.contains("54"),
        "{log}"
    );
}

#[test]
fn setup_offers_to_continue_a_fight_of_its_name() {
    let mut driver = begun();
    driver.keys("troll -30<Enter>");
    let mut driver = driver.relaunch();
    driver.set_up("tests/cases/table.toml").keys("T").shows("This fight is under way");
    driver.keys("c").shows("54/84").keys("save<Enter>").shows("saved in Scenarios");
    assert_eq!(driver.store().scenarios().items[0].file.scenario.name(), "The ford, round 1");
}

#[test]
fn a_damaged_table_is_named_and_left_alone() {
    let mut driver = begun();
    driver.keys("troll -30<Enter>");
    let mut id = driver.store().tables().items.remove(0).id;
    let text = std::fs::read_to_string(id.path()).unwrap();
    let without_last = text.trim_end().rsplit_once('\n').unwrap().0.to_owned();
    for (text, why) in [
        (without_last, "it has 3 of its 4 entries"),
        (text.replace("\"turn\":0", "\"turn\":70"), "do not fit its scenario"),
        (text.replace("takes 30", "\\u001b[2J"), "should be an entry"),
        (text.replacen("\"version\":3", "\"version\":4", 1), "upgrade"),
    ] {
        std::fs::write(id.path(), &text).unwrap();
        let error = driver.store().load_table(&mut id).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
        driver.keys("troll -1<Enter>").shows("not saved");
        assert_eq!(std::fs::read_to_string(id.path()).unwrap(), text);
    }
}

#[test]
fn a_bad_fight_is_offered_a_change_that_mends_it() {
    let text = "first = 'party'\n[[party]]\nname = 'Ash'\nhit_points = 20\ndamage = '1d8'\n\
                [[foes]]\nname = 'Rat'\ncreature = 'Other'\ncount = 2\nhealth = 12\ndamage = '1d6'";
    let mut driver = Driver::launching(Launch::Table(Box::new(Scenario::from_toml(text).unwrap())));
    driver.keys("mend 1<Enter>").shows("No change is on offer.").keys("<Esc>");
    driver.settle().shows("foes lose").shows("Rat 1 flees").shows(" helps ");
    driver.keys("mend 2<Enter>").shows("Rat 1 leaves the fight").settle().lacks("Type mend");
}

#[test]
fn a_moment_of_a_battle_is_saved_as_a_scenario() {
    let mut driver = Driver::watching_bundled("dragon-duel", 7);
    driver.keys("G3<Enter>S").shows("saved in Scenarios");
    let saved = driver.store().scenarios().items.remove(0).file.scenario;
    assert_eq!((saved.start().round, saved.name()), (Some(3), "Fred and the dragon, round 3"));
}
