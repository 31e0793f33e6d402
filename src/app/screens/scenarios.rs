//! Bundled and saved scenarios, with their odds.

use std::path::PathBuf;
use std::sync::Arc;

use super::battle::BattleScreen;
use super::problem_lines;
use crate::analysis::{Estimate, OddsOptions};
use crate::app::binding::{Binding, Step, bind, letter};
use crate::app::context::Context;
use crate::app::describe::{
    LiveOdds, chance_meter, move_names, page, scenario_card, scenario_title,
};
use crate::app::dialog::{Menu, Prompt};
use crate::app::errand::{FileTask, Job, Reply};
use crate::app::key::Key;
use crate::app::screen::{Layer, Screen};
use crate::domain::battle::Battle;
use crate::domain::model::content::Content;
use crate::domain::model::scenario::Side;
use crate::storage::{EntryId, FileError, ScenarioFile};
use crate::view::{Body, BrowserView, Icon, List, Text, Tone};

/// Where a scenario is kept, and so where saving it goes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum SavedIn {
    /// It is bundled, or new.
    #[default]
    Nowhere,
    DataFolder(EntryId),
    File(PathBuf),
}

#[derive(Debug, Clone)]
pub struct Opened {
    pub file: ScenarioFile,
    pub saved_in: SavedIn,
}

impl Opened {
    fn id(&self) -> Option<EntryId> {
        match &self.saved_in {
            SavedIn::DataFolder(id) => Some(id.clone()),
            SavedIn::Nowhere | SavedIn::File(_) => None,
        }
    }

    /// `base` with the scenario's own tables over it.
    pub fn content(&self, base: &Content) -> Arc<Content> {
        let mut content = base.clone();
        content.extend(&self.file.content);
        Arc::new(content)
    }
}

struct Entry {
    opened: Opened,
    blurb: &'static str,
    chance: Option<Estimate>,
}

/// What a scenario is opened for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Visit {
    Setup,
    Lab,
}

type Opener = fn(Opened, Visit, &mut Context<'_, Scenarios>);

pub struct Scenarios {
    /// Without one, the list hands the chosen scenario back.
    opener: Option<Opener>,
    entries: Vec<Entry>,
    problems: Vec<FileError>,
    selected: usize,
    odds: LiveOdds,
    /// The path that is being read, to ask again if that fails.
    path: Option<String>,
}

pub enum Command {
    Move(Step),
    Open,
    Lab,
    Fight(&'static [Side]),
    AskForPath,
    OpenPath(String),
    AskToDelete,
    Delete(EntryId),
}

fn path_prompt(path: &str) -> Prompt<Command> {
    Prompt::new("Open a file", "The path of a scenario file:", path, |path| match path {
        "" => Err("Type a path, or press Esc.".into()),
        path => Ok(Command::OpenPath(path.into())),
    })
}

impl Scenarios {
    pub(super) fn picking() -> Self {
        let (entries, problems, odds) = Default::default();
        Self { opener: None, entries, problems, selected: 0, odds, path: None }
    }

    pub(super) fn browsing(opener: Opener) -> Self {
        Self { opener: Some(opener), ..Self::picking() }
    }

    fn current(&self) -> Option<&Opened> {
        self.entries.get(self.selected).map(|entry| &entry.opened)
    }

    fn select(&mut self, place: usize, cx: &mut Context<'_, Self>) {
        self.selected = place.min(self.entries.len().saturating_sub(1));
        if let Some(opened) = self.current() {
            self.odds = LiveOdds::ask(&opened.file.scenario, OddsOptions::quick(), cx);
        }
    }

    fn hand_over(&self, opened: Opened, visit: Visit, cx: &mut Context<'_, Self>) {
        match self.opener {
            Some(open) => open(opened, visit, cx),
            None => cx.finish(opened),
        }
    }
}

impl Screen for Scenarios {
    type Command = Command;
    type Output = Opened;

    fn bindings(&self) -> Vec<Binding<Command>> {
        let mut bindings = vec![bind(Key::Enter, "open", "Open it in Setup", Command::Open)];
        if self.opener.is_some() {
            bindings.extend([
                letter('w', "watch", "Watch it", Command::Fight(&[])),
                letter('p', "play", "Play the party by hand", Command::Fight(&[Side::Party])),
                letter('L', "Lab", "Study it and make it fair in the Lab", Command::Lab),
            ]);
        }
        bindings.push(letter('o', "file", "Open a scenario file by its path", Command::AskForPath));
        if self.current().is_some_and(|opened| opened.id().is_some()) {
            bindings.push(letter(
                'd',
                "delete",
                "Delete this saved scenario",
                Command::AskToDelete,
            ));
        }
        bindings.push(Step::binding("move", Command::Move));
        bindings
    }

    fn open(&mut self, cx: &mut Context<'_, Self>) {
        cx.store(FileTask::ListScenarios);
    }

    fn resume(&mut self, cx: &mut Context<'_, Self>) {
        cx.store(FileTask::ListScenarios);
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        let Some(opened) = self.current().cloned() else { return };
        match command {
            Command::Move(step) => self.select(step.from(self.selected, self.entries.len()), cx),
            Command::Open => self.hand_over(opened, Visit::Setup, cx),
            Command::Lab => self.hand_over(opened, Visit::Lab, cx),
            Command::Fight(by_hand) => {
                let battle = Battle::new(&opened.file.scenario, cx.fresh_seed());
                cx.open(BattleScreen::watching(battle, cx.motion()).by_hand(by_hand));
            }
            Command::AskForPath => cx.offer(path_prompt("")),
            Command::OpenPath(path) => {
                cx.store(FileTask::OpenScenario(path.clone()));
                self.path = Some(path);
            }
            Command::AskToDelete => {
                let question = format!("Delete {}?", scenario_title(opened.file.scenario.name()));
                let ask = |id| Menu::confirm(&question, "Delete", Command::Delete(id));
                opened.id().into_iter().for_each(|id| cx.offer(ask(id)));
            }
            Command::Delete(id) => cx.store(FileTask::DeleteScenario(id)),
        }
    }

    fn receive(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::Scenarios { bundled, saved } => {
                let saved_ones = saved
                    .items
                    .into_iter()
                    .map(|own| (own.file, SavedIn::DataFolder(own.id), "Saved by you."));
                let all = saved_ones.chain(
                    bundled.into_iter().map(|(file, blurb)| (file, SavedIn::Nowhere, blurb)),
                );
                let entry = |(file, saved_in, blurb)| Entry {
                    opened: Opened { file, saved_in },
                    blurb,
                    chance: None,
                };
                (self.entries, self.problems) = (all.map(entry).collect(), saved.problems);
                self.select(self.selected, cx);
                let scenarios = self.entries.iter().map(|entry| entry.opened.file.scenario.clone());
                cx.compute(Job::Chances(scenarios.collect()));
            }
            Reply::Chance(place, odds) if place < self.entries.len() => {
                self.entries[place].chance = Some(odds.party_wins)
            }
            Reply::Odds(odds) => self.odds = LiveOdds::Known(odds),
            Reply::Scenario(file, path) => {
                self.path = None;
                self.hand_over(
                    Opened { file: *file, saved_in: path.map_or(SavedIn::Nowhere, SavedIn::File) },
                    Visit::Setup,
                    cx,
                );
            }
            Reply::Deleted => cx.store(FileTask::ListScenarios),
            Reply::Failed(error) => match self.path.take() {
                Some(path) => cx.offer(path_prompt(&path).refusing(error)),
                None => cx.warn(error),
            },
            _ => {}
        }
    }

    fn names(&self) -> Vec<(String, String)> {
        self.current()
            .iter()
            .flat_map(|it| it.file.scenario.entries())
            .flat_map(move_names)
            .collect()
    }

    fn show(&self) -> Layer {
        let list = List::new(self.entries.len(), self.selected, |place| {
            let Entry { opened, chance, .. } = &self.entries[place];
            let title = Text::plain(scenario_title(opened.file.scenario.name()));
            let mark = opened.id().map(|_| Text::badge(Tone::Accent, Icon::Star, ""));
            vec![mark.unwrap_or_default().append(title), chance_meter(chance.as_ref(), 0)]
        });
        let detail = self.entries.get(self.selected).map(|entry| {
            scenario_card(&entry.opened.file.scenario, vec![Text::muted(entry.blurb)])
        });
        let view = BrowserView {
            filter: None,
            list: list.headed(&["Scenario", " Party wins"], &[]),
            detail: detail.unwrap_or_default(),
            odds: Some(self.odds.panel()),
            problems: problem_lines(&self.problems),
        };
        Layer::Page(page("Scenarios", Text::muted("± marks a sampled figure"), Body::Browser(view)))
    }
}
