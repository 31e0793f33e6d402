//! Filling both sides, with odds that follow each edit.

mod commands;
mod edits;
mod field;
mod parties;
mod rows;
mod show;
mod waves;

use std::sync::Arc;

use self::commands::Command;
use self::rows::{Group, Row, rows};
use super::scenarios::{Opened, SavedIn, Scenarios, Visit};
use crate::app::binding::Binding;
use crate::app::context::Context;
use crate::app::describe::{LiveOdds, move_names, scenario_title};
use crate::app::errand::Reply;
use crate::app::form::{Kept, Terms};
use crate::app::screen::{Draft, Layer, Origin, Screen};
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::{ScenarioBuilder, Side};
use crate::domain::text::printable;

pub struct Setup {
    terms: Terms,
    content: Arc<Content>,
    /// What it was opened with.
    origin: ScenarioBuilder,
    /// What can be had again without this screen.
    saved: ScenarioBuilder,
    saved_in: SavedIn,
    /// The members that are in the roster, so that an edit here goes to the same entry.
    in_roster: Vec<Kept>,
    undo: Vec<ScenarioBuilder>,
    side: Side,
    /// The selected row on each side.
    places: [usize; 2],
    /// The wave for which an opponent was last asked.
    rolled_for: Group,
    odds: LiveOdds,
    /// To be run or told as soon as the screen opens.
    first_command: Option<Command>,
    warnings: Vec<String>,
}

impl Setup {
    pub fn of(scenario: ScenarioBuilder, content: Arc<Content>) -> Self {
        Self {
            origin: scenario.clone(),
            saved: scenario.clone(),
            terms: Terms { scenario, seed: None },
            content,
            saved_in: SavedIn::Nowhere,
            in_roster: Vec::new(),
            undo: Vec::new(),
            side: Side::Party,
            places: [0, 0],
            rolled_for: Group::Wave(0),
            odds: LiveOdds::default(),
            first_command: None,
            warnings: Vec::new(),
        }
    }

    pub fn empty(content: Arc<Content>) -> Self {
        Self::of(ScenarioBuilder::default(), content)
    }

    pub fn opening(opened: Opened, base: &Content) -> Self {
        let setup = Self::of(opened.file.scenario.to_builder(), opened.content(base));
        let warnings = opened.file.warnings.iter().map(ToString::to_string).collect();
        Self { saved_in: opened.saved_in, warnings, ..setup }
    }

    pub fn knowing(self, in_roster: &[Kept]) -> Self {
        Self { in_roster: in_roster.to_vec(), ..self }
    }

    /// The list of scenarios, each of which opens here.
    pub fn scenarios() -> Scenarios {
        Scenarios::browsing(|opened, visit, cx| {
            let first_command = (visit == Visit::Lab).then_some(Command::Lab);
            cx.open(Self { first_command, ..Self::opening(opened, &cx.content()) });
        })
    }

    fn rows(&self, side: Side) -> Vec<Row> {
        rows(&self.terms.scenario, side)
    }

    fn row_of(&self, side: Side) -> Row {
        self.rows(side)[self.places[side as usize]]
    }

    fn row(&self) -> Row {
        self.row_of(self.side)
    }

    /// Goes to a row, or to the first of its side if there is no such row.
    fn select(&mut self, row: Row) {
        self.side = row.group().side();
        let place = self.rows(self.side).iter().position(|own| *own == row);
        self.places[self.side as usize] = place.unwrap_or(0);
    }

    fn selected(&self) -> Option<&Member> {
        match self.row() {
            Row::Member(group, place) => group.of(&self.terms.scenario).get(place),
            Row::Heading(_) | Row::Add(_) => None,
        }
    }

    fn is_unsaved(&self) -> bool {
        self.terms.scenario != self.saved
    }
}

impl Screen for Setup {
    type Command = Command;
    type Output = ();

    fn bindings(&self) -> Vec<Binding<Command>> {
        self.commands()
    }

    fn open(&mut self, cx: &mut Context<'_, Self>) {
        self.refresh(cx);
        if !self.warnings.is_empty() {
            cx.warn(std::mem::take(&mut self.warnings).join(" "));
        }
        if let Some(command) = self.first_command.take() {
            self.run_command(command, cx);
        }
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        self.run_command(command, cx);
    }

    fn receive(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::Odds(odds) => self.odds = LiveOdds::Known(odds),
            Reply::Opponent(Some(opponent)) => {
                let group = self.rolled_for;
                let miss = opponent.miss();
                self.change(cx, |scenario| *group.of_mut(scenario) = opponent.foes);
                match miss {
                    Some(miss) => cx.warn(miss),
                    None => cx.dismiss_notice(),
                }
            }
            Reply::Opponent(None) => {
                cx.warn("An opponent is rolled for a party: add somebody to it first.")
            }
            Reply::Saved(id) => {
                cx.inform(format!(
                    "Saved in Scenarios, as {}",
                    printable(&id.path().to_string_lossy())
                ));
                (self.saved, self.saved_in) =
                    (self.terms.scenario.clone(), SavedIn::DataFolder(id));
            }
            Reply::Parties(parties) => Self::offer_parties(parties, cx),
            Reply::PartySaved(name) => cx.inform(format!("Saved the party {name}.")),
            Reply::PartyNameTaken(name) => Self::ask_to_replace_party(name, cx),
            Reply::FileUpdated => {
                cx.inform("Saved to its file.");
                self.saved = self.terms.scenario.clone();
            }
            Reply::Failed(error) if matches!(self.saved_in, SavedIn::File(_)) => {
                cx.warn(format!("Not saved: {error}. S saves a copy in Scenarios."));
            }
            Reply::Failed(error) => cx.warn(format!("Not saved: {error}")),
            _ => {}
        }
    }

    fn names(&self) -> Vec<(String, String)> {
        self.selected().map(move_names).unwrap_or_default()
    }

    fn show(&self) -> Layer {
        Layer::Page(self.page())
    }

    fn draft(&self) -> Option<Draft> {
        let work = format!("the scenario \"{}\"", scenario_title(&self.terms.scenario.name));
        Some(Draft {
            origin: Origin::Scenario(self.origin.clone()),
            unsaved: self.is_unsaved().then_some(work),
        })
    }
}
