//! The solver and the sampler against their baselines.

use std::process::{Command, Stdio};

use skirmish::{Battle, Member, Method, OddsOptions, Player, Scenario, Side};

use crate::measure::{
    Result, duration, medians, odds_command, project_file, row, skip, timed, timed_process,
};

pub fn solve() -> Result<()> {
    let work = "The dragon duel with its three numbers tripled, whole process, against icepool";
    let mut icepool = || -> Result<f64> {
        let script = project_file("benches/baselines/dragon_duel_icepool.py");
        let printed = String::from_utf8(Command::new("python3").arg(script).output()?.stdout)?;
        Ok(printed.split_whitespace().nth(1).ok_or("no time was printed")?.parse()?)
    };
    if icepool().is_err() {
        skip(work, "it needs python3 with icepool");
        return Ok(());
    }
    let mut ours = odds_command(&project_file("benches/odds/long-duel.toml"), "--method exact");
    let [ours, theirs] = medians([&mut || timed_process(&mut ours), &mut icepool])?;
    let (times, ratio) = (against(ours, theirs), theirs / ours);
    row(work, &format!("{times}: {ratio:.0} times faster"), "1,000", ratio >= 1_000.0);
    Ok(())
}

pub fn against(ours: f64, theirs: f64) -> String {
    format!("{} against {}", duration(ours), duration(theirs))
}

fn sampling(case: &str, threads: u32) -> impl FnMut() -> Result<f64> + use<> {
    let flags = format!("--method sample --battles 1000000 --threads {threads}");
    let mut command = odds_command(&project_file(&format!("tests/cases/{case}.toml")), &flags);
    move || timed_process(&mut command)
}

fn against_c(case: &str, baseline: &str, most: f64) -> Result<()> {
    let work =
        format!("1,000,000 sampled battles of {case} on 1 thread, against C for that one battle");
    let folder = tempfile::tempdir()?;
    let (program, source) =
        (folder.path().join(baseline), project_file(&format!("benches/baselines/{baseline}.c")));
    if timed_process(Command::new("cc").args(["-O3", &source, "-o"]).arg(&program)).is_err() {
        skip(&work, "it needs a C compiler named cc");
        return Ok(());
    }
    let mut in_c = || timed_process(Command::new(&program).stdout(Stdio::null()));
    let [ours, theirs] = medians([&mut sampling(case, 1), &mut in_c])?;
    let measured = format!("{}: {:.2} times its time", against(ours, theirs), ours / theirs);
    row(&work, &measured, &format!("at most {most}"), ours / theirs <= most);
    Ok(())
}

pub fn sample() -> Result<()> {
    against_c("night-raid", "night_raid", 1.5)?;
    against_c("moves/owlbears", "owlbears", 2.0)?;
    let [one, two] = medians([&mut sampling("night-raid", 1), &mut sampling("night-raid", 2)])?;
    let measured = format!("{}: {:.2} times faster", against(two, one), one / two);
    row("night-raid on 2 threads, against 1", &measured, "1.7", one / two >= 1.7);

    let owlbears = Scenario::from_toml(include_str!("../../tests/cases/moves/owlbears.toml"))?;
    let options = OddsOptions::default().method(Method::Sample).battles(100_000).threads(1);
    let count = allocation_counter::measure(|| drop(owlbears.odds_with(&options))).count_total;
    let work = "Allocations in 100,000 sampled battles of owlbears, set-up and batches included";
    row(work, &count.to_string(), "none in a battle: far below 100,000", count < 20_000);
    Ok(())
}

pub fn scale() -> Result<()> {
    let turn_among = |warriors: u32| -> Result<_> {
        let army = Member::from(Player::default()).times(warriors);
        let scenario = Scenario::builder().add(Side::Party, army.clone()).add(Side::Foes, army);
        let scenario = scenario.build()?;
        // Nothing but the leader is left to chance, so every battle has as many turns.
        let mut battle = Battle::new(&scenario, 0);
        battle.play_to_end();
        let battles = 10_000_000 / battle.turn_count();
        let turns = (battles * battle.turn_count()) as f64;
        let options = OddsOptions::default().method(Method::Sample).battles(battles as u64);
        Ok(move || Ok(timed(|| scenario.odds_with(&options.threads(1)))? / turns))
    };
    let [many, few] = medians([&mut turn_among(100)?, &mut turn_among(10)?])?;
    let measured =
        format!("{:.1} ns against {:.1} ns: {:.2} times", many * 1e9, few * 1e9, many / few);
    row("A turn of 100 warriors a side, against 10", &measured, "at most 2", many / few <= 2.0);
    Ok(())
}
