//! A program in a pseudo-terminal, and the screen that it paints.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Seen {
    pub parser: vt100::Parser,
    pub bytes: Vec<u8>,
}

impl Seen {
    /// Whether the terminal has been told to report the mouse.
    pub fn has_mouse(&self) -> bool {
        self.parser.screen().mouse_protocol_mode() != vt100::MouseProtocolMode::None
    }
}

pub struct Pty {
    pub child: Box<dyn Child + Send + Sync>,
    /// The line settings before the program started.
    pub settings_before: String,
    ends: Option<(Box<dyn MasterPty + Send>, Box<dyn Write + Send>)>,
    seen: Arc<(Mutex<Seen>, Condvar)>,
    is_closing: Arc<AtomicBool>,
}

/// The program, with its data in `home`.
pub fn skirmish(home: &Path, args: &[&str]) -> CommandBuilder {
    let mut command = program(env!("CARGO_BIN_EXE_skirmish"), home);
    command.args(args);
    command
}

pub fn program(path: impl AsRef<std::ffi::OsStr>, home: &Path) -> CommandBuilder {
    let mut command = CommandBuilder::new(path);
    command.cwd(home);
    command.env("SKIRMISH_HOME", home);
    command.env("TERM", "xterm-256color");
    command.env("LC_ALL", "C.UTF-8");
    for colouring in ["NO_COLOR", "COLORTERM", "FORCE_COLOR", "TERM_PROGRAM", "TMUX", "CI"] {
        command.env_remove(colouring);
    }
    command
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

impl Pty {
    pub fn spawn(command: CommandBuilder, cols: u16, rows: u16) -> Self {
        let pair = native_pty_system().openpty(size(cols, rows)).unwrap();
        let settings_before = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(command).unwrap();
        let seen = Seen { parser: vt100::Parser::new(rows, cols, 0), bytes: Vec::new() };
        let (seen, is_closing) = (Arc::new((Mutex::new(seen), Condvar::new())), Arc::default());
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (shared, stop): (_, Arc<AtomicBool>) = (Arc::clone(&seen), Arc::clone(&is_closing));
        std::thread::spawn(move || {
            let mut chunk = [0; 1 << 16];
            while let (Ok(length @ 1..), false) =
                (reader.read(&mut chunk), stop.load(Ordering::SeqCst))
            {
                let mut seen = shared.0.lock().unwrap();
                seen.parser.process(&chunk[..length]);
                seen.bytes.extend(&chunk[..length]);
                shared.1.notify_all();
            }
        });
        let writer = pair.master.take_writer().unwrap();
        Self { child, settings_before, ends: Some((pair.master, writer)), seen, is_closing }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.ends.as_mut().unwrap().1.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.seen.0.lock().unwrap().parser.screen_mut().set_size(rows.max(2), cols.max(2));
        self.ends.as_ref().unwrap().0.resize(size(cols, rows)).unwrap();
        self
    }

    pub fn look<T>(&self, at: impl FnOnce(&Seen) -> T) -> T {
        at(&self.seen.0.lock().unwrap())
    }

    #[track_caller]
    pub fn wait_until(&mut self, holds: impl Fn(&Seen) -> bool) -> &mut Self {
        let seen = self.seen.0.lock().unwrap();
        let (seen, wait) =
            self.seen.1.wait_timeout_while(seen, PATIENCE, |seen| !holds(seen)).unwrap();
        let contents = wait.timed_out().then(|| seen.parser.screen().contents());
        drop(seen);
        assert!(contents.is_none(), "waited in vain at\n{}", contents.unwrap_or_default());
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> &mut Self {
        self.wait_until(|seen| seen.parser.screen().contents().contains(words))
    }

    pub fn settings(&self) -> String {
        format!("{:?}", self.ends.as_ref().unwrap().0.get_termios())
    }

    /// Closes the terminal under the program. The resize draws a frame, which wakes our reader.
    pub fn hang_up(&mut self) {
        self.is_closing.store(true, Ordering::SeqCst);
        self.resize(100, 30).ends = None;
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> u32 {
        self.status().exit_code()
    }

    #[track_caller]
    pub fn status(&mut self) -> portable_pty::ExitStatus {
        let started = Instant::now();
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                return status;
            }
            assert!(started.elapsed() < PATIENCE, "the program did not end");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// Waits until every mode that the program sets is as it was before.
    #[track_caller]
    pub fn assert_restored(&mut self) {
        self.wait_until(|seen| {
            let screen = seen.parser.screen();
            !screen.alternate_screen()
                && !screen.bracketed_paste()
                && !screen.hide_cursor()
                && !seen.has_mouse()
        });
        assert_eq!(self.settings(), self.settings_before);
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
