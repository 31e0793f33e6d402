//! One line of text being typed.

use tui_input::{Input, InputRequest};

use super::key::Key;
use crate::domain::text::{is_control, is_invisible};
use crate::view::InputView;

/// Far more than any field accepts, so that an overlong value is seen and refused, not cut.
const CAPACITY: usize = 4_096;

/// What is typed or pasted into a line.
#[derive(Debug, Clone, Copy)]
pub enum Typed<'a> {
    Key(Key),
    Paste(&'a str),
}

#[derive(Debug, Clone, Default)]
pub struct Editor {
    input: Input,
    /// A default is selected, so that typing replaces it.
    selected: bool,
}

fn request(key: Key) -> Option<InputRequest> {
    Some(match key {
        Key::Left | Key::Ctrl('b') => InputRequest::GoToPrevChar,
        Key::Right | Key::Ctrl('f') => InputRequest::GoToNextChar,
        Key::WordLeft => InputRequest::GoToPrevWord,
        Key::WordRight => InputRequest::GoToNextWord,
        Key::Home | Key::Ctrl('a') => InputRequest::GoToStart,
        Key::End | Key::Ctrl('e') => InputRequest::GoToEnd,
        Key::Backspace | Key::Ctrl('h') => InputRequest::DeletePrevChar,
        Key::Delete | Key::Ctrl('d') => InputRequest::DeleteNextChar,
        Key::Ctrl('w') => InputRequest::DeletePrevWord,
        Key::Ctrl('u') => InputRequest::DeleteFromStart,
        Key::Ctrl('k') => InputRequest::DeleteTillEnd,
        Key::Ctrl('y') => InputRequest::Yank,
        _ => return None,
    })
}

impl Editor {
    /// A line that holds a default.
    pub fn new(default: impl ToString) -> Self {
        let text = default.to_string();
        Self { selected: !text.is_empty(), input: Input::new(text) }
    }

    /// A line that holds `text` as if it had been typed.
    pub fn holding(text: impl ToString) -> Self {
        Self { selected: false, ..Self::new(text) }
    }

    /// The text, without the spaces around it. A line that looks empty is empty.
    pub fn text(&self) -> &str {
        if is_invisible(self.input.value()) { "" } else { self.input.value().trim() }
    }

    pub fn is_selected(&self) -> bool {
        self.selected
    }

    pub fn is_at_end(&self) -> bool {
        self.input.cursor() == self.input.value().chars().count()
    }

    /// Takes what was typed, and says whether that was any of an editor's business.
    pub fn take(&mut self, typed: Typed<'_>) -> bool {
        match typed {
            Typed::Key(Key::Char(c)) => self.insert(c.encode_utf8(&mut [0; 4])),
            Typed::Paste(text) => self.insert(text.trim_matches(['\r', '\n'])),
            Typed::Key(key) => {
                let Some(request) = request(key) else { return false };
                self.selected = false;
                self.input.handle(request);
            }
        }
        true
    }

    fn insert(&mut self, text: &str) {
        if std::mem::take(&mut self.selected) {
            self.input.reset();
        }
        let (old, cursor) = (self.input.value(), self.input.cursor());
        let room = CAPACITY.saturating_sub(old.chars().count());
        let harmless = |c| if is_control(c) { ' ' } else { c };
        let new: Vec<char> = text.replace("\r\n", "\n").chars().take(room).map(harmless).collect();
        let end = cursor + new.len();
        let joined = old.chars().take(cursor).chain(new).chain(old.chars().skip(cursor));
        self.input = Input::new(joined.collect()).with_cursor(end);
    }

    pub fn view(&self, focused: bool) -> InputView {
        let text = self.input.value();
        let byte = text.char_indices().nth(self.input.cursor()).map_or(text.len(), |(at, _)| at);
        InputView {
            text: text.to_owned(),
            cursor: focused.then_some(byte),
            selected: self.selected,
            ghost: String::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(default: &str, typed: &[Typed<'_>]) -> String {
        let mut editor = Editor::new(default);
        typed.iter().for_each(|typed| assert!(editor.take(*typed)));
        editor.text().to_owned()
    }

    #[test]
    fn typing_replaces_a_default_unless_the_cursor_has_moved() {
        let x = Typed::Key(Key::Char('x'));
        assert_eq!(after("Fred", &[x, x]), "xx");
        assert_eq!(after("Fred", &[Typed::Key(Key::Left), x]), "Frexd");
        assert_eq!(after("勇者", &[Typed::Key(Key::Backspace), x]), "勇x");
    }

    #[test]
    fn a_line_that_looks_empty_is_empty() {
        assert_eq!(after("", &[Typed::Paste("\u{200b}")]), "");
    }

    #[test]
    fn pasted_text_is_only_ever_one_line_of_text() {
        assert_eq!(after("", &[Typed::Paste("Sir\r\nq\u{1b}[2J\n")]), "Sir q [2J");
    }
}
