use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::windows::Console;
use super::{Input, paste, unix};
use crate::app::Key;

const CONTROL_ALT: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);

fn press(code: KeyCode, modifiers: KeyModifiers) -> Event {
    Event::Key(KeyEvent::new(code, modifiers))
}

fn release(code: KeyCode) -> Event {
    Event::Key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, KeyEventKind::Release))
}

fn codes(text: &str) -> impl Iterator<Item = KeyCode> {
    text.chars().map(|c| match c {
        '\x1b' => KeyCode::Esc,
        '\r' => KeyCode::Enter,
        c => KeyCode::Char(c),
    })
}

fn on_unix(text: &str) -> Vec<Input> {
    unix::translate(&Vec::from_iter(codes(text).map(|code| press(code, KeyModifiers::NONE))))
}

fn on_windows(text: &str) -> Vec<Input> {
    let events = codes(text).flat_map(|code| [press(code, KeyModifiers::NONE), release(code)]);
    Console::default().translate(&Vec::from_iter(events))
}

#[test]
fn control_with_alt_is_altgr_on_windows_alone() {
    let typed = |c| [press(KeyCode::Char(c), CONTROL_ALT)];
    assert_eq!(Console::default().translate(&typed('@')), [Input::Key(Key::Char('@'))]);
    assert_eq!(unix::translate(&typed('c')), [Input::Key(Key::Ctrl('c'))]);
    assert_eq!(unix::translate(&typed('h')), [Input::Key(Key::Ctrl('w'))]);
}

#[test]
fn alt_may_be_an_esc_on_unix_alone() {
    let alt_d = [press(KeyCode::Char('d'), KeyModifiers::ALT)];
    assert_eq!(unix::translate(&alt_d), [Input::AfterEsc(Key::Char('d'))]);
    assert_eq!(Console::default().translate(&alt_d), []);
}

#[test]
fn a_sequence_after_an_esc_is_one_key() {
    assert_eq!(on_unix("\x1b[Dx"), [Key::WordLeft, Key::Char('x')].map(Input::Key));
    assert_eq!(on_unix("\x1bOC\x1b[1;5D"), [Key::WordRight, Key::WordLeft].map(Input::Key));
    assert_eq!(on_unix("\x1b[3~"), []);
    assert_eq!(on_unix("\x1b["), [Key::Esc, Key::Char('[')].map(Input::Key));
}

#[test]
fn a_key_acts_once_however_its_release_is_reported() {
    assert_eq!(on_windows("\r"), [Input::Key(Key::Enter)]);
    assert_eq!(on_windows("é"), [Input::Key(Key::Char('é'))]);
    let shift_let_go_first =
        [press(KeyCode::Char('2'), KeyModifiers::SHIFT), release(KeyCode::Char('é'))];
    assert_eq!(Console::default().translate(&shift_let_go_first), [Input::Key(Key::Char('2'))]);
    assert_eq!(unix::translate(&[release(KeyCode::Enter)]), []);
}

#[test]
fn an_alt_code_types_its_character_and_a_dead_key_does_not() {
    let alone = |c| Console::default().translate(&[release(KeyCode::Char(c))]);
    assert_eq!(alone('ñ'), [Input::Key(Key::Char('ñ'))]);
    assert_eq!((alone('´'), alone('h')), (vec![], vec![]));
}

#[test]
fn a_burst_with_a_line_break_is_a_paste_on_windows() {
    assert_eq!(on_windows("Sir\rRobin\r"), [Input::Paste("Sir\nRobin\n".into())]);
}

#[test]
fn a_stat_block_is_told_from_keys_that_are_typed_ahead() {
    for pasted in [
        "Heron\rArmor Class 13\rHit Points 40",
        "Heron\r**AC** 13\r**HP** 40",
        "{\r  \"armor_class\": 13,\r  \"hit_points\": 40\r}",
        "Beak. Melee Weapon Attack: +4 to hit",
        "It stands in the reeds for days on end, and waits for what the river brings.",
    ] {
        assert!(paste::is_pasted(pasted), "{pasted}");
    }
    let entries = "ogre 2 -14 fire\r".repeat(20);
    for typed in ["3Fred\rMagic User\r100\r\r\rplate mail\r10\rWalk on water\r", &entries, "    "] {
        assert!(!paste::is_pasted(typed), "{typed}");
    }
}
