//! What a verdict weighs, how far play moves it, and what the rule book says.

use serde_json::Value;

use crate::game_master::{is_near, json, run};
use crate::support::Sandbox;

const FOE: &str = "[[foes]]\ncreature = 'Other'\n";

fn with(fight: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("fight.toml", fight);
    sandbox
}

fn danger(fight: &str) -> Value {
    json(&with(fight), "danger fight.toml --battles 200")
}

#[test]
fn a_fight_that_is_often_drawn_is_not_calm() {
    let hero = |dc| {
        format!(
            "round_limit = 1\n[[party]]\nmoves = [{{ name = 'Zap', save = 'dex {dc}', damage = 5 }}]\n"
        )
    };
    for (difficulty, verdict) in [(5, "stalemate"), (13, "hard"), (21, "trivial")] {
        let found = danger(&format!("{}{FOE}health = 5\ndamage = 0", hero(difficulty)));
        assert_eq!(found["verdict"], verdict, "{found}");
    }
}

#[test]
fn a_fight_that_takes_the_best_spells_or_many_hit_points_is_not_trivial() {
    let mage = |first| {
        format!(
            "first = '{first}'\n[[party]]\npools = {{ great = 4, small = 2 }}\nmoves = [\n\
             {{ name = 'Blast', sure = true, spends = 'great', damage = 20 }},\n\
             {{ name = 'Dart', sure = true, spends = 'small', damage = 2 }}]\n{FOE}"
        )
    };
    let cheap = danger(&format!("{}health = 20\ndamage = 1", mage("party")));
    assert_eq!(
        (&cheap["verdict"], &cheap["cost"]["best_spells"]),
        (&"trivial".into(), &0.25.into())
    );
    let dear = danger(&format!("{}health = 60\ndamage = 1", mage("party")));
    assert_eq!((&dear["verdict"], &dear["cost"]["best_spells"]), (&"easy".into(), &0.75.into()));
    let bloody = danger(&format!("{}health = 20\ndamage = 60", mage("foes")));
    assert!(bloody["verdict"] == "easy" && is_near(&bloody["cost"]["hit_points"], 0.6, 1e-9));
}

#[test]
fn one_who_is_left_unable_to_act_counts_as_dropped() {
    let gaze = "moves = [{ name = 'Gaze', sure = true, inflicts = 'bound', uses = 1 }]\n\
        [[condition]]\nname = 'bound'\nloses_turn = true";
    let found = danger(&format!("first = 'foes'\n[[party]]\ncount = 2\n{FOE}health = 12\n{gaze}"));
    assert_eq!((&found["verdict"], &found["anyone_drops"]), (&"risky".into(), &0.0.into()));
}

#[test]
fn a_foe_whose_attack_was_not_read_is_as_deadly_as_its_challenge() {
    let fight = |more| {
        let party = "[[party]]\ncount = 4\nhit_points = 10\nac = 15\ndeath_saves = true\n";
        format!(
            "{party}{FOE}name = 'Owlbear'\ncount = 4\nhealth = 59\nleft_out = ['Rend']\nmoves = []\n{more}"
        )
    };
    let found = danger(&fight("challenge = 3"));
    assert_eq!((&found["verdict"], &found["xp"]), (&"overwhelming".into(), &2_800.into()));
    assert_eq!(found["left_out"][0]["stand_in"], true);

    assert_eq!(danger(&fight(""))["verdict"], Value::Null);
    let told = run(&with(&fight("")), "danger fight.toml --battles 50").ok();
    assert!(told.contains("Add a move with damage, or its challenge") && !told.contains("Trivial"));
}

#[test]
fn the_order_in_which_foes_are_typed_moves_nothing() {
    let sandbox = Sandbox::new();
    let foe = |name, health, damage| {
        format!(
            "[[combatant]]\nname = '{name}'\ncreature = 'Other'\nchallenge = 1\nhealth = {health}\ndamage = {damage}\n"
        )
    };
    let hero = "[[combatant]]\nname = 'Ada'\nhit_points = 9\ndamage = 5\n";
    sandbox.write("book.toml", format!("{hero}{}{}", foe("Mage", 4, 9), foe("Thug", 5, 1)));
    let wins =
        |foes| json(&sandbox, &format!("odds --party Ada --foes \"{foes}\""))["party_wins"].clone();
    let one_way = wins("Mage, Thug").as_f64().unwrap();
    assert!(is_near(&wins("Thug, Mage"), one_way, 1e-9) && (0.45..0.55).contains(&one_way));
}

#[test]
fn a_report_leads_with_who_is_in_danger_and_hides_the_foes_from_players() {
    let party =
        "first = 'foes'\n[[party]]\nname = 'Stout'\n[[party]]\nname = 'Frail'\nhit_points = 3\n";
    let sting = "target = 'weakest'\nmoves = [{ name = 'Sting', to_hit = 7, damage = '1d4+17' }]";
    let sandbox =
        with(&format!("{party}{FOE}name = 'Imp'\nhealth = '1d2+11'\nchallenge = 4\n{sting}"));
    for file in ["a.md", "a.html"] {
        run(&sandbox, &format!("report fight.toml --battles 50 --save {file}")).ok();
        let whole = sandbox.read(file);
        run(&sandbox, &format!("report fight.toml --battles 50 --players --save {file}")).ok();
        let hidden = sandbox.read(file);
        for page in [&whole, &hidden] {
            let lead = page.find("Frail is in most danger");
            assert!(lead.is_some() && lead < page.find("Stout") && page.contains("Imp"), "{page}");
        }
        for secret in ["Sting", "1d4+17", "1d2+11", "challenge", "1100 XP", "Ruthless"] {
            assert!(whole.contains(secret) && !hidden.contains(secret), "{file}: {secret}");
        }
    }
}

#[test]
fn one_who_is_turned_to_stone_has_dropped_and_dies_of_that_gaze() {
    let gaze = "moves = [{ name = 'Gaze', sure = true, inflicts = 'petrified', uses = 1 }]";
    let party = "first = 'foes'\n[[party]]\ncount = 2\ndeath_saves = true\n";
    let found =
        danger(&format!("{party}{FOE}name = 'Toad'\nhealth = 12\ntarget = 'first'\n{gaze}"));
    let stone = &found["party"][0];
    assert_eq!((&found["verdict"], &stone["deaths"]["taken_out"]), (&"deadly".into(), &1.0.into()));
    assert_eq!(
        stone["killed_by"],
        serde_json::json!([{"by": "Toad", "with": "Gaze", "share": 1.0}])
    );
}

#[test]
fn a_verdict_shows_how_play_moves_it_and_whom_to_fell_first() {
    let party =
        "first = 'party'\n[[party]]\ncount = 2\nhit_points = 15\ndamage = 5\ntarget = 'first'\n";
    let thug = format!("{FOE}name = 'Thug'\nhealth = 20\ndamage = 3\n");
    let found = danger(&format!("{party}{thug}{FOE}name = 'Mage'\nhealth = 10\ndamage = 6"));
    let (range, first) = (&found["range"], &found["fell_first"]);
    assert!(is_near(&range["careless"]["anyone_dies"], 0.375, 1e-9), "{range}");
    assert_eq!([&range["ruthless"]["anyone_dies"], &found["sensible"]["party_wins"]], [1.0, 1.0]);
    assert_eq!((&first["name"], &first["anyone_dies"]), (&"Mage".into(), &0.0.into()), "{found}");
    assert!(is_near(&first["gain"], 0.375, 1e-9), "{first}");
}

#[test]
fn the_rule_books_rating_stands_beside_the_verdict_with_why_they_differ() {
    let fight = |count, challenge, damage| {
        let foes =
            format!("{FOE}count = {count}\nchallenge = {challenge}\nhealth = 9\ndamage = {damage}");
        let sandbox = with(&format!("first = 'foes'\n[[party]]\nuse = 'Wayfarers 1'\n{foes}"));
        json(&sandbox, "danger fight.toml --battles 10")
    };
    let horde = fight(8, "'1/8'", 500);
    assert_eq!((&horde["xp"], &horde["rating"]), (&200.into(), &"low".into()));
    assert_eq!(
        horde["rating_note"],
        "It is harder than its points say, since the foes take 8 turns to the party's 4."
    );
    let paper = fight(1, "2", 0);
    assert_eq!((&paper["xp"], &paper["rating"]), (&450.into(), &"beyond high".into()));
    assert!(paper["rating_note"].as_str().unwrap().starts_with("It is easier"), "{paper}");
}
