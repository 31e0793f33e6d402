//! What goes wrong in terminals, where only a terminal shows it.

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use super::pty::{Pty, Seen, program, skirmish};

fn at_home(args: &[&str]) -> (Pty, TempDir) {
    let home = TempDir::new().unwrap();
    let mut pty = Pty::spawn(skirmish(home.path(), args), 80, 24);
    pty.wait_for("q quit");
    (pty, home)
}

pub fn signal(pty: &Pty, signal: Signal) {
    kill_process(Pid::from_raw(pty.child.process_id().unwrap() as i32).unwrap(), signal).unwrap();
}

fn has_sent(seen: &Seen, code: &str) -> bool {
    String::from_utf8_lossy(&seen.bytes).contains(code)
}

#[test]
fn the_terminal_is_restored_after_ctrl_c_in_a_form() {
    let (mut pty, _home) = at_home(&[]);
    assert_eq!(pty.send("2Bo").wait_for("Bo").send("\x03").exit_code(), 0);
    pty.assert_restored();
}

#[test]
fn the_terminal_is_restored_after_a_signal() {
    for kind in [Signal::TERM, Signal::INT, Signal::HUP, Signal::QUIT] {
        let (mut pty, _home) = at_home(&[]);
        signal(&pty, kind);
        pty.exit_code();
        pty.assert_restored();
    }
}

#[test]
#[ignore = "it is the program that the next test runs"]
fn fault_on_the_alternate_screen() {
    let Ok(fault) = std::env::var("FAULT") else { return };
    let _modes = skirmish::internals::screens::Modes::enter().unwrap();
    match fault.as_str() {
        "panic" => panic!("a fault"),
        "worker" => _ = std::thread::spawn(|| panic!("a fault")).join(),
        _ => {}
    }
}

#[test]
fn the_terminal_is_restored_after_a_panic_or_an_early_return() {
    let home = TempDir::new().unwrap();
    for (fault, code) in [("panic", 101), ("worker", 101), ("error", 0)] {
        let mut command = program(std::env::current_exe().unwrap(), home.path());
        command.args(["fault_on_the_alternate_screen", "--ignored", "--nocapture"]);
        command.env("FAULT", fault);
        let mut pty = Pty::spawn(command, 80, 60);
        assert_eq!(pty.exit_code(), code);
        pty.wait_until(|seen| has_sent(seen, "\x1b[?1049h"));
        pty.wait_for(if code == 0 { "1 passed" } else { "a fault" }).assert_restored();
    }
}

#[test]
fn the_program_ends_when_its_window_closes_with_or_without_a_sighup() {
    for is_told in [true, false] {
        let home = TempDir::new().unwrap();
        let mut command = skirmish(home.path(), &[]);
        command.set_controlling_tty(is_told);
        let mut pty = Pty::spawn(command, 80, 24);
        // Closing sends a line break, which in a form starts nothing that would notice by drawing.
        pty.wait_for("q quit").send("2").wait_for("Player").hang_up();
        assert!(pty.exit_code() <= 1, "it did not panic");
    }
}

#[test]
fn ctrl_z_suspends_and_fg_repaints() {
    let home = TempDir::new().unwrap();
    let mut shell = program("/bin/sh", home.path());
    shell.arg("-i");
    shell.env("GAME", env!("CARGO_BIN_EXE_skirmish"));
    let mut pty = Pty::spawn(shell, 80, 24);
    pty.send("\"$GAME\"\n").wait_for("q quit").send("2Bo").wait_for("Bo");
    pty.send("\x1a").wait_for("Stopped");
    assert!(
        pty.look(|seen| !seen.parser.screen().alternate_screen()
            && !seen.parser.screen().bracketed_paste())
    );
    pty.send("echo $((6 * 7))\n").wait_for("42").send("fg\n").wait_for("Hit points");
    pty.send("b").wait_for("Bob").send("\x03");
    pty.wait_until(|seen| !seen.parser.screen().alternate_screen());
}

#[test]
fn resizing_through_nothing_and_back_repaints() {
    let (mut pty, _home) = at_home(&[]);
    pty.send("?").wait_for("Help").resize(40, 10).wait_for("Too small");
    pty.resize(0, 0).resize(1, 1).resize(120, 40).wait_for("Suspend to the shell");
}

#[test]
fn a_pasted_line_break_does_not_submit_the_form() {
    let (mut pty, _home) = at_home(&[]);
    assert!(pty.look(|seen| seen.parser.screen().bracketed_paste()));
    pty.send("2\x1b[200~Sir\r\nRobin\r\x1b[201~!").wait_for("Sir Robin!");
}

#[test]
fn the_cursor_stands_after_wide_characters() {
    let (mut pty, _home) = at_home(&[]);
    pty.send("2勇者!").wait_until(|seen| {
        let (screen, (row, column)) =
            (seen.parser.screen(), seen.parser.screen().cursor_position());
        column > 0 && screen.cell(row, column - 1).is_some_and(|cell| cell.contents() == "!")
    });
}

#[test]
fn a_key_that_changes_nothing_draws_nothing() {
    let count = |keys: &str| {
        let (mut pty, _home) = at_home(&["--ascii"]);
        pty.wait_until(|seen| seen.parser.screen().hide_cursor());
        for key in keys.chars() {
            pty.send(&key.to_string());
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        pty.send("q").wait_until(|seen| !seen.parser.screen().alternate_screen());
        // Each frame ends by hiding the cursor.
        pty.look(|seen| String::from_utf8_lossy(&seen.bytes).matches("\x1b[?25l").count())
    };
    assert_eq!((count(""), count("zzzz")), (1, 1));
}

#[test]
fn the_mouse_is_left_to_the_terminal() {
    let (mut pty, _home) = at_home(&[]);
    pty.send("\r").wait_for("Round 1");
    assert_eq!(
        pty.look(|seen| seen.parser.screen().mouse_protocol_mode()),
        vt100::MouseProtocolMode::None
    );
}

#[test]
fn no_color_sends_no_colour_and_keeps_the_selection() {
    let home = TempDir::new().unwrap();
    let mut command = skirmish(home.path(), &[]);
    command.env("NO_COLOR", "1");
    let mut pty = Pty::spawn(command, 80, 24);
    pty.wait_for("q quit").look(|seen| {
        let cells = (0..24)
            .flat_map(|row| (0..80).filter_map(move |at| seen.parser.screen().cell(row, at)));
        let selected: String =
            cells.filter(|cell| cell.inverse()).map(|cell| cell.contents()).collect();
        assert_eq!(selected.trim(), "Watch a battle");
        assert!(!has_sent(seen, "[38;") && !has_sent(seen, "48;"));
    });
}

#[test]
fn ascii_sends_only_ascii() {
    let (mut pty, _home) = at_home(&["--ascii", "--no-animation"]);
    pty.send("\r").wait_for("Round 1").send("e").wait_for("Summary");
    assert!(pty.look(|seen| seen.bytes.is_ascii()));
}

#[test]
fn without_a_terminal_it_names_the_command_to_use() {
    let place = crate::support::Sandbox::new();
    for args in [&[][..], &["play", "dragon-duel"], &["hunt"]] {
        place.run(args).fails_with("skirmish run");
    }
}
