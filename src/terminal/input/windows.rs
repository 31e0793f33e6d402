//! Keys from a Windows console, which reports releases, and types a paste out key by key.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::Input;
use super::keys::key;
use crate::app::Key;

#[derive(Default)]
pub struct Console {
    /// The characters whose keys are down.
    held: Vec<char>,
}

impl Console {
    pub fn translate(&mut self, burst: &[Event]) -> Vec<Input> {
        let inputs = burst.iter().filter_map(|event| match event {
            Event::Key(event) => self.key(*event).map(Input::Key),
            other => Input::of(other),
        });
        let inputs: Vec<Input> = inputs.collect();
        pasted(&inputs).map_or(inputs, |text| vec![Input::Paste(text)])
    }

    fn key(&mut self, event: KeyEvent) -> Option<Key> {
        let is_release = event.kind == KeyEventKind::Release;
        let KeyCode::Char(c) = event.code else { return key(event).filter(|_| !is_release) };
        if is_release {
            return self.release(c);
        }
        if !self.held.contains(&c) {
            self.held.push(c);
        }
        let control = event.modifiers.contains(KeyModifiers::CONTROL);
        match (event.modifiers.contains(KeyModifiers::ALT), c) {
            // Ctrl and Alt together are AltGr.
            (true, _) if control => Some(Key::Char(c)),
            (true, 'b') => Some(Key::WordLeft),
            (true, 'f') => Some(Key::WordRight),
            (true, _) => None,
            (false, _) => key(event),
        }
    }

    /// A character typed as an Alt code comes as a release that no press went before.
    fn release(&mut self, c: char) -> Option<Key> {
        if self.held.is_empty() {
            // A dead key shows only by its release too, as does the last letter of the command.
            let is_accent = matches!(c, '^' | '`' | '~' | '\'' | '"' | '´' | '¨' | '¸' | 'ˆ'..='˝');
            let is_alt_code = !is_accent && !c.is_ascii_alphanumeric() && c != ' ';
            return is_alt_code.then_some(Key::Char(c));
        }
        // If Shift was let go first, the release names another character than the press did.
        self.held.remove(self.held.iter().position(|held| *held == c).unwrap_or(0));
        None
    }
}

/// The text of a burst that is all text, and whose line break or tab would act as a key.
fn pasted(inputs: &[Input]) -> Option<String> {
    let text = inputs.iter().map(|input| match input {
        Input::Key(Key::Char(c)) => Some(*c),
        Input::Key(Key::Enter) => Some('\n'),
        Input::Key(Key::Tab) => Some('\t'),
        _ => None,
    });
    text.collect::<Option<String>>()
        .filter(|text| text.contains(['\n', '\t']) && !text.trim().is_empty())
}
