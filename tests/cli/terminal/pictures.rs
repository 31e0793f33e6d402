//! The README's pictures, taken from the real program.

use std::time::Duration;

use skirmish::internals::screens::OffscreenBattle;
use skirmish::{Battle, Scenario};
use tempfile::TempDir;
use vt100::{Parser, Screen};

use super::pty::{Pty, skirmish};
use super::svg::svg;
use crate::support::project_file;

fn save(name: &str, frames: &[(Screen, Duration)]) {
    std::fs::write(project_file(&format!("docs/pictures/{name}.svg")), svg(frames)).unwrap();
}

fn take(name: &str, (columns, rows): (u16, u16), keys: &str, sign: &str) {
    let home = TempDir::new().unwrap();
    let mut command = skirmish(home.path(), &[]);
    command.env("FORCE_COLOR", "truecolor");
    let mut pty = Pty::spawn(command, columns, rows);
    pty.wait_for("help").send(keys).wait_for(sign);
    // The odds are in once nothing has been drawn for a while.
    let mut drawn = 0;
    while std::mem::replace(&mut drawn, pty.look(|seen| seen.bytes.len())) != drawn {
        std::thread::sleep(Duration::from_secs(2));
    }
    save(name, &[(pty.look(|seen| seen.parser.screen().clone()), Duration::ZERO)]);
}

/// Films a battle from just after its first `skipped` turns. The clock is ours, so no frame is lost.
fn film(name: &str, (scenario, seed): (&str, u64), skipped: usize, seconds: u32) {
    const FRAMES_A_SECOND: u32 = 15;
    let (columns, rows, step) = (124, 38, Duration::from_secs(1) / FRAMES_A_SECOND);
    let (home, mut parser) = (TempDir::new().unwrap(), Parser::new(rows, columns, 0));
    let battle = Battle::new(&Scenario::bundled(scenario).unwrap(), seed);
    let mut screen = OffscreenBattle::new(battle, columns, rows, home.path()).unwrap();
    for key in "l".repeat(skipped).chars().chain([' ']) {
        parser.process(&screen.press(key).unwrap());
    }
    let frame = |_| {
        screen.finish_analysis();
        parser.process(&screen.wait(step).unwrap());
        (parser.screen().clone(), step)
    };
    // It opens as a blow lands, which is all that some viewers will show.
    save(name, &Vec::from_iter((0..seconds * FRAMES_A_SECOND).map(frame))[7..]);
}

#[test]
#[ignore = "it rewrites docs/pictures"]
fn take_the_pictures() {
    film("battle", ("moonfire", 1), 14, 12);
    let sally = "2Sally\rMagic User\r60\r\r\renhanced robe\r\r\rInvisibility\r";
    take("form", (104, 24), sally, "Property 2");
    take("lab", (104, 28), "6odragon-duel\rL3t75\r", "Make it");
}
