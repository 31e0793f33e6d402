use std::collections::VecDeque;

use ratatui::layout::Rect;

use crate::ui::painter::{Painter, after, below, cells, narrowed, row};
use crate::ui::typeset::{text_width, wrap};
use crate::view::{LogLine, LogView, Spot, Text};

/// More sentences than those rows can hold.
const MOST_PACKED: usize = 40;

impl Painter<'_> {
    pub fn log(&mut self, area: Rect, log: &LogView) {
        let inside = self.panel(area, &log.title, false);
        self.log_lines(inside, log);
    }

    /// For a log of few rows. It lies at the foot, and the sentences of a turn share what rows they can.
    pub fn packed_log(&mut self, inside: Rect, log: &LogView) {
        let (mut packed, first) = (LogView::default(), log.lines.len().saturating_sub(MOST_PACKED));
        for (line, entry) in log.lines.iter().zip(&log.entries).skip(first) {
            let fits = |last: &&mut LogLine| {
                let needed =
                    text_width(&last.gutter) + text_width(&last.text) + text_width(&line.text);
                packed.entries.last() == Some(entry) && needed < inside.width.into()
            };
            match packed.lines.last_mut().filter(fits) {
                Some(last) => last.text = Text::joined([last.text.clone(), line.text.clone()], " "),
                None => {
                    packed.lines.push(line.clone());
                    packed.entries.push(*entry);
                }
            }
        }
        let rows = |line: &LogLine| {
            let room = after(inside, cells(text_width(&line.gutter))).width;
            wrap(&line.text, room.into(), &self.theme).len()
        };
        // The end of a sentence is not worth a row.
        let mut spare = inside.height;
        for (line, is_last) in packed.lines.iter().rev().zip((0..).map(|place| place == 0)) {
            match spare.checked_sub(cells(rows(line))) {
                Some(left) => spare = left,
                None if is_last => spare = 0,
                None => break,
            }
        }
        self.log_lines(below(inside, spare), &packed);
    }

    /// Lays out only the lines that are seen, outward from the one that must be.
    pub fn log_lines(&mut self, inside: Rect, log: &LogView) {
        let Some(last) = log.lines.len().checked_sub(1) else { return };
        let anchor = log.picked.unwrap_or(last).min(last);
        let gutter = cells(text_width(&log.lines[anchor].gutter));
        let (height, theme) = (usize::from(inside.height), self.theme);
        let rows_of = |place: usize| {
            let rows = wrap(&log.lines[place].text, after(inside, gutter).width.into(), &theme);
            rows.into_iter().enumerate().map(move |(part, runs)| (place, part, runs))
        };

        let mut rows: VecDeque<_> = rows_of(anchor).collect();
        let (mut earlier, mut later) = ((0..anchor).rev(), anchor + 1..=last);
        while rows.len() < height {
            let (next, previous) = (later.next(), earlier.next());
            if next.is_none() && previous.is_none() {
                break;
            }
            rows.extend(next.into_iter().flat_map(rows_of).take(height - rows.len()));
            for part in previous.into_iter().flat_map(rows_of).rev().take(height - rows.len()) {
                rows.push_front(part);
            }
        }
        for (y, (place, part, runs)) in (0..inside.height).zip(rows) {
            if let Some(entry) = log.entries.get(place) {
                self.spots.add(row(inside, y), Spot::LogEntry(*entry));
            }
            if part == 0 {
                self.line(narrowed(row(inside, y), gutter), &log.lines[place].gutter);
            }
            self.runs(after(row(inside, y), gutter), &runs);
            if log.picked == Some(place) {
                self.restyle(row(inside, y), self.theme.selection());
            }
        }
    }
}
