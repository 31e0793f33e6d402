use crate::app::binding::{Binding, bind};
use crate::app::context::Context;
use crate::app::editor::{Editor, Typed};
use crate::app::key::Key;
use crate::app::screen::{Layer, Screen};
use crate::view::{Popup, Text};

type Parser<T> = Box<dyn Fn(&str) -> Result<T, String>>;

/// Asks for one line, and stays until that line is right.
pub struct Prompt<T> {
    title: String,
    message: String,
    editor: Editor,
    parse: Parser<T>,
    error: Option<String>,
}

impl<T> Prompt<T> {
    pub fn new(
        title: impl ToString,
        message: impl ToString,
        default: impl ToString,
        parse: impl Fn(&str) -> Result<T, String> + 'static,
    ) -> Self {
        Self {
            title: title.to_string(),
            message: message.to_string(),
            editor: Editor::new(default),
            parse: Box::new(parse),
            error: None,
        }
    }

    /// Asks again, with the last answer still there to be mended.
    pub fn refusing(self, error: impl ToString) -> Self {
        Self { editor: Editor::holding(self.editor.text()), error: Some(error.to_string()), ..self }
    }
}

impl<T: 'static> Screen for Prompt<T> {
    type Command = ();
    type Output = T;

    fn bindings(&self) -> Vec<Binding<()>> {
        vec![bind(Key::Enter, "accept", "Accept what is typed", ())]
    }

    fn run(&mut self, (): (), cx: &mut Context<'_, Self>) {
        match (self.parse)(self.editor.text()) {
            Ok(value) => cx.finish(value),
            Err(error) => self.error = Some(error),
        }
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn typed(&mut self, typed: Typed<'_>, _: &mut Context<'_, Self>) {
        if self.editor.take(typed) {
            self.error = None;
        }
    }

    fn show(&self) -> Layer {
        Layer::Popup(Popup {
            title: self.title.clone(),
            message: vec![Text::plain(&self.message)],
            list: None,
            input: Some(self.editor.view(true)),
            error: self.error.clone(),
        })
    }
}
