//! The small commands, and what all commands share.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{PROGRAM, Ran, Sandbox};

/// The commands that `--help` lists.
pub fn command_names(sandbox: &Sandbox) -> Vec<String> {
    let help = sandbox.run(&["--help"]).ok();
    let list = help.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0;
    let names = list.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    names.filter(|name| !["", "help"].contains(name)).map(str::to_owned).collect()
}

#[test]
fn the_help_of_every_command_has_an_example() {
    let sandbox = Sandbox::new();
    let names = command_names(&sandbox);
    assert!(names.iter().any(|name| name == "completions"));
    for name in names {
        let help = sandbox.run(&[&name, "--help"]).ok();
        let example = help.split_once("\nExample").unwrap().1;
        assert!(example.contains(&format!("  skirmish {name}")), "{help}");
    }
}

#[test]
fn the_version_is_that_of_the_package() {
    let expected = concat!("skirmish ", env!("CARGO_PKG_VERSION"), "\n");
    assert_eq!(Sandbox::new().run(&["--version"]).ok(), expected);
}

#[test]
fn completions_are_printed_for_each_shell() {
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        let script = Sandbox::new().run(&["completions", shell]).ok();
        assert!(script.contains("bestiary") && script.contains("no-animation"), "{shell}");
    }
}

#[test]
fn a_wrong_command_line_exits_with_2_and_names_the_cause() {
    for (line, cause) in [
        ("runn", "'run'"),
        ("run", "<SCENARIO>"),
        ("run night-raid --seed 9007199254740992", "from 0 to 9,007,199,254,740,991"),
        ("bestiary --seed -1", "a seed must be"),
        ("classic --damage 1,101", "a blow must be a whole number from 1 to 100"),
    ] {
        let ran = Sandbox::new().run(&Vec::from_iter(line.split(' ')));
        assert!(
            ran.code == Some(2) && ran.stdout.is_empty() && ran.stderr.contains(cause),
            "{ran:?}"
        );
    }
}

#[test]
fn a_reader_that_leaves_early_ends_the_program_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("long.toml", "[party]\ncount = 50\ndamage = 0\n[foes]\ndamage = 0");
    for args in [&["run", "long.toml"][..], &["run", "long.toml", "--json"]] {
        let mut command = sandbox.command(PROGRAM);
        let mut child =
            command.args(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert_eq!((ran.code, ran.stderr.as_str()), (Some(0), ""));
    }
}

#[test]
fn every_listed_scenario_prints_as_a_file_that_plays_the_same() {
    let sandbox = Sandbox::new();
    let list = sandbox.run(&["scenarios"]).ok();
    assert!(list.contains("fred-and-sally"));
    for name in list.lines().map(|line| line.split(' ').next().unwrap()) {
        let file = sandbox.run(&["scenarios", name]).ok();
        let from_file = sandbox.feed(&["run", "-", "--seed", "1"], file).ok();
        assert_eq!(from_file, sandbox.run(&["run", name, "--seed", "1"]).ok());
    }
    sandbox.run(&["scenarios", "dragon-dual"]).fails_with("did you mean \"dragon-duel\"?");
}

#[test]
fn the_scenarios_are_listed_as_json_with_their_odds() {
    let list = Sandbox::new().run(&["scenarios", "--json"]).json_lines().remove(0);
    let duel = list.as_array().unwrap().iter().find(|one| one["name"] == "dragon-duel").unwrap();
    assert_eq!(duel["method"], "exact");
    assert!((duel["party_wins"].as_f64().unwrap() - 0.54865).abs() < 1e-4);
}

#[test]
fn the_bestiary_describes_one_of_each_family_and_its_attack() {
    let sandbox = Sandbox::new();
    let text = sandbox.run(&["bestiary", "--seed", "7"]).ok();
    assert_ne!(text.replace("seed 7", "seed 8"), sandbox.run(&["bestiary", "--seed", "8"]).ok());
    let json = sandbox.run(&["bestiary", "--seed", "7", "--json"]).json_lines().remove(0);
    let entries = json.as_array().unwrap();
    assert!(
        entries.iter().map(|one| &one["creature"]).eq(&["Zombie", "Vampire", "Monster", "Witch"])
    );
    for (one, description) in entries.iter().zip(text.split("\n\n").skip(1)) {
        let how = if one["attack"]["weapon_used"].as_bool().unwrap() { "with" } else { "without" };
        let mut expected = format!(
            "<creature> - type = <type>, weakness = <weakness>, attackStrength = <attack_strength>, \
             boss = <boss>, size = <size>, health = <health>, life = true\n\
             Weapon - name = <weapon>, strength = <weapon_strength>\n\
             It attacks {how} its weapon, and the hunter loses {} health",
            one["attack"]["damage"]
        );
        for (key, value) in one.as_object().unwrap() {
            expected = expected.replace(&format!("<{key}>"), value.to_string().trim_matches('"'));
        }
        assert_eq!(description.trim_end(), expected);
    }
}

#[test]
fn later_content_files_win_and_their_errors_name_them() {
    let sandbox = Sandbox::new();
    let ghost = "[[family]]\nname = 'Ghost'\ntypes = ['Shade']\nweaknesses = ['Iron']";
    sandbox.write("a.toml", format!("{ghost}\nweapon = 'Chain'"));
    sandbox.write("b.toml", format!("{ghost}\nweapon = 'Lantern'"));
    sandbox.write("c.toml", ghost);
    let text = sandbox.run(&["bestiary", "--content", "a.toml", "--content", "b.toml"]).ok();
    assert!(text.contains("Lantern") && !text.contains("Chain"));
    let ran = sandbox.run(&["--content", "c.toml", "scenarios"]);
    ran.fails_with("c.toml, line 1: a family needs the key weapon");
}

#[test]
fn content_files_add_up_on_both_sides_of_the_command() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", "[[class]]\nname = 'Monk'\ndamage = 1");
    sandbox.write("b.toml", "[[class]]\nname = 'Nun'\ndamage = 50");
    let args = ["--content", "a.toml", "run", "-", "--content", "b.toml"];
    let log = sandbox.feed(&args, "party.class = 'Monk'\nfoes.class = 'Nun'").ok();
    assert!(log.ends_with("The foes win in round 2.\n"));
}
