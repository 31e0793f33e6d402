//! The app together with whatever carries out its effects.

use std::collections::VecDeque;
use std::sync::Arc;

use super::file_tasks::FileAccess;
use super::jobs::Workers;
use crate::app::{App, Errand, Key, Launch, Message, Motion};
use crate::domain::model::content::Content;
use crate::storage::{FileError, Preferences, Store};

pub struct Session<W> {
    pub app: App,
    pub workers: W,
    file_access: FileAccess,
    has_quit: bool,
}

impl<W: Workers> Session<W> {
    pub fn new(
        launch: Launch,
        content: Content,
        motion: Motion,
        seed: u64,
        store: Result<Store, FileError>,
        workers: W,
    ) -> Self {
        let content = Arc::new(content);
        let saved = store.as_ref().map_or(Ok(Preferences::default()), Store::preferences);
        let preferences = saved.clone().unwrap_or_default();
        let (mut app, effects) =
            App::new(launch, Arc::clone(&content), (motion, preferences), seed);
        if let Err(error) = saved {
            app.warn(error);
        }
        let mut session = Self {
            app,
            workers,
            file_access: FileAccess::new(store, content, preferences),
            has_quit: false,
        };
        session.carry_out(effects);
        session
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn send(&mut self, message: Message) {
        let effects = self.app.update(message);
        self.carry_out(effects);
    }

    /// Esc and `key` came as one, which is also how Alt with `key` comes.
    pub fn press_after_esc(&mut self, key: Key) {
        match key {
            Key::Char('b') if self.app.is_typing() => self.send(Message::Key(Key::WordLeft)),
            Key::Char('f') if self.app.is_typing() => self.send(Message::Key(Key::WordRight)),
            _ => {
                self.send(Message::Key(Key::Esc));
                // A question that the Esc raised has not been seen, so the key is no answer to it.
                if self.app.view().is_some_and(|view| view.popup.is_none()) {
                    self.send(Message::Key(key));
                }
            }
        }
    }

    /// File tasks are run here and now, so that a key typed ahead meets the screen that follows a save.
    fn carry_out(&mut self, effects: Vec<Errand>) {
        let mut effects = VecDeque::from(effects);
        while let Some(effect) = effects.pop_front() {
            match effect {
                Errand::Quit => self.has_quit = true,
                Errand::Store(ticket, task) => {
                    effects.extend(
                        self.app.update(Message::Reply(ticket, self.file_access.run(task))),
                    );
                    effects.extend(self.app.update(Message::Done(ticket)));
                }
                Errand::Compute(ticket, job) => self.workers.start(ticket, job),
                Errand::Cancel(ticket) => self.workers.cancel(ticket),
            }
        }
        if let Some(warning) = self.file_access.warning.take() {
            self.app.warn(warning);
        }
    }
}
