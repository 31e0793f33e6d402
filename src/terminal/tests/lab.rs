use super::driver::Driver;

fn lab(scenario: &str) -> Driver {
    let mut driver = Driver::new();
    driver.set_up(scenario).keys("L");
    driver
}

#[test]
fn the_odds_page_has_automatic_and_best_play() {
    lab("dragon-duel").settle().shows("Party 54.9%").keys("b").settle().shows("Party 77.1%");
}

#[test]
fn best_play_holds_for_sweeps_too_and_each_page_says_which() {
    let mut driver = lab("dragon-duel");
    driver.keys("2br66..67<Enter>").settle().shows("Party wins 77.1%");
    assert!(driver.line("Lab ·").contains("best play"));
    assert!(driver.keys("4").line("Lab ·").contains("automatic play"));
}

#[test]
fn a_lopsided_fight_is_led_to_the_balancer() {
    let mut driver = lab("fred-and-sally");
    driver.keys("4").settle().shows("too one-sided").keys("3").settle().shows("Make it 44");
}

#[test]
fn a_heat_map_starts_on_the_scenario_as_it_stands() {
    lab("dragon-duel").keys("2F<Home>j<Enter>").settle().shows("Party wins 54.9%");
}

#[test]
fn a_typical_win_and_a_typical_loss_open_to_be_watched() {
    let mut driver = lab("dragon-duel");
    driver.settle().keys("we").shows("The party wins").keys("<Esc>le").shows("The foes win");
}

#[test]
fn a_balanced_value_is_applied_with_one_key_and_reaches_setup() {
    let mut driver = lab("dragon-duel");
    driver.keys("3t75<Enter>").settle().shows("Make it 60");
    driver.keys("<Enter><Esc>").settle().shows("not saved").shows("Party 73.3%");
    assert!(driver.line("Dragon").contains("60"));
}

#[test]
fn a_target_out_of_reach_is_said_to_be() {
    lab("dragon-duel")
        .keys("3r90..99<Enter>")
        .settle()
        .shows("out of reach")
        .shows("The nearest is 90");
}

#[test]
fn a_wrong_range_is_refused_where_it_is_typed() {
    let mut driver = lab("dragon-duel");
    driver.keys("2r9..1<Enter>").shows("is empty").keys("<^u>0..9<Enter>").shows("cannot be 0");
}

#[test]
fn a_sweep_can_be_cancelled_and_begun_again() {
    let mut driver = lab("dragon-duel");
    driver.settle().keys("2").shows("working").keys("c").shows("Cancelled");
    assert!(driver.session.workers.0.is_empty());
    driver.keys("c").settle().shows("Party wins 54.9% (exact)").keys("<Right>").shows("36.4%");
}

#[test]
fn leaving_cancels_the_work() {
    let mut driver = lab("night-raid");
    assert!(!driver.session.workers.0.is_empty());
    assert!(driver.keys("<Esc><Esc><Esc>").session.workers.0.is_empty());
}

#[test]
fn the_question_holds_for_balancing_and_matchups() {
    let mut driver = lab("dragon-duel");
    driver.keys("3a").settle().shows("someone then drops");
    driver.keys("7").settle().shows("Fred against Dragon").shows("Anyone drops 45.1% (exact)");
}

#[test]
fn the_danger_page_gives_a_verdict_and_opens_its_battles() {
    let mut driver = lab("dragon-duel");
    driver.keys("5").settle().shows("Deadly.").shows("Dragon's Attack 100%");
    driver.keys("d").shows("Round 1");
}

#[test]
fn the_encounter_page_has_monsters_to_choose_from_on_an_empty_install() {
    lab("dragon-duel").keys("6").shows("41 creatures");
}

#[test]
fn a_bundled_monster_is_found_in_the_bestiary_and_fought() {
    let mut driver = Driver::new();
    driver.keys("8m").shows("41 of 41").keys("/owlbear<Enter>").shows("1 of 41").shows("Beak");
    driver.keys("<Enter>").shows("Foes").shows("Owlbear").lacks("1 of 41");
}

#[test]
fn the_builds_page_plots_damage_four_ways() {
    let mut driver = lab("dragon-duel");
    driver.keys("8").settle().shows("8 Builds").shows("by armor class").shows("A Fred");
    driver.keys("<Right>").shows("AC 14").keys("<Down><Down>").shows("deal at least");
    driver.keys("<Down>").shows("Round 1").keys("nRouge 5<Enter>").shows("type a class");
}
