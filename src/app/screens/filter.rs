//! The line that narrows a list of heroes and creatures.

use crate::app::binding::{Binding, Step, bind, bind_all, letter};
use crate::app::editor::Editor;
use crate::app::key::Key;
use crate::domain::model::filter::Search;
use crate::view::InputView;

#[derive(Default)]
pub struct Filter {
    pub line: Editor,
    pub is_typed: bool,
}

impl Filter {
    pub fn is_on(&self) -> bool {
        self.is_typed || !self.line.text().is_empty()
    }

    pub fn search(&self) -> Search {
        Search::new(self.line.text())
    }

    pub fn view(&self) -> Option<InputView> {
        self.is_on().then(|| self.line.view(self.is_typed))
    }

    pub fn binding<C>(begin: C) -> Binding<C> {
        let help = "Filter by name, kind, habitat, move or challenge, as in: undead cr 2-5";
        letter('/', "filter", help, begin)
    }

    /// The only keys that are not text while it is typed.
    pub fn keys<C>(done: C, moved: fn(Step) -> C) -> Vec<Binding<C>> {
        let moves = [(Key::Up, moved(Step::Previous)), (Key::Down, moved(Step::Next))];
        let done = bind(Key::Enter, "done", "Keep the filter; Esc clears it", done);
        vec![done, bind_all(moves, "move", "Move")]
    }
}
