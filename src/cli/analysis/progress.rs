//! A progress bar on standard error, for work that turns out to be long.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::cli::context::Context;

const STEPS: u64 = 1_000;
const DELAY: Duration = Duration::from_millis(300);

/// It is drawn only on a terminal, and is wiped when it is dropped.
pub struct Progress {
    started: Instant,
    ascii: bool,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(context: &Context) -> Self {
        Self { started: Instant::now(), ascii: context.ascii, bar: None }
    }

    pub fn show(&mut self, share: f64, message: impl FnOnce() -> String) {
        if self.started.elapsed() < DELAY {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {wide_msg}")
                .unwrap_or_else(|_| ProgressStyle::default_bar())
                .progress_chars(if self.ascii { "#-" } else { "█░" });
            ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear)
        });
        bar.set_position((share * STEPS as f64) as u64);
        bar.set_message(if self.ascii { super::page::to_ascii(&message()) } else { message() });
    }
}
