//! The field: setting it up, seeing it and playing on it.

use super::driver::Driver;
use super::intents::by_hand;
use crate::domain::battle::Battle;
use crate::domain::model::battlefield::Rank;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::model::traits::Tactic;

#[test]
fn setup_moves_one_to_the_back_and_its_form_sets_the_field() {
    let mut driver = Driver::new();
    driver.set_up("dragon-duel").keys("b").shows("rank back").keys("<Right>f");
    driver.keys("<Right><Tab><Tab>100").shows("0 to 99").keys("<^u>2<Tab><Right><Tab>50<Tab><Tab>");
    driver.keys("<Left><Left><Tab><Tab><Tab>3<^s>").shows("surprised party").shows("round 3");
    driver.keys("SAmbush<Enter>").shows("Saved in Scenarios");
    let saved = driver.store().scenarios().items.remove(0).file.scenario.to_builder();
    let (own, [fred, dragon]) =
        (saved.circumstances, saved.sides.map(|side| side[0].traits().clone()));
    assert_eq!((own.surprised, own.distance), (Some(Side::Party), 2));
    assert_eq!((own.indoors, own.morale), (Some(true), Some(50)));
    assert_eq!((fred.rank, fred.tactic), (Rank::Back, Tactic::Standard));
    assert_eq!((dragon.arrives, dragon.tactic), (3, Tactic::Ruthless));
}

const LINES: &str = r#"
first = "party"
[[party]]
name = "Wren"
moves = [{ name = "Axe", range = "melee", sure = true, damage = 5 }]
[[party]]
name = "Ash"
moves = ["Guard"]
[[foes]]
name = "Ogre"
creature = "Other"
health = 50
moves = [{ name = "Club", range = "melee", sure = true, damage = 7 }]
[[foes]]
name = "Mage"
creature = "Other"
health = 20
rank = "back"
moves = ["Guard"]
"#;

#[test]
fn a_melee_move_says_whom_it_cannot_reach_and_breaking_through_reaches_them() {
    let mut driver = by_hand(LINES);
    assert!(driver.line("Mage").contains('┊'));
    driver.shows("« back").keys("<Right>").shows("Out of reach: Mage is behind the line.");
    driver
        .shows("Ogre strikes you")
        .keys("B")
        .shows("Wren breaks through")
        .shows("with Club for 7");
    driver.shows("▼Mage").keys("1").shows("Wren hits Mage with Axe for 5");
}

#[test]
fn falling_back_leaves_the_move_to_be_made() {
    let mut driver = by_hand(LINES);
    driver.keys("b").shows("Wren falls back.").shows("Wren's move").keys("1");
    driver.shows("Wren steps up to the front.");
}

#[test]
fn a_move_with_nobody_in_reach_says_why() {
    by_hand(&LINES.replace("health =", "flies = true\nhealth ="))
        .shows("↑ aloft")
        .shows("out of reach: Ogre is in the air");
    by_hand(&format!("distance = 1{LINES}")).shows("out of reach: Ogre is still too far away");
}

#[test]
fn one_who_is_still_to_come_has_a_place_and_one_who_flees_leaves_it() {
    let late =
        LINES.replace("rank = \"back\"", "arrives = 2").replace("= 50", "= 9\nflees_below = 50");
    let mut driver = Driver::watching(&Scenario::from_toml(&late).unwrap(), 1);
    driver.size = (100, 40);
    driver.shows("» round 2").keys("G3<Enter>").shows("Ogre flees.").shows("Mage arrives.");
    driver.shows("« fled").lacks("» round 2");
}

const CASTER: &str = r#"
first = "party"
[[party]]
name = "Tam"
slots = [2, 0, 1]
moves = [{ name = "Darts", spell_level = 1, sure = true, damage = 6, grows = { damage = 2 } }]
rules = [{ name = "Brace", on = "takes damage", spends = ["reaction", "slot 1+"], do = "halve" }]
[[foes]]
name = "Ogre"
creature = "Other"
health = 90
moves = [{ name = "Club", sure = true, damage = 14 }]
"#;

#[test]
fn a_spell_is_one_row_whose_level_a_key_changes() {
    let mut driver = by_hand(CASTER);
    driver.shows("Darts <1>").lacks("Darts <3>").shows("spell slots 2/-/1");
    driver.keys(".").shows("Darts <3>").lacks("Darts <1>").shows("level 3 slot");
    driver.keys("1").shows("with Darts at level 3 for 10");
}

#[test]
fn a_player_is_asked_before_a_rule_spends_and_the_answer_holds() {
    let asked = || {
        let mut driver = by_hand(CASTER);
        driver.keys("1<Enter>").shows("Tam is about to take 14.").shows("costs a level 1 slot");
        driver
    };
    asked().keys("y").shows("for 7").shows("on Brace.").shows("slots 0/-/1");
    asked().keys("n").shows("for 14").shows("slots 1/-/1").keys("1<Enter>").shows("your call");
    asked().keys("a").shows("for 7").keys("1<Enter>").lacks("your call");
}

#[test]
fn a_long_menu_shows_every_move_at_80x24() {
    let spell = |n| format!("{{ name = 'Spell {n}', sure = true, damage = {n} }}");
    let moves = Vec::from_iter((11..=30).map(spell)).join(", ");
    let mut driver =
        by_hand(&format!("first = 'party'\nfoes = [{{}}]\n[[party]]\nmoves = [{moves}]"));
    (11..=30).for_each(|n| _ = driver.shows(&format!("Spell {n}")));
    driver.shows("The party leads.").keys("<Up>").shows("Spell 30: 30 damage");
}

#[test]
fn the_log_says_why_a_move_was_chosen_when_it_is_asked_to() {
    let sensible = LINES.replace("name = \"Wren\"", "name = \"Wren\"\ntactic = \"careless\"");
    let mut driver = Driver::watching(&Scenario::from_toml(&sensible).unwrap(), 1);
    driver.size = (140, 40);
    driver.keys("l").lacks("Why:").keys("W").shows("Why: whoever is at hand.");
}

#[test]
fn the_bundled_fields_are_told_to_their_ends() {
    let told = |name| {
        let log = |seed| {
            let mut battle = Battle::new(&Scenario::bundled(name).unwrap(), seed);
            battle.play_to_end();
            battle.log().join("\n")
        };
        String::from_iter((0..8).map(log))
    };
    let sentences = [
        (
            "goblin-ambush",
            ["The party is surprised.", "is surprised, and loses", "Low Blow", "and runs."],
        ),
        ("the-eyrie", [" dives.", "rises into the air.", "Mate arrives.", "uses Roll With It."]),
        (
            "the-bone-caller",
            ["is summoned by", " vanishes.", "slot on Holy Wrath.", "for Fortitude"],
        ),
    ];
    for (name, all) in sentences {
        let log = told(name);
        all.iter().for_each(|words| assert!(log.contains(words), "no {words:?} in {log}"));
    }
}

#[test]
fn a_moment_of_a_battle_is_saved_as_a_scenario() {
    let mut driver = Driver::watching(&Scenario::from_toml(LINES).unwrap(), 1);
    driver.keys("lS").shows("This moment is saved in Scenarios.");
    let saved = driver.store().scenarios().items.remove(0).file.scenario;
    assert_eq!(saved.members(Side::Foes)[0].traits().so_far.hit_points_left, Some(45));
}
