use std::fs;

use crate::support::{Sandbox, case};

const SAVE: [&str; 6] = ["run", "night-raid", "--seed", "1", "--save", "x.jsonl"];

#[test]
fn a_replay_prints_what_run_printed() {
    let sandbox = Sandbox::new();
    let names = ["night-raid", "own-class", "goblin-ambush", "rolled-vampire", "pair-in-the-crypt"];
    for (seed, name) in (0..40).zip(names.iter().cycle()) {
        let (scenario, seed) = (case(name), seed.to_string());
        let run =
            |flags: &[&str]| sandbox.run(&[&["run", &scenario, "--seed", &seed], flags].concat());
        assert_eq!(
            run(&["--save", "x.jsonl"]).ok(),
            sandbox.run(&["replay", "x.jsonl", "--print"]).ok()
        );
        assert_eq!(
            run(&["--json"]),
            sandbox.feed(&["replay", "-", "--json"], sandbox.read("x.jsonl"))
        );
    }
}

#[test]
fn a_replay_needs_no_other_file_and_no_content_changes_it() {
    let sandbox = Sandbox::new();
    let warrior = |damage| format!("[[class]]\nname = 'Warrior'\ndamage = '{damage}'");
    sandbox.write("own.toml", warrior("3d7"));
    let log = sandbox.run(&[&SAVE[..], &["--content", "own.toml"]].concat()).ok();
    assert!(log.contains("3d7"));
    assert_eq!(sandbox.run(&["replay", "x.jsonl", "--print"]).ok(), log);
    sandbox.write("own.toml", warrior("1d2"));
    assert_eq!(sandbox.run(&["replay", "x.jsonl", "--print", "--content", "own.toml"]).ok(), log);
}

#[test]
fn what_is_not_a_whole_replay_is_refused_and_not_saved_over() {
    let sandbox = Sandbox::new();
    sandbox.run(&SAVE).ok();
    let whole = sandbox.read("x.jsonl");
    for (text, cause) in [
        (whole[..whole.len() - 60].to_owned(), "it is cut short"),
        (whole.replace("Sally", "Molly"), "its checksum is wrong"),
        (whole.replace("Sally", "\\\\u001b[2J"), "the control character U+001B"),
        (whole.replace("\"version\":3", "\"version\":4"), "it is of version 4"),
        (fs::read_to_string(case("plain-duel")).unwrap(), "does not begin as a replay"),
    ] {
        sandbox.write("x.jsonl", &text);
        let ran = sandbox.run(&["replay", "x.jsonl", "--print"]);
        ran.fails_with(cause);
        assert_eq!(ran.stdout, "");
        sandbox.run(&SAVE).fails_with("the file was left as it is");
        assert_eq!(sandbox.read("x.jsonl"), text);
    }
}

#[test]
fn a_save_into_a_missing_folder_says_so() {
    let ran = Sandbox::new().run(&["run", "night-raid", "--save", "gone/x.jsonl"]);
    ran.fails_with("gone/x.jsonl: cannot save it");
}

#[cfg(unix)]
#[test]
fn a_run_that_is_killed_halfway_through_its_save_leaves_the_old_replay() {
    let sandbox = Sandbox::new();
    sandbox.run(&SAVE).ok();
    let old = sandbox.read("x.jsonl");
    // The system kills a process at the write that passes this limit on file sizes.
    let script = "ulimit -c 0; ulimit -f 1; exec \"$0\" run night-raid --seed 2 --save x.jsonl";
    let killed = sandbox.command("sh").args(["-c", script, crate::support::PROGRAM]).output();
    assert_eq!(killed.unwrap().status.code(), None);
    assert_eq!(sandbox.read("x.jsonl"), old);
}

#[cfg(unix)]
#[test]
fn a_save_into_a_read_only_folder_says_so() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    use crate::support::{PROGRAM, Ran};

    const NOBODY: u32 = 65534;
    let sandbox = Sandbox::new();
    let allow = |mode| fs::set_permissions(sandbox.path(""), PermissionsExt::from_mode(mode));
    let mut command = sandbox.command(PROGRAM);
    // Root may write anywhere, so the program runs as nobody, from where nobody can reach it.
    if sandbox.path("").metadata().unwrap().uid() == 0 {
        assert!(sandbox.command("cp").args([PROGRAM, "copy"]).status().unwrap().success());
        command = sandbox.command(sandbox.path("copy"));
        command.uid(NOBODY);
    }
    allow(0o555).unwrap();
    let ran = Ran::from(command.args(SAVE).output().unwrap());
    allow(0o755).unwrap();
    ran.fails_with("x.jsonl: cannot save it: Permission denied");
}
