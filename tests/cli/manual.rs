//! The examples in the manual work as shown.

use crate::commands::command_names;
use crate::support::Sandbox;

const FILES: &str = include_str!("../../docs/files.md");
const COMMANDS: &str = include_str!("../../docs/commands.md");

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(move |block| Some(block.strip_prefix(language)?.trim_start()))
}

#[test]
fn the_files_page_prints_what_it_shows() {
    run_examples(FILES);
}

#[test]
fn the_moves_page_prints_what_it_shows() {
    run_examples(include_str!("../../docs/moves.md"));
}

#[test]
fn the_pages_on_odds_and_balancing_print_what_they_show() {
    run_examples(include_str!("../../docs/odds.md"));
    run_examples(include_str!("../../docs/coach.md"));
    run_examples(include_str!("../../docs/balancing.md"));
}

fn run_examples(page: &str) {
    let sandbox = Sandbox::new();
    let mut unused = Vec::new();
    for block in blocks(page, "toml") {
        let name = block.lines().next().unwrap().strip_prefix("# ").unwrap();
        sandbox.write(name, block);
        unused.push(name);
    }
    assert!(blocks(page, "console").count() > 0);
    for example in blocks(page, "console").flat_map(|block| block.split("$ skirmish ").skip(1)) {
        let args = Vec::from_iter(example.lines().next().unwrap().split(' '));
        let ran = sandbox.run(&args);
        let shown = Vec::from_iter(example.lines().skip(1).filter(|line| *line != "..."));
        let printed = Vec::from_iter(ran.stdout.lines().chain(ran.stderr.lines()));
        assert!(
            shown.iter().all(|line| printed.contains(line)),
            "{args:?}\n{}",
            printed.join("\n")
        );
        assert!(ran.stderr.lines().all(|line| shown.contains(&line)), "{ran:?}");
        unused.retain(|name| !args.contains(name));
    }
    assert_eq!(unused, [""; 0]);
}

#[test]
fn the_commands_page_has_every_command() {
    for name in command_names(&Sandbox::new()) {
        assert!(COMMANDS.contains(&format!("| `{name}")), "{name}");
    }
}

#[test]
fn the_commands_page_has_every_json_key_of_a_battle() {
    let sandbox = Sandbox::new();
    let json =
        sandbox.run(&["run", &crate::support::case("hunter-and-witch"), "--seed=7", "--json"]);
    let json = json.ok() + &sandbox.run(&["bestiary", "--json"]).ok();
    let before_colons = json.match_indices("\":").map(|(end, _)| &json[..end]);
    for key in before_colons.map(|text| text.rsplit('"').next().unwrap()) {
        let pages = [COMMANDS, include_str!("../../docs/reference.md")];
        assert!(pages.iter().any(|page| page.contains(&format!("`{key}`"))), "{key}");
    }
}
