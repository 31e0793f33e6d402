//! The screens without a terminal or workers, for timing frames.

use std::io;

use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::{Terminal, TerminalOptions, Viewport};

use super::jobs::Workers;
use super::session::Session;
use crate::app::{Job, Key, Launch, Message, Motion, Ticket};
use crate::domain::battle::Battle;
use crate::storage::{Store, bundled};
use crate::ui::{self, Colours, Glyphs, Theme};

struct Nobody;

impl Workers for Nobody {
    fn start(&mut self, _: Ticket, _: Job) {}

    fn cancel(&mut self, _: Ticket) {}
}

/// A battle screen whose frames are encoded as for a terminal, and then thrown away.
pub struct OffscreenBattle {
    session: Session<Nobody>,
    screen: Terminal<CrosstermBackend<io::Sink>>,
}

impl OffscreenBattle {
    /// Opens `battle` on a screen of this size.
    pub fn new(battle: Battle, width: u16, height: u16) -> io::Result<Self> {
        let (launch, content) = (Launch::Battle(Box::new(battle)), bundled::content().clone());
        let session = Session::new(launch, content, Motion::Animated, 0, Store::locate(), Nobody);
        let viewport = Viewport::Fixed(Rect::new(0, 0, width, height));
        let screen = Terminal::with_options(
            CrosstermBackend::new(io::sink()),
            TerminalOptions { viewport },
        )?;
        Ok(Self { session, screen })
    }

    /// Presses a key, and draws the frame that follows.
    pub fn press(&mut self, key: char) -> io::Result<()> {
        self.session.send(Message::Key(Key::Char(key)));
        let Some(view) = self.session.app.view() else { return Ok(()) };
        let theme = Theme { colours: Colours::Palette, glyphs: Glyphs::Unicode };
        self.screen.draw(|frame| ui::draw(frame, &view, theme)).map(drop)
    }
}
