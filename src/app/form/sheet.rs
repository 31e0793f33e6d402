//! What a form asks, and what it makes of the answers.

use super::inputs::{Inputs, Slot};
use crate::app::binding::Binding;
use crate::app::context::Context;
use crate::app::errand::FileTask;
use crate::app::screen::{Origin, Screen};
use crate::domain::model::member::Member;
use crate::domain::model::moves::{Condition, MoveSpec};
use crate::domain::model::rules::Rule;
use crate::domain::schema::field::Field;
use crate::domain::text::NameError;
use crate::storage::EntryId;
use crate::view::{Card, Quote};

pub type Suggestions = Vec<(String, String)>;

pub trait Sheet: 'static {
    type Value: 'static;

    fn title(&self) -> String;

    fn origin(&self) -> Origin;

    fn defaults(&self) -> Inputs;

    /// The fields, which may depend on the answers so far.
    fn sections(&self, inputs: &Inputs) -> Vec<Section>;

    /// The value so far, with defaults in place of wrong answers, and what is wrong.
    fn read(&self, inputs: &Inputs, reading: &mut Reading) -> Self::Value;

    fn preview(&self, value: &Self::Value) -> Card;

    fn quote(&self) -> Option<Quote> {
        None
    }

    /// What might go in a field, and what each would do.
    fn suggestions(&self, _slot: Slot, _inputs: &Inputs) -> Suggestions {
        Vec::new()
    }

    /// Lets one answer change the defaults or the options of others.
    fn follow(&self, _changed: Slot, _inputs: &mut Inputs) {}

    /// Its own keys, while the field `focus` has the cursor.
    fn actions(&self, _focus: Slot, _inputs: &Inputs) -> Vec<Binding<Button>> {
        Vec::new()
    }

    /// `F` is the form that shows it.
    fn act<F: Screen<Command: From<Button>>>(
        &mut self,
        _action: Button,
        _inputs: &mut Inputs,
        _cx: &mut Context<'_, F>,
    ) {
    }

    /// How the value is saved before the form closes, if it is.
    fn task(&self, _value: &Self::Value) -> Option<FileTask> {
        None
    }

    /// Tells the value where it was saved.
    fn saved_as(_value: &mut Self::Value, _id: EntryId) {}
}

/// A trip to another screen, or what has come back from one.
#[derive(Debug, Clone)]
pub enum Button {
    /// Go to the screen that edits what this field holds.
    Open(Slot),
    OfferMoveSets,
    /// The member, with other moves and the traits that go with them.
    TakeMoves(Box<Member>),
    TakeCondition(Slot, Box<Condition>),
    TakeMove(Slot, Box<MoveSpec>),
    TakeRules(Vec<Rule>),
}

/// One page of a form.
pub struct Section {
    pub title: &'static str,
    pub rows: Vec<Row>,
    pub button: &'static str,
}

pub struct Row {
    pub slot: Slot,
    pub label: String,
    pub guide: String,
    /// What the field means when it is empty.
    pub placeholder: &'static str,
    pub kind: RowKind,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum RowKind {
    Value,
    /// A field that few need, which Enter passes by.
    Aside,
    /// Items between commas, of which suggestions continue the last.
    Items,
    /// A button with these words, which Enter passes by on its way through the fields.
    Link(String),
}

impl Row {
    pub fn new(slot: Slot, label: impl ToString, guide: impl ToString) -> Self {
        let (label, guide) = (label.to_string(), guide.to_string());
        Self { slot, label, guide, placeholder: "", kind: RowKind::Value }
    }

    pub fn number(field: Field, guide: &str) -> Self {
        let (low, high) = field.range().into_inner();
        let range = [low, high].map(crate::domain::text::grouped).join(" to ");
        Self::new(Slot::Number(field), capitalised(&field.label()), format!("{guide} {range}."))
    }

    /// With the guide that its key has.
    pub fn of_field(field: Field) -> Self {
        Self::number(field, field.key().map_or("", |key| key.help))
    }

    pub fn or_empty(self, placeholder: &'static str) -> Self {
        Self { placeholder, ..self }
    }

    pub fn aside(self) -> Self {
        Self { kind: RowKind::Aside, ..self }
    }

    pub fn of_items(self) -> Self {
        Self { kind: RowKind::Items, ..self }
    }

    pub fn leading_to(self, words: String) -> Self {
        Self { kind: RowKind::Link(words), ..self }
    }
}

pub(super) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    /// The form cannot be completed.
    Error,
    Warning,
}

/// What there is to say beside the fields.
#[derive(Debug, Clone, Default)]
pub struct Reading {
    notes: Vec<(Slot, Severity, String)>,
}

impl Reading {
    pub fn refuse(&mut self, slot: Slot, cause: impl ToString) {
        self.notes.push((slot, Severity::Error, capitalised(&cause.to_string())));
    }

    pub fn warn(&mut self, slot: Slot, cause: impl ToString) {
        self.notes.push((slot, Severity::Warning, cause.to_string()));
    }

    pub fn append(&mut self, other: Self) {
        self.notes.extend(other.notes);
    }

    pub fn has_errors(&self) -> bool {
        self.notes.iter().any(|(_, severity, _)| *severity == Severity::Error)
    }

    pub fn note(&self, slot: Slot) -> Option<(Severity, &str)> {
        let (_, severity, words) = self.notes.iter().find(|(own, ..)| *own == slot)?;
        Some((*severity, words))
    }

    pub fn is_wrong(&self, slot: Slot) -> bool {
        matches!(self.note(slot), Some((Severity::Error, _)))
    }

    /// The value, or else a note of why there is none.
    pub fn accept<T>(&mut self, slot: Slot, value: Result<T, impl ToString>) -> Option<T> {
        value.map_err(|error| self.refuse(slot, error)).ok()
    }

    pub fn text<'a>(
        &mut self,
        inputs: &'a Inputs,
        slot: Slot,
        check: fn(&str) -> Result<(), NameError>,
    ) -> Option<&'a str> {
        self.accept(slot, check(inputs.text(slot)).map(|()| inputs.text(slot)))
    }

    /// Sets one of a member's numbers from its field.
    pub fn number(&mut self, inputs: &Inputs, field: Field, member: &mut Member) {
        let slot = Slot::Number(field);
        self.accept(
            slot,
            field.parse(inputs.text(slot)).and_then(|value| field.set(member, value)),
        );
    }
}
