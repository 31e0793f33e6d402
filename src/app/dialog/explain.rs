use std::sync::{Arc, LazyLock};

use regex::Regex;

use crate::app::binding::{Binding, bind_all, letter};
use crate::app::context::Context;
use crate::app::key::Key;
use crate::app::protocol::AnyScreen;
use crate::app::screen::{Layer, Screen};
use crate::view::{Explanation, Term};

/// The terms that mean the same on every screen.
static GLOSSARY: LazyLock<Vec<Term>> = LazyLock::new(|| {
    let term = |(pattern, meaning): (&str, &str)| {
        Some(Term { pattern: Regex::new(pattern).ok()?, meaning: meaning.trim().into() })
    };
    entries().filter_map(term).collect()
});

/// Each is a pattern on one line, and its meaning indented on the next.
fn entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    let glossary = include_str!("../../../assets/glossary.txt");
    let mut lines = glossary.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    std::iter::from_fn(move || lines.next().zip(lines.next()))
}

/// Goes from term to term on the screen beneath, with a sentence about each.
pub struct Explain(Explanation);

#[derive(Debug, Clone, Copy)]
pub enum Command {
    Move(isize),
    Close,
}

impl Explain {
    pub fn of<'a>(stack: impl DoubleEndedIterator<Item = &'a dyn AnyScreen>) -> Self {
        let own = stack.rev().flat_map(AnyScreen::own_terms).filter_map(|(name, meaning)| {
            let pattern = format!(r"\b{{start-half}}{}\b{{end-half}}", regex::escape(&name));
            Some(Term { pattern: Regex::new(&pattern).ok()?, meaning: meaning.replace('$', "$$") })
        });
        let terms: Arc<[Term]> = own.chain(GLOSSARY.iter().cloned()).collect();
        Self(Explanation { names: terms.len() - GLOSSARY.len(), terms, steps: 0 })
    }
}

impl Screen for Explain {
    type Command = Command;
    type Output = ();

    fn bindings(&self) -> Vec<Binding<Command>> {
        let (back, on) = (Command::Move(-1), Command::Move(1));
        let keys = [(Key::Left, back), (Key::Right, on), (Key::Up, back), (Key::Down, on)];
        vec![
            bind_all(keys, "next term", "Go to another of the underlined terms")
                .also(Key::Tab, on)
                .also(Key::BackTab, back),
            letter('i', "close", "Stop explaining", Command::Close)
                .also(Key::F2, Command::Close)
                .also(Key::Enter, Command::Close),
        ]
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        match command {
            Command::Move(steps) => self.0.steps += steps,
            Command::Close => cx.close(),
        }
    }

    fn show(&self) -> Layer {
        Layer::Explanation(self.0.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_entry_is_a_pattern_and_a_sentence() {
        for (pattern, meaning) in entries() {
            assert!(Regex::new(pattern).is_ok(), "{pattern}");
            assert!(meaning.starts_with("  ") && meaning.ends_with('.'), "{pattern}: {meaning}");
        }
    }
}
