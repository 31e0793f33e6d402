//! A screen lists its commands once, and the footer, the help and the dispatch all read that list.

use super::key::Key;
use crate::view::Hint;

/// Some keys that belong together, and the command that each gives.
#[derive(Debug, Clone)]
pub struct Binding<C> {
    pub legend: Legend,
    keys: Vec<(Key, C)>,
}

/// How a binding is shown.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Legend {
    pub hint: Hint,
    pub help: &'static str,
    pub in_footer: bool,
}

/// A binding of one key.
pub fn bind<C>(key: Key, name: &'static str, help: &'static str, command: C) -> Binding<C> {
    bind_all([(key, command)], name, help)
}

/// A binding of one character.
pub fn letter<C>(c: char, name: &'static str, help: &'static str, command: C) -> Binding<C> {
    bind(Key::Char(c), name, help, command)
}

/// Keys that are shown together, such as `←→`.
pub fn bind_all<C>(
    keys: impl IntoIterator<Item = (Key, C)>,
    name: &'static str,
    help: &'static str,
) -> Binding<C> {
    let keys = Vec::from_iter(keys);
    let labels: Vec<String> = keys.iter().map(|(key, _)| key.to_string()).collect();
    let are_symbols = !labels.concat().chars().any(char::is_alphanumeric);
    let shown = match labels.as_slice() {
        [first, _, .., last] if !are_symbols => format!("{first}-{last}"),
        _ => labels.join(if are_symbols { "" } else { "/" }),
    };
    Binding { legend: Legend { hint: Hint { keys: shown, name }, help, in_footer: true }, keys }
}

impl<C> Binding<C> {
    /// Another key, which is not shown.
    pub fn also(mut self, key: Key, command: C) -> Self {
        self.keys.push((key, command));
        self
    }

    /// Shown in the help, but not in the footer.
    pub fn quiet(mut self) -> Self {
        self.legend.in_footer = false;
        self
    }

    /// The same keys, as commands of a screen that holds this one's.
    pub fn map<D>(self, wrap: impl Fn(C) -> D) -> Binding<D> {
        let keys = self.keys.into_iter().map(|(key, command)| (key, wrap(command))).collect();
        Binding { legend: self.legend, keys }
    }

    pub fn command_for(self, key: Key) -> Option<C> {
        self.keys.into_iter().find(|(own, _)| *own == key).map(|(_, command)| command)
    }
}

/// A move of the selection in a list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Previous,
    Next,
    PageUp,
    PageDown,
    First,
    Last,
}

const PAGE: usize = 10;

impl Step {
    /// The keys that move through any list.
    pub fn binding<C>(name: &'static str, command: fn(Self) -> C) -> Binding<C> {
        let help = "Move; also j and k, PgUp, PgDn, Home, End";
        bind_all([(Key::Up, command(Self::Previous)), (Key::Down, command(Self::Next))], name, help)
            .also(Key::PageUp, command(Self::PageUp))
            .also(Key::PageDown, command(Self::PageDown))
            .also(Key::Home, command(Self::First))
            .also(Key::End, command(Self::Last))
    }

    /// The place after this step among `total`. It stops at the ends.
    pub fn from(self, place: usize, total: usize) -> usize {
        let place = match self {
            Self::Previous => place.saturating_sub(1),
            Self::Next => place + 1,
            Self::PageUp => place.saturating_sub(PAGE),
            Self::PageDown => place + PAGE,
            Self::First => 0,
            Self::Last => total,
        };
        place.min(total.saturating_sub(1))
    }

    /// As [`Step::from`], but a single step past an end comes round to the other.
    pub fn around(self, place: usize, total: usize) -> usize {
        match self {
            Self::Previous if place == 0 => Self::Last.from(place, total),
            Self::Next if place + 1 >= total => 0,
            _ => self.from(place, total),
        }
    }
}
