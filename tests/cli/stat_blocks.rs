//! `skirmish import`.

use serde_json::{Value, json};

use crate::support::Sandbox;

const BOOK: &str = include_str!("../stat-blocks/book.json");
const HERON: &str = include_str!("../stat-blocks/heron.txt");

#[test]
fn the_report_has_each_entry_in_one_list() {
    let printed = Sandbox::new().feed(&["import", "-", "--json", "--name", "heron"], BOOK).ok();
    let report: Value = serde_json::from_str(&printed).unwrap();
    let modelled = ["Pack Tactics", "Multiattack", "Bill", "Talon", "Mire Breath", "Wing Guard"];
    assert_eq!(report.as_array().unwrap().len(), 1);
    assert_eq!(
        ["name", "modelled", "no_effect", "left_out", "complete"].map(|key| report[0][key].clone()),
        [
            json!("Gallows Heron"),
            json!(modelled),
            json!(["Wader"]),
            json!(["Bog Call"]),
            json!(false)
        ]
    );
}

#[test]
fn printed_rows_are_a_content_file_and_fight_and_odds_say_what_they_leave_out() {
    let sandbox = Sandbox::new();
    sandbox.write("heron.txt", HERON);
    let rows = sandbox.feed(&["import", "-", "heron.txt"], BOOK).ok();
    assert!(rows.contains("\"Gallows Heron (2)\""));
    sandbox.write("rows.toml", &rows);
    sandbox.run(&["--content", "rows.toml", "scenarios"]).ok();
    let scenario = rows.replace("[[combatant]]", "[[foes]]") + "[[party]]\ncount = 9";
    let odds = sandbox.feed(&["odds", "-", "--method=sample", "--battles=100"], scenario).ok();
    assert!(odds.contains("Left out of these odds: Bog Call of Gallows Heron;"), "{odds}");
}

#[test]
fn saving_overwrites_nothing() {
    let sandbox = Sandbox::new();
    let files = || {
        let entries = std::fs::read_dir(sandbox.path("home/roster")).unwrap();
        Vec::from_iter(entries.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()))
    };
    sandbox.feed(&["import", "-", "--save"], HERON.replace("Points 76", "Points 99")).ok();
    let before = files();
    assert!(before[0].contains("left_out") && before[0].contains("\"Bog Call\""));
    let ran = sandbox.feed(&["import", "-", "--save"], BOOK);
    assert!(ran.stderr.contains("already has \"Gallows Heron\""));
    assert_eq!(ran.ok(), "Saved 7 creatures in the roster.\n");
    assert!(files().len() == 8 && files().contains(&before[0]));
}

#[test]
fn replacing_reads_again_and_keeps_edits() {
    let sandbox = Sandbox::new();
    sandbox.feed(&["import", "-", "--save"], HERON).ok();
    let path =
        std::fs::read_dir(sandbox.path("home/roster")).unwrap().next().unwrap().unwrap().path();
    let text = || std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, text().replace("health = 76", "health = 99").replace("Gallows", "Pet"))
        .unwrap();
    let ran = sandbox.feed(&["import", "-", "--replace"], HERON.replace("Class 1", "Class 2"));
    assert!(ran.stderr.contains("your edits stay in \"Pet Heron: health\""), "{}", ran.stderr);
    assert!(text().contains("health = 99") && text().contains("ac = 2") && text().contains("Pet"));
    assert_eq!(ran.ok(), "Saved 1 creature in the roster.\n");
}

#[test]
fn what_is_no_stat_block_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.feed(&["import", "-"], "Dear diary").fails_with("there is no stat block in it");
    sandbox.feed(&["import", "-"], "[{\"name\": ").fails_with("line 1 column");
    sandbox.feed(&["import", "-", "--name=owl"], BOOK).fails_with("no stat block has \"owl\"");
    sandbox.run(&["import", "absent.json"]).fails_with("absent.json: cannot read it");
    assert_eq!(sandbox.run(&["import", "-", "--assume=cone=wide"]).code, Some(2));
}
