//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};

use anstream::{AutoStream, ColorChoice};
use serde::Serialize;

use crate::domain::text::printable;

/// Buffered standard output that notices when its reader has gone, as `head` does.
pub struct Output {
    stdout: BufWriter<AutoStream<Stdout>>,
    closed: bool,
}

impl Output {
    pub fn new() -> Self {
        // Colours are written only where they are wanted, so none has to be stripped. This has a
        // Windows console take them as colours.
        Self { stdout: BufWriter::new(AutoStream::always(io::stdout())), closed: false }
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Whether colour is wanted: in a terminal, unless `NO_COLOR` or `CLICOLOR_FORCE` says else.
    pub fn has_color(&self) -> bool {
        AutoStream::choice(&io::stdout()) != ColorChoice::Never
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
