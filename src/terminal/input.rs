//! The terminal's events as the app's messages.

use std::sync::mpsc::Sender;
use std::thread;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::Wake;
use crate::app::{Key, Message};

pub fn forward(sender: Sender<Wake>) {
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            if translate(event).into_iter().any(|wake| sender.send(wake).is_err()) {
                return;
            }
        }
        let _ = sender.send(Wake::Exit);
    });
}

fn translate(event: Event) -> Vec<Wake> {
    let wake = |key| match key {
        Key::Ctrl('z') if cfg!(unix) => Wake::Suspend,
        Key::Ctrl('l') => Wake::Resized,
        key => Wake::Message(Message::Key(key)),
    };
    match event {
        Event::Key(event) => keys(event).into_iter().map(wake).collect(),
        Event::Paste(text) => vec![Wake::Message(Message::Paste(text))],
        Event::Resize(..) => vec![Wake::Resized],
        _ => Vec::new(),
    }
}

fn keys(event: KeyEvent) -> Vec<Key> {
    // Windows also reports each release.
    if event.kind == KeyEventKind::Release {
        return Vec::new();
    }
    let control = event.modifiers.contains(KeyModifiers::CONTROL);
    let alt = event.modifiers.contains(KeyModifiers::ALT);
    vec![match event.code {
        // That is how Windows reports AltGr.
        KeyCode::Char(c) if control && alt => Key::Char(c),
        KeyCode::Char('j' | 'm') if control => Key::Enter,
        KeyCode::Char(c) if control => Key::Ctrl(c.to_ascii_lowercase()),
        KeyCode::Char('b') | KeyCode::Left if alt => Key::WordLeft,
        KeyCode::Char('f') | KeyCode::Right if alt => Key::WordRight,
        KeyCode::Backspace if alt || control => Key::Ctrl('w'),
        // Esc and a key that follows it closely arrive as one, with Alt.
        KeyCode::Char(c) if alt => return vec![Key::Esc, Key::Char(c)],
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Left if control => Key::WordLeft,
        KeyCode::Right if control => Key::WordRight,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::F(1) => Key::F1,
        _ => return Vec::new(),
    }]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_acts_once_however_its_release_is_reported() {
        let event = |kind| KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, kind);
        assert_eq!(keys(event(KeyEventKind::Press)), [Key::Enter]);
        assert_eq!(keys(event(KeyEventKind::Release)), []);
    }

    #[test]
    fn a_character_typed_with_altgr_is_text() {
        let altgr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        assert_eq!(keys(KeyEvent::new(KeyCode::Char('@'), altgr)), [Key::Char('@')]);
        assert_eq!(keys(KeyEvent::new(KeyCode::Char('c'), altgr)), [Key::Char('c')]);
        assert_eq!(
            keys(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)),
            [Key::Ctrl('c')]
        );
    }
}
