//! A log of any length, of which only the lines in reach are ever put into words.

use std::iter::repeat_n;
use std::ops::Range;

use super::binding::{Binding, Step, bind_all};
use super::describe::side_tone;
use super::key::Key;
use crate::domain::text::grouped;
use crate::narration::{Kind, Line, Role};
use crate::view::{Icon, LogLine, LogView, Text, Tone, rows_in_reach};

/// Follows the end of a log, until a line is picked.
#[derive(Debug, Clone, Copy, Default)]
pub struct Scroll {
    pub picked: Option<usize>,
}

impl Scroll {
    pub fn binding<C>(command: fn(Step) -> C) -> Binding<C> {
        let keys = [(Key::PageUp, command(Step::PageUp)), (Key::PageDown, command(Step::PageDown))];
        bind_all(keys, "log", "Scroll the log; ↑ and ↓ go by lines")
            .also(Key::Up, command(Step::Previous))
            .also(Key::Down, command(Step::Next))
            .quiet()
    }

    pub fn step(&mut self, step: Step, lines: usize) {
        let place = step.from(self.picked.unwrap_or(lines).min(lines), lines + 1);
        self.picked = (place < lines).then_some(place);
    }

    /// The log scrolls by entries, each of which may have several lines.
    pub fn view<E: Into<Vec<LogLine>>>(
        &self,
        total: usize,
        entries: impl FnOnce(Range<usize>) -> Vec<E>,
    ) -> LogView {
        let picked = self.picked.filter(|picked| *picked < total);
        let reach = rows_in_reach(picked.unwrap_or(total), total);
        let position = picked
            .map(|at| format!("line {} of {}", grouped(at as u64 + 1), grouped(total as u64)));
        let first = reach.start;
        let entries: Vec<Vec<LogLine>> = entries(reach).into_iter().map(Into::into).collect();
        LogView {
            title: Text::new(Tone::Strong, "Log").and(Text::muted(position.unwrap_or_default())),
            picked: picked.map(|picked| entries.iter().take(picked - first).map(Vec::len).sum()),
            entries: entries
                .iter()
                .zip(first..)
                .flat_map(|(lines, at)| repeat_n(at, lines.len()))
                .collect(),
            lines: entries.into_iter().flatten().collect(),
        }
    }
}

impl From<LogLine> for Vec<LogLine> {
    fn from(line: LogLine) -> Self {
        vec![line]
    }
}

/// A log line with its number and its icon in the gutter.
pub fn log_line(number: &str, icon: Option<(Tone, Icon)>, text: Text) -> LogLine {
    let gutter = Text::muted(format!("{number:>2} "));
    let gutter = match icon {
        Some((tone, icon)) => gutter.icon(tone, icon).then(Tone::Plain, " "),
        None => gutter.then(Tone::Plain, "  "),
    };
    LogLine { gutter, text }
}

/// `digits` is the width of the highest round in sight.
pub fn narrated(line: &Line, digits: usize) -> LogLine {
    let icon = match line.kind {
        Kind::Opening => None,
        Kind::Hit => Some((Tone::Bad, Icon::Hit)),
        Kind::Spell => Some((Tone::Magic, Icon::Spell)),
        Kind::Miss => Some((Tone::Muted, Icon::Miss)),
        Kind::Kill => Some((Tone::Bad, Icon::Death)),
        Kind::Prepare => Some((Tone::Magic, Icon::Prepare)),
        Kind::Expose => Some((Tone::Warning, Icon::Exposed)),
        Kind::Guard => Some((Tone::Armor, Icon::Guard)),
        Kind::Drink => Some((Tone::Good, Icon::Potion)),
        Kind::Move => Some((Tone::Accent, Icon::Pointer)),
        Kind::Heal => Some((Tone::Good, Icon::Potion)),
        Kind::Condition => Some((Tone::Warning, Icon::Exposed)),
        Kind::Save => Some((Tone::Armor, Icon::Guard)),
        Kind::Down => Some((Tone::Warning, Icon::Death)),
        Kind::Shift => Some((Tone::Armor, Icon::Opening)),
        Kind::Ending | Kind::Wave => Some((Tone::Accent, Icon::Star)),
    };
    let round =
        line.round.filter(|_| !line.continues).map(|round| round.to_string()).unwrap_or_default();
    log_line(&format!("{round:>digits$}"), icon, sentence(line))
}

pub fn sentence(line: &Line) -> Text {
    line.spans.iter().fold(Text::default(), |text, (role, words)| {
        let tone = match role {
            Role::Name(side) => side_tone(*side),
            Role::Plain if line.kind == Kind::Miss => Tone::Muted,
            Role::Plain if line.kind == Kind::Ending => Tone::Strong,
            Role::Plain => Tone::Plain,
            Role::Move => Tone::Strong,
            Role::Damage => Tone::Accent,
            Role::Healing => Tone::Good,
            Role::Reason => Tone::Muted,
            Role::Death => Tone::Bad,
        };
        text.then(tone, words)
    })
}
