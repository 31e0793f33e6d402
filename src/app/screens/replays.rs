//! Saved battles.

use std::time::Duration;

use super::battle::BattleScreen;
use super::problem_lines;
use crate::app::binding::{Binding, Step, bind, letter};
use crate::app::context::Context;
use crate::app::describe::{page, scenario_title};
use crate::app::dialog::Menu;
use crate::app::errand::{FileTask, Reply};
use crate::app::key::Key;
use crate::app::log::sentence;
use crate::app::screen::{Layer, Screen};
use crate::domain::text::{counted, grouped, printable};
use crate::narration::ending;
use crate::storage::{EntryId, FileError, ReplaySummary};
use crate::view::{Body, BrowserView, Card, List, Text, Tone};

#[derive(Default)]
pub struct Replays {
    entries: Vec<ReplaySummary>,
    problems: Vec<FileError>,
    selected: usize,
}

pub enum Command {
    Move(Step),
    Open(EntryId),
    AskToDelete(EntryId),
    Delete(EntryId),
}

pub(super) fn age(age: Duration) -> String {
    match age.as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..60 => format!("{} ago", counted(minutes, "minute")),
        minutes @ ..1_440 => format!("{} ago", counted(minutes / 60, "hour")),
        minutes => format!("{} ago", counted(minutes / 1_440, "day")),
    }
}

fn card(replay: &ReplaySummary) -> Card {
    let lines = vec![
        replay.outcome.map_or(Text::plain("Saved before its end."), |end| sentence(&ending(end))),
        Text::default(),
        Text::labelled("turns", grouped(replay.turns as u64)),
        Text::labelled("seed", replay.seed),
        Text::default(),
        Text::muted(printable(&replay.id.path().to_string_lossy())),
    ];
    Card { title: Text::new(Tone::Strong, scenario_title(&replay.title)), lines, ..Card::default() }
}

impl Screen for Replays {
    type Command = Command;
    type Output = ();

    fn bindings(&self) -> Vec<Binding<Command>> {
        let Some(replay) = self.entries.get(self.selected) else { return Vec::new() };
        vec![
            bind(
                Key::Enter,
                "watch",
                "Watch it, rewind it, or play on from it",
                Command::Open(replay.id.clone()),
            ),
            letter('d', "delete", "Delete it", Command::AskToDelete(replay.id.clone())),
            Step::binding("move", Command::Move),
        ]
    }

    fn open(&mut self, cx: &mut Context<'_, Self>) {
        cx.store(FileTask::ListReplays);
    }

    fn resume(&mut self, cx: &mut Context<'_, Self>) {
        cx.store(FileTask::ListReplays);
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        match command {
            Command::Move(step) => self.selected = step.from(self.selected, self.entries.len()),
            Command::Open(id) => cx.store(FileTask::OpenReplay(id)),
            Command::AskToDelete(id) => {
                cx.offer(Menu::confirm("Delete this replay?", "Delete", Command::Delete(id)));
            }
            Command::Delete(id) => cx.store(FileTask::DeleteReplay(id)),
        }
    }

    fn receive(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::Replays(listing) => {
                (self.entries, self.problems) = (listing.items, listing.problems);
                self.selected = self.selected.min(self.entries.len().saturating_sub(1));
            }
            Reply::Replay(battle) => cx.open(BattleScreen::watching(*battle, cx.motion())),
            Reply::Deleted => cx.store(FileTask::ListReplays),
            Reply::Failed(error) => cx.warn(error),
            _ => {}
        }
    }

    fn show(&self) -> Layer {
        let list = List::new(self.entries.len(), self.selected, |place| {
            let replay = &self.entries[place];
            vec![Text::plain(scenario_title(&replay.title)), Text::muted(age(replay.age))]
        });
        let view = BrowserView {
            filter: None,
            list: list
                .titled("Saved battles")
                .or_else_say("None yet. In a battle, s saves its replay."),
            detail: self.entries.get(self.selected).map(card).unwrap_or_default(),
            odds: None,
            problems: problem_lines(&self.problems),
        };
        Layer::Page(page("Replays", Text::default(), Body::Browser(view)))
    }
}
