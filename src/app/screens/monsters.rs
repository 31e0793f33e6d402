//! The d20 monsters that come with Skirmish.

use std::sync::Arc;

use super::filter::Filter;
use super::purpose::{Fight, Purpose};
use crate::app::binding::{Binding, Step, bind, letter};
use crate::app::context::Context;
use crate::app::describe::{full_member_card, move_names, page};
use crate::app::editor::Typed;
use crate::app::form::{Kept, edit_member};
use crate::app::key::Key;
use crate::app::screen::{Layer, Screen};
use crate::domain::model::content::Content;
use crate::domain::model::filter::Searchable;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::{ScenarioBuilder, Side};
use crate::domain::sorting::Order as _;
use crate::view::{Align, Body, BrowserView, List, Text};

pub struct Monsters {
    purpose: Purpose,
    content: Arc<Content>,
    /// Those that pass the filter, by challenge.
    shown: Vec<&'static Member>,
    selected: usize,
    filter: Filter,
}

pub enum Command {
    Move(Step),
    Take(&'static Member),
    Copy(&'static Member),
    Copied(Box<Kept>),
    Filter(bool),
}

impl Monsters {
    pub(super) fn new(purpose: Purpose, content: Arc<Content>) -> Self {
        let (shown, selected, filter) = Default::default();
        let mut screen = Self { purpose, content, shown, selected, filter };
        screen.sift();
        screen
    }

    fn current(&self) -> Option<&'static Member> {
        self.shown.get(self.selected).copied()
    }

    fn sift(&mut self) {
        let search = self.filter.search();
        let passes = |member: &&Member| search.finds(&Searchable::from(*member));
        self.shown = Content::monsters().iter().filter(passes).collect();
        self.shown.order_by_key(|member| member.traits().challenge);
        self.selected = 0;
    }
}

impl Screen for Monsters {
    type Command = Command;
    type Output = Kept;

    fn bindings(&self) -> Vec<Binding<Command>> {
        if self.filter.is_typed {
            return Filter::keys(Command::Filter(false), Command::Move);
        }
        let (label, help) = match self.purpose {
            Purpose::Pick => ("add", "Add this one to the side"),
            Purpose::Browse(_) => ("fight", "Set up a battle against it"),
        };
        let of_one = self.current().into_iter().flat_map(|it| {
            [
                bind(Key::Enter, label, help, Command::Take(it)),
                letter('e', "edit", "Edit a copy, and keep that in the roster", Command::Copy(it)),
            ]
        });
        let filter = Filter::binding(Command::Filter(true));
        of_one.chain([filter, Step::binding("move", Command::Move)]).collect()
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        let is_picking = matches!(self.purpose, Purpose::Pick);
        match command {
            Command::Move(step) => self.selected = step.from(self.selected, self.shown.len()),
            Command::Take(monster) => match self.purpose {
                Purpose::Pick => cx.finish(Kept::unsaved(monster.clone())),
                Purpose::Browse(begin) => {
                    let foes = ScenarioBuilder::default().add(Side::Foes, monster.clone());
                    begin(Fight::SetUp(foes.into(), Vec::new()), &mut cx.of_any_screen());
                }
            },
            Command::Copy(monster) => {
                let copy = Kept::unsaved(monster.clone());
                edit_member(cx, &self.content, copy, |kept| Command::Copied(kept.into()));
            }
            Command::Copied(kept) if is_picking => cx.finish(*kept),
            Command::Copied(kept) => cx.inform(format!("{} is in the roster.", kept.member.name())),
            Command::Filter(is_on) => self.filter.is_typed = is_on,
        }
    }

    fn back(&mut self, cx: &mut Context<'_, Self>) {
        if !self.filter.is_on() {
            return cx.leave();
        }
        self.filter = Filter::default();
        self.sift();
    }

    fn is_typing(&self) -> bool {
        self.filter.is_typed
    }

    fn typed(&mut self, typed: Typed<'_>, _: &mut Context<'_, Self>) {
        if self.filter.line.take(typed) {
            self.sift();
        }
    }

    fn names(&self) -> Vec<(String, String)> {
        self.current().map(move_names).unwrap_or_default()
    }

    fn show(&self) -> Layer {
        let row = |place: usize| {
            let monster = self.shown[place];
            let challenge = monster.traits().challenge.map(Text::muted).unwrap_or_default();
            vec![Text::plain(monster.name()), Text::muted(monster.kind()), challenge]
        };
        let list = List::new(self.shown.len(), self.selected, row)
            .titled("Monsters")
            .headed(&["Name", "Kind", "CR"], &[Align::Left, Align::Left, Align::Right]);
        let card = |monster| full_member_card(monster, &self.content);
        let view = BrowserView {
            filter: self.filter.view(),
            list: list.or_else_say("Nobody fits the filter."),
            detail: self.current().map(card).unwrap_or_default(),
            ..BrowserView::default()
        };
        let status = format!("{} of {}", self.shown.len(), Content::monsters().iter().len());
        Layer::Page(page("Bestiary", Text::muted(status), Body::Browser(view)))
    }
}
