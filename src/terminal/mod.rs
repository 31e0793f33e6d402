//! The event loop. It owns the terminal, and carries out the app's effects.

mod file_tasks;
mod input;
mod jobs;
mod modes;
mod offscreen;
mod session;
#[cfg(unix)]
mod signals;
#[cfg(test)]
mod tests;

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

pub use self::modes::Modes;
pub use self::offscreen::OffscreenBattle;
use self::session::Session;
use crate::app::Message;
pub use crate::app::{HuntOptions, Launch, Motion};
use crate::domain::content::Content;
use crate::storage::Store;
pub use crate::ui::Glyphs;
use crate::ui::{self, Colours, Theme};

/// Input that keeps coming is drawn at least this often.
const LONGEST_WITHOUT_A_FRAME: Duration = Duration::from_millis(30);

pub struct Options {
    pub launch: Launch,
    pub content: Content,
    pub glyphs: Glyphs,
    pub motion: Motion,
}

#[derive(Debug, thiserror::Error)]
pub enum TerminalError {
    #[error(
        "the full-screen program needs a terminal. Without one, use `skirmish run`, \
         `skirmish odds`, `skirmish replay --print` or `skirmish hunt --auto standard`"
    )]
    NoTerminal,
    #[error("the terminal failed: {0}")]
    Io(#[from] io::Error),
}

/// What wakes the loop.
enum Wake {
    Message(Message),
    Resized,
    /// The user pressed Ctrl-Z.
    Suspend,
    /// A signal asks this process to stop until it is continued.
    #[cfg(unix)]
    Stop,
    #[cfg(unix)]
    Continued,
    Exit,
}

type Screen = Terminal<CrosstermBackend<BufWriter<Stdout>>>;

/// Runs the full-screen program until it is quit, and leaves the terminal as it was found.
pub fn run(options: Options) -> Result<(), TerminalError> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    if !io::stdout().is_terminal() || is_dumb {
        return Err(TerminalError::NoTerminal);
    }
    let wants_no_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let colours = if wants_no_colour { Colours::None } else { Colours::Palette };
    // The colourless theme sets no colours. Left to obey NO_COLOR itself, crossterm would write
    // resets that cancel reverse video, and so hide the selection.
    crossterm::style::force_color_output(true);

    let (sender, wakes) = mpsc::channel();
    #[cfg(unix)]
    signals::forward(sender.clone())?;
    let modes = Modes::enter().map_err(|_| TerminalError::NoTerminal)?;
    let screen =
        Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout())))?;
    input::forward(sender.clone());

    let Options { launch, content, glyphs, motion } = options;
    let workers = jobs::Threads::new(sender);
    let session = Session::new(launch, content, motion, rand::random(), Store::locate(), workers);
    let mut event_loop =
        EventLoop { session, screen, modes, theme: Theme { colours, glyphs }, wakes };
    let result = event_loop.run();
    // ratatui complains on standard error, and panics if that is gone too, when it cannot show
    // the cursor again. The modes see to the cursor.
    std::mem::forget(event_loop.screen);
    Ok(result?)
}

struct EventLoop {
    session: Session<jobs::Threads>,
    screen: Screen,
    modes: Modes,
    theme: Theme,
    wakes: Receiver<Wake>,
}

impl EventLoop {
    fn run(&mut self) -> io::Result<()> {
        let (mut shown, mut clock) = (None, Instant::now());
        while !self.session.has_quit() {
            let view = self.session.app.view();
            if let Some(view) = view.as_ref().filter(|_| view != shown) {
                self.screen.draw(|frame| ui::draw(frame, view, self.theme))?;
            }
            shown = view;

            let due = self.session.app.next_tick();
            let first = match due {
                Some(due) => self.wakes.recv_timeout(due.saturating_sub(clock.elapsed())),
                None => self.wakes.recv().map_err(RecvTimeoutError::from),
            };
            let elapsed = std::mem::replace(&mut clock, Instant::now()).elapsed();
            if due.is_some() {
                self.session.send(Message::Tick(elapsed));
            }
            let mut next = first.ok();
            while let Some(wake) = next.take().filter(|_| !self.session.has_quit()) {
                match wake {
                    Wake::Exit => return Ok(()),
                    Wake::Message(message) => self.session.send(message),
                    other => {
                        self.tend_terminal(&other)?;
                        shown = None;
                    }
                }
                if clock.elapsed() < LONGEST_WITHOUT_A_FRAME {
                    next = self.wakes.try_recv().ok();
                }
            }
        }
        Ok(())
    }

    /// After any of these the whole screen is painted anew.
    fn tend_terminal(&mut self, wake: &Wake) -> io::Result<()> {
        #[cfg(unix)]
        match wake {
            Wake::Suspend => signals::stop_job(&self.modes)?,
            Wake::Stop => signals::stop_process(&self.modes)?,
            Wake::Continued => self.modes.resume()?,
            _ => {}
        }
        #[cfg(not(unix))]
        let _ = (wake, &self.modes);
        let size = self.screen.size()?;
        self.screen.resize(size.into())
    }
}
