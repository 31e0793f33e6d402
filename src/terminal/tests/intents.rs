//! What a player sees before choosing.

use super::driver::Driver;
use super::explaining::explanations;
use crate::domain::model::scenario::Scenario;

const AMBUSH: &str = r#"
first = "party"
[[party]]
name = "Wren"
hit_points = 90
pools = { fury = 2 }
moves = [
  { name = "Bash", sure = true, damage = 2, inflicts = "stunned", turns = 1, spends = "fury", cost = 2 },
  "Attack",
  "Guard",
]
[[foes]]
name = "Ogre"
creature = "Other"
health = 50
moves = [{ name = "Club", damage = 14 }]
[[foes]]
name = "Imp"
creature = "Other"
health = 6
moves = [{ name = "Sting", to_hit = 0, damage = "1d4" }]
"#;

pub fn by_hand(file: &str) -> Driver {
    let mut driver = Driver::watching(&Scenario::from_toml(file).unwrap(), 1);
    driver.keys("t");
    driver
}

#[test]
fn intents_follow_the_selected_move_and_its_target() {
    let mut driver = by_hand(AMBUSH);
    driver.shows("Club 14").shows("→ Wren").shows("stopped").lacks("Sting 1-");
    driver.keys("<Right>").lacks("Club 14").shows("Sting 1-8").shows("→ Wren 95%");
    driver.keys("<Up>").shows("Club 14→7").shows("take 11, not 22").shows("up to 22 → 11");
    driver.keys("<Enter><Enter>z").shows("Wren with Club for 7");
}

#[test]
fn the_menu_gives_what_a_move_costs_and_when_it_is_back() {
    let mut driver = by_hand(
        "first = 'party'\n[[party]]\npools = { mana = 3 }\nmoves = [\n\
         { name = 'Spark', sure = true, damage = 1, quick = true, cooldown = 2 },\n\
         { name = 'Bolt', sure = true, damage = 50, spends = 'mana', cost = 2 }]\n\
         [[foes]]\ncreature = 'Other'\nhealth = 20\n\
         moves = [{ name = 'Burst', trigger = 'falls', sure = true, damage = 7 }]\n\
         [[foes]]\ncreature = 'Other'\nhealth = 99\ndamage = 1",
    );
    driver.shows("you take 7 in return").shows("2 mana").keys("1").shows("it rests for 2 turns");
}

#[test]
fn the_starred_move_is_aimed_as_the_coach_would() {
    let mut driver = by_hand(
        "first = 'party'\nparty = [{ hit_points = 9 }]\nfoes = [\n\
         { name = 'Gnat', creature = 'Other', health = 1, damage = 1 },\n\
         { name = 'Ogre', creature = 'Other', health = 6, damage = 99 }]",
    );
    driver.keys("<Down>c").settle().keys("<Up>").shows("▸a Attack Ogre");
}

#[test]
fn a_target_that_chance_will_pick_is_not_named() {
    let mut driver =
        by_hand(&AMBUSH.replace(
            "[[foes]]\nname = \"Ogre\"",
            "[[party]]\nname = 'Ash'\n[[foes]]\nname = 'Ogre'",
        ));
    driver.keys("<Up>").shows("→ one at random").shows("14→7-14").lacks("→ Wren");
}

#[test]
fn a_guard_says_so_when_every_blow_is_aimed_at_another() {
    let file = "first = 'party'\n[[party]]\nname = 'Wren'\n[[party]]\nname = 'Ash'\nhit_points = 20\n\
                [[foes]]\ncreature = 'Other'\nhealth = 50\ndamage = 9\ntarget = 'weakest'";
    by_hand(file).shows("→ Ash").shows("no blow is aimed at you");
}

#[test]
fn explaining_starts_at_the_selected_move() {
    by_hand(AMBUSH).keys("i").shows("┏ Bash");
}

#[test]
fn a_move_that_cannot_be_made_says_why() {
    by_hand(AMBUSH).shows("fury 2/2").keys("1<Enter>").shows("fury 0/2").shows("needs 2 fury");
}

#[test]
fn a_click_aims_and_a_second_strikes() {
    let mut driver = by_hand(AMBUSH);
    driver
        .click("Attack")
        .click("Ogre  ")
        .shows("▸a Attack")
        .shows("move on Ogre")
        .lacks("Wren hits");
    driver.click("▼Ogre").shows("Wren hits Ogre for 6");
}

#[test]
fn the_names_of_moves_and_the_figures_of_intents_are_explained() {
    let all = explanations(by_hand(AMBUSH).keys("<Up>"));
    for words in ["is aimed at Wren", "would deal 11 in place of 22", "stunned"] {
        assert!(all.contains(words), "no {words:?} in {all}");
    }
}

#[test]
fn each_hint_is_shown_for_one_choice_and_never_again() {
    let mut driver = by_hand(AMBUSH);
    driver.shows("Hint: Choose a move").keys("g<Enter>").shows("Hint: Over each foe");
    driver.keys("g<Enter>g<Enter>g<Enter>").shows("your move").lacks("Hint");
    driver.relaunch().keys("p").shows("your move").lacks("Hint");
}

#[test]
fn the_target_stays_after_a_quick_move() {
    let mut driver = by_hand(
        "first = 'party'\n[[party]]\nmoves = [\n\
         { name = 'Mark', sure = true, damage = 1, quick = true },\n\
         { name = 'Shot', sure = true, damage = 5 }]\n\
         [[foes]]\nname = 'Ogre'\ncreature = 'Other'\nhealth = 50\ndamage = 1\n\
         [[foes]]\nname = 'Imp'\ncreature = 'Other'\nhealth = 20\ndamage = 1",
    );
    driver.shows("▼Imp").keys("<Left><Enter>").shows("▼Ogre");
    driver.keys("<Enter>").shows("44 left");
}

#[test]
fn at_80x24_the_log_stays_and_no_word_on_stage_is_cut() {
    for name in ["the-charnel-king", "night-raid", "the-red-court", "the-restless-dead"] {
        let mut driver = Driver::watching_bundled(name, 3);
        driver.keys("t");
        for _ in 0..5 {
            driver.keys("<Enter>");
        }
        if !driver.text().contains("your move") {
            driver.keys("<Enter>");
        }
        let text = driver.shows("your move").text();
        assert!(!String::from_iter(text.lines().take(12)).contains('…'), "{text}");
        assert!(text.lines().nth(22).unwrap().ends_with(['.', '!']), "{text}");
    }
}

#[test]
fn a_row_says_why_the_target_picks_whom_it_does() {
    let foe = "[[foes]]\nname = 'Ogre'\ncreature = 'Other'\nhealth = 50\ntarget = 'weakest'\n\
               moves = [{ name = 'Club', range = 'melee', damage = 9 }]";
    for (ash, why) in [
        ("", "→ Ash, the weakest"),
        ("rank = 'back'", "→ Wren, the only one in reach"),
        ("hit_points_left = 20\nward = 1\nconditions = ['taunting']", "→ Ash, who taunts it"),
    ] {
        let party =
            "first = 'party'\n[[party]]\nname = 'Wren'\n[[party]]\nname = 'Ash'\nhit_points = 20";
        by_hand(&format!("{party}\n{ash}\n{foe}")).shows(&format!("Ogre: Club 9 {why}"));
    }
}

#[test]
fn a_last_stand_is_named_until_it_is_spent() {
    let file = "first = 'party'\n[[party]]\n[[foes]]\ncreature = 'Other'\nhealth = 3\ndamage = 1\n\
                rules = [{ name = 'Deathless', on = 'would fall', once = 'battle', do = 'stay at 1' }]";
    by_hand(file).shows("○ Deathless").keys("a").lacks("○ Deathless");
}

#[test]
fn a_foe_who_would_flee_is_not_said_to_be_stopped() {
    let file = "first = 'party'\n[[party]]\n[[foes]]\ncreature = 'Other'\nhealth = 10\ndamage = 1\nflees_below = 50";
    by_hand(file).shows("flees").lacks("stopped");
}

#[test]
fn a_row_says_when_the_line_is_outnumbered() {
    let file = "first = 'party'\n[[party]]\nholds = 0\n[[party]]\nname = 'Ash'\nrank = 'back'\n\
                [[foes]]\ncreature = 'Other'\nhealth = 50\ntarget = 'back'\n\
                moves = [{ name = 'Club', range = 'melee', damage = 9 }]";
    by_hand(file).shows("→ Ash, past your outnumbered line");
}

#[test]
fn one_whom_an_area_may_catch_has_its_whole_range_and_a_doubt() {
    let file = "first = 'party'\n[[party]]\nmoves = [{ name = 'Blast', area = true, targets = 2, sure = true, damage = '1d8' }]\n\
                [[foes]]\ncreature = 'Other'\ncount = 3\nhealth = 50\ndamage = 1";
    by_hand(file).shows("1-8 maybe");
}
