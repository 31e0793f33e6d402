//! The table: a fight with real dice, entered a line at a time.

mod chances;
mod list;
mod show;
mod stat_block;

use std::sync::Arc;

use self::chances::Chances;
pub use self::list::Tables;
use crate::app::binding::{Binding, Step, bind, bind_all};
use crate::app::context::Context;
use crate::app::describe::move_names;
use crate::app::dialog::Menu;
use crate::app::editor::{Editor, Typed};
use crate::app::errand::{FileTask, Reply};
use crate::app::key::Key;
use crate::app::log::Scroll;
use crate::app::screen::{Draft, Layer, Origin, Screen};
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::Scenario;
use crate::domain::text::{fold, printable};
use crate::storage::{EntryId, SavedTable};
use crate::table::{ENTRIES, Journal, Presence, Suggestion, Surroundings, complete};
use crate::view::{Gesture, Spot, Text, Tone};

enum Source {
    Scenario(Box<Scenario>),
    Saved(EntryId),
}

/// What stands under the line that is typed.
#[derive(Default)]
enum Remark {
    #[default]
    None,
    Preview(String),
    /// Why the line could not be entered as it is so far.
    Doubt(String),
    Refusal(String),
    News(String),
}

pub struct TableScreen {
    source: Option<Source>,
    content: Arc<Content>,
    journal: Option<Journal>,
    id: Option<EntryId>,
    is_saved: bool,
    guests: Vec<Member>,
    editor: Editor,
    remark: Remark,
    /// The ways to finish the line, and the one that Tab last took.
    completions: (Vec<String>, Option<usize>),
    selected: Option<usize>,
    /// For the one whose stat block is shown.
    suggestions: Vec<Suggestion>,
    chances: Chances,
    log: Scroll,
    /// The first line shown, while the stat block has the whole screen.
    opened_at: Option<usize>,
}

pub enum Command {
    Enter,
    Say(&'static str),
    Complete(Step),
    Pick(Step),
    Point(usize),
    Scroll(Step),
    ToggleStatBlock,
    Resume(Option<EntryId>),
}

impl TableScreen {
    fn of(source: Source, content: Arc<Content>) -> Self {
        let (journal, id, guests, editor, remark, completions) = Default::default();
        let (selected, suggestions, chances, log, opened_at) = Default::default();
        Self {
            source: Some(source),
            content,
            journal,
            id,
            is_saved: true,
            guests,
            editor,
            remark,
            completions,
            selected,
            suggestions,
            chances,
            log,
            opened_at,
        }
    }

    pub fn laying(scenario: Scenario, content: Arc<Content>) -> Self {
        Self::of(Source::Scenario(Box::new(scenario)), content)
    }

    fn around(&self) -> Surroundings<'_> {
        Surroundings { guests: &self.guests, selected: self.selected }
    }

    /// The seats that the order shows.
    fn listed(journal: &Journal) -> Vec<usize> {
        let now = journal.now();
        now.order
            .iter()
            .copied()
            .filter(|who| now.standings[*who].presence != Presence::Removed)
            .collect()
    }

    /// The one whose stat block is shown.
    fn shown(&self, journal: &Journal) -> Option<usize> {
        let now = journal.now();
        self.selected.or(now.clock.turn).or(now.dues.first().map(|due| due.who))
    }

    fn suggest(&mut self) {
        let Some(journal) = &self.journal else { return };
        let clock = &journal.now().clock;
        let is_open = |who: &usize| clock.turn != Some(*who) || !clock.has_acted;
        let shown = self.shown(journal).filter(|who| !journal.seats()[*who].member.is_played());
        let shown = shown.filter(|who| is_open(who) && clock.turn.is_some() && !clock.is_over);
        self.suggestions = shown.map(|who| journal.suggestions(who)).unwrap_or_default();
    }

    /// Follows a change to the journal.
    fn refresh(&mut self, cx: &mut Context<'_, Self>) {
        let Some(journal) = &self.journal else { return };
        self.selected = self.selected.filter(|who| Self::listed(journal).contains(who));
        self.chances.follow(journal, cx);
        self.log = Scroll::default();
        self.suggest();
    }

    fn set_line(&mut self, line: &str) {
        self.editor = Editor::holding(line);
        self.consider();
    }

    /// Works out what the line so far would do, and how it might go on.
    fn consider(&mut self) {
        let Some(journal) = &self.journal else { return };
        let (line, around) = (self.editor.view(true).text, self.around());
        let own = fold(&line);
        let own = own.split(' ').next().unwrap_or_default();
        let remark = match journal.preview(line.trim(), around) {
            _ if own.is_empty() || ["undo", "redo", "save", "mend"].contains(&own) => Remark::None,
            Ok(Some(outcome)) => Remark::Preview(outcome),
            Ok(None) => Remark::Preview("Enter rolls the dice.".into()),
            Err(why) => Remark::Doubt(why),
        };
        let ways =
            if self.editor.is_at_end() { complete(journal, &line, around) } else { Vec::new() };
        (self.remark, self.completions) = (remark, (ways, None));
    }

    fn enter(&mut self, line: &str, cx: &mut Context<'_, Self>) -> Result<Remark, String> {
        let around = Surroundings { guests: &self.guests, selected: self.selected };
        let Some(journal) = &mut self.journal else { return Ok(Remark::None) };
        let (turn, folded) = (journal.now().clock.turn, fold(line));
        let said =
            |typed: &str| if typed.is_empty() { "next".to_owned() } else { typed.to_owned() };
        let remark = match folded.as_str() {
            "undo" => {
                let entry = journal.undo().ok_or("There is nothing to undo.")?;
                Remark::News(format!("Undone: {}", said(&entry.typed)))
            }
            "redo" => {
                let entry = journal.redo().ok_or("There is nothing to redo.")?;
                Remark::News(format!("Redone: {}", said(&entry.typed)))
            }
            "save" => {
                cx.store(FileTask::SaveScenario(None, journal.day()?));
                return Ok(Remark::None);
            }
            _ => {
                let mend = folded
                    .strip_prefix("mend")
                    .filter(|it| it.trim().bytes().all(|it| it.is_ascii_digit()));
                let mend = mend.map(|number| self.chances.entry(number.trim())).transpose()?;
                journal.enter(mend.as_deref().unwrap_or(line), around, cx.fresh_seed())?;
                Remark::None
            }
        };
        if journal.now().clock.turn != turn {
            self.selected = None;
        }
        self.is_saved = false;
        cx.store(FileTask::SaveTable(self.id.clone(), Box::new(journal.clone())));
        self.refresh(cx);
        Ok(remark)
    }

    fn say(&mut self, line: &str, cx: &mut Context<'_, Self>) {
        self.completions = Default::default();
        self.remark = match self.enter(line, cx) {
            Ok(remark) => {
                self.editor = Editor::default();
                remark
            }
            Err(why) => Remark::Refusal(why),
        };
    }

    fn offer_to_resume(&self, saved: &[SavedTable], cx: &mut Context<'_, Self>) {
        let title = self.journal.as_ref().map(Journal::title);
        let is_it = |it: &&SavedTable| !it.header.is_over && Some(&*it.header.title) == title;
        if let Some(saved) = saved.iter().find(is_it) {
            let (title, round) = (&saved.header.title, saved.header.round.max(1));
            cx.offer(
                Menu::new("This fight is under way")
                    .saying(format!(
                        "{title} was left in round {round}, {}.",
                        super::replays::age(saved.age)
                    ))
                    .keyed('c', "Continue it", "", Command::Resume(Some(saved.id.clone())))
                    .keyed('n', "Begin anew", "the other is kept", Command::Resume(None)),
            );
        }
    }
}

impl Screen for TableScreen {
    type Command = Command;
    type Output = ();

    fn bindings(&self) -> Vec<Binding<Command>> {
        let is_empty = self.editor.text().is_empty();
        let enter = if is_empty { "next turn" } else { "enter" };
        let help = "Enter the line, or go to the next turn";
        let mut all = vec![bind(Key::Enter, enter, help, Command::Enter)];
        let complete = bind(
            Key::Tab,
            "complete",
            "Finish the word; again for another",
            Command::Complete(Step::Next),
        );
        let complete = complete.also(Key::BackTab, Command::Complete(Step::Previous));
        all.push(if is_empty { complete.quiet() } else { complete });
        if is_empty {
            all.extend([
                bind(
                    Key::Ctrl('r'),
                    "roll",
                    "Roll what is due, or the suggested move",
                    Command::Say("roll"),
                ),
                bind(Key::Ctrl('u'), "undo", "Undo the last entry", Command::Say("undo")),
                bind(Key::Ctrl('y'), "redo", "Redo it", Command::Say("redo")).quiet(),
            ]);
        }
        let picks = [(Key::Up, Step::Previous), (Key::Down, Step::Next)];
        let scrolls = [(Key::PageUp, Step::PageUp), (Key::PageDown, Step::PageDown)];
        all.extend([
            bind_all(
                picks.map(|(key, step)| (key, Command::Pick(step))),
                "pick",
                "Pick whom an entry without a name is about",
            ),
            bind(
                Key::Ctrl('o'),
                "stat block",
                "Show the whole stat block",
                Command::ToggleStatBlock,
            ),
            bind_all(
                scrolls.map(|(key, step)| (key, Command::Scroll(step))),
                "log",
                "Scroll the log, or that",
            )
            .quiet(),
        ]);
        all
    }

    fn open(&mut self, cx: &mut Context<'_, Self>) {
        cx.store(FileTask::ListGuests);
        match self.source.take() {
            Some(Source::Saved(id)) => cx.store(FileTask::OpenTable(id)),
            Some(Source::Scenario(scenario)) => {
                match Journal::new(&scenario, &self.content.conditions, cx.fresh_seed()) {
                    Ok(journal) => self.journal = Some(journal),
                    Err(why) => self.receive(Reply::Failed(why), cx),
                }
                self.refresh(cx);
                cx.store(FileTask::ListTables);
            }
            None => {}
        }
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        let Some(journal) = &self.journal else { return };
        match command {
            Command::Enter => {
                let line = self.editor.text().to_owned();
                self.say(&line, cx);
            }
            Command::Say(line) => self.say(line, cx),
            Command::Complete(step) => {
                let (ways, taken) = std::mem::take(&mut self.completions);
                let next = taken.map_or(0, |taken| step.around(taken, ways.len()));
                if let Some(way) = ways.get(next) {
                    self.set_line(&format!("{way} "));
                    self.completions = (ways, Some(next));
                }
            }
            Command::Pick(step) => {
                let listed = Self::listed(journal);
                let place = listed.iter().position(|who| Some(*who) == self.shown(journal));
                if let Some(who) = listed.get(step.around(place.unwrap_or(0), listed.len())) {
                    self.run(Command::Point(*who), cx);
                }
            }
            Command::Point(who) => {
                (self.selected, self.opened_at) = (Some(who), self.opened_at.map(|_| 0));
                self.suggest();
                self.consider();
            }
            Command::Scroll(step) => match (self.opened_at, self.shown(journal)) {
                (Some(first), Some(who)) => {
                    let total = stat_block::of(journal, who, true).lines.len();
                    let step =
                        if step == Step::PageUp { first.saturating_sub(4) } else { first + 4 };
                    self.opened_at = Some(step.min(total - 1));
                }
                _ => self.log.step(step, journal.entries().iter().map(|it| it.notes.len()).sum()),
            },
            Command::ToggleStatBlock => self.opened_at = self.opened_at.xor(Some(0)),
            Command::Resume(id) => id.into_iter().for_each(|id| cx.store(FileTask::OpenTable(id))),
        }
    }

    fn back(&mut self, cx: &mut Context<'_, Self>) {
        if !self.editor.text().is_empty() {
            self.set_line("");
        } else if self.opened_at.take().is_none() && self.selected.take().is_none() {
            cx.leave();
        }
        self.suggest();
    }

    fn receive(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::Creatures(guests) => self.guests = guests,
            Reply::Tables(listing) => self.offer_to_resume(&listing.items, cx),
            Reply::Table(id, journal) => {
                (self.id, self.journal) = (Some(id), Some(*journal));
                self.refresh(cx);
            }
            Reply::TableSaved(id, log) => {
                (self.id, self.is_saved) = (Some(id), true);
                if let Some(log) = log {
                    self.remark = Remark::News(format!(
                        "The log is kept in {}",
                        printable(&log.to_string_lossy())
                    ));
                }
            }
            Reply::Saved(_) => {
                self.remark = Remark::News("This moment is saved in Scenarios.".into())
            }
            Reply::Failed(error) => {
                if self.journal.is_none() {
                    cx.close();
                }
                cx.warn(error);
            }
            reply => self.chances.receive(reply, &self.guests, cx),
        }
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn typed(&mut self, typed: Typed<'_>, _: &mut Context<'_, Self>) {
        if self.editor.take(typed) {
            self.consider();
        }
    }

    fn draft(&self) -> Option<Draft> {
        let unsaved = self.journal.as_ref().filter(|_| !self.is_saved)?.title().to_owned();
        Some(Draft { origin: Origin::NeverShelved, unsaved: Some(unsaved) })
    }

    fn glossary(&self) -> Vec<(Text, &'static str)> {
        ENTRIES.map(|(example, meaning)| (Text::new(Tone::Accent, example), meaning)).into()
    }

    fn names(&self) -> Vec<(String, String)> {
        let seats = self.journal.iter().flat_map(Journal::seats);
        seats.flat_map(|seat| move_names(&seat.member)).collect()
    }

    fn pointed(&self, gesture: Gesture, spot: Spot) -> Option<Command> {
        match (gesture, spot) {
            (Gesture::Click, Spot::Combatant(who)) => Some(Command::Point(who)),
            (Gesture::WheelUp, Spot::LogEntry(_)) => Some(Command::Scroll(Step::Previous)),
            (Gesture::WheelDown, Spot::LogEntry(_)) => Some(Command::Scroll(Step::Next)),
            _ => None,
        }
    }

    fn show(&self) -> Layer {
        Layer::Page(self.page())
    }
}
