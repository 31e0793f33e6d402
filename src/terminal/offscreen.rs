//! The screens without a terminal, a clock or threads, for timing frames and for filming them.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::{Terminal, TerminalOptions, Viewport};

use super::jobs::{Workers, perform};
use super::session::Session;
use crate::analysis::Cancel;
use crate::app::{Job, Key, Launch, Message, Motion, Ticket};
use crate::domain::battle::Battle;
use crate::storage::{Store, bundled};
use crate::ui::{self, Background, Colours, Glyphs, Theme};

/// Jobs wait here until they are asked for.
#[derive(Default)]
pub(super) struct Queue(pub Vec<(Ticket, Job)>);

impl Workers for Queue {
    fn start(&mut self, ticket: Ticket, job: Job) {
        self.0.push((ticket, job));
    }

    fn cancel(&mut self, ticket: Ticket) {
        self.0.retain(|(own, _)| *own != ticket);
    }
}

/// Does a job, and gives its replies without delivering them.
pub(super) fn work(ticket: Ticket, job: Job) -> Vec<Message> {
    let replies = RefCell::new(Vec::new());
    perform(job, &Cancel::default(), |reply| {
        replies.borrow_mut().push(Message::Reply(ticket, reply));
    });
    replies.into_inner().into_iter().chain([Message::Done(ticket)]).collect()
}

impl Session<Queue> {
    /// Does the background work, and any that follows from it.
    pub(super) fn settle(&mut self) {
        while let Some((ticket, job)) = self.workers.0.pop() {
            work(ticket, job).into_iter().for_each(|message| self.send(message));
        }
    }
}

#[derive(Clone, Default)]
struct Tape(Rc<RefCell<Vec<u8>>>);

impl Write for Tape {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A battle screen that gives each frame as the bytes that a true-colour terminal would be sent.
pub struct OffscreenBattle {
    session: Session<Queue>,
    screen: Terminal<CrosstermBackend<Tape>>,
    tape: Tape,
}

impl OffscreenBattle {
    /// Opens `battle` on a screen of this size, with `home` as its data folder.
    pub fn new(battle: Battle, width: u16, height: u16, home: &Path) -> io::Result<Self> {
        let (launch, content) = (Launch::Battle(Box::new(battle)), bundled::content().clone());
        let store = Ok(Store::at(home));
        let session = Session::new(launch, content, Motion::Animated, 0, store, Queue::default());
        let (tape, viewport) = (Tape::default(), Viewport::Fixed(Rect::new(0, 0, width, height)));
        crossterm::style::force_color_output(true);
        let screen = Terminal::with_options(
            CrosstermBackend::new(tape.clone()),
            TerminalOptions { viewport },
        )?;
        Ok(Self { session, screen, tape })
    }

    /// Presses a key, and gives the frame that follows.
    pub fn press(&mut self, key: char) -> io::Result<Vec<u8>> {
        self.frame_after(Message::Key(Key::Char(key)))
    }

    /// Lets time pass, and gives the frame that follows.
    pub fn wait(&mut self, time: Duration) -> io::Result<Vec<u8>> {
        self.frame_after(Message::Tick(time))
    }

    /// Works out the figures that the screen has asked for.
    pub fn finish_analysis(&mut self) {
        self.session.settle();
    }

    fn frame_after(&mut self, message: Message) -> io::Result<Vec<u8>> {
        self.session.send(message);
        if let Some(view) = self.session.app.view() {
            let (colours, background) = (Colours::True, Background::Dark);
            let theme = Theme { colours, background, glyphs: Glyphs::Unicode };
            self.screen.draw(|frame| _ = ui::draw(frame, &view, theme))?;
        }
        Ok(self.tape.0.take())
    }
}
