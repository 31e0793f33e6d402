//! Keys, apart from any terminal library.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Enter,
    Esc,
    Tab,
    BackTab,
    Up,
    Down,
    Left,
    Right,
    WordLeft,
    WordRight,
    Home,
    End,
    PageUp,
    PageDown,
    Backspace,
    Delete,
    F1,
    F2,
}

impl Key {
    /// The key that a footer shows as `label`, or the last of several.
    pub(super) fn labelled(label: &str) -> Option<Self> {
        use Key::*;
        let last = label.chars().last()?;
        let named = [Enter, Esc, BackTab, Tab, Up, Down, Left, Right, Home, End, PageUp, PageDown];
        let control = Ctrl(last.to_ascii_lowercase());
        let mut keys = named.into_iter().chain([Delete, F1, F2, Char(' '), control, Char(last)]);
        keys.find(|key| label.ends_with(&key.to_string()))
    }

    /// The arrow that h, j, k or l stands for.
    pub(super) fn as_arrow(self) -> Option<Self> {
        match self {
            Self::Char('h') => Some(Self::Left),
            Self::Char('j') => Some(Self::Down),
            Self::Char('k') => Some(Self::Up),
            Self::Char('l') => Some(Self::Right),
            _ => None,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Char(' ') => "Space",
            Self::Char(c) => return write!(f, "{c}"),
            Self::Ctrl(c) => return write!(f, "Ctrl-{}", c.to_ascii_uppercase()),
            Self::Enter => "Enter",
            Self::Esc => "Esc",
            Self::Tab => "Tab",
            Self::BackTab => "Shift-Tab",
            Self::Up => "↑",
            Self::Down => "↓",
            Self::Left => "←",
            Self::Right => "→",
            Self::WordLeft => "Ctrl-←",
            Self::WordRight => "Ctrl-→",
            Self::Home => "Home",
            Self::End => "End",
            Self::PageUp => "PgUp",
            Self::PageDown => "PgDn",
            Self::Backspace => "Backspace",
            Self::Delete => "Del",
            Self::F1 => "F1",
            Self::F2 => "F2",
        })
    }
}
