//! A form whose fields, defaults and value all come from one walk.

use super::field_walk::FieldWalk;
use super::inputs::{Inputs, Slot};
use super::keys::slot;
use super::known::Known;
use super::sheet::{Button, Reading, Section, Sheet, Suggestions};
use crate::app::binding::{Binding, bind};
use crate::app::context::Context;
use crate::app::key::Key;
use crate::app::screen::{Origin, Screen};
use crate::domain::schema::key::{Declared, Keys};
use crate::domain::schema::shape::Shape;
use crate::view::{Card, Quote};

/// What is special to the form of a move, a condition or a rule.
pub trait Part: Clone + 'static {
    const TITLE: &str;

    fn keys() -> &'static Keys<Self>;

    /// Asks for its fields, and takes the answers.
    fn walk(&mut self, walk: &mut FieldWalk<'_>, known: &Known);

    fn card(&self, known: &Known) -> Card;

    /// Whether a suggestion for the key at a path suits it as it is.
    fn suits(&self, _path: &str, _suggestion: &str) -> bool {
        true
    }
}

pub struct Walked<T> {
    pub start: T,
    pub known: Known,
}

impl<T: Part> Walked<T> {
    pub(super) fn walk<'a>(&self, inputs: &'a Inputs) -> (T, FieldWalk<'a>) {
        let (mut own, mut walk) = (self.start.clone(), FieldWalk::new(inputs));
        own.walk(&mut walk, &self.known);
        (own, walk)
    }

    pub(super) fn declared(at: Slot) -> Option<&'static Declared> {
        T::keys().iter().find(|key| slot(key.path) == at).map(|key| &**key)
    }
}

impl<T: Part> Sheet for Walked<T> {
    type Value = T;

    fn title(&self) -> String {
        T::TITLE.into()
    }

    fn origin(&self) -> Origin {
        Origin::NeverShelved
    }

    fn defaults(&self) -> Inputs {
        self.walk(&Inputs::default()).1.defaults
    }

    fn sections(&self, inputs: &Inputs) -> Vec<Section> {
        self.walk(inputs).1.sections
    }

    fn read(&self, inputs: &Inputs, reading: &mut Reading) -> T {
        let (own, walk) = self.walk(inputs);
        reading.append(walk.reading);
        own
    }

    fn preview(&self, own: &T) -> Card {
        own.card(&self.known)
    }

    fn quote(&self) -> Option<Quote> {
        self.known.quote.clone()
    }

    fn suggestions(&self, at: Slot, inputs: &Inputs) -> Suggestions {
        let Some(key) = Self::declared(at) else { return Vec::new() };
        let mut all = self.known.suggest(key);
        if !all.is_empty() {
            let own = self.walk(inputs).0;
            all.retain(|(text, _)| own.suits(key.path, text));
        }
        all
    }

    fn follow(&self, _: Slot, inputs: &mut Inputs) {
        inputs.suggest_all(self.walk(inputs).1.defaults);
    }

    fn actions(&self, focus: Slot, _: &Inputs) -> Vec<Binding<Button>> {
        let (label, help) = match Self::declared(focus).map(|key| &key.shape) {
            Some(Shape::Condition) => {
                ("condition", "Make a condition of the typed name, or change the one that has it")
            }
            Some(Shape::Step) => ("move", "Make a move for this rule alone, or change it"),
            _ => return Vec::new(),
        };
        vec![bind(Key::Ctrl('o'), label, help, Button::Open(focus))]
    }

    fn act<F: Screen<Command: From<Button>>>(
        &mut self,
        action: Button,
        inputs: &mut Inputs,
        cx: &mut Context<'_, F>,
    ) {
        self.take_trip(action, inputs, cx);
    }
}
