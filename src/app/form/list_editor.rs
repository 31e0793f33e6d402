//! Adding to, reordering and pruning a list whose order matters, with undo.

use crate::app::binding::{Binding, Step, bind, bind_all, letter};
use crate::app::context::Context;
use crate::app::describe::page;
use crate::app::key::Key;
use crate::app::screen::{Draft, Layer, Origin, Screen};
use crate::view::{Body, BrowserView, Text};

/// What is listed, and whatever only that kind of list can do.
pub trait Items: Sized + 'static {
    /// What has the list, and is handed back.
    type Holder: Clone + PartialEq + 'static;
    type Command: 'static;
    const PLURAL: &str;
    const MOST: usize;

    fn holder_name<'a>(&'a self, holder: &'a Self::Holder) -> &'a str;

    fn count(holder: &Self::Holder) -> usize;

    fn swap(holder: &mut Self::Holder, one: usize, other: usize);

    /// Gives its name, or why it must stay.
    fn remove(holder: &mut Self::Holder, place: usize) -> Result<String, String>;

    fn open_form(list: &ListEditor<Self>, start: Start, cx: &mut Context<'_, ListEditor<Self>>);

    fn run(
        list: &mut ListEditor<Self>,
        command: Self::Command,
        cx: &mut Context<'_, ListEditor<Self>>,
    );

    /// Its own keys: those that lead the others, and those that follow.
    fn bindings() -> [Vec<Binding<Self::Command>>; 2] {
        Default::default()
    }

    /// The page's status, and its body.
    fn view(list: &ListEditor<Self>) -> (Text, BrowserView);

    fn names(_holder: &Self::Holder) -> Vec<(String, String)> {
        Vec::new()
    }
}

/// What the form of an item starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Blank,
    CopyOfSelected,
    Selected,
}

/// Leaving it keeps the changes.
pub struct ListEditor<I: Items> {
    pub(super) items: I,
    pub(super) holder: I::Holder,
    pub(super) selected: usize,
    undo: Vec<I::Holder>,
}

pub enum Command<C> {
    Move(Step),
    Edit(Start),
    Remove,
    Shift(Step),
    Undo,
    Done,
    Own(C),
}

impl<I: Items> ListEditor<I> {
    pub(super) fn of(items: I, holder: I::Holder) -> Self {
        Self { items, holder, selected: 0, undo: Vec::new() }
    }

    /// One step that can be undone. It may move the selection.
    pub(super) fn change<T>(&mut self, edit: impl FnOnce(&mut I::Holder, &mut usize) -> T) -> T {
        let before = self.holder.clone();
        let result = edit(&mut self.holder, &mut self.selected);
        self.undo.extend((self.holder != before).then_some(before));
        self.keep_selection();
        result
    }

    fn keep_selection(&mut self) {
        self.selected = self.selected.min(I::count(&self.holder).saturating_sub(1));
    }

    /// Says so if there is none.
    pub(super) fn has_room(&self, cx: &mut Context<'_, Self>) -> bool {
        let has_room = I::count(&self.holder) < I::MOST;
        if !has_room {
            cx.warn(format!("A list may have at most {} {}.", I::MOST, I::PLURAL));
        }
        has_room
    }
}

impl<I: Items> Screen for ListEditor<I> {
    type Command = Command<I::Command>;
    type Output = I::Holder;

    fn bindings(&self) -> Vec<Binding<Self::Command>> {
        let shifts = [(Key::Char('K'), Step::Previous), (Key::Char('J'), Step::Next)];
        let shifts = shifts.map(|(key, step)| (key, Command::Shift(step)));
        let edit = || Command::Edit(Start::Selected);
        let [first, last] = I::bindings().map(|own| own.into_iter().map(|it| it.map(Command::Own)));
        let changes = [
            letter('n', "new", "Make one of your own", Command::Edit(Start::Blank)),
            letter('e', "edit", "Edit this one; also Enter", edit()).also(Key::Enter, edit()),
            bind_all(shifts, "reorder", "Move it up or down the list"),
            letter('d', "remove", "Remove it", Command::Remove).also(Key::Delete, Command::Remove),
            letter('c', "copy", "Make a new one from it", Command::Edit(Start::CopyOfSelected)),
        ];
        let others = [
            letter('u', "undo", "Undo the last change", Command::Undo),
            bind(Key::Ctrl('s'), "done", "Take these back to the form; also Esc", Command::Done),
            Step::binding("move", Command::Move),
        ];
        first.chain(changes).chain(last).chain(others).collect()
    }

    fn run(&mut self, command: Self::Command, cx: &mut Context<'_, Self>) {
        let (count, place) = (I::count(&self.holder), self.selected);
        match command {
            Command::Own(command) => I::run(self, command, cx),
            Command::Move(step) => self.selected = step.from(place, count),
            Command::Done => cx.finish(self.holder.clone()),
            Command::Undo => {
                self.undo.pop().into_iter().for_each(|earlier| self.holder = earlier);
                self.keep_selection();
            }
            Command::Edit(_) if count == 0 => I::open_form(self, Start::Blank, cx),
            Command::Edit(start) if start == Start::Selected || self.has_room(cx) => {
                I::open_form(self, start, cx);
            }
            Command::Remove if count > 0 => match self.change(|it, _| I::remove(it, place)) {
                Ok(name) => cx.inform(format!("Removed {name}. u brings it back.")),
                Err(why) => cx.warn(why),
            },
            Command::Shift(step) if step.from(place, count) != place => {
                self.change(|it, selected| {
                    *selected = step.from(place, count);
                    I::swap(it, place, *selected);
                })
            }
            Command::Edit(_) | Command::Remove | Command::Shift(_) => {}
        }
    }

    fn back(&mut self, cx: &mut Context<'_, Self>) {
        self.run(Command::Done, cx);
    }

    fn names(&self) -> Vec<(String, String)> {
        I::names(&self.holder)
    }

    fn show(&self) -> Layer {
        let (status, view) = I::view(self);
        let title = match self.items.holder_name(&self.holder) {
            "" => format!("Its {}", I::PLURAL),
            name => format!("The {} of {name}", I::PLURAL),
        };
        Layer::Page(page(title, status, Body::Browser(view)))
    }

    fn draft(&self) -> Option<Draft> {
        let work = format!("the {} of \"{}\"", I::PLURAL, self.items.holder_name(&self.holder));
        let unsaved = (!self.undo.is_empty()).then_some(work);
        Some(Draft { origin: Origin::NeverShelved, unsaved })
    }
}
