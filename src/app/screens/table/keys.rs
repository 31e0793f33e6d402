//! The keys of the table.

use crate::app::binding::{Binding, Step, bind, bind_all};
use crate::app::key::Key;
use crate::storage::EntryId;

pub enum Command {
    Enter,
    Say(&'static str),
    Complete(Step),
    Pick(Step),
    Point(usize),
    Scroll(Step),
    ToggleStatBlock,
    Resume(Option<EntryId>),
}

/// `is_empty` is whether nothing has been typed.
pub fn bindings(is_empty: bool) -> Vec<Binding<Command>> {
    let enter = if is_empty { "next turn" } else { "enter" };
    let help = "Enter the line, or go to the next turn";
    let mut all = vec![bind(Key::Enter, enter, help, Command::Enter)];
    let complete = bind(
        Key::Tab,
        "complete",
        "Finish the word; again for another",
        Command::Complete(Step::Next),
    );
    let complete = complete.also(Key::BackTab, Command::Complete(Step::Previous));
    all.push(if is_empty { complete.quiet() } else { complete });
    if is_empty {
        all.extend([
            bind(
                Key::Ctrl('r'),
                "roll",
                "Roll what is due, or the suggested move",
                Command::Say("roll"),
            ),
            bind(Key::Ctrl('u'), "undo", "Undo the last entry", Command::Say("undo")),
            bind(Key::Ctrl('y'), "redo", "Redo it", Command::Say("redo")).quiet(),
        ]);
    }
    let picks = [(Key::Up, Step::Previous), (Key::Down, Step::Next)];
    let scrolls = [(Key::PageUp, Step::PageUp), (Key::PageDown, Step::PageDown)];
    all.extend([
        bind_all(
            picks.map(|(key, step)| (key, Command::Pick(step))),
            "pick",
            "Pick whom an entry without a name is about",
        ),
        bind(Key::Ctrl('o'), "stat block", "Show the whole stat block", Command::ToggleStatBlock),
        bind_all(
            scrolls.map(|(key, step)| (key, Command::Scroll(step))),
            "log",
            "Scroll the log, or that",
        )
        .quiet(),
    ]);
    all
}
