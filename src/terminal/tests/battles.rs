use super::driver::Driver;
use crate::domain::battle::Battle;
use crate::domain::engine::Action;
use crate::domain::model::scenario::Scenario;
use crate::narration::transcript;

const PLAIN_DUEL: &str = include_str!("../../../tests/cases/plain-duel.toml");

fn duel(seed: u64) -> Driver {
    Driver::watching_bundled("dragon-duel", seed)
}

/// The battle on screen, as its replay keeps it.
fn saved(driver: &mut Driver) -> Battle {
    let store = driver.keys("s").store();
    let id = store.replays().items.remove(0).id;
    let battle = store.load_replay(&id).unwrap();
    store.delete_replay(&id).unwrap();
    battle
}

fn played_out(seed: u64) -> Battle {
    let mut battle = Battle::new(&Scenario::bundled("dragon-duel").unwrap(), seed);
    battle.play_to_end();
    battle
}

#[test]
fn one_key_starts_a_battle_that_plays_by_itself() {
    Driver::new().keys("<Enter>").shows("Round 1").tick().tick().shows("Fred hits");
}

#[test]
fn the_screen_plays_the_battle_that_run_prints() {
    let mut driver = duel(7);
    while driver.session.app.next_tick().is_some() {
        driver.tick();
    }
    driver.shows("Summary");
    assert!(transcript(&saved(&mut driver)).eq(transcript(&played_out(7))));
}

#[test]
fn a_step_back_shows_just_what_was_there() {
    let mut driver = duel(7);
    // The lowest border has the graph's mark, which tells that there are later turns.
    let body = |driver: &mut Driver| {
        Vec::from_iter(driver.text().lines().skip(1).take(21).map(String::from))
    };
    let forward: Vec<_> = (0..12).map(|_| body(driver.keys("<Right>"))).collect();
    for earlier in forward.iter().rev().skip(1) {
        assert_eq!(&body(driver.keys("<Left>")), earlier);
    }
}

#[test]
fn play_goes_on_from_an_earlier_turn_with_the_same_dice_or_fresh_ones() {
    let (mut driver, first) = (duel(7), played_out(7));
    assert_eq!(
        saved(driver.keys("eG3<Enter>").shows("turn 4 of").keys("oe")).events(),
        first.events()
    );
    let second = saved(driver.keys("G3<Enter>fe"));
    assert_eq!(second.events()[..4], first.events()[..4]);
    assert_ne!(second.events(), first.events());
}

#[test]
fn a_round_past_the_end_is_refused() {
    duel(7).keys("eG999<Enter>").shows("must be a whole number from 1 to");
}

#[test]
fn a_hero_taken_over_waits_for_a_choice_and_can_be_handed_back() {
    let mut driver = Driver::watching(&Scenario::from_toml(PLAIN_DUEL).unwrap(), 1);
    assert!(driver.keys("t").line("Attack Zed").contains("10 damage"));
    assert_eq!(driver.session.app.next_tick(), None);
    driver.keys("g").shows("◆ guard").tick().shows("» opening").shows("halved by guard");
    driver.keys("u").lacks("guards,").keys("a");
    for _ in 0..4 {
        driver.tick().lacks("kills").keys("a");
    }
    driver.tick().shows("† kills").keys("t").tick().shows("The party wins in round 6");
}

#[test]
fn a_guard_shows_what_it_makes_of_the_coming_blow() {
    let file = "first = 'party'\n[[party]]\nsoak = 4\n[[foes]]\ncreature = 'Other'\nhealth = 50\ndamage = 18";
    let mut driver = Driver::watching(&Scenario::from_toml(file).unwrap(), 1);
    driver
        .keys("t")
        .shows("take 5, not 14, » opening")
        .keys("g<Enter>")
        .keys("z")
        .shows("for 5 (18, halved by guard, -4 soak)");
}

#[test]
fn leaving_a_battle_played_by_hand_asks_first() {
    let mut driver = Driver::watching(&Scenario::from_toml(PLAIN_DUEL).unwrap(), 1);
    driver.keys("taq").shows("Not saved yet").keys("<Enter><Esc>").shows("Leave this battle?");
    driver.keys("s<Esc>").shows("Watch a battle");
    assert_eq!(driver.store().replays().items[0].turns, 1);
}

#[test]
fn a_new_hero_meets_a_creature_that_is_a_match_for_it() {
    let line = Driver::new().keys("2<^s>").settle().line("│ Party");
    let chance: f64 =
        line.split_whitespace().nth(2).unwrap().trim_end_matches('%').parse().unwrap();
    assert!((25.0..90.0).contains(&chance), "{line}");
}

#[test]
fn two_people_play_at_one_keyboard() {
    let mut driver = Driver::watching(&Scenario::from_toml(PLAIN_DUEL).unwrap(), 1);
    driver
        .keys("tT")
        .shows("Wren's move")
        .keys("g")
        .shows("Zed's move")
        .keys("p")
        .shows("Wren's move");
    let actions =
        Vec::from_iter(saved(&mut driver).events().iter().filter_map(|event| event.action));
    assert_eq!(actions, [Action::Guard, Action::Prepare]);
}

#[test]
fn the_coach_gives_a_chance_for_each_action_and_says_how() {
    let mut driver = duel(7);
    driver.keys("t<Right>").shows("Fred's move").keys("c").settle().shows("exact, with best play");
    assert!(
        driver.line("Guard").contains('%')
            && driver.line("Attack Dragon").matches('%').count() == 2
    );
    driver.shows("★ ").keys("c").lacks("best play");
}

#[test]
fn the_review_jumps_to_a_turning_point_to_try_it_again() {
    let mut driver = duel(72_040);
    driver.keys("ev").settle().shows("dice").shows("choice, cost 12");
    driver.keys("jjj").shows("Better: Guard");
    let round = driver.line("▸ Round").split_whitespace().nth(2).unwrap().to_owned();
    driver.keys("<Enter>").shows(&format!("Round {round} · turn")).shows("your move");
}

#[test]
fn the_review_names_a_wrong_target_and_its_cost_is_the_gap_between_its_figures() {
    let scenario = "first = 'party'\nparty = [{ hit_points = 9 }]\nfoes = [\n\
                    { name = 'Rat', creature = 'Other', health = 1, damage = 0 },\n\
                    { name = 'Ogre', creature = 'Other', health = 6, damage = 99, dodge = 40 }]";
    let mut driver = Driver::watching(&Scenario::from_toml(scenario).unwrap(), 1);
    driver.keys("ev").settle().shows("Better: Attack Ogre");
    let row = driver.line("wrong target, cost 60");
    assert!(row.contains("Attack Rat") && row.contains("60.0% → 0%"), "{row}");
}

#[test]
fn a_replay_opens_at_its_start_and_is_played_on_from() {
    let mut driver = duel(7);
    driver.keys("<Right><Right><Right>s");
    let mut driver = driver.relaunch();
    driver.keys("9").shows("Saved before its end").keys("<Enter>").shows("turn 0 of 3").keys("e");
    driver.shows(&transcript(&played_out(7)).last().unwrap().to_string());
}

#[test]
fn a_log_of_more_than_100_000_lines_scrolls_and_rewinds() {
    let side = "count = 6\nsoak = 100\n";
    let endless = format!("round_limit = 10000\n[[party]]\n{side}[[foes]]\n{side}");
    let mut driver = Driver::watching(&Scenario::from_toml(&endless).unwrap(), 1);
    driver.keys("e").shows("A draw").keys("<PgUp>").shows("line 120,006 of 120,015");
    driver.keys("<Enter>").shows("turn 119,992 of 120,000").keys("G6000<Enter>").shows("5999 ×");
}

#[test]
fn the_review_lists_the_steepest_turns_before_the_coach_has_weighed_them() {
    let file =
        "party = [{ hit_points = 9, damage = '1d6' }]\nfoes = [{ hit_points = 9, damage = '1d6' }]";
    let mut driver = Driver::watching(&Scenario::from_toml(file).unwrap(), 1);
    driver.keys("e").settle().keys("v").shows("Round 1").shows("weighing");
    driver.settle().lacks("weighing");
}
