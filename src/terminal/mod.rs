//! The event loop. It owns the terminal, and carries out the app's effects.

mod background;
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
mod uneven;

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Position;
use termprofile::{DetectorSettings, TermProfile, TermVars};

pub use self::modes::{Modes, Mouse};
pub use self::offscreen::OffscreenBattle;
use self::session::Session;
use self::uneven::UnevenRows;
pub use crate::app::{HuntOptions, Launch, Motion};
use crate::app::{Key, Message};
use crate::domain::model::content::Content;
use crate::storage::Store;
use crate::ui::{self, Colours, Spots, Theme};
pub use crate::ui::{Background, Glyphs};
use crate::view::Gesture;

/// Input that keeps coming is drawn at least this often.
const LONGEST_WITHOUT_A_FRAME: Duration = Duration::from_millis(30);

/// Input and workers wait for the loop when it is this many messages behind.
const BACKLOG: usize = 1_024;

pub struct Options {
    pub launch: Launch,
    pub content: Content,
    pub glyphs: Glyphs,
    pub motion: Motion,
    pub mouse: Mouse,
    /// Unless one is given, the terminal is asked.
    pub background: Option<Background>,
}

const PRINTING_COMMANDS: &str = "use `skirmish run`, `skirmish odds`, `skirmish replay --print` \
                                 or `skirmish hunt --auto standard`";

#[derive(Debug, thiserror::Error)]
pub enum TerminalError {
    #[error("the full-screen program needs a terminal. Without one, {PRINTING_COMMANDS}")]
    NoTerminal,
    #[error(
        "TERM is \"dumb\", which says that this terminal cannot draw a full screen. If it can, set \
         TERM to its kind, such as xterm-256color. Or else {PRINTING_COMMANDS}"
    )]
    Dumb,
    #[error("the terminal failed: {0}")]
    Io(#[from] io::Error),
}

/// What wakes the loop.
#[expect(clippy::large_enum_variant, reason = "nearly every one is a message")]
enum Wake {
    Message(Message),
    /// A key that came together with an Esc before it.
    AfterEsc(Key),
    Pointer(Gesture, Position),
    Background(Background),
    Resized,
    /// The user pressed Ctrl-Z.
    Suspend,
    /// A signal asks this process to stop until it is continued.
    #[cfg(unix)]
    Stop,
    #[cfg(unix)]
    Continued,
    /// This signal asks the process to end.
    #[cfg(unix)]
    Killed(i32),
    /// The terminal cannot be read.
    Failed(io::Error),
}

/// Why the loop ended.
enum Ending {
    Quit,
    #[cfg(unix)]
    Killed(i32),
}

type Screen = Terminal<CrosstermBackend<BufWriter<Stdout>>>;

/// Runs the full-screen program until it is quit, and leaves the terminal as it was found.
pub fn run(options: Options) -> Result<(), TerminalError> {
    if !io::stdout().is_terminal() {
        return Err(TerminalError::NoTerminal);
    }
    if std::env::var_os("TERM").is_some_and(|term| term == "dumb") {
        return Err(TerminalError::Dumb);
    }
    let Options { launch, content, glyphs, motion, mouse, background } = options;
    let colours = colours();
    // The colourless theme sets no colours. Left to obey NO_COLOR itself, crossterm would write
    // resets that cancel reverse video, and so hide the selection.
    crossterm::style::force_color_output(true);

    let (sender, wakes) = mpsc::sync_channel(BACKLOG);
    #[cfg(unix)]
    signals::forward(sender.clone())?;
    let modes = Modes::enter(mouse).map_err(|_| TerminalError::NoTerminal)?;
    let screen =
        Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout())))?;
    input::forward(sender.clone());
    if background.is_none() && colours != Colours::None {
        background::ask();
    }

    let workers = jobs::Threads::new(sender);
    let session = Session::new(launch, content, motion, rand::random(), Store::locate(), workers);
    let (theme, uneven) = (
        Theme { colours, background: background.unwrap_or(Background::Dark), glyphs },
        UnevenRows::default(),
    );
    let mut event_loop =
        EventLoop { session, screen, uneven, modes, theme, spots: Spots::default(), wakes };
    let ending = event_loop.run();
    // ratatui complains on standard error, and panics if that is gone too, when it cannot show
    // the cursor again. The modes see to the cursor.
    std::mem::forget(event_loop.screen);
    drop(event_loop.modes);
    match ending? {
        Ending::Quit => Ok(()),
        #[cfg(unix)]
        Ending::Killed(signal) => Ok(signals::die_of(signal)?),
    }
}

fn colours() -> Colours {
    // Any value counts, where the detector would want a true one.
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        return Colours::None;
    }
    let mut terminal = TermVars::from_env(&io::stdout(), DetectorSettings::default());
    // The detector ignores COLORTERM under tmux, which takes any colour and shows its nearest.
    let says = |name, values: &[&str]| {
        std::env::var(name).is_ok_and(|own| values.iter().any(|value| own.starts_with(value)))
    };
    if says("COLORTERM", &["truecolor", "24bit"])
        && (says("TMUX", &["/"]) || says("TERM", &["tmux"]))
    {
        terminal.terminfo.truecolor = Some(true);
    }
    match TermProfile::detect_with_vars(terminal) {
        TermProfile::TrueColor => Colours::True,
        TermProfile::Ansi256 => Colours::Indexed,
        TermProfile::Ansi16 => Colours::Palette,
        TermProfile::NoColor | TermProfile::NoTty => Colours::None,
    }
}

struct EventLoop {
    session: Session<jobs::Threads>,
    screen: Screen,
    uneven: UnevenRows,
    modes: Modes,
    theme: Theme,
    /// Those of the frame that is on screen.
    spots: Spots,
    wakes: Receiver<Wake>,
}

impl EventLoop {
    fn run(&mut self) -> io::Result<Ending> {
        let (mut shown, mut clock) = (None, Instant::now());
        while !self.session.has_quit() {
            let view = self.session.app.view();
            if let Some(view) = view.as_ref().filter(|_| view != shown && self.modes.are_on()) {
                self.screen.try_draw(|frame| {
                    self.spots = ui::draw(frame, view, self.theme);
                    self.uneven.prepare(frame.buffer_mut(), &mut io::stdout())
                })?;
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
                    #[cfg(unix)]
                    Wake::Killed(signal) => return Ok(Ending::Killed(signal)),
                    Wake::Failed(error) => return Err(error),
                    Wake::AfterEsc(key) => self.session.press_after_esc(key),
                    Wake::Message(message) => self.session.send(message),
                    Wake::Pointer(gesture, position) => {
                        self.session.send(Message::Pointer(gesture, self.spots.at(position)));
                        // The next click is on what this one leads to, so that must be drawn first.
                        if gesture == Gesture::Click {
                            break;
                        }
                    }
                    Wake::Background(background) => {
                        shown = shown.filter(|_| background == self.theme.background);
                        self.theme.background = background;
                    }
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
        Ok(Ending::Quit)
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
        let _ = wake;
        // After Ctrl-Z the screen is the shell's, though the signal that stops us is yet to come.
        if !self.modes.are_on() {
            return Ok(());
        }
        self.uneven = UnevenRows::default();
        let size = self.screen.size()?;
        self.screen.resize(size.into())
    }
}
