//! A day of waves in Setup.

use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::model::wave::{Rest, TurnOrder};
use crate::terminal::tests::driver::Driver;

/// Adds a creature of this name to the selected wave.
fn foe(name: &str) -> String {
    format!("ac{name}<^s>")
}

/// A hero against A, then B and C after a short rest, then D.
fn day() -> Driver {
    let mut driver = Driver::new();
    let [a, b, c, d] = ["A", "B", "C", "D"].map(foe);
    driver.keys(&format!("5ah<^s><Right>{a}W")).shows("in wave 2, nobody");
    driver.keys(&format!("{b}{c}RW{d}"));
    driver
}

fn saved(driver: &mut Driver) -> Scenario {
    driver.keys("SDay<Enter>");
    driver.store().scenarios().items[0].file.scenario.clone()
}

fn waves(scenario: &Scenario) -> Vec<(Rest, String)> {
    let later = scenario.waves().iter().map(|wave| (wave.rest, &wave.foes[..]));
    let all = [(Rest::None, scenario.members(Side::Foes))].into_iter().chain(later);
    all.map(|(rest, foes)| (rest, foes.iter().map(|foe| foe.name()).collect())).collect()
}

#[track_caller]
fn assert_day(keys: &str, expected: &[(Rest, &str)]) {
    let expected = Vec::from_iter(expected.iter().map(|(rest, foes)| (*rest, foes.to_string())));
    assert_eq!(waves(&saved(day().keys(keys))), expected);
}

#[test]
fn waves_and_rests_are_saved_as_they_were_set() {
    assert_day("RR", &[(Rest::None, "A"), (Rest::Short, "BC"), (Rest::Long, "D")]);
}

#[test]
fn a_foe_moves_on_into_the_next_wave() {
    assert_day("<Home>jjjJJ", &[(Rest::None, "A"), (Rest::Short, "C"), (Rest::None, "BD")]);
    assert_day("<Home>jjjK", &[(Rest::None, "AB"), (Rest::Short, "C"), (Rest::None, "D")]);
}

#[test]
fn a_wave_is_moved_removed_and_brought_back() {
    assert_day("<Home>jjK", &[(Rest::None, "BC"), (Rest::Short, "A"), (Rest::None, "D")]);
    assert_day("kd", &[(Rest::None, "A"), (Rest::Short, "BC")]);
    assert_day("kdu", &[(Rest::None, "A"), (Rest::Short, "BC"), (Rest::None, "D")]);
}

#[test]
fn an_opponent_is_rolled_for_the_selected_wave() {
    let mut driver = day();
    driver.keys("r").shows("the place of wave 3").keys("e").settle();
    let waves = waves(&saved(&mut driver));
    assert_eq!((waves[0].1.as_str(), waves[1].1.as_str()), ("A", "BC"));
    assert_ne!(waves[2].1, "D");
}

#[test]
fn a_day_stops_at_its_most_waves() {
    Driver::new()
        .keys("5")
        .keys(&"W".repeat(25))
        .shows("at most 20 waves")
        .shows("Foes · 20 waves");
}

#[test]
fn initiative_is_set_in_the_terms_and_outlives_another_visit() {
    let mut driver = day();
    driver.keys("n<Tab><Left><^s>n<^s>").shows("first by initiative");
    assert_eq!(saved(&mut driver).order(), TurnOrder::Initiative);
}

fn case(name: &str) -> Driver {
    let mut driver = Driver::new();
    driver.set_up(&format!("{}/tests/cases/moves/{name}.toml", env!("CARGO_MANIFEST_DIR")));
    driver
}

#[test]
fn each_wave_has_its_chances_in_setup_and_in_the_lab() {
    let mut driver = case("long-day");
    assert!(driver.settle().lacks("anyone drops").line("Wave 3").contains("won 14."));
    driver.keys("L").settle().keys("<End>");
    assert!(driver.line("Wave 3").contains("won 14."));
    assert!(driver.keys("<Home>").line("Wave 1").contains("reached 100%"));
}

#[test]
fn the_odds_say_what_a_win_may_cost() {
    case("breath").settle().shows("anyone drops 55.7% · anyone dies 55.7%");
}
