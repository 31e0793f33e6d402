//! A form as a view.

use super::inputs::{Input, Slot};
use super::screen::Form;
use super::sheet::{Reading, Row, RowKind, Severity, Sheet};
use crate::app::describe::page;
use crate::app::editor::Editor;
use crate::domain::text::same_name;
use crate::view::{Body, Control, FieldView, FormView, Icon, List, Page, Text, Tone};

impl<S: Sheet> Form<S> {
    pub(super) fn page(&self) -> Page {
        let (value, reading) = self.read();
        let sections = self.sheet.sections(&self.inputs);
        let holds_focus = |place: &usize| {
            self.focus == Slot::Button(*place)
                || sections[*place].rows.iter().any(|row| row.slot == self.focus)
        };
        let place = (0..sections.len()).find(holds_focus).unwrap_or(0);
        let section = &sections[place];
        let focus = section.rows.iter().position(|row| row.slot == self.focus);

        let button = Control::Button(section.button.into());
        let fields = section.rows.iter().map(|row| self.field(row, &reading));
        let fields =
            fields.chain([FieldView { label: String::new(), control: button, note: None }]);
        let guide = focus.map_or("Press Enter to go on.", |row| &section.rows[row].guide);
        let status = match sections.len() {
            1 => Text::default(),
            count => Text::muted(format!("step {} of {count}", place + 1))
                .and(Text::new(Tone::Accent, "PgUp PgDn")),
        };
        let form = FormView {
            title: Text::new(Tone::Strong, section.title),
            fields: fields.collect(),
            focus: focus.unwrap_or(section.rows.len()),
            guide: vec![Text::muted(guide)],
            suggestions: self.suggestion_list(),
            preview: self.sheet.preview(&value),
        };
        Page { quote: self.sheet.quote(), ..page(self.sheet.title(), status, Body::Form(form)) }
    }

    fn field(&self, row: &Row, reading: &Reading) -> FieldView {
        let focused = row.slot == self.focus;
        let control = match (&row.kind, self.inputs.get(row.slot)) {
            (RowKind::Link(words), _) => Control::Button(words.clone()),
            (_, Some(Input::Choice { .. })) => Control::Choice(self.inputs.text(row.slot).into()),
            (_, Some(Input::Text(editor))) => self.text_control(row, editor, focused),
            (_, None) => self.text_control(row, &Editor::default(), focused),
        };
        let note = reading.note(row.slot).map(|(severity, words)| match severity {
            Severity::Error => Text::badge(Tone::Bad, Icon::Hit, words),
            Severity::Warning => Text::badge(Tone::Warning, Icon::Warning, words),
        });
        FieldView { label: row.label.clone(), control, note }
    }

    fn text_control(&self, row: &Row, editor: &Editor, focused: bool) -> Control {
        let mut input = editor.view(focused);
        if input.text.is_empty() {
            input.ghost = row.placeholder.into();
        }
        Control::Input(input)
    }

    fn suggestion_list(&self) -> List {
        let suggestions = self.suggestions();
        let (_, current) = self.typed_so_far();
        let taken = suggestions.iter().position(|(name, _)| same_name(name, current));
        let list = List::new(suggestions.len(), taken.unwrap_or(0), |place| {
            let (name, effect) = &suggestions[place];
            vec![Text::plain(name), Text::muted(effect)]
        });
        List { focused: taken.is_some(), ..list }
    }
}
