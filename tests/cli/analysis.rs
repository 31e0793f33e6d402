//! The commands odds, sweep, balance and sensitivity.

use serde_json::{Value, json};

use crate::support::{Ran, Sandbox, case};

fn run(line: &str) -> Ran {
    Sandbox::new().run(&Vec::from_iter(line.split(' ')))
}

fn json(line: &str) -> Value {
    run(&format!("{line} --json")).json_lines().remove(0)
}

#[track_caller]
fn assert_near(found: &Value, expected: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() < 1e-9, "{found} is not {expected}");
}

#[test]
fn exact_odds_have_the_promised_keys_at_full_precision() {
    let odds = json("odds dragon-duel");
    assert_eq!((&odds["method"], &odds["margin"]), (&json!("exact"), &json!(0.0)));
    assert_near(&odds["party_wins"], 0.548_654_903_13);
    assert_near(&odds["foes_win"], 0.451_345_096_87);
    assert_near(&odds["draw"], 0.0);
    assert_near(&odds["mean_rounds"], 11.488_965_777_772);
    let dragon = &odds["combatants"][1];
    assert_eq!((&dragon["name"], &dragon["side"]), (&json!("Dragon"), &json!("foes")));
    assert_near(&dragon["survives"], 0.451_345_096_87);
    assert_near(&json("odds dragon-duel --play best")["party_wins"], 0.771_017_205_917);
}

#[test]
fn a_sample_is_the_same_on_every_run_and_any_number_of_threads() {
    let line = "odds night-raid --precision 0.5";
    let odds = json(line);
    assert_eq!(odds["method"], "sample");
    assert!((0.0045..=0.005).contains(&odds["margin"].as_f64().unwrap()));
    assert_eq!(json(&format!("{line} --threads 3")), odds);
    assert_ne!(json(&format!("{line} --seed 1")), odds);
}

#[test]
fn text_says_the_method_and_shows_0_and_100_only_where_proved() {
    let text = |name| Sandbox::new().run(&["odds", &case(name)]).ok();
    let (proved, tiny) = (text("plain-duel"), text("fred-and-sally"));
    assert!(proved.contains("exact") && proved.contains("Party wins  100%"), "{proved}");
    assert!(tiny.contains("Party wins   <0.1%") && tiny.contains("Foes win    >99.9%"), "{tiny}");
    assert!(tiny.matches(" 0%").count() == 1 && tiny.contains("Draw            0%"), "{tiny}");
    assert!(!tiny.contains("100%"), "{tiny}");
    assert!(run("odds dragon-duel --method sample --battles 99").ok().contains("from 99 battles"));
}

#[test]
fn in_a_pipe_there_is_no_bar_or_colour_and_ascii_is_ascii() {
    for line in [
        "odds night-raid --method sample --battles 500",
        "sweep dragon-duel --vary health",
        "sweep dragon-duel --vary health --vary Fred.potions --method sample --battles 99",
        "sweep dragon-duel --vary health=1..50 --vary Fred.dodge=0..40 --method sample --battles 9",
        "balance dragon-duel --vary health --method sample --battles 99",
        "sensitivity night-raid --battles 99",
    ] {
        let ran = run(&format!("{line} --ascii"));
        assert_eq!(ran.stderr, "");
        let text = ran.ok();
        assert!(text.is_ascii() && !text.contains('\x1b'), "{text}");
        assert!(text.lines().all(|line| line.len() <= 80), "{text}");
    }
}

#[test]
fn a_battle_past_the_budget_is_refused_with_the_way_out() {
    let horde = "party = {}\nfoes = { creature = 'Witch', count = 100 }";
    for play in ["--play=auto", "--play=best"] {
        let ran = Sandbox::new().feed(&["odds", "-", "--method=exact", play], horde);
        assert_eq!((ran.code, ran.stdout.as_str()), (Some(1), ""));
        assert!(
            ran.stderr.contains("too large") && ran.stderr.contains("--method sample"),
            "{ran:?}"
        );
    }
}

#[test]
fn a_sample_of_best_play_is_given_as_a_lower_bound() {
    let sweep = "sweep dragon-duel --vary health=66..67 --play best --battles 200";
    assert_eq!(json(sweep)[0]["lower_bound"], false);
    assert_eq!(json("odds dragon-duel --method sample --battles 200")["lower_bound"], false);
    let coached = json("odds dragon-duel --play best --method sample --battles 4000");
    assert_eq!((&coached["lower_bound"], &coached["play"]), (&true.into(), &"best".into()));
    // Automatic play wins 54.9%, and best play 77.1%.
    assert!((0.73..0.79).contains(&coached["party_wins"].as_f64().unwrap()), "{coached}");
}

#[test]
fn a_wrong_command_line_is_refused_with_its_cause() {
    for (line, cause) in [
        ("odds dragon-duel --precision 0", "from 0.001 to 50"),
        ("odds dragon-duel --precision NaN", "from 0.001 to 50"),
        ("odds dragon-duel --battles 0", "from 1 to 10,000,000,000"),
        ("odds dragon-duel --threads 0", "from 1 to 1024"),
        ("sweep dragon-duel --vary health=90..40", "is empty"),
        ("sweep dragon-duel --vary health=40..90:0", "step must be 1 or more"),
        ("sweep dragon-duel --vary health=1..10001", "10,001 points"),
        ("sweep dragon-duel --vary health=1..200 --vary Fred.dodge=0..99", "20,000 points"),
        ("sweep dragon-duel --vary health --vary size --vary potions", "one field or two"),
        ("balance dragon-duel --vary health=1..99999 --target 50", "99,999 points"),
        ("balance dragon-duel --vary health --target 101", "from 0 to 100"),
    ] {
        let ran = run(line);
        assert!(ran.code == Some(2) && ran.stderr.contains(cause), "{line}: {ran:?}");
    }
}

#[test]
fn a_field_that_does_not_fit_the_scenario_is_explained() {
    for (field, words) in [
        ("Dragon.helth", "could mean:\n  Dragon.health\n"),
        ("dodge", "more than one field:\n  Fred.dodge\n  Dragon.dodge\n"),
        ("Dragon.size=0..3", "Dragon.size cannot be 0: it must be a whole number from 1 to 5\n"),
        ("Dragon.attack_strength=1..3", "a boss always has an attack strength of 3\n"),
    ] {
        for command in ["sweep", "balance"] {
            let ran = run(&format!("{command} dragon-duel --vary {field}"));
            assert!(ran.code == Some(1) && ran.stderr.ends_with(words), "{ran:?}");
        }
    }
}

#[test]
fn a_sweep_gives_the_same_points_as_json_and_as_csv() {
    let line = "sweep dragon-duel --vary foes.1.count=1..2 --vary Dragon.health=6..66:30";
    let (points, csv) = (json(line), run(&format!("{line} --csv")).ok());
    assert_eq!(points[2]["values"], json!([1, 66]));
    assert_near(&points[2]["party_wins"], 0.548_654_903_13);
    assert!(csv.starts_with("Dragon.count,Dragon.health,party_wins,") && csv.lines().count() == 7);
    for (point, row) in points.as_array().unwrap().iter().zip(csv.lines().skip(1)) {
        let cells = Value::from_iter(row.split(',').take(3).map(|it| it.parse::<Value>().unwrap()));
        assert_eq!(cells, json!([point["values"][0], point["values"][1], point["party_wins"]]));
    }
}

#[test]
fn a_name_that_looks_like_a_formula_stays_text_in_csv() {
    for name in ["=1+1", "+x", "-x", "@x"] {
        let scenario = format!("party.name = '{name}'\nfoes = {{}}");
        let field = format!("{name}.potions=0..1");
        let csv = Sandbox::new().feed(&["sweep", "-", "--vary", &field, "--csv"], scenario).ok();
        assert!(csv.starts_with(&format!("'{name}.potions,")), "{csv}");
    }
}

#[test]
fn a_balance_says_whether_it_reached_the_target_and_whether_it_tried_everything() {
    let found = json("balance dragon-duel --vary Dragon.health=40..90 --target 60");
    assert_eq!((&found["value"], &found["reached"]), (&json!(66), &json!(true)));
    assert_near(&found["party_wins"], 0.548_654_903_13);
    let short = "balance dragon-duel --vary Dragon.health=70..80 --target 60%";
    assert_eq!((&json(short)["value"], &json(short)["reached"]), (&json!(70), &json!(false)));
    assert!(run(short).ok().contains("60% is out of reach"));
    assert!(run("balance dragon-duel --vary health").ok().contains("A nearer value may exist"));
}

#[test]
fn a_saved_balance_changes_one_number_and_nothing_else() {
    let sandbox = Sandbox::new();
    let text = sandbox.run(&["scenarios", "dragon-duel"]).ok().replace("= 66", "=  66 # mine");
    sandbox.write("duel.toml", &text);
    let args = ["balance", "duel.toml", "--vary", "health", "--target", "75", "--save"];
    sandbox.run(&[&args[..], &["duel.toml"]].concat()).ok();
    assert_eq!(sandbox.read("duel.toml"), text.replace("=  66", "=  60"));

    let failed = sandbox.run(&[&args[..], &["missing/duel.toml"]].concat());
    failed.fails_with("missing/duel.toml");
    assert!(failed.stdout.contains("health = 60"));
}

#[test]
fn sensitivity_ranks_steps_whose_fields_a_sweep_accepts() {
    let found = json("sensitivity dragon-duel");
    let effects = found["effects"].as_array().unwrap();
    let size = |effect: &Value| effect["change"].as_f64().unwrap().abs();
    assert!(effects.is_sorted_by(|a, b| size(a) >= size(b)));
    let health = effects.iter().find(|effect| effect["field"] == "Dragon.health").unwrap();
    let swept = json(&format!("sweep dragon-duel --vary Dragon.health={0}..{0}", health["to"]));
    assert_near(&health["change"], swept[0]["party_wins"].as_f64().unwrap() - 0.548_654_903_13);
}

#[test]
fn the_bundled_scenarios_range_from_easy_to_hard_and_many_are_close() {
    let list = run("scenarios").ok();
    let (mut chances, mut close) = (Vec::new(), 0);
    for name in list.lines().map(|line| line.split(' ').next().unwrap()) {
        let odds = json(&format!("odds {name} --precision 0.5"));
        let [chance, rounds] = ["party_wins", "mean_rounds"].map(|key| odds[key].as_f64().unwrap());
        close += u32::from((0.4..=0.6).contains(&chance) && (5.0..=15.0).contains(&rounds));
        chances.push(chance);
    }
    assert!(close >= 6, "{list}");
    assert!(chances[0] > 0.85 && chances.iter().any(|it| (0.05..0.25).contains(it)), "{list}");
}
