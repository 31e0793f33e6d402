use crate::app::binding::{Binding, Step, bind};
use crate::app::context::Context;
use crate::app::key::Key;
use crate::app::screen::{Layer, Screen};
use crate::view::{List, Popup, Text, Tone};

/// A question and its answers.
pub struct Menu<T> {
    title: String,
    message: Vec<Text>,
    entries: Vec<Entry<T>>,
    selected: usize,
}

struct Entry<T> {
    key: Option<Key>,
    label: String,
    note: String,
    /// Without one it only closes the menu.
    answer: Option<T>,
}

#[derive(Debug, Clone, Copy)]
pub enum Command {
    Move(Step),
    Choose(usize),
}

impl<T> Menu<T> {
    pub fn new(title: impl ToString) -> Self {
        Self { title: title.to_string(), message: Vec::new(), entries: Vec::new(), selected: 0 }
    }

    /// Asks before something that cannot be undone. Enter alone does not do it.
    pub fn confirm(question: impl ToString, deed: &str, yes: T) -> Self {
        Self::new(question).with(Some(Key::Char('n')), "No", "", None).keyed('y', deed, "", yes)
    }

    /// After a save has failed.
    pub fn not_saved(error: impl ToString, again: T, unsaved: T) -> Self {
        Self::new("Not saved")
            .saying(error)
            .staying("everything is still here")
            .keyed('t', "Try again", "", again)
            .keyed('g', "Go on without saving", "", unsaved)
    }

    pub fn staying(self, note: &str) -> Self {
        self.with(Some(Key::Char('s')), "Stay", note, None)
    }

    pub fn selecting(self, place: Option<usize>) -> Self {
        Self { selected: place.unwrap_or(0), ..self }
    }

    pub fn saying(mut self, message: impl ToString) -> Self {
        self.message.push(Text::plain(message));
        self
    }

    pub fn entry(self, label: impl ToString, note: impl ToString, answer: T) -> Self {
        self.with(None, label, note, Some(answer))
    }

    pub fn keyed(self, key: char, label: impl ToString, note: impl ToString, answer: T) -> Self {
        self.with(Some(Key::Char(key)), label, note, Some(answer))
    }

    pub fn on_escape(self, label: &str, note: &str, answer: T) -> Self {
        self.with(Some(Key::Esc), label, note, Some(answer))
    }

    fn with(
        mut self,
        key: Option<Key>,
        label: impl ToString,
        note: impl ToString,
        answer: Option<T>,
    ) -> Self {
        self.entries.push(Entry { key, label: label.to_string(), note: note.to_string(), answer });
        self
    }
}

impl<T: 'static> Screen for Menu<T> {
    type Command = Command;
    type Output = T;

    fn bindings(&self) -> Vec<Binding<Command>> {
        let choose = bind(Key::Enter, "choose", "Give this answer", Command::Choose(self.selected));
        let keyed =
            self.entries.iter().enumerate().filter_map(|(at, entry)| Some((entry.key?, at)));
        let choose = keyed.fold(choose, |choose, (key, at)| choose.also(key, Command::Choose(at)));
        vec![Step::binding("move", Command::Move), choose]
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        match command {
            Command::Move(step) => self.selected = step.around(self.selected, self.entries.len()),
            Command::Choose(at) => match self.entries.get_mut(at).and_then(|it| it.answer.take()) {
                Some(answer) => cx.finish(answer),
                None => cx.close(),
            },
        }
    }

    fn show(&self) -> Layer {
        let list = List::new(self.entries.len(), self.selected, |place| {
            let entry = &self.entries[place];
            let key = entry.key.map(|key| key.to_string()).unwrap_or_default();
            vec![Text::plain(&entry.label), Text::new(Tone::Accent, key), Text::muted(&entry.note)]
        });
        let (title, message) = (self.title.clone(), self.message.clone());
        Layer::Popup(Popup { title, message, list: Some(list), input: None, error: None })
    }
}
