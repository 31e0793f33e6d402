//! Finding encounters among 300 monsters. `STAT_BLOCKS=FILE` repeats another list than the tests' own.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::import::stat_blocks;
use crate::measure::{Result, duration, medians, row, timed_process};

pub fn encounter() -> Result<()> {
    let home = tempfile::tempdir()?;
    let skirmish = |args: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_skirmish"));
        command.args(args).env("SKIRMISH_HOME", home.path()).current_dir(home.path());
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command
    };
    std::fs::write(home.path().join("book.json"), stat_blocks(300)?)?;
    timed_process(&mut skirmish(&["import", "book.json", "--save"]))?;
    for (question, target) in [("party_wins", "90"), ("anyone_drops", "50")] {
        let party = ["--party", "Wayfarers 5"];
        let mut search = skirmish(&["encounter", "--json", "--for", question, "--target", target]);
        let offers = search.args(party).stdout(Stdio::piped()).output()?.stdout;
        let offers: Value = serde_json::from_slice(&offers)?;
        let mut odds = skirmish(&["odds", "--foes", offers[0]["foes"].as_str().ok_or("no offer")?]);
        odds.args(party);
        search.stdout(Stdio::null());
        let [searching, one] =
            medians([&mut || timed_process(&mut search), &mut || timed_process(&mut odds)])?;
        let ratio = searching / one;
        let work =
            format!("`encounter` over 300 for {question} {target}%, against `odds` of its answer");
        let measured = format!("{} against {}, {ratio:.1}x", duration(searching), duration(one));
        row(&work, &measured, "20x", ratio <= 20.0);
    }
    Ok(())
}
