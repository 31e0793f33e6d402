//! Colours and the mouse, as a terminal meets them.

use tempfile::TempDir;
use vt100::Color;

use super::pty::{Pty, Seen, skirmish};

const QUESTION: &str = "\x1b]11;?";

fn at_home(args: &[&str], variables: &[(&str, &str)]) -> (Pty, TempDir) {
    let home = TempDir::new().unwrap();
    let mut command = skirmish(home.path(), args);
    variables.iter().for_each(|(name, value)| command.env(name, value));
    let mut pty = Pty::spawn(command, 80, 24);
    pty.wait_for("q quit");
    (pty, home)
}

fn paper(seen: &Seen) -> Color {
    seen.parser.screen().cell(0, 0).unwrap().bgcolor()
}

fn is_light(seen: &Seen) -> bool {
    matches!(paper(seen), Color::Rgb(200.., ..) | Color::Idx(230 | 231 | 253..))
}

fn was_asked(seen: &Seen) -> bool {
    String::from_utf8_lossy(&seen.bytes).contains(QUESTION)
}

#[test]
fn it_uses_as_many_colours_as_the_terminal_has() {
    let paper_with = |variable| at_home(&[], &[variable]).0.look(paper);
    assert!(matches!(paper_with(("COLORTERM", "truecolor")), Color::Rgb(..)));
    assert!(matches!(paper_with(("TERM", "xterm-256color")), Color::Idx(16..)));
    assert_eq!(paper_with(("TERM", "xterm")), Color::Default);
    let under_tmux = [("TERM", "tmux-256color"), ("COLORTERM", "truecolor")];
    assert!(matches!(at_home(&[], &under_tmux).0.look(paper), Color::Rgb(..)));
}

#[test]
fn an_answer_about_the_background_counts_however_late_and_costs_no_key() {
    for ending in ["\x07", "\x1b\\"] {
        let (mut pty, _home) = at_home(&[], &[]);
        assert!(pty.look(|seen| was_asked(seen) && !is_light(seen)));
        pty.send("2Bo").wait_for("Bo").send(&format!("\x1b]11;rgb:ffff/fafa/f0f0{ending}b!"));
        pty.wait_for("Bob!").wait_until(is_light);
    }
}

#[test]
fn a_theme_that_is_given_is_used_without_asking() {
    let (pty, _home) = at_home(&["--theme", "light"], &[]);
    assert!(pty.look(|seen| is_light(seen) && !was_asked(seen)));
}

#[test]
fn a_double_click_opens_an_entry_and_the_mouse_is_given_back_at_the_end() {
    let (mut pty, _home) = at_home(&[], &[]);
    let rows = pty.look(|seen| Vec::from_iter(seen.parser.screen().rows(0, 80)));
    let row = rows.iter().position(|row| row.contains("Bestiary")).unwrap() + 1;
    let click = format!("\x1b[<0;40;{row}M\x1b[<0;40;{row}m");
    pty.wait_until(Seen::has_mouse).send(&click.repeat(2)).wait_for("Families");
    assert_eq!(pty.send("q").exit_code(), 0);
    pty.assert_restored();
}

#[test]
fn no_mouse_leaves_it_to_the_terminal() {
    let (pty, _home) = at_home(&["--no-mouse"], &[]);
    assert!(!pty.look(Seen::has_mouse));
}
