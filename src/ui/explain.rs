//! Finds the known terms in what has been drawn, marks them, and explains one.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::painter::{Painter, below, centred};
use super::spots::steps;
use crate::view::{Explanation, Spot, Term, Text, Tone};

const WIDEST: u16 = 76;

/// A term where it stands on screen.
struct Found {
    area: Rect,
    words: String,
    meaning: String,
}

/// The terms of one row, from the left.
fn in_row(buffer: &Buffer, line: Rect, terms: &[Term]) -> Vec<Found> {
    // `columns` has the column of each byte of `text`.
    let (mut text, mut columns) = (String::new(), Vec::new());
    for position in line.positions() {
        text += buffer[position].symbol();
        columns.resize(text.len(), position.x);
    }
    let mut found: Vec<Found> = Vec::new();
    for term in terms {
        for caught in term.pattern.captures_iter(&text) {
            let whole = caught.get_match();
            let Some((&left, &right)) =
                columns[whole.range()].first().zip(columns[whole.range()].last())
            else {
                continue;
            };
            let area = Rect::new(left, line.y, right - left + 1, 1);
            if !found.iter().any(|earlier| earlier.area.intersects(area)) {
                let mut meaning = String::new();
                caught.expand(&term.meaning, &mut meaning);
                found.push(Found { area, words: whole.as_str().to_owned(), meaning });
            }
        }
    }
    found.sort_by_key(|term| term.area.x);
    found
}

impl Painter<'_> {
    pub(super) fn explain(&mut self, page: Rect, explanation: &Explanation) {
        let mut found: Vec<Found> = Vec::new();
        let mut repeats = Vec::new();
        let terms = |line: Rect| {
            let skipped = if line.y == page.y { explanation.names } else { 0 };
            in_row(self.buffer, line, &explanation.terms[skipped..])
        };
        let mut all: Vec<Found> = page.rows().flat_map(terms).collect();
        let selected = self.spots.area_of(Spot::Row(0));
        let first = selected.and_then(|row| all.iter().position(|term| term.area.intersects(row)));
        all.rotate_left(first.unwrap_or(0));
        for term in all {
            // The keys stop once at each meaning, and the mouse finds it wherever it stands.
            match found.iter().position(|earlier| earlier.meaning == term.meaning) {
                Some(place) => repeats.push((term.area, place)),
                None => found.push(term),
            }
        }
        let place = explanation.steps.rem_euclid(found.len().max(1).cast_signed()).cast_unsigned();
        self.spots.clear();
        for (area, own) in found.iter().map(|term| term.area).zip(0..).chain(repeats) {
            self.buffer.set_style(area, Style::new().underlined());
            self.spots.add(area, Spot::Field(steps(place, own)));
        }
        let (title, meaning) = match found.get(place) {
            Some(term) => (term.words.as_str(), term.meaning.as_str()),
            None => ("Explain", "Nothing here needs explaining. ? lists the keys."),
        };

        let (width, meaning) = (WIDEST.min(page.width - 2), [Text::plain(meaning)]);
        let height = self.height_of(&meaning, width - 4) + 2;
        let mut panel = centred(below(page, page.height.saturating_sub(height)), width, height);
        if let Some(term) = found.get(place) {
            self.restyle(term.area, self.theme.selection());
            let fits_below = term.area.bottom() + height <= page.bottom();
            panel.y =
                if fits_below { term.area.bottom() } else { term.area.y.saturating_sub(height) };
            panel.x = term.area.x.saturating_sub(3).clamp(page.x, page.right() - width);
        }
        self.clear(panel);
        let inside = self.padded_panel(panel, &Text::new(Tone::Accent, title), true);
        self.paragraph(inside, &meaning);
        if !found.is_empty() {
            self.footnote(panel, &Text::muted(format!("{}/{}", place + 1, found.len())));
        }
    }
}
