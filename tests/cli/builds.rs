//! Characters from elsewhere, and `skirmish compare`.

use serde_json::{Value, json};

use crate::support::Sandbox;

fn character(hit_points: u32) -> String {
    let stats = Vec::from_iter((1..=6).map(|id| json!({ "id": id, "value": 14 })));
    let class = json!({ "level": 1, "definition": { "name": "Fighter" } });
    json!({ "name": "Pim", "baseHitPoints": hit_points, "stats": stats, "classes": [class] })
        .to_string()
}

#[test]
fn a_character_is_saved_once_and_not_overwritten() {
    let sandbox = Sandbox::new();
    let saved = sandbox.feed(&["import", "-", "--save"], character(10));
    assert!(saved.stdout.contains("Saved 1 character"), "{saved:?}");
    let again = sandbox.feed(&["import", "-", "--save"], character(5));
    assert!(again.stderr.contains("already has \"Pim\""), "{again:?}");
    let sheet: Value = serde_json::from_str(&sandbox.run(&["hero", "Pim", "--json"]).ok()).unwrap();
    assert_eq!([&sheet["hit_points"], &sheet["ac"]], [12, 12]);
}

#[test]
fn compare_gives_the_damage_that_the_dice_say() {
    let args = ["compare", "Ogre", "--ac", "15", "--fights", "1", "--rounds", "1", "--json"];
    let builds: Value = serde_json::from_str(&Sandbox::new().run(&args).ok()).unwrap();
    // +6 to hit for 2d8+4.
    assert!((builds[0]["first_turn"].as_f64().unwrap() - 8.25).abs() < 0.05, "{builds}");
    assert_eq!(builds[0]["by_ac"].as_array().unwrap().len(), 16);
}
