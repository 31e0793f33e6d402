//! The roster, Setup, and what they save.

use super::driver::{Driver, FRED, SALLY};
use crate::domain::model::player::Player;
use crate::domain::model::scenario::Side;

#[test]
fn what_a_form_completes_is_there_at_the_next_launch() {
    let mut driver = Driver::new();
    driver.keys(&format!("3{FRED}"));
    driver.relaunch().keys("7").shows("Fred").shows("Walk on water");
}

#[test]
fn the_roster_copies_filters_and_deletes() {
    let mut driver = Driver::new();
    driver.keys(&format!("3{FRED}{SALLY}<Esc>7c<^s>")).shows("3 saved").shows("Fred II");
    driver.keys("/magic").lacks("Fred").keys("<Enter>d<Enter>").shows("3 saved");
    driver.keys("dy").shows("2 saved").keys("<Esc>").shows("Fred II").lacks("Sally");
}

#[test]
fn a_creature_of_the_roster_is_fought_and_does_not_fight_for_the_party() {
    let mut driver = Driver::new();
    driver.keys("7mGhoul<^s>f").shows("Ghoul").shows("nobody stands on the side of the party");
}

#[test]
fn a_roster_of_a_thousand_scrolls_to_its_end() {
    let mut driver = Driver::new();
    let folder = driver.path("data/roster");
    let first =
        driver.store().save_member(None, &Player::new("Hero 0000", "Mage", 5).into()).unwrap();
    let text = std::fs::read_to_string(first.path()).unwrap();
    for number in 1..1_000 {
        let copy = text.replace("Hero 0000", &format!("Hero {number:04}"));
        std::fs::write(folder.join(format!("{number}.toml")), copy).unwrap();
    }
    driver.keys("7<End>").shows("▸ Hero 0999").shows("1000/1000");
}

#[test]
fn a_save_that_fails_says_so_and_keeps_the_work_on_screen() {
    let mut driver = Driver::new();
    std::fs::write(driver.path("data"), "a file in the folder's place").unwrap();
    driver.keys("2Bo<^s>").shows("Not saved").keys("<Enter>");
    assert!(driver.line("Name").contains("Bo"));

    std::fs::remove_file(driver.path("data")).unwrap();
    driver.keys("<^s>").shows("Bo against");
    assert_eq!(driver.store().roster().items[0].member.name(), "Bo");
}

#[test]
fn a_damaged_file_is_named_beside_the_rest() {
    let mut driver = Driver::new();
    driver.keys(&format!("2{FRED}<Esc>"));
    std::fs::write(driver.path("data/roster/broken.toml"), "\u{1b}[2J = [").unwrap();
    driver.size = (160, 24);
    driver.keys("7").shows("Fred").shows("broken.toml");
}

#[test]
fn setup_fills_both_sides_saves_them_and_opens_them_again() {
    let mut driver = Driver::new();
    driver.keys("5w").shows("Not yet").keys("ahAnn<^s>ahBo<^s>Kt<Right>abjf++g");
    driver.keys("n<Tab><Right><Tab>50<^s>sTwo and three<Enter>").shows("Saved in Scenarios");

    let mut driver = driver.relaunch();
    let saved = driver.store().scenarios().items.remove(0).file.scenario;
    let names =
        |side| Vec::from_iter(saved.members(side).iter().map(|one| (one.name(), one.count())));
    assert_eq!(
        (names(Side::Party), names(Side::Foes)),
        (vec![("Bo", 1), ("Ann", 1)], vec![("Vampire", 3)])
    );
    assert_eq!((saved.first(), saved.round_limit()), (Some(Side::Party), 50));
    driver.keys("6<Enter>").shows("Setup · Two and three").shows("tactic attack");
    driver.keys("ds").lacks("not saved");
    assert_eq!(driver.store().scenarios().items.len(), 1);
}

#[test]
fn the_odds_follow_each_edit_and_a_stale_answer_is_dropped() {
    let mut driver = Driver::new();
    driver.set_up("dragon-duel");
    let (ticket, job) = driver.session.workers.0.pop().unwrap();
    let stale = Driver::work(ticket, job);
    driver.keys("+");
    stale.into_iter().for_each(|message| driver.session.send(message));
    driver.lacks("54.9%").settle().shows("Party >99.9%").keys("u").settle().shows("Party 54.9%");
}

#[test]
fn a_rolled_opponent_is_as_hard_as_asked() {
    let chance = |key: &str| {
        let line = Driver::new().set_up("dragon-duel").keys(key).settle().line("│ Party");
        line.split_whitespace().nth(2).unwrap().trim_end_matches('%').parse::<f64>().unwrap()
    };
    let (easy, fair, hard) = (chance("re"), chance("rf"), chance("rh"));
    assert!(easy > 70.0 && (40.0..60.0).contains(&fair) && hard < 35.0, "{easy} {fair} {hard}");
}

#[test]
fn a_file_is_saved_back_with_its_comments() {
    let mut driver = Driver::new();
    let (path, text) =
        (driver.path("mine.toml"), "# Mine\n[[party]]\ncount = 2 # a pair\n[[foes]]\n");
    std::fs::write(&path, text).unwrap();
    driver.set_up(path.to_str().unwrap()).shows("mine.toml").keys("+s").lacks("not saved");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text.replace('2', "3"));

    driver.keys("<Right>ah<^s>s").shows("Not saved").shows("not saved");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text.replace('2', "3"));
}

#[test]
fn a_wrong_path_is_asked_for_again() {
    Driver::new()
        .set_up("nowhere.toml")
        .shows("The path of a scenario file")
        .shows("nowhere.toml: cannot");
}

#[test]
fn an_entry_that_was_not_read_is_finished_by_hand() {
    let block = "Newt\nTiny beast, unaligned\nAC 12\nHP 3\nActions\n\
                 Lick. +4 to hit, 3 acid damage, and the target sneezes.";
    let mut driver = Driver::new();
    driver.keys("7p").paste(block).shows("1 left out").keys("<Down>").shows("[sneezes]");
    driver.keys("m").shows("Lick, as the block has it").shows("3 acid damage").shows("sneezes]");
    driver.keys("<^s>").shows("finished it by hand").keys("acone=1<Enter>").shows("complete");
    driver.keys("<Enter>");
    assert!(driver.store().roster().items[0].member.traits().left_out.is_empty());
}

#[test]
fn a_pasted_stat_block_is_reviewed_and_saved_once() {
    // Terminals send a line's end as a carriage return.
    let block = include_str!("../../../tests/stat-blocks/heron.txt").replace('\n', "\r");
    let mut driver = Driver::new();
    driver.keys("7p").shows("Paste a stat block").paste("Dear diary").shows("no stat block");
    driver.keys("<Esc>").paste(&block).shows("Gallows Heron").shows("1 left out");
    driver.keys("<Down><Down><Down>").shows("no rule for");
    driver.keys("acone=1<Enter><Enter>").shows("1 saved");
    let saved = driver.store().roster().items.remove(0).member;
    assert_eq!(saved.traits().left_out, ["Bog Call"]);
    let breath = saved.moves().iter().find(|it| it.name == "Mire Breath").cloned().unwrap();
    assert_eq!(breath.act().unwrap().targets, Default::default());
    driver.paste(&block).keys("<Enter>").shows("has Gallows Heron already");
    driver.keys("<Esc>").shows("1 saved");
}
