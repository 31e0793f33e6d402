//! Signals, job control, and a terminal that goes away.

use std::io;
use std::sync::mpsc::SyncSender;
use std::thread;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Signal, getpgrp, getppid, getsid, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::Wake;
use super::modes::Modes;

pub fn forward(sender: SyncSender<Wake>) -> io::Result<()> {
    let mut signals = Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGCONT])?;
    let on_hangup = sender.clone();
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| match signal {
            SIGTSTP => sender.send(Wake::Stop).ok(),
            SIGCONT => sender.send(Wake::Continued).ok(),
            fatal => sender.send(Wake::Killed(fatal)).ok(),
        })
    });
    thread::spawn(move || await_hangup(&on_hangup));
    Ok(())
}

/// A closed window does not always send us SIGHUP, and crossterm would then read its end for ever.
fn await_hangup(sender: &SyncSender<Wake>) {
    let terminal = io::stdout();
    let mut watched = [PollFd::new(&terminal, PollFlags::empty())];
    while matches!(poll(&mut watched, None), Err(rustix::io::Errno::INTR)) {}
    if watched[0].revents().contains(PollFlags::HUP) {
        let _ = sender.send(Wake::Killed(SIGHUP));
    }
}

/// Whether a shell is there to continue us. Under `ssh -t` or `xterm -e` none is, and a stop
/// would be for good.
fn has_job_control() -> bool {
    let session = getsid(None).ok();
    session != Some(getpgrp()) && getsid(getppid()).ok() == session
}

/// Ends the process as `signal` would have, so that whoever started it can tell.
pub fn die_of(signal: i32) -> io::Result<()> {
    emulate_default_handler(signal)
}

/// Does what Ctrl-Z does outside raw mode, so that a script around us stops too.
pub fn stop_job(modes: &Modes) -> io::Result<()> {
    if has_job_control() {
        modes.suspend();
        kill_current_process_group(Signal::TSTP)?;
    }
    Ok(())
}

/// Stops here, and returns when the process is continued.
pub fn stop_process(modes: &Modes) -> io::Result<()> {
    if has_job_control() {
        modes.suspend();
        emulate_default_handler(SIGTSTP)?;
    }
    modes.resume()
}
