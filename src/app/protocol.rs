//! What the machine and a screen say to each other, with the screen's own types erased.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use super::binding::Legend;
use super::editor::Typed;
use super::errand::{FileTask, Job, Lane, Reply};
use super::key::Key;
use super::pace::Motion;
use crate::domain::chance::Roller;
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::ScenarioBuilder;
use crate::storage::{EntryId, Preferences};
use crate::view::{Explanation, Gesture, Page, Popup, Spot, Text};

/// Everything that the machine can tell a screen.
pub enum Call<'a> {
    Open,
    Resume,
    Back,
    Typed(Typed<'a>),
    Pasted(&'a str),
    Tick(Duration),
    Reply(Reply),
    /// One of the screen's own commands.
    Command(Box<dyn Any>),
}

/// A screen with its types erased.
pub trait AnyScreen {
    fn call(&mut self, call: Call<'_>, requests: &mut Requests);
    fn command_for(&self, key: Key) -> Option<Box<dyn Any>>;
    fn command_at(&self, gesture: Gesture, spot: Spot) -> Option<Box<dyn Any>>;
    fn own_terms(&self) -> Vec<(String, String)>;
    fn legends(&self) -> Vec<Legend>;
    fn terms(&self) -> Vec<(Text, &'static str)>;
    fn layer(&self) -> Layer;
    fn takes_text(&self) -> bool;
    fn wakes_in(&self) -> Option<Duration>;
    fn work(&self) -> Option<Draft>;
}

/// Turns a screen's output into a command of the screen that opened it.
pub type Relay = Box<dyn FnOnce(Box<dyn Any>) -> Option<Box<dyn Any>>>;

pub enum Request {
    Open(Box<dyn AnyScreen>, Option<Relay>),
    /// Close, with or without an output, and without a question.
    Close(Option<Box<dyn Any>>),
    /// Close, after a question if work would be lost.
    Leave,
    Store(FileTask),
    Compute(Job),
    Cancel(Lane),
}

/// What all screens share, and what they have asked for since the machine last looked.
pub struct Requests {
    pub content: Arc<Content>,
    pub roller: Roller,
    pub motion: Motion,
    pub preferences: Preferences,
    pub notice: Option<Text>,
    pub pending: Vec<Request>,
}

/// What a screen shows: a page of its own, or a box over the page beneath it.
#[expect(clippy::large_enum_variant, reason = "one is made for each frame, and none is kept")]
pub enum Layer {
    Page(Page),
    Popup(Popup),
    Explanation(Explanation),
}

/// Work on a screen that is kept nowhere else.
#[derive(Debug, Clone, PartialEq)]
pub struct Draft {
    /// What the work began from. Opening the same again brings a shelved draft back.
    pub origin: Origin,
    /// What to call it in a question, if it has changed.
    pub unsaved: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Origin {
    Member(Box<Member>, Option<EntryId>),
    Scenario(ScenarioBuilder),
    Terms(ScenarioBuilder),
    /// For a screen that settles its own leaving, and has a draft only so that quitting asks.
    NeverShelved,
    NewHunt,
    Hunt,
}
