//! The fights that are or were at the table.

use super::{Source, TableScreen};
use crate::app::binding::{Binding, Step, bind, letter};
use crate::app::context::Context;
use crate::app::describe::page;
use crate::app::dialog::Menu;
use crate::app::errand::{FileTask, Reply};
use crate::app::key::Key;
use crate::app::screen::{Layer, Screen};
use crate::app::screens::problem_lines;
use crate::app::screens::replays::age;
use crate::app::screens::scenarios::{Opened, Scenarios};
use crate::domain::text::printable;
use crate::storage::{EntryId, Listing, SavedTable};
use crate::view::{Body, BrowserView, Card, List, Text, Tone};

const ABOUT: [&str; 3] = [
    "Play with real dice, and type what happens: ogre 2 -14 fire.",
    "The table keeps the turns, hit points, conditions and slots, says what is due, and shows the chances of a win and of a death.",
    "In Setup, T brings any two sides to the table.",
];

#[derive(Default)]
pub struct Tables {
    saved: Listing<SavedTable>,
    selected: usize,
}

pub enum Command {
    Move(Step),
    Open(EntryId),
    AskForScenario,
    Lay(Box<Opened>),
    AskToDelete(EntryId),
    Delete(EntryId),
}

fn standing(saved: &SavedTable) -> Text {
    match saved.header.is_over {
        true => Text::muted("ended"),
        false => Text::new(Tone::Warning, format!("round {}", saved.header.round.max(1))),
    }
}

fn card(saved: &SavedTable) -> Card {
    let path = saved.id.path();
    let (label, path) = match saved.header.is_over {
        true => ("Its log is", path.with_extension("txt")),
        false => ("It is kept in", path.to_owned()),
    };
    let lines = vec![
        standing(saved).and(Text::muted(age(saved.age))),
        Text::labelled("entries", saved.header.entries.saturating_sub(1)),
        Text::default(),
        Text::muted(format!("{label} {}", printable(&path.to_string_lossy()))),
    ];
    Card { title: Text::new(Tone::Strong, &saved.header.title), lines, ..Card::default() }
}

impl Screen for Tables {
    type Command = Command;
    type Output = ();

    fn bindings(&self) -> Vec<Binding<Command>> {
        let new = letter('n', "new", "Bring a scenario to the table", Command::AskForScenario);
        let Some(SavedTable { id, .. }) = self.saved.items.get(self.selected) else {
            return vec![new.also(Key::Enter, Command::AskForScenario)];
        };
        vec![
            bind(Key::Enter, "open", "Continue it, or read its log", Command::Open(id.clone())),
            new,
            letter(
                'd',
                "delete",
                "Delete it; a written log stays",
                Command::AskToDelete(id.clone()),
            ),
            Step::binding("move", Command::Move),
        ]
    }

    fn open(&mut self, cx: &mut Context<'_, Self>) {
        cx.store(FileTask::ListTables);
    }

    fn resume(&mut self, cx: &mut Context<'_, Self>) {
        cx.store(FileTask::ListTables);
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        match command {
            Command::Move(step) => self.selected = step.from(self.selected, self.saved.items.len()),
            Command::Open(id) => cx.open(TableScreen::of(Source::Saved(id), cx.content())),
            Command::AskForScenario => {
                cx.ask(Scenarios::picking(), |it| Command::Lay(Box::new(it)))
            }
            Command::Lay(opened) => {
                let content = opened.content(&cx.content());
                cx.open(TableScreen::laying(opened.file.scenario, content));
            }
            Command::AskToDelete(id) => {
                cx.offer(Menu::confirm("Delete this fight?", "Delete", Command::Delete(id)));
            }
            Command::Delete(id) => cx.store(FileTask::DeleteTable(id)),
        }
    }

    fn receive(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::Tables(listing) => {
                self.selected = self.selected.min(listing.items.len().saturating_sub(1));
                self.saved = listing;
            }
            Reply::Deleted => cx.store(FileTask::ListTables),
            Reply::Failed(error) => cx.warn(error),
            _ => {}
        }
    }

    fn show(&self) -> Layer {
        let list = List::new(self.saved.items.len(), self.selected, |place| {
            let saved = &self.saved.items[place];
            vec![Text::plain(&saved.header.title), standing(saved), Text::muted(age(saved.age))]
        });
        let about = || Card {
            lines: ABOUT.iter().flat_map(|line| [Text::plain(line), Text::default()]).collect(),
            ..Card::default()
        };
        let view = BrowserView {
            filter: None,
            list: list.titled("Fights").or_else_say("None yet. n brings a scenario to the table."),
            detail: self.saved.items.get(self.selected).map_or_else(about, card),
            odds: None,
            problems: problem_lines(&self.saved.problems),
        };
        Layer::Page(page("The table", Text::default(), Body::Browser(view)))
    }
}
