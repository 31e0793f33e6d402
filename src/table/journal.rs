//! The entries so far, and all that can be asked of them.

use std::sync::Arc;

use super::clerk::{Clerk, Fixtures, Refusal, Surroundings};
use super::opening::{one_by_one, seats_of};
use super::rolling::Suggestion;
use super::seat::Seat;
use super::situation::{Due, Note, NoteKind, Situation};
use crate::domain::chance::Roller;
use crate::domain::model::moves::Condition;
use crate::domain::model::scenario::{Scenario, ScenarioBuilder, Side};
use crate::domain::text::{grouped, same_name};

/// So many fit in a file, beside a large scenario.
pub const ENTRY_LIMIT: usize = 2_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub typed: String,
    pub notes: Vec<Note>,
    /// Those whom it added.
    pub joined: Vec<Arc<Seat>>,
    pub after: Situation,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Journal {
    fixtures: Arc<Fixtures>,
    seats: Vec<Arc<Seat>>,
    /// The first lays the table, and is never undone.
    entries: Vec<Arc<Entry>>,
    undone: Vec<Arc<Entry>>,
}

impl Journal {
    /// `known` are the conditions that can be named, beside those of the scenario.
    pub fn new(scenario: &Scenario, known: &[Condition], seed: u64) -> Result<Self, Refusal> {
        let mut table = Self::laid(one_by_one(scenario, &mut Roller::new(seed))?, known);
        let mut clerk =
            Clerk::new(table.fixtures.clone(), table.seats.clone(), Situation::default(), !seed);
        clerk.open()?;
        table.keep("", clerk);
        Ok(table)
    }

    fn laid(scenario: Scenario, known: &[Condition]) -> Self {
        let borne = scenario.entries().flat_map(|it| &it.traits().so_far.conditions);
        let mut conditions = Vec::<Condition>::new();
        for row in borne.map(|it| &it.condition).chain(known) {
            if !conditions.iter().any(|it| same_name(it.name(), row.name())) {
                conditions.push(row.clone());
            }
        }
        let (seats, fixtures) = (seats_of(&scenario), Arc::new(Fixtures { scenario, conditions }));
        Self { fixtures, seats, entries: Vec::new(), undone: Vec::new() }
    }

    /// As it was saved, unless an entry names a seat that is not there or a number past its limit.
    pub fn restored(scenario: Scenario, known: &[Condition], entries: Vec<Entry>) -> Option<Self> {
        const LARGEST: u32 = 100_000_000;
        let mut table = Self::laid(scenario, known);
        for entry in entries {
            table.seats.extend(entry.joined.iter().cloned());
            let (count, after) = (table.seats.len(), &entry.after);
            let noted = entry.notes.iter().filter_map(|note| note.1);
            let numbers = after.standings.iter().flat_map(|it| {
                [
                    it.hit_points,
                    it.maximum,
                    it.durability,
                    it.ward,
                    it.failed_saves,
                    it.passed_saves,
                ]
            });
            let is_sound = after.standings.len() == count
                && after.seats_named().chain(noted).all(|who| who < count)
                && numbers.chain([after.clock.round]).all(|number| number <= LARGEST)
                && after.clock.wave <= table.scenario().waves().len();
            table.entries.push(is_sound.then_some(entry)?.into());
        }
        (!table.entries.is_empty()).then_some(table)
    }

    /// The one that it began from, with an entry for each seat.
    pub fn scenario(&self) -> &Scenario {
        &self.fixtures.scenario
    }

    pub fn conditions(&self) -> &[Condition] {
        &self.fixtures.conditions
    }

    pub fn seats(&self) -> &[Arc<Seat>] {
        &self.seats
    }

    pub fn entries(&self) -> &[Arc<Entry>] {
        &self.entries
    }

    pub fn now(&self) -> &Situation {
        &self.entries[self.entries.len() - 1].after
    }

    pub(super) fn clerk(&self, seed: u64) -> Clerk {
        Clerk::new(self.fixtures.clone(), self.seats.clone(), self.now().clone(), seed)
    }

    fn keep(&mut self, typed: &str, Clerk { seats, now, notes, .. }: Clerk) {
        let joined = seats[self.seats.len()..].to_vec();
        self.entries.push(Arc::new(Entry { typed: typed.to_owned(), notes, joined, after: now }));
        (self.seats, self.undone) = (seats, Vec::new());
    }

    fn work_out(&self, line: &str, around: Surroundings<'_>, seed: u64) -> Result<Clerk, Refusal> {
        if self.now().clock.is_over {
            return Err("This fight has ended. \"undo\" takes it up again.".into());
        }
        let mut clerk = self.clerk(seed);
        let were_beaten = Side::BOTH.map(|side| clerk.is_beaten(side));
        clerk.enter(line, around)?;
        if self.entries.len() >= ENTRY_LIMIT && !clerk.now.clock.is_over {
            let limit = grouped(ENTRY_LIMIT as u64);
            return Err(format!(
                "A table has at most {limit} entries. \"save\" keeps it as a scenario."
            ));
        }
        let news = ["The party is beaten.", "The foes are beaten."];
        for ((side, was_beaten), news) in Side::BOTH.into_iter().zip(were_beaten).zip(news) {
            if !was_beaten && clerk.is_beaten(side) {
                clerk.announce(NoteKind::Round, news);
            }
        }
        Ok(clerk)
    }

    /// Takes a typed line. If any of it is refused, nothing changes.
    pub fn enter(
        &mut self,
        line: &str,
        around: Surroundings<'_>,
        seed: u64,
    ) -> Result<(), Refusal> {
        self.work_out(line, around, seed).map(|clerk| self.keep(line, clerk))
    }

    /// What a line would come to, unless dice decide that.
    pub fn preview(&self, line: &str, around: Surroundings<'_>) -> Result<Option<String>, Refusal> {
        let clerk = self.work_out(line, around, 0)?;
        let sentences = clerk.notes.iter().map(|note| note.sentence(&clerk.seats));
        Ok((!clerk.has_rolled).then(|| Vec::from_iter(sentences).join(" ")))
    }

    pub fn undo(&mut self) -> Option<Arc<Entry>> {
        let entry = (self.entries.len() > 1).then(|| self.entries.pop()).flatten()?;
        self.seats.truncate(self.seats.len() - entry.joined.len());
        self.undone.push(entry.clone());
        Some(entry)
    }

    pub fn redo(&mut self) -> Option<Arc<Entry>> {
        let entry = self.undone.pop()?;
        self.seats.extend(entry.joined.iter().cloned());
        self.entries.push(entry.clone());
        Some(entry)
    }

    /// This fight as it stands, or why it has no odds.
    pub fn fight(&self) -> Result<Scenario, Refusal> {
        self.clerk(0).fight()?.build().map_err(|error| format!("There are no odds: {error}."))
    }

    /// The same, with the waves that are still to come.
    pub fn day(&self) -> Result<Scenario, Refusal> {
        let ScenarioBuilder { sides, start, .. } = self.clerk(0).fight()?;
        let round = start.round.unwrap_or(1);
        let rest = self.scenario().rest_of_day(self.now().clock.wave, round);
        let builder =
            ScenarioBuilder { sides, start, round_limit: rest.round_limit.max(round), ..rest };
        builder.build().map_err(|error| error.to_string())
    }

    pub fn condition(&self, name: &str) -> Condition {
        self.clerk(0).condition(name)
    }

    pub fn is_beaten(&self, side: Side) -> bool {
        self.clerk(0).is_beaten(side)
    }

    /// What is asked, after the name of the one who rolls, and how to answer.
    pub fn question(&self, due: &Due) -> (String, String) {
        self.clerk(0).question(due)
    }

    pub fn reminders(&self) -> Vec<(usize, String)> {
        self.clerk(0).reminders()
    }

    pub fn suggestions(&self, who: usize) -> Vec<Suggestion> {
        self.clerk(0).suggestions(who)
    }

    /// The whole log as plain text, and how everyone stands.
    pub fn log(&self) -> String {
        let mut text = format!("{}\n", self.title());
        for note in self.entries.iter().flat_map(|entry| &entry.notes) {
            let indent = match note.0 {
                NoteKind::Round => "\n",
                NoteKind::Turn => "  ",
                _ => "    ",
            };
            text += &format!("{indent}{}\n", note.sentence(&self.seats));
        }
        text += if self.now().clock.is_over { "\nAt the end\n" } else { "\nSo far\n" };
        for &who in &self.now().order {
            let it = &self.now().standings[who];
            let borne = String::from_iter(it.conditions.iter().map(|it| format!(", {}", it.name)));
            let (name, presence) = (self.seats[who].name(), it.presence.word());
            text += &format!("  {name}: {presence}, {} of {}{borne}\n", it.hit_points, it.maximum);
        }
        text
    }

    pub fn title(&self) -> &str {
        Some(self.scenario().name()).filter(|name| !name.is_empty()).unwrap_or("A fight")
    }
}

impl Note {
    pub fn sentence(&self, seats: &[Arc<Seat>]) -> String {
        match self {
            Self(NoteKind::Turn, Some(who), _) => format!("{}'s turn.", seats[*who].name()),
            Self(_, Some(who), text) => format!("{} {text}", seats[*who].name()),
            Self(_, None, text) => text.clone(),
        }
    }
}
