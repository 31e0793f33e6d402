//! A command that is nearly right is told what was meant, and a save says what it did.

use crate::support::{Ran, Sandbox};

fn run(sandbox: &Sandbox, line: &str) -> Ran {
    sandbox.run(&Vec::from_iter(line.split(' ')))
}

#[test]
fn a_saved_balance_opens_without_the_content_that_it_was_found_with() {
    let sandbox = Sandbox::new();
    sandbox.write("bard.toml", "[[class]]\nname = 'Bard'\ndamage = '1d6'");
    sandbox.write("a.toml", "# Hi\n[party]\nclass = 'Bard'\n[foes]\nhit_points = 60");
    for (field, verb) in [
        ("foes.1.hit_points", "saved"),
        ("Bard.damage", "replaced"),
        ("Warrior.damage", "replaced"),
    ] {
        let ran = run(
            &sandbox,
            &format!("balance a.toml --content bard.toml --vary {field} --save b.toml --json"),
        );
        assert_eq!(ran.stderr, format!("{verb}: b.toml\n"));
        let [found, alone] = [ran, run(&sandbox, "odds b.toml --json")]
            .map(|ran| ran.json_lines()[0]["party_wins"].as_f64().unwrap());
        assert!((found - alone).abs() < 1e-9 && sandbox.read("b.toml").starts_with("# Hi\n"));
    }
    let same = run(&sandbox, "balance b.toml --vary party.1.soak=0..0 --save ./b.toml");
    assert_eq!(same.stderr, "unchanged: ./b.toml\n");
}

#[test]
fn standard_output_is_no_place_to_save() {
    let sandbox = Sandbox::new();
    for line in ["run dragon-duel --save -", "balance dragon-duel --vary health --save -"] {
        let ran = run(&sandbox, line);
        assert!(ran.code == Some(2) && ran.stderr.contains("the name of a file"), "{ran:?}");
        assert!(!sandbox.path("-").exists());
    }
}

#[test]
fn what_would_surprise_gets_a_note() {
    let sandbox = Sandbox::new();
    sandbox.write("bare.toml", "[party]\n[foes]\nname = 'Ulf'");
    for (line, note) in [
        (
            "odds dragon-duel --battles 10",
            "--battles was not used. To sample it, use --method sample",
        ),
        ("sweep dragon-duel --vary size --precision 1", "--precision was not used"),
        ("balance dragon-duel --vary size --target 0.75", "For 75%, write --target 75"),
        ("sweep dragon-duel --vary Dragon.damage", "with and without the weapon (now 9 to 27)"),
        ("balance bare.toml --vary Ulf.armor_class", "vary Ulf.dodge"),
    ] {
        let ran = run(&sandbox, line);
        assert!(ran.stderr.starts_with("note: ") && ran.stderr.contains(note), "{ran:?}");
        ran.ok();
    }
    let both =
        run(&sandbox, "sweep bare.toml --vary Ulf.armor_class=0..1 --vary Ulf.durability=0..1");
    assert_eq!(both.stderr, "");
}

#[test]
fn a_near_miss_names_what_was_meant() {
    let sandbox = Sandbox::new();
    sandbox.write("duel.toml", "");
    run(&sandbox, "run dragon-duel --save r.jsonl").ok();
    sandbox.write("long.jsonl", sandbox.read("r.jsonl") + &" ".repeat(2 << 20));
    run(&sandbox, "odds duel").fails_with("duel.toml?");
    run(&sandbox, "scenarios dragon").fails_with("did you mean \"dragon-duel\"?");
    run(&sandbox, "run r.jsonl").fails_with("use skirmish replay r.jsonl");
    run(&sandbox, "odds long.jsonl").fails_with("use skirmish replay long.jsonl");
    let ran = run(&sandbox, "odds dragon-duel --csv");
    assert!(ran.code == Some(2) && !ran.stderr.contains("-- --csv"), "{ran:?}");
}

#[test]
fn completions_offer_the_bundled_scenarios() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(
            Sandbox::new().run(&["completions", shell]).ok().contains("toll-bridge"),
            "{shell}"
        );
    }
}

#[test]
fn charts_and_margins_keep_to_ascii_when_asked() {
    let sandbox = Sandbox::new();
    for command in [
        "odds",
        "sensitivity",
        "balance --vary Witch.size",
        "sweep --vary Witch.size",
        "sweep --vary Witch.size --vary Witch.soak",
    ] {
        let line = format!("{command} night-raid --battles 200");
        assert!(!run(&sandbox, &line).ok().is_ascii(), "{line}");
        assert!(run(&sandbox, &format!("{line} --ascii")).ok().is_ascii(), "{line}");
    }
}
