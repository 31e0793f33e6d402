//! Keys from a Unix terminal, where Alt is an Esc sent before the key.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::Input;
use super::keys::key;
use crate::app::Key;

/// Whether this may be the start of an [`escaped_sequence`].
pub fn may_go_on(event: &Event) -> bool {
    event.as_key_press_event().is_some_and(|event| event.code == KeyCode::Esc)
}

pub fn translate(mut burst: &[Event]) -> Vec<Input> {
    let mut inputs = Vec::new();
    while let Some(first) = burst.first() {
        let (input, length) = match (escaped_sequence(burst), first) {
            (Some((key, length)), _) => (key.map(Input::Key), length),
            (None, Event::Key(event)) => (pressed(*event), 1),
            (None, other) => (Input::of(other), 1),
        };
        inputs.extend(input);
        burst = &burst[length..];
    }
    inputs
}

fn pressed(event: KeyEvent) -> Option<Input> {
    let key = key(event).filter(|_| event.kind != KeyEventKind::Release)?;
    let has_alt = event.modifiers.contains(KeyModifiers::ALT);
    Some(match key {
        Key::Char(_) | Key::Enter | Key::Tab if has_alt => Input::AfterEsc(key),
        _ => Input::Key(key),
    })
}

/// Alt with an arrow or the like, sent as Esc and then the key's own sequence. crossterm takes the
/// two escapes for one Esc, and the rest for typing. Gives the key, and how many events it took.
fn escaped_sequence(burst: &[Event]) -> Option<(Option<Key>, usize)> {
    let (_, rest) = burst.split_first().filter(|(first, _)| may_go_on(first))?;
    let mut typed = rest.iter().map_while(|event| event.as_key_event()?.code.as_char());
    typed.next().filter(|opener| matches!(opener, '[' | 'O'))?;
    let (parameters, last) = typed.enumerate().find(|(_, c)| !matches!(c, '0'..='9' | ';'))?;
    let key = match last {
        'A' => Some(Key::Up),
        'B' => Some(Key::Down),
        'C' => Some(Key::WordRight),
        'D' => Some(Key::WordLeft),
        'H' => Some(Key::Home),
        'F' => Some(Key::End),
        _ => None,
    };
    Some((key, parameters + 3))
}
