use tempfile::TempDir;

use super::pty::{Pty, skirmish};

#[test]
fn fred_and_sally_are_typed_in_tried_and_set_to_duel_and_the_terminal_is_left_as_it_was() {
    let home = TempDir::new().unwrap();
    let mut pty = Pty::spawn(skirmish(home.path(), &[]), 80, 24);
    pty.wait_for("Two players");
    assert_ne!(pty.settings(), pty.settings_before);

    pty.send("3Fred\rFighter\r100\r\r\rplate mail\r10\r100\rWalk on water\r\r")
        .wait_for("Fred is ready");
    pty.send("Sally\rMagic User\r60\r\r\renhanced robe\r40\r200\rInvisibility\rFlight\r\r");
    pty.wait_for("Fred against Sally").wait_for("Party <0.1%");

    pty.send("t++++++").wait_for("You are dead").wait_for("The trial is over");
    pty.send("\x1b").wait_for("Watch the duel").send("w++++++").wait_for("The foes win in round");
    assert_eq!(pty.wait_for("Summary").send("q").exit_code(), 0);
    pty.assert_restored();
}

#[test]
fn one_key_starts_a_battle() {
    let home = TempDir::new().unwrap();
    Pty::spawn(skirmish(home.path(), &[]), 80, 24)
        .wait_for("Watch a battle")
        .send("\r")
        .wait_for("Fred hits");
}

#[test]
fn a_hunt_outlives_a_kill() {
    let home = TempDir::new().unwrap();
    let mut pty = Pty::spawn(skirmish(home.path(), &["hunt", "--seed", "3"]), 80, 24);
    pty.wait_for("Who goes out?").send("\x13\r").wait_for("your move").send("g").wait_for("guards");
    super::citizenship::signal(&pty, rustix::process::Signal::KILL);
    pty.exit_code();
    Pty::spawn(skirmish(home.path(), &["hunt"]), 80, 24).wait_for("night 1").wait_for("guards");
}
