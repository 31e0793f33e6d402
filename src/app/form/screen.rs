//! Moving through a form, typing in it, and completing it.

use super::inputs::{Input, Inputs, Slot};
use super::sheet::{Button, Reading, RowKind, Sheet};
use crate::app::binding::{Binding, Step, bind, bind_all};
use crate::app::context::Context;
use crate::app::dialog::Menu;
use crate::app::editor::{Editor, Typed};
use crate::app::errand::Reply;
use crate::app::key::Key;
use crate::app::screen::{Draft, Layer, Origin, Screen};
use crate::domain::text::{fold, same_name};

pub struct Form<S> {
    pub(super) sheet: S,
    pub(super) inputs: Inputs,
    pub(super) focus: Slot,
    /// What was typed before suggestions were stepped through, which they all continue.
    stem: Option<String>,
}

#[derive(Debug, Clone)]
pub enum Command {
    Move(Step),
    /// To the first field of another section.
    Leaf(Step),
    Act(Button),
    Accept,
    Turn(Step),
    Suggest,
    Complete,
    CompleteUnsaved,
    KeepWhatIsRight,
    Discard,
}

impl From<Button> for Command {
    fn from(action: Button) -> Self {
        Self::Act(action)
    }
}

impl<S: Sheet> Form<S> {
    pub fn new(sheet: S) -> Self {
        let inputs = sheet.defaults();
        let mut form = Self { sheet, inputs, focus: Slot::Name, stem: None };
        form.focus = form.slots()[0];
        form
    }

    /// Every field and button of every section, in order.
    fn slots(&self) -> Vec<Slot> {
        let sections = self.sheet.sections(&self.inputs).into_iter().enumerate();
        let slots = sections.flat_map(|(place, section)| {
            section.rows.into_iter().map(|row| row.slot).chain([Slot::Button(place)])
        });
        slots.collect()
    }

    pub(super) fn read(&self) -> (S::Value, Reading) {
        let mut reading = Reading::default();
        (self.sheet.read(&self.inputs, &mut reading), reading)
    }

    fn editor(&self) -> Option<&Editor> {
        match self.inputs.get(self.focus) {
            Some(Input::Text(editor)) => Some(editor),
            _ => None,
        }
    }

    fn kind_of(&self, slot: Slot) -> Option<RowKind> {
        let mut rows = self.sheet.sections(&self.inputs).into_iter().flat_map(|own| own.rows);
        rows.find(|row| row.slot == slot).map(|row| row.kind)
    }

    fn is_button(&self, slot: Slot) -> bool {
        matches!(self.kind_of(slot), None | Some(RowKind::Link(_)))
    }

    /// The focused field's finished items, if it has any, and what is being typed after them.
    pub(super) fn typed_so_far(&self) -> (&str, &str) {
        let text = self.inputs.text(self.focus);
        let comma = text.rfind(',').filter(|_| self.kind_of(self.focus) == Some(RowKind::Items));
        let (finished, last) = text.split_at(comma.map_or(0, |comma| comma + 1));
        (finished, last.trim_start())
    }

    /// The suggestions that continue what was typed: all of them, if nothing was.
    pub(super) fn suggestions(&self) -> Vec<(String, String)> {
        let is_typed = self.editor().is_some_and(|editor| !editor.is_selected());
        let typed = if is_typed { self.typed_so_far().1 } else { "" };
        let stem = fold(self.stem.as_deref().unwrap_or(typed));
        let mut suggestions = self.sheet.suggestions(self.focus, &self.inputs);
        suggestions.retain(|(name, _)| fold(name).starts_with(&stem));
        suggestions
    }

    fn go_to(&mut self, slot: Slot) {
        (self.focus, self.stem) = (slot, None);
    }

    fn step(&mut self, step: Step) {
        let slots = self.slots();
        let place = slots.iter().position(|slot| *slot == self.focus).unwrap_or(0);
        self.go_to(slots[step.from(place, slots.len())]);
    }

    fn leaf(&mut self, step: Step) {
        let slots = self.slots();
        let sections: Vec<_> =
            slots.split_inclusive(|slot| matches!(slot, Slot::Button(_))).collect();
        let place = sections.iter().position(|own| own.contains(&self.focus)).unwrap_or(0);
        self.go_to(sections[step.from(place, sections.len())][0]);
    }

    /// Goes on to the next field, unless this one is wrong, and completes the form after the last.
    fn accept(&mut self, cx: &mut Context<'_, Self>) {
        if let Some(RowKind::Link(_)) = self.kind_of(self.focus) {
            return self.run(Button::Open(self.focus).into(), cx);
        }
        if self.read().1.is_wrong(self.focus) {
            return;
        }
        let later = self.slots().into_iter().skip_while(|slot| *slot != self.focus).skip(1);
        let is_asked =
            |slot: &Slot| matches!(self.kind_of(*slot), Some(RowKind::Value | RowKind::Items));
        match later.into_iter().find(is_asked) {
            Some(next) => self.go_to(next),
            None => self.complete(cx),
        }
    }

    fn first_wrong(&self) -> Option<Slot> {
        let (_, reading) = self.read();
        self.slots().into_iter().find(|slot| reading.is_wrong(*slot))
    }

    /// Puts each wrong field back as it began, and gives up if that mends nothing.
    fn keep_what_is_right(&mut self, cx: &mut Context<'_, Self>) {
        let mut defaults = self.sheet.defaults();
        for _ in self.slots() {
            let Some(wrong) = self.first_wrong() else { return self.complete(cx) };
            *self.inputs.get_mut(wrong) = defaults.get_mut(wrong).clone();
        }
        cx.close();
    }

    fn complete(&mut self, cx: &mut Context<'_, Self>) {
        if let Some(wrong) = self.first_wrong() {
            return self.go_to(wrong);
        }
        let (value, _) = self.read();
        match self.sheet.task(&value) {
            Some(task) => cx.store(task),
            None => cx.finish(value),
        }
    }

    fn changed(&mut self) {
        self.inputs.touch(self.focus);
        self.sheet.follow(self.focus, &mut self.inputs);
        // Emptying the last of a list of fields takes away the blank one after it, never itself.
        if !self.slots().contains(&self.focus) {
            self.step(Step::Last);
        }
    }

    fn suggest(&mut self) {
        let (suggestions, (finished, current)) = (self.suggestions(), self.typed_so_far());
        let place = suggestions.iter().position(|(name, _)| same_name(name, current));
        let next = place.map_or(0, |place| Step::Next.around(place, suggestions.len()));
        let Some((name, _)) = suggestions.get(next) else { return };
        let was_default = self.editor().is_none_or(Editor::is_selected);
        let stem = if was_default { String::new() } else { current.to_owned() };
        let editor = Editor::holding(format!("{finished} {name}").trim_start());
        self.stem.get_or_insert(stem);
        *self.inputs.get_mut(self.focus) = Input::Text(editor);
        self.changed();
    }
}

impl<S: Sheet> Screen for Form<S> {
    type Command = Command;
    type Output = S::Value;

    fn bindings(&self) -> Vec<Binding<Command>> {
        let (previous, next) = (Command::Move(Step::Previous), Command::Move(Step::Next));
        let mut bindings = vec![bind(
            Key::Enter,
            "next",
            "Accept this field; after the last, finish",
            Command::Accept,
        )];
        if matches!(self.inputs.get(self.focus), Some(Input::Choice { .. })) {
            let (back, on) = (Command::Turn(Step::Previous), Command::Turn(Step::Next));
            let turn = bind_all(
                [(Key::Left, back), (Key::Right, on.clone())],
                "change",
                "Change this choice",
            );
            bindings.push(turn.also(Key::Char(' '), on));
        } else if self.editor().is_none_or(Editor::is_at_end) && !self.suggestions().is_empty() {
            let help = "Take the next suggestion that fits what is typed";
            bindings.push(bind(Key::Right, "suggestion", help, Command::Suggest));
        }
        let own = self.sheet.actions(self.focus, &self.inputs);
        bindings.push(bind(Key::Ctrl('s'), "finish", "Finish from any field", Command::Complete));
        bindings.extend(own.into_iter().map(|own| own.map(Command::Act)));
        bindings.extend([
            bind(Key::Tab, "move", "Go to the next field; also ↓", next.clone())
                .also(Key::Down, next),
            bind(Key::BackTab, "previous", "Go to the field before; also ↑", previous.clone())
                .also(Key::Up, previous)
                .quiet(),
        ]);
        if self.slots().contains(&Slot::Button(1)) {
            let leaves = [(Key::PageUp, Step::Previous), (Key::PageDown, Step::Next)];
            let leaves = leaves.map(|(key, step)| (key, Command::Leaf(step)));
            bindings.push(bind_all(leaves, "step", "Go to the step before, or the next"));
        }
        bindings
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        match command {
            Command::Move(step) => self.step(step),
            Command::Leaf(step) => self.leaf(step),
            Command::Act(action) => {
                self.sheet.act(action, &mut self.inputs, cx);
                if !self.slots().contains(&self.focus) {
                    self.step(Step::First);
                }
            }
            Command::Discard => cx.close(),
            Command::Accept => self.accept(cx),
            Command::Turn(step) => {
                if let Input::Choice { options, chosen } = self.inputs.get_mut(self.focus) {
                    *chosen = step.around(*chosen, options.len());
                }
                self.changed();
            }
            Command::Suggest => self.suggest(),
            Command::Complete => self.complete(cx),
            Command::CompleteUnsaved => cx.finish(self.read().0),
            Command::KeepWhatIsRight => self.keep_what_is_right(cx),
        }
    }

    /// Goes back a section before it leaves.
    fn back(&mut self, cx: &mut Context<'_, Self>) {
        let slots = self.slots();
        let earlier = slots.into_iter().take_while(|slot| *slot != self.focus);
        match earlier.filter(|slot| matches!(slot, Slot::Button(_))).last() {
            Some(button) => self.go_to(button),
            // A part of other work cannot be shelved apart from it.
            None if self.sheet.origin() == Origin::NeverShelved && self.inputs.is_touched() => {
                let (label, help) = match self.first_wrong() {
                    Some(_) => ("Keep the rest", "without what is marked as wrong"),
                    None => ("Keep them", "and go back"),
                };
                cx.offer(
                    Menu::new("Keep the changes?")
                        .staying("")
                        .on_escape(label, help, Command::KeepWhatIsRight)
                        .keyed('d', "Discard them", "", Command::Discard),
                );
            }
            None => cx.leave(),
        }
    }

    fn receive(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::MemberSaved(id) => {
                let (mut value, _) = self.read();
                S::saved_as(&mut value, id);
                cx.inform("Saved in the roster.");
                cx.finish(value);
            }
            Reply::Failed(error) => {
                cx.offer(Menu::not_saved(error, Command::Complete, Command::CompleteUnsaved))
            }
            _ => {}
        }
    }

    fn is_typing(&self) -> bool {
        let is_choice = matches!(self.inputs.get(self.focus), Some(Input::Choice { .. }));
        !is_choice && !self.is_button(self.focus)
    }

    fn typed(&mut self, typed: Typed<'_>, _: &mut Context<'_, Self>) {
        let before = self.inputs.text(self.focus).to_owned();
        let was_default = self.editor().is_some_and(Editor::is_selected);
        if let Input::Text(editor) = self.inputs.get_mut(self.focus) {
            editor.take(typed);
        }
        let retyped = was_default && matches!(typed, Typed::Paste(_) | Typed::Key(Key::Char(_)));
        if retyped || self.inputs.text(self.focus) != before {
            self.stem = None;
            self.changed();
        }
    }

    fn show(&self) -> Layer {
        Layer::Page(self.page())
    }

    fn draft(&self) -> Option<Draft> {
        let name = [Slot::Name, super::keys::slot("name")].map(|it| self.inputs.text(it)).concat();
        let name = name.chars().take(24).collect::<String>();
        let work = format!("{} \"{name}\"", self.sheet.title().to_lowercase());
        Some(Draft {
            origin: self.sheet.origin(),
            unsaved: self.inputs.is_touched().then_some(work),
        })
    }
}
