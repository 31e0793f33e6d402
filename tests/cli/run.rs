use serde_json::{Value, json};

use crate::support::{Sandbox, case};

fn events(name: &str, seed: &str) -> Vec<Value> {
    Sandbox::new().run(&["run", &case(name), "--seed", seed, "--json"]).json_lines()
}

#[test]
fn the_plain_duel_is_won_in_round_6() {
    let log = Sandbox::new().run(&["run", &case("plain-duel")]).ok();
    assert!(log.ends_with("Zed dies.\nThe party wins in round 6.\n"), "{log}");
    assert!(!log.contains('\u{1b}'));
}

#[test]
fn a_battle_without_a_seed_shows_a_short_one_that_repeats_it() {
    let sandbox = Sandbox::new();
    let log = sandbox.run(&["run", "night-raid"]).ok();
    let seed = log.split_once("(seed ").unwrap().1.split_once(')').unwrap().0;
    assert!(seed.len() <= 5);
    assert_eq!(sandbox.run(&["run", "night-raid", "--seed", seed]).ok(), log);
}

/// These hold on every platform. If they change, so does the battle that every seed gives.
#[test]
fn seeded_battles_are_pinned() {
    for (name, seed, winner, rounds, total_damage) in [
        ("dragon-duel", "7", "party", 12, 264),
        ("night-raid", "4821", "foes", 11, 425),
        ("rolled-vampire", "0", "foes", 7, 76),
        ("goblin-ambush", "9007199254740991", "party", 3, 32),
    ] {
        let events = events(name, seed);
        let end = json!({"event": "end", "winner": winner, "rounds": rounds});
        let damage: u64 = events.iter().filter_map(|event| event["damage"].as_u64()).sum();
        assert_eq!((events.last(), damage), (Some(&end), total_damage), "{name}");
    }
}

#[test]
fn json_has_the_promised_keys() {
    let (duel, hunt) = (events("plain-duel", "7"), events("hunter-and-witch", "7"));
    for (found, expected) in [
        (&duel[0], json!({"event": "start", "version": 1, "seed": 7, "first": "party"})),
        (&duel[0]["combatants"][1], json!({"id": 1, "name": "Zed", "side": "foes"})),
        (&duel[1], json!({"event": "attack", "round": 1, "turn": 1, "actor": "Wren"})),
        (&duel[1], json!({"actor_id": 0, "target": "Zed", "target_id": 1, "avoided": false})),
        (&duel[1], json!({"damage": 10, "modifiers": ["vulnerable"], "hit_points_left": 45})),
        (&hunt[1], json!({"event": "expose", "actor": "Ash", "target": "Witch"})),
        (&hunt[3], json!({"base": 10, "damage": 20, "modifiers": ["vulnerable", "weakness"]})),
        (&hunt[11], json!({"event": "drink", "healed": 25, "potions_left": 1})),
    ] {
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(found[key], *value, "{key} in {found}");
        }
    }
    assert!(events("sword-and-spell", "1").iter().any(|event| event["event"] == "prepare"));
}

#[test]
fn a_draw_from_standard_input_has_no_winner() {
    let ran = Sandbox::new().feed(&["run", "-", "--json"], "round_limit = 2\n[party]\n[foes]");
    assert_eq!(ran.json_lines()[5], json!({"event": "end", "winner": null, "rounds": 2}));
}

#[test]
fn a_file_wins_over_a_bundled_scenario_of_its_name() {
    let sandbox = Sandbox::new();
    sandbox.write("night-raid", "name = 'Mine'\n[party]\n[foes]");
    assert!(sandbox.run(&["run", "night-raid"]).ok().starts_with("Mine"));
}

#[test]
fn a_scenario_that_cannot_be_read_gets_one_line() {
    let sandbox = Sandbox::new();
    sandbox.write("typo.toml", "[[party]]\nclas = 'Mage'");
    sandbox.run(&["run", "typo.toml"]).fails_with("typo.toml, line 2: \"clas\" is not a key");
    sandbox.run(&["run", "gone.toml"]).fails_with("gone.toml: cannot read it");
    sandbox.run(&["run", "."]).fails_with(".: cannot read it");
    sandbox.run(&["run", "nite-raid"]).fails_with("did you mean \"night-raid\"?");
    sandbox.feed(&["run", "-"], "#".repeat(2 << 20)).fails_with("standard input: it is larger");
}

#[test]
fn a_warning_goes_to_standard_error_and_the_battle_goes_on() {
    let ran = Sandbox::new().feed(&["run", "-"], "[party]\narmor.armor_class = 50\n[foes]");
    assert!(ran.stderr.starts_with("warning: standard input, line 2: armor without durability"));
    assert!(ran.ok().contains("in round 17"));
}

#[test]
fn an_escape_sequence_in_a_file_never_reaches_the_terminal() {
    let sandbox = Sandbox::new();
    for escape in ["\u{1b}[2J", "\\u001b[2J", "\u{9b}2J", "\u{202e}"] {
        for line in ["name = \"@\"", "\"@\" = 1", "damage = \"@\"", "armor.type = \"@\"", "@"] {
            sandbox.write("x.toml", format!("[foes]\n[party]\n{}", line.replace('@', escape)));
            let ran = sandbox.run(&["run", "x.toml"]);
            ran.fails_with("line 3");
            assert!(
                ran.stdout.is_empty() && ran.stderr.is_ascii() && !ran.stderr.contains('\u{1b}')
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn the_log_has_colour_on_a_terminal_unless_that_is_turned_off() {
    use std::io::{BufRead, BufReader};

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    for (no_color, is_colored) in [("", true), ("1", false)] {
        let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(crate::support::PROGRAM);
        command.args(["run", &case("plain-duel")]);
        command.env("TERM", "xterm");
        command.env("NO_COLOR", no_color);
        let mut child = terminal.slave.spawn_command(command).unwrap();
        drop(terminal.slave);
        let lines = BufReader::new(terminal.master.try_clone_reader().unwrap()).lines();
        let last = lines.map_while(Result::ok).find(|line| line.contains("wins")).unwrap();
        assert_eq!(last.contains('\u{1b}'), is_colored, "{last}");
        assert!(child.wait().unwrap().success());
    }
}
