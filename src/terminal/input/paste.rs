//! Telling a paste from typing, in a terminal that does not mark it.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};

/// A paste comes in pieces, which a slow link may hold this far apart.
const PIECE_GAP: Duration = Duration::from_millis(200);
/// A line of so many words is prose. No field or command takes one.
const WORDS_OF_PROSE: usize = 14;

/// The text that these events type, unless they do anything else.
pub fn text_of(events: &[Event]) -> Option<String> {
    let mut text = String::new();
    for event in events {
        let key = event.as_key_event()?;
        match (key.code, key.modifiers - KeyModifiers::SHIFT) {
            _ if key.kind == KeyEventKind::Release => {}
            (KeyCode::Char('j'), KeyModifiers::CONTROL) => text.push('\n'),
            (KeyCode::Char(c), KeyModifiers::NONE) => text.push(c),
            (KeyCode::Enter, _) => text.push('\r'),
            (KeyCode::Tab, _) => text.push('\t'),
            _ => return None,
        }
    }
    Some(text)
}

/// Whether text that came at once is a stat block or prose. Anything else may be keys typed ahead.
pub fn is_pasted(text: &str) -> bool {
    let text = text.to_lowercase();
    let words = |text: &str| {
        let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        Vec::from_iter(words).join(" ")
    };
    let all = format!(" {} ", words(&text));
    let has = |phrases: &[&str]| phrases.iter().any(|phrase| all.contains(phrase));
    let is_prose = |line| words(line).split(' ').count() >= WORDS_OF_PROSE;
    has(&[" armor class ", " armour class ", " ac "]) && has(&[" hit points ", " hp "])
        || has(&[" weapon attack ", " attack roll ", " saving throw "])
        || text.split(['\r', '\n']).any(is_prose)
}

/// Adds the rest of a paste to its start. Also gives the event that cut it short, if one did.
pub fn read_on(mut text: String) -> io::Result<(String, Option<Event>)> {
    let mut other = None;
    while other.is_none() && event::poll(PIECE_GAP)? {
        let event = event::read()?;
        match text_of(std::slice::from_ref(&event)) {
            Some(more) => text += &more,
            None => other = Some(event),
        }
    }
    Ok((text.replace("\r\n", "\n").replace('\r', "\n"), other))
}
