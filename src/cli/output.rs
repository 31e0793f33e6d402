//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use serde::Serialize;

use crate::domain::text::printable;

/// Buffered standard output that notices when its reader has gone, as `head` does.
pub struct Output {
    stdout: BufWriter<Stdout>,
    closed: bool,
}

impl Output {
    pub fn new() -> Self {
        Self { stdout: BufWriter::new(io::stdout()), closed: false }
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Whether this is a terminal whose user has not turned colour off.
    pub fn has_color(&self) -> bool {
        let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        self.stdout.get_ref().is_terminal() && !is_refused && !is_dumb
    }

    /// Writes `value` as one line of JSON.
    pub fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut *self, value)?;
        writeln!(self)
    }

    fn note<T>(&mut self, result: io::Result<T>) -> io::Result<T> {
        result.map_err(|error| {
            self.closed |= error.kind() == io::ErrorKind::BrokenPipe;
            io::Error::new(error.kind(), format!("cannot write to standard output: {error}"))
        })
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.stdout.write(bytes);
        self.note(result)
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.stdout.flush();
        self.note(result)
    }
}

/// Writes `warning: ...` or the like to standard error, with no control character but line ends.
pub fn tell(label: &str, message: impl Display) {
    let lines: Vec<String> = message.to_string().split('\n').map(printable).collect();
    // If standard error is gone too, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{label}: {}", lines.join("\n"));
}
