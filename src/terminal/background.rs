//! Asks the terminal whether it is dark or light, and waits for no answer.
//!
//! The answer is picked out of the keys whenever it comes. To read it with a timeout would hold up
//! the first frame or swallow keys on a terminal that never answers, and take a late answer for keys.

use std::io::{self, Write};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use crate::ui::Background;

const PREFIX: &str = "11;";
const LONGEST_ANSWER: usize = 40;

pub fn ask() {
    // The Linux console would print the question, and a Windows console does not pass the answer on.
    if cfg!(unix) && std::env::var("TERM").is_ok_and(|term| !term.starts_with("linux")) {
        let _ = io::stdout().write_all(b"\x1b]11;?\x07").and_then(|()| io::stdout().flush());
    }
}

/// What became of an event that was offered to the [`Listener`].
#[derive(Debug, PartialEq, Eq)]
pub enum Heard {
    NotMine,
    Part,
    Answer(Background),
}

/// crossterm reports an answer as Alt-], then its characters, then Ctrl-G or Alt-\.
#[derive(Default)]
pub struct Listener {
    so_far: Option<String>,
}

impl Listener {
    pub fn hear(&mut self, event: &Event) -> Heard {
        let Event::Key(KeyEvent { code: KeyCode::Char(typed), modifiers, .. }) = *event else {
            return Heard::NotMine;
        };
        match (self.so_far.take(), typed, modifiers) {
            (_, ']', KeyModifiers::ALT) => self.so_far = Some(String::new()),
            (Some(answer), 'g', KeyModifiers::CONTROL)
            | (Some(answer), '\\', KeyModifiers::ALT) => {
                return background(&answer).map_or(Heard::Part, Heard::Answer);
            }
            (Some(mut answer), ..) if answer.len() < LONGEST_ANSWER => {
                answer.push(typed);
                if !answer.starts_with(PREFIX) && !PREFIX.starts_with(&answer) {
                    return Heard::NotMine;
                }
                self.so_far = Some(answer);
            }
            _ => return Heard::NotMine,
        }
        Heard::Part
    }
}

fn background(answer: &str) -> Option<Background> {
    let colour = xterm_color::Color::parse(answer.strip_prefix(PREFIX)?.as_bytes()).ok()?;
    Some(if colour.perceived_lightness() > 0.5 { Background::Light } else { Background::Dark })
}
