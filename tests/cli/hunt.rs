//! `skirmish hunt --auto`.

use serde_json::Value;

use crate::support::Sandbox;

fn played(sandbox: &Sandbox, class: &str, seed: &str, auto: &str) -> Value {
    let args = ["hunt", "--class", class, "--seed", seed, "--auto", auto, "--json"];
    let [hunt] = sandbox.run(&args).json_lines().try_into().unwrap();
    hunt
}

#[test]
fn the_json_adds_up_and_no_save_is_touched() {
    let sandbox = Sandbox::new();
    let mut wounded = 0;
    for seed in 1..=3 {
        let hunt = played(&sandbox, "warrior", &seed.to_string(), "sensible");
        let nights = hunt["nights"].as_array().unwrap();
        let won = || nights.iter().filter(|night| night["winner"] == "party");
        let survived = nights.iter().filter(|night| night["winner"] != "foes").count();
        let bounties: u64 = won().filter_map(|night| night["bounty"].as_u64()).sum();
        let parts = hunt["score_parts"].as_object().unwrap().values();
        assert_eq!(hunt["nights_survived"], survived);
        assert_eq!(hunt["won"], won().any(|night| night["rank"] == "boss"));
        assert_eq!(hunt["score_parts"]["bounties"], bounties);
        assert_eq!(hunt["score"], parts.filter_map(Value::as_u64).sum::<u64>());
        assert_eq!(hunt["coached"], false);
        assert_eq!(nights[0]["hit_points_at_dusk"], nights[0]["max_hit_points"]);
        assert!(nights[0]["chance"].as_f64().unwrap() > 0.5);
        let is_wounded =
            |it: &Value| it["hit_points_at_dusk"].as_u64() < it["max_hit_points"].as_u64();
        wounded += nights.iter().filter(|night| is_wounded(night)).count();
    }
    assert!(wounded > 0);
    assert!(!sandbox.path("home").exists());
}

#[test]
fn a_seed_prints_the_same_story_as_text_and_as_json() {
    let sandbox = Sandbox::new();
    let args = ["hunt", "--class", "ranger", "--seed", "7", "--auto", "standard"];
    let (text, hunt) = (sandbox.run(&args).ok(), played(&sandbox, "ranger", "7", "standard"));
    assert_eq!(sandbox.run(&args).ok(), text);
    assert!(text.contains("Ash the Ranger") && text.contains(&format!("Score: {}", hunt["score"])));
    for line in hunt["story"].as_array().unwrap() {
        assert!(text.contains(line.as_str().unwrap()), "{line}");
    }
}

#[test]
fn without_a_seed_one_is_shown_that_plays_the_hunt_again() {
    let (sandbox, args) = (Sandbox::new(), ["hunt", "--name", "勇者", "--auto", "standard"]);
    let text = sandbox.run(&args).ok();
    let seed = text.strip_prefix("The Hunt (seed ").unwrap().split(')').next().unwrap();
    assert!(text.contains("勇者 the Warrior"));
    assert_eq!(sandbox.run(&[&args[..], &["--seed", seed]].concat()).ok(), text);
}

#[test]
fn best_play_differs_and_is_marked_as_coached() {
    let sandbox = Sandbox::new();
    let [standard, best] = ["standard", "best"].map(|auto| played(&sandbox, "knight", "3", auto));
    assert_eq!(best["coached"], true);
    assert_ne!(best["nights"], standard["nights"]);
}

#[test]
fn wrong_options_are_explained() {
    let sandbox = Sandbox::new();
    sandbox.run(&["hunt", "--class", "Bard"]).fails_with("choose from Warrior, Wizard, Hunter");
    sandbox.run(&["hunt", "--build", "Tank"]).fails_with("choose from Bulwark, Breaker, Berserker");
    sandbox.run(&["hunt", "--moon", "7"]).fails_with("the moon must be from 1 to 6");
    assert_eq!(sandbox.run(&["hunt", "--daily", "--seed", "1"]).code, Some(2));
    sandbox.run(&["hunt", "--name", "a\u{1b}[2J"]).fails_with("control character U+001B");
    assert_eq!(sandbox.run(&["hunt", "--json"]).code, Some(2));
    assert_eq!(sandbox.run(&["hunt", "--auto", "worst"]).code, Some(2));
}

#[test]
fn plain_play_only_attacks_and_drinks_and_standard_play_makes_its_moves() {
    let sandbox = Sandbox::new();
    let made = |auto| {
        let hunt = played(&sandbox, "cleric", "4", auto);
        let used = hunt["moves_used"].as_object().unwrap().clone();
        assert_eq!((&hunt["build"], used.contains_key("Mend")), (&"Mender".into(), true));
        Vec::from_iter(used.into_iter().filter(|(_, count)| count != 0).map(|(name, _)| name))
    };
    let (plain, standard) = (made("plain"), made("standard"));
    assert!(!plain.is_empty() && plain.iter().all(|name| name == "Attack" || name == "Drink"));
    assert!(["Mend", "Command", "Smite"].iter().all(|name| standard.iter().any(|it| it == name)));
}
