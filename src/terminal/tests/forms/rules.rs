//! Rules and the field, by keys.

use super::moves::{GHOUL, ghoul, saved};
use crate::domain::model::battlefield::Circumstances;
use crate::domain::model::side::Side;
use crate::terminal::tests::driver::Driver;

const BITE: &str = "moves = [{ name = 'Bite', damage = 3 }]";

/// The form of a ghoul that bites.
fn form() -> Driver {
    let mut driver = Driver::new();
    driver.keys(GHOUL).keys("nBite").tab_to("Damage").keys("3<^s><Esc>");
    driver
}

#[test]
fn a_typed_rule_is_the_rule_of_a_file() {
    let mut driver = form();
    driver.keys("<^r>nLow Blow<Tab><Tab>advantage<Tab>halve").shows("which does not");
    driver.keys("<^u>add 3d6").shows("3d6").tab_to("Once").keys("<Right><^s>");
    driver.shows("The rules of Ghoul").keys("nEcho<Tab>is hit").tab_to("Makes").keys("<^o>");
    driver.tab_to("Damage").keys("2 cold<^s><^s>K<Esc><^s>");
    let rules = "rules = [{ name = 'Echo', on = 'is hit', makes = { damage = '2 cold' } }, \
        { name = 'Low Blow', on = 'hits', if = 'advantage', once = 'turn', do = 'add 3d6' }]";
    assert_eq!(saved(&driver), ghoul(&format!("{BITE}\n{rules}")));
}

#[test]
fn a_move_and_its_condition_have_rules_of_their_own() {
    let mut driver = form();
    driver.keys("<^o>e").tab_to("Inflicts").keys("dazed<^o>").tab_to("[ Give it rules");
    driver.keys("<Enter>n<Tab>saves<Tab><Tab>disadvantage<^s><Esc><^s>").tab_to("[ Give it rules");
    driver.keys("<Enter>n<Tab><Tab><Tab>critical<^s><Esc><^s><Esc><^s>");
    let file = "[[foes.moves]]\nname = 'Bite'\ndamage = 3\nrules = { on = 'hits', do = 'critical' }\n\
        inflicts = { name = 'dazed', rules = { on = 'saves', do = 'disadvantage' } }";
    assert_eq!(saved(&driver), ghoul(file));
}

#[test]
fn the_field_is_under_a_fold() {
    let mut driver = form();
    driver.lacks("Rank").tab_to("Traits").keys("<Right>").tab_to("Field").keys("<Right>");
    driver.tab_to("Rank").keys("<Right>").tab_to("Flies").keys("<Right>");
    driver.tab_to("Arrives").keys("2<^s>");
    assert_eq!(saved(&driver), ghoul(&format!("{BITE}\nrank = 'back'\nflies = true\narrives = 2")));
}

#[test]
fn each_wave_has_its_own_circumstances_in_the_terms() {
    let mut driver = Driver::new();
    driver.keys("5ah<^s><Right>acA<^s>WacB<^s>n").tab_to("Distance").keys("1");
    driver.keys("<BackTab><BackTab><BackTab><BackTab><Right>").shows("wave 2");
    driver.tab_to("Surprised").keys("<Right><^s>SDay<Enter>");
    let day = driver.store().scenarios().items[0].file.scenario.clone();
    let usual = Circumstances::default();
    assert_eq!(day.circumstances(), Circumstances { distance: 1, ..usual });
    assert_eq!(
        day.waves()[0].circumstances,
        Circumstances { surprised: Some(Side::Party), ..usual }
    );
}
