//! Raw mode, the alternate screen, bracketed paste and the mouse: on while we run, and off whatever
//! happens.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::{MoveTo, Show};
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::execute;
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};

static ARE_ON: AtomicBool = AtomicBool::new(false);
static HAS_MOUSE: AtomicBool = AtomicBool::new(false);

/// Who gets the mouse.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mouse {
    /// The program.
    Captured,
    /// The terminal, for selecting text.
    Free,
}

/// Restores the terminal when it is dropped.
pub struct Modes(Mouse);

impl Modes {
    /// Turns the modes on. A panic on any thread turns them off before it is reported.
    pub fn enter(mouse: Mouse) -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            // A panic on a worker would otherwise leave the loop drawing on a restored terminal.
            std::process::exit(101);
        }));
        let modes = Self(mouse);
        modes.resume()?;
        Ok(modes)
    }

    pub(super) fn resume(&self) -> io::Result<()> {
        // After a stop that could not be caught, the shell has reset what crossterm thinks is raw.
        disable_raw_mode()?;
        enable_raw_mode()?;
        if !ARE_ON.swap(true, Ordering::SeqCst) {
            // Where there is no alternate screen, this is the shell's, with its text still on it.
            execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All))?;
        }
        // Old Windows consoles have no paste mode, and do without.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        if self.0 == Mouse::Captured {
            HAS_MOUSE.store(true, Ordering::SeqCst);
            execute!(io::stdout(), EnableMouseCapture)?;
        }
        Ok(())
    }

    /// While they are off, whatever is drawn lands on the shell's screen.
    pub(super) fn are_on(&self) -> bool {
        ARE_ON.load(Ordering::SeqCst)
    }

    #[cfg(unix)]
    pub(super) fn suspend(&self) {
        restore();
    }
}

impl Drop for Modes {
    fn drop(&mut self) {
        restore();
    }
}

/// Each step is tried even if the one before failed: the terminal may be half gone.
fn restore() {
    if HAS_MOUSE.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableMouseCapture);
    }
    if ARE_ON.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), SetAttribute(Attribute::Reset));
        let _ = execute!(io::stdout(), Clear(ClearType::All), MoveTo(0, 0));
        let _ = execute!(io::stdout(), LeaveAlternateScreen, Show);
    }
    let _ = disable_raw_mode();
}
