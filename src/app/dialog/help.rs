use crate::app::binding::{Binding, Step, letter};
use crate::app::context::Context;
use crate::app::key::Key;
use crate::app::protocol::AnyScreen;
use crate::app::screen::{Layer, Screen};
use crate::view::{List, Popup, Text, Tone};

const EDITING: [(&str, &str); 4] = [
    ("Ctrl-A/E", "Go to the start or the end; also Home, End"),
    ("Ctrl-←→", "Go by words"),
    ("Ctrl-W", "Delete a word"),
    ("Ctrl-U/K", "Delete to the start or to the end"),
];
const EVERYWHERE: [(&str, &str); 5] = [
    ("i", "Explain the terms and numbers on screen; F2 in a text field"),
    ("Esc", "Go back"),
    ("q", "Quit, outside text fields"),
    ("Ctrl-C", "Quit at once, anywhere"),
    ("Ctrl-Z", "Suspend to the shell"),
];

/// The keys of the screen beneath, and what its marks and words mean.
pub struct Help {
    rows: Vec<Vec<Text>>,
    selected: usize,
}

#[derive(Debug, Clone, Copy)]
pub enum Command {
    Move(Step),
    Close,
}

impl Help {
    pub fn of(screen: &dyn AnyScreen) -> Self {
        let row = |keys: &str, help: &str| vec![Text::new(Tone::Accent, keys), Text::plain(help)];
        let mut rows: Vec<_> =
            screen.legends().iter().map(|own| row(&own.hint.keys, own.help)).collect();
        let general = EDITING.iter().filter(|_| screen.takes_text()).chain(&EVERYWHERE);
        rows.extend(general.map(|(keys, help)| row(keys, help)));
        let terms = screen.terms();
        rows.extend((!terms.is_empty()).then(Vec::new));
        rows.extend(terms.into_iter().map(|(term, meaning)| vec![term, Text::plain(meaning)]));
        Self { rows, selected: 0 }
    }
}

impl Screen for Help {
    type Command = Command;
    type Output = ();

    fn bindings(&self) -> Vec<Binding<Command>> {
        let close = letter('?', "close", "Close the help", Command::Close);
        vec![
            Step::binding("scroll", Command::Move),
            close.also(Key::F1, Command::Close).also(Key::Enter, Command::Close),
        ]
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        match command {
            Command::Move(step) => self.selected = step.from(self.selected, self.rows.len()),
            Command::Close => cx.close(),
        }
    }

    fn show(&self) -> Layer {
        let list = List::new(self.rows.len(), self.selected, |place| self.rows[place].clone());
        let (message, input, error) = Default::default();
        Layer::Popup(Popup { title: "Help".into(), message, list: Some(list), input, error })
    }
}
