//! The table: a fight with real dice, entered a line at a time.

mod chances;
mod entering;
mod keys;
mod list;
mod show;
mod stat_block;

use std::sync::Arc;

use self::chances::Chances;
use self::keys::Command;
pub use self::list::Tables;
use crate::app::binding::{Binding, Step};
use crate::app::context::Context;
use crate::app::describe::move_names;
use crate::app::dialog::Menu;
use crate::app::editor::{Editor, Typed};
use crate::app::errand::{FileTask, Reply};
use crate::app::log::Scroll;
use crate::app::screen::{Draft, Layer, Origin, Screen};
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::Scenario;
use crate::domain::text::printable;
use crate::storage::{EntryId, SavedTable};
use crate::table::{ENTRIES, Journal, Presence, Suggestion};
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
        keys::bindings(self.editor.text().is_empty())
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
