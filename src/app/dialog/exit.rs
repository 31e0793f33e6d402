//! The questions that stand between unsaved work and its loss.

use super::menu::Menu;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Discard,
    /// Leave, and bring the work back when its screen is next opened.
    Shelve,
    Quit,
}

/// Esc shelves the work, so that Esc always leads home and never loses anything.
pub fn leave_question(work: &str) -> Menu<Exit> {
    Menu::new("Leave?")
        .saying(format!("Not saved yet: {work}."))
        .staying("")
        .keyed('d', "Discard it", "", Exit::Discard)
        .on_escape("Leave", "the draft is kept until you quit", Exit::Shelve)
}

pub fn quit_question(unsaved: &[String]) -> Menu<Exit> {
    Menu::new("Quit?").saying(format!("Not saved yet: {}.", unsaved.join("; "))).staying("").keyed(
        'q',
        "Quit and lose it",
        "",
        Exit::Quit,
    )
}
