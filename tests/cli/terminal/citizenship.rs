//! What goes wrong in terminals, where only a terminal shows it.

use rustix::process::{Pid, Signal, kill_process};
use skirmish::internals::screens::Mouse;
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
fn a_signal_restores_the_terminal_and_then_kills() {
    for (kind, name) in
        [(Signal::TERM, "Terminated"), (Signal::INT, "Interrupt"), (Signal::HUP, "Hangup")]
    {
        let (mut pty, _home) = at_home(&[]);
        signal(&pty, kind);
        assert!(pty.status().signal().is_some_and(|signal| signal.contains(name)));
        pty.assert_restored();
    }
}

#[test]
#[ignore = "it is the program that the next test runs"]
fn fault_on_the_alternate_screen() {
    let Ok(fault) = std::env::var("FAULT") else { return };
    let _modes = skirmish::internals::screens::Modes::enter(Mouse::Captured).unwrap();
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
        assert_eq!(pty.exit_code(), 1, "it failed or was hung up on, and did not panic");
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
    assert!(pty.look(|seen| !seen.parser.screen().alternate_screen()
        && !seen.parser.screen().bracketed_paste()
        && !seen.has_mouse()));
    pty.send("echo $((6 * 7))\n").wait_for("42");
    let left_behind = pty.look(|seen| seen.parser.screen().contents());
    assert!(!left_behind.contains("Hit points"), "{left_behind}");
    pty.send("fg\n").wait_for("Hit points");
    pty.wait_until(Seen::has_mouse).send("b").wait_for("Bob").send("\x03");
    pty.wait_until(|seen| !seen.parser.screen().alternate_screen());
}

#[test]
fn ctrl_z_does_not_stop_what_no_shell_could_continue() {
    let (mut pty, _home) = at_home(&[]);
    pty.send("2Bo").wait_for("Bo").send("\x1ab").wait_for("Bob");
    signal(&pty, Signal::TSTP);
    assert_eq!(pty.send("by").wait_for("Bobby").send("\x03").exit_code(), 0);
}

#[test]
fn without_an_alternate_screen_neither_the_shell_nor_the_last_frame_shows_through() {
    let (mut pty, _home) = at_home(&[]);
    pty.send("q").wait_until(|seen| has_sent(seen, "\x1b[?1049l"));
    let sent = pty.look(|seen| String::from_utf8_lossy(&seen.bytes).replace("\x1b[?1049h", ""));
    let mut console = vt100::Parser::new(24, 80, 0);
    console.process("shell text ".repeat(170).as_bytes());
    let (running, leaving) = sent.split_once("\x1b[?2004l").unwrap();
    console.process(running.as_bytes());
    let frame = console.screen().contents();
    assert!(frame.contains("q quit") && !frame.contains("shell"), "{frame}");
    console.process(leaving.replace("\x1b[?1049l", "").as_bytes());
    assert_eq!(console.screen().contents().trim(), "");
}

#[test]
fn a_burst_of_keys_is_read_to_its_end() {
    let (mut pty, _home) = at_home(&[]);
    pty.send("2").wait_for("Hit points");
    pty.send(&format!("{}\x15Last", "x".repeat(1_500))).wait_for("Last");
}

#[test]
fn a_key_close_behind_esc_does_not_answer_the_question_that_it_raises() {
    let (mut pty, _home) = at_home(&[]);
    pty.send("2Bo").wait_for("Bo").send("\x1bd").wait_for("Discard it");
    pty.send("sb").wait_for("Bob");
    assert_eq!(pty.send("\x1b\x03").exit_code(), 0);
}

#[test]
fn alt_edits_by_words_however_it_is_sent() {
    let (mut pty, _home) = at_home(&[]);
    pty.send("2Sir Robin Hood\x1b\x08Red\x1b\x7fBlue").wait_for("Sir Robin Blue");
    pty.send("\x1b\x1b[DTrue \x1bb\x1b[1;3DOld ").wait_for("Sir Old Robin True Blue");
}

#[test]
fn a_deleted_character_of_doubtful_width_leaves_nothing_behind() {
    for doubtful in ["👍🏽", "👨\u{200d}👩\u{200d}👧", "❤\u{fe0f}", "ｶﾞ", "😀"] {
        let (mut pty, _home) = at_home(&[]);
        pty.send("2<>").wait_for("<>").send(&format!("\x1b[D{doubtful}"));
        pty.wait_until(|seen| has_sent(seen, doubtful)).send("\x7f\x1b[C!").wait_for("<>!");
        let (mut clean, _home) = at_home(&[]);
        let row = |seen: &Seen| {
            let mut rows = seen.parser.screen().rows(0, 80).filter(|row| row.contains("Name"));
            rows.next().map(|row| row.trim_end().to_owned())
        };
        let is_whole =
            |seen: &Seen| seen.bytes.ends_with(b"H") && !seen.parser.screen().hide_cursor();
        let wanted = clean.send("2<>!").wait_for("<>!").wait_until(is_whole).look(row);
        assert!(wanted.is_some());
        pty.wait_until(|seen| row(seen) == wanted);
    }
}

#[test]
fn a_locale_without_utf8_gets_ascii() {
    let home = TempDir::new().unwrap();
    for (locale, is_ascii) in [("C", true), ("de_DE.ISO-8859-1", true), ("de_DE.utf8", false)] {
        let mut command = skirmish(home.path(), &[]);
        command.env("LC_ALL", locale);
        let mut pty = Pty::spawn(command, 80, 24);
        assert_eq!(pty.wait_for("q quit").look(|seen| seen.bytes.is_ascii()), is_ascii);
    }
}

#[test]
fn a_dumb_terminal_is_named_as_the_cause() {
    let home = TempDir::new().unwrap();
    let mut command = skirmish(home.path(), &[]);
    command.env("TERM", "dumb");
    assert_eq!(Pty::spawn(command, 80, 24).wait_for("TERM is \"dumb\"").exit_code(), 1);
}

#[test]
fn a_piped_log_has_colour_when_it_is_forced() {
    for force in ["1", ""] {
        let mut command = std::process::Command::new(crate::support::PROGRAM);
        command.args(["run", "dragon-duel"]).env("CLICOLOR_FORCE", force).env_remove("NO_COLOR");
        assert_eq!(command.output().unwrap().stdout.contains(&0x1b), force == "1");
    }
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

#[test]
fn a_stat_block_is_imported_though_the_terminal_does_not_mark_the_paste() {
    let block = include_str!("../../stat-blocks/heron.txt");
    for line_end in ["\r", "\n", "\r\n"] {
        let (mut pty, _home) = at_home(&[]);
        pty.send("7").wait_for("paste").send(&block.replace('\n', line_end));
        pty.wait_for("Gallows Heron").wait_for("Multiattack").send("\r").wait_for("1 saved");
    }
}
