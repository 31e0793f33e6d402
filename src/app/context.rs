//! How a screen asks the machine for things.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;

use super::errand::{FileTask, Job, Lane};
use super::pace::Motion;
use super::protocol::{AnyScreen, Request, Requests};
use crate::domain::chance::Roller;
use crate::domain::model::content::Content;
use crate::storage::Preferences;
use crate::view::{Icon, Text, Tone};

/// The types that a screen hears and says, which the machine does not know.
pub trait Speaker {
    type Hears: 'static;
    type Says: 'static;
}

/// For code that serves any screen, and only opens others.
impl Speaker for () {
    type Hears = ();
    type Says = ();
}

pub struct Context<'a, S> {
    requests: &'a mut Requests,
    screen: PhantomData<S>,
}

impl<'a, S: Speaker> Context<'a, S> {
    pub(super) fn new(requests: &'a mut Requests) -> Self {
        Self { requests, screen: PhantomData }
    }

    pub fn of_any_screen(&mut self) -> Context<'_, ()> {
        Context::new(self.requests)
    }

    /// The built-in content, and whatever `--content` added.
    pub fn content(&self) -> Arc<Content> {
        Arc::clone(&self.requests.content)
    }

    pub fn motion(&self) -> Motion {
        self.requests.motion
    }

    pub fn preferences(&self) -> Preferences {
        self.requests.preferences
    }

    /// Keeps them, for other screens and for later runs.
    pub fn prefer(&mut self, preferences: Preferences) {
        self.requests.preferences = preferences;
        self.store(FileTask::SavePreferences(preferences));
    }

    pub fn roller(&mut self) -> &mut Roller {
        &mut self.requests.roller
    }

    pub fn fresh_seed(&mut self) -> u64 {
        self.roller().short_seed()
    }

    pub fn open(&mut self, screen: impl AnyScreen + 'static) {
        self.requests.pending.push(Request::Open(Box::new(screen), None));
    }

    /// Opens a screen whose output comes back as a command.
    pub fn ask<T: Speaker + AnyScreen + 'static>(
        &mut self,
        screen: T,
        then: impl FnOnce(T::Says) -> S::Hears + 'static,
    ) {
        let relay = |output: Box<dyn Any>| -> Option<Box<dyn Any>> {
            Some(Box::new(then(*output.downcast().ok()?)))
        };
        self.requests.pending.push(Request::Open(Box::new(screen), Some(Box::new(relay))));
    }

    /// Opens a dialog that answers with one of this screen's commands.
    pub fn offer(&mut self, dialog: impl Speaker<Says = S::Hears> + AnyScreen + 'static) {
        self.ask(dialog, std::convert::identity);
    }

    pub fn finish(&mut self, output: S::Says) {
        self.requests.pending.push(Request::Close(Some(Box::new(output))));
    }

    pub fn close(&mut self) {
        self.requests.pending.push(Request::Close(None));
    }

    pub fn leave(&mut self) {
        self.requests.pending.push(Request::Leave);
    }

    /// Has files read or written. The reply comes before the next key.
    pub fn store(&mut self, task: FileTask) {
        self.requests.pending.push(Request::Store(task));
    }

    /// Starts background work, in place of this screen's earlier work in the same lane.
    pub fn compute(&mut self, job: Job) {
        self.requests.pending.push(Request::Compute(job));
    }

    pub fn cancel(&mut self, lane: Lane) {
        self.requests.pending.push(Request::Cancel(lane));
    }

    pub fn inform(&mut self, news: impl ToString) {
        self.requests.notice = Some(Text::plain(news));
    }

    pub fn dismiss_notice(&mut self) {
        self.requests.notice = None;
    }

    pub fn warn(&mut self, trouble: impl ToString) {
        self.requests.notice = Some(Text::badge(Tone::Bad, Icon::Warning, trouble));
    }
}
