//! Picking one of the known moves, by a filter.

use crate::app::binding::{Binding, Step, bind};
use crate::app::context::Context;
use crate::app::describe::{attack_dice, full_move_card, move_list, page};
use crate::app::editor::{Editor, Typed};
use crate::app::key::Key;
use crate::app::screen::{Layer, Screen};
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::moves::{BasicMove, MoveSpec};
use crate::domain::sorting::Order as _;
use crate::domain::text::{fold, same_name};
use crate::narration::explain::MoveText;
use crate::view::{Body, BrowserView, Text};

pub struct MovePicker {
    owner: Member,
    /// Those that the owner does not have yet.
    known: Vec<MoveSpec>,
    /// The places of those that pass the filter.
    shown: Vec<usize>,
    filter: Editor,
    selected: usize,
}

pub enum Picked {
    Known(Box<MoveSpec>),
    /// None fits, so one of this name is to be made.
    ToMake(String),
}

pub enum Command {
    Move(Step),
    Pick,
    Make,
}

impl MovePicker {
    pub fn new(content: &Content, owner: Member) -> Self {
        let basic = if owner.hero().is_some() { &BasicMove::ALL[..] } else { &[BasicMove::Attack] };
        let mut known: Vec<MoveSpec> = Vec::new();
        let own = owner.moves();
        for spec in basic.iter().map(|basic| (*basic).into()).chain(content.moves.iter().cloned()) {
            if !own.iter().chain(&known).any(|other| same_name(other.name(), spec.name())) {
                known.push(spec);
            }
        }
        drop(own);
        Self {
            owner,
            shown: (0..known.len()).collect(),
            known,
            filter: Editor::default(),
            selected: 0,
        }
    }

    fn text(&self, place: usize) -> MoveText<'_> {
        let own = self.owner.traits().moves.as_deref().unwrap_or_default();
        MoveText::new(&self.known[place], own).attacking_with(attack_dice(&self.owner))
    }

    /// Those with the words in their name come before those with them in what they do.
    fn sift(&mut self) {
        let wanted = fold(self.filter.text());
        let has_all = |text: &str| wanted.split_whitespace().all(|word| text.contains(word));
        let passes = |at: &usize| {
            has_all(&fold(&format!("{} {}", self.known[*at].name, self.text(*at).summary())))
        };
        let mut shown: Vec<usize> = (0..self.known.len()).filter(passes).collect();
        shown.order_by_key(|at| {
            let name = fold(self.known[*at].name());
            (name != wanted, !has_all(&name))
        });
        (self.shown, self.selected) = (shown, 0);
    }
}

impl Screen for MovePicker {
    type Command = Command;
    type Output = Picked;

    fn bindings(&self) -> Vec<Binding<Command>> {
        let (make, help) = ("make your own", "Make a move with the name that is typed");
        if self.shown.is_empty() {
            return vec![
                bind(Key::Enter, make, help, Command::Make).also(Key::Ctrl('o'), Command::Make),
            ];
        }
        vec![
            bind(Key::Enter, "add", "Add this move", Command::Pick),
            bind(Key::Ctrl('o'), make, help, Command::Make),
            Step::binding("move", Command::Move),
        ]
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        match command {
            Command::Move(step) => self.selected = step.from(self.selected, self.shown.len()),
            Command::Pick => {
                cx.finish(Picked::Known(Box::new(self.known[self.shown[self.selected]].clone())));
            }
            Command::Make => cx.finish(Picked::ToMake(self.filter.text().into())),
        }
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn typed(&mut self, typed: Typed<'_>, _: &mut Context<'_, Self>) {
        if self.filter.take(typed) {
            self.sift();
        }
    }

    fn show(&self) -> Layer {
        let list = move_list(self.shown.len(), self.selected, |place| self.text(self.shown[place]));
        let mut filter = self.filter.view(true);
        filter.ghost =
            if filter.text.is_empty() { "a name, or fire, heals, quick…" } else { "" }.into();
        let view = BrowserView {
            filter: Some(filter),
            list: list
                .titled("Known moves")
                .or_else_say("None fits. Enter makes one of this name."),
            detail: self
                .shown
                .get(self.selected)
                .map(|at| full_move_card(self.text(*at)))
                .unwrap_or_default(),
            ..BrowserView::default()
        };
        let status = Text::muted(format!("{} of {}", self.shown.len(), self.known.len()));
        Layer::Page(page(format!("A move for {}", self.owner.name()), status, Body::Browser(view)))
    }
}
