//! The terminal's events as the app's messages.

mod keys;
mod paste;
#[cfg(test)]
mod tests;
mod unix;
mod windows;

use std::io;
use std::sync::mpsc::SyncSender;
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use super::Wake;
use super::background::{Heard, Listener};
use crate::app::{Key, Message};
use crate::view::Gesture;

/// Events that come closer together than this are one burst, which no hand could have typed.
const BURST_GAP: Duration = Duration::from_millis(2);
/// For events that have come already. With no time at all, crossterm does not look.
const GLANCE: Duration = Duration::from_micros(200);
/// Several characters at once may be the first line of a paste, whose next takes this long.
const LINE_GAP: Duration = Duration::from_millis(20);
/// A burst is passed on in pieces of this many events.
const BURST_LIMIT: usize = 16_384;

#[derive(Debug, Clone, PartialEq, Eq)]
enum Input {
    Key(Key),
    /// Alt with a key, or else Esc and then that key: a Unix terminal sends the same for both.
    AfterEsc(Key),
    Paste(String),
    Pointer(Gesture, Position),
    Resized,
}

impl Input {
    /// What any event but a key's comes to.
    fn of(event: &Event) -> Option<Self> {
        match event {
            Event::Paste(text) => Some(Self::Paste(text.clone())),
            Event::Mouse(mouse) => {
                let gesture = match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => Gesture::Click,
                    MouseEventKind::Drag(MouseButton::Left) => Gesture::Drag,
                    MouseEventKind::ScrollUp => Gesture::WheelUp,
                    MouseEventKind::ScrollDown => Gesture::WheelDown,
                    _ => return None,
                };
                Some(Self::Pointer(gesture, Position::new(mouse.column, mouse.row)))
            }
            Event::Resize(..) => Some(Self::Resized),
            _ => None,
        }
    }

    fn wake(self) -> Wake {
        match self {
            Self::Key(Key::Ctrl('z')) if cfg!(unix) => Wake::Suspend,
            Self::Key(Key::Ctrl('l')) | Self::Resized => Wake::Resized,
            Self::Key(key) => Wake::Message(Message::Key(key)),
            Self::AfterEsc(key) => Wake::AfterEsc(key),
            Self::Pointer(gesture, position) => Wake::Pointer(gesture, position),
            Self::Paste(text) => Wake::Message(Message::Paste(text)),
        }
    }
}

pub fn forward(sender: SyncSender<Wake>) {
    thread::spawn(move || {
        let mut console = windows::Console::default();
        let mut listener = Listener::default();
        let error = loop {
            let mut burst = match read_burst() {
                Ok(burst) => burst,
                Err(error) => break error,
            };
            burst.retain(|event| match listener.hear(event) {
                Heard::NotMine => true,
                Heard::Part => false,
                Heard::Answer(background) => {
                    let _ = sender.send(Wake::Background(background));
                    false
                }
            });
            let inputs =
                if cfg!(windows) { console.translate(&burst) } else { unix::translate(&burst) };
            if inputs.into_iter().any(|input| sender.send(input.wake()).is_err()) {
                return;
            }
        };
        let _ = sender.send(Wake::Failed(error));
    });
}

/// Whether no hand could have typed these at once, and no held key either.
fn may_be_a_line(burst: &[Event]) -> bool {
    let text = paste::text_of(burst).unwrap_or_default();
    text.len() > 3 && text.chars().any(|c| !text.starts_with(c))
}

/// A paste that the terminal did not mark is made the event that it would have been.
fn read_burst() -> io::Result<Vec<Event>> {
    let mut burst = vec![event::read()?];
    // A lone key waits for nothing, unless it may be the start of something longer.
    let is_open = cfg!(windows) || unix::may_go_on(&burst[0]);
    let gap = if is_open { BURST_GAP } else { GLANCE };
    loop {
        while burst.len() < BURST_LIMIT && event::poll(gap)? {
            burst.push(event::read()?);
        }
        if let Some(start) = paste::text_of(&burst).filter(|text| paste::is_pasted(text)) {
            let (text, next) = paste::read_on(start)?;
            return Ok([Event::Paste(text)].into_iter().chain(next).collect());
        }
        if burst.len() == BURST_LIMIT || !may_be_a_line(&burst) || !event::poll(LINE_GAP)? {
            return Ok(burst);
        }
    }
}
