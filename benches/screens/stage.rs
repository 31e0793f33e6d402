//! The frames of an animated battle, from the tick of the clock to the bytes for the terminal.

use std::time::Duration;

use skirmish::internals::screens::OffscreenBattle;
use skirmish::{Battle, Scenario};
use tempfile::TempDir;

use crate::{milliseconds, percentile, report};

const COLUMNS: u16 = 200;
const ROWS: u16 = 55;
const FRAME: Duration = Duration::from_micros(16_667);

/// Six against six, with areas, wards and conditions.
fn scenario() -> Scenario {
    let heroes = [
        ("Warrior", "Bulwark"),
        ("Warrior", "Berserker"),
        ("Wizard", "Pyromancer"),
        ("Wizard", "Frost Warden"),
        ("Hunter", "Marksman"),
        ("Cleric", "Mender"),
    ];
    let foes = [
        ("Zombie", "Acid Burst"),
        ("Vampire", "Thirst"),
        ("Monster", "Howl"),
        ("Monster", "Dragonfire"),
        ("Witch", "Hex"),
        ("Witch", "Falling Star"),
    ];
    let heroes = heroes.map(|(class, set)| {
        format!("[[party]]\nclass = '{class}'\nhit_points = 300\nmove_set = '{set}'\n")
    });
    let foes = foes.map(|(family, set)| {
        format!("[[foes]]\ncreature = '{family}'\nhealth = 300\nmove_set = '{set}'\n")
    });
    Scenario::from_toml(&(heroes.concat() + &foes.concat())).unwrap()
}

/// How many cells `bytes` write to.
fn cells_written(bytes: &[u8]) -> usize {
    let text = String::from_utf8_lossy(bytes);
    let after_code = |part: &str| {
        part.split_once(['m', 'H', 'l', 'h']).map_or(0, |(_, rest)| rest.chars().count())
    };
    text.split('\x1b').map(after_code).sum()
}

pub fn measure() {
    let (home, mut terminal) = (TempDir::new().unwrap(), vt100::Parser::new(ROWS, COLUMNS, 0));
    let mut screen =
        OffscreenBattle::new(Battle::new(&scenario(), 1), COLUMNS, ROWS, home.path()).unwrap();
    // Far enough in for the log to be as long as a frame ever looks at.
    for key in "l".repeat(160).chars().chain([' ']) {
        terminal.process(&screen.press(key).unwrap());
    }
    let (mut times, mut written, mut changed) = (Vec::new(), 0, 0);
    for _ in 0..1_200 {
        let (before, mut bytes) = (terminal.screen().clone(), Vec::new());
        times.push(milliseconds(|| bytes = screen.wait(FRAME).unwrap()));
        terminal.process(&bytes);
        let cells = (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column)));
        changed +=
            cells.filter(|&(y, x)| before.cell(y, x) != terminal.screen().cell(y, x)).count();
        written += cells_written(&bytes);
    }
    assert!(terminal.screen().contents().contains("playing"), "the battle ended too soon");
    let (frames, limit) = (times.len(), FRAME.as_secs_f64() * 1e3 / 4.0);
    let work = "An animated frame, 6 against 6, at 200x55";
    report(&format!("{work}, median"), percentile(times.clone(), 50), limit, "ms");
    report("The same, 99th percentile", percentile(times, 99), limit, "ms");
    let work = format!("Cells written for each that changed, of {} a frame", changed / frames);
    report(&work, written as f64 / changed as f64, 1.0, "times");
}
