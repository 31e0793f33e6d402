//! The map of a hunt: stops in lanes, and the paths between them.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;

use super::split_top;
use crate::ui::painter::{Painter, after, cells, centred, row};
use crate::ui::spots::steps;
use crate::ui::theme::{DOT, METER_FULL, RULE};
use crate::ui::typeset::text_width;
use crate::view::{Card, MapStop, Spot, Standing, Text, Tone, TrailView};

/// The cells of a short mark and of a word, and the least path between two.
const MARKS: [u16; 2] = [3, 7];
const PATH: u16 = 3;

/// Where the stops lie.
struct Grid {
    area: Rect,
    /// Which of a stop's marks fits.
    mark: usize,
    /// From one leg to the next, and from one lane to the next.
    across: u16,
    down: u16,
    lanes: u16,
}

impl Grid {
    fn new(inside: Rect, legs: &[Vec<MapStop>]) -> Self {
        let gaps = cells(legs.len()).saturating_sub(1).max(1);
        let lanes = cells(legs.iter().map(Vec::len).max().unwrap_or(1));
        let mark = usize::from(gaps * (MARKS[1] + 2) + MARKS[1] <= inside.width);
        let across = (inside.width.saturating_sub(MARKS[mark]) / gaps)
            .clamp(MARKS[mark] + 1, MARKS[mark] + 2 * PATH);
        let down = if inside.height > 4 * (lanes - 1) { 4 } else { 2 };
        let area = centred(inside, gaps * across + MARKS[mark], down * (lanes - 1) + 1);
        Self { area, mark, across, down, lanes }
    }

    /// A leg with fewer stops than there are lanes lies in the middle.
    fn stop(&self, leg: usize, lane: usize, stops: usize) -> Rect {
        let y = self.down * cells(lane) + self.down * (self.lanes - cells(stops)) / 2;
        let x = self.area.x + self.across * cells(leg);
        Rect::new(x, self.area.y + y, MARKS[self.mark], 1).intersection(self.area)
    }
}

impl Painter<'_> {
    pub(super) fn trail(&mut self, area: Rect, view: &TrailView) {
        let area = centred(area, 160, 46);
        let [map, rest] = split_top(
            area,
            if area.height >= 36 {
                13
            } else if area.height >= 28 {
                9
            } else {
                7
            },
        );
        let grid = Grid::new(self.panel(map, &view.party, false), &view.legs);
        if grid.mark == 0 {
            self.footnote(map, &view.legend);
        }
        self.paths(&grid, &view.legs);
        self.stops(&grid, view);
        let air = u16::from(area.height >= 28);
        let [heading, cards] = split_top(rest, cells(view.heading.len()) + 2 * air);
        for (y, line) in (air..).zip(&view.heading) {
            self.line(after(row(heading, y), 1), line);
        }
        // A card with more to say is wider.
        let words = |card: &Card| cells(card.lines.iter().map(text_width).sum()).max(120);
        let widths = view.cards.iter().map(|card| Constraint::Fill(words(card)));
        for (area, card) in Layout::horizontal(widths).split(cards).iter().zip(&view.cards) {
            self.card(*area, card);
        }
    }

    fn paths(&mut self, grid: &Grid, legs: &[Vec<MapStop>]) {
        for (leg, pair) in legs.windows(2).enumerate() {
            for (lane, stop) in pair[0].iter().enumerate() {
                for (next, to) in stop.next.iter().filter_map(|it| Some((*it, pair[1].get(*it)?))) {
                    let (tone, glyph) = match (stop.standing, to.standing) {
                        (Standing::Walked, Standing::Walked) => (Tone::Accent, METER_FULL),
                        (Standing::Walked, Standing::Next) => (Tone::Accent, RULE),
                        (Standing::Closed, _) | (_, Standing::Closed) => continue,
                        _ => (Tone::Muted, RULE),
                    };
                    let ends = [
                        grid.stop(leg, lane, pair[0].len()),
                        grid.stop(leg + 1, next, pair[1].len()),
                    ];
                    self.path(ends, glyph, self.theme.tone(tone));
                }
            }
        }
    }

    /// From the middle of one stop to the middle of the next. The marks are drawn over its ends.
    fn path(&mut self, [from, to]: [Rect; 2], level: &str, style: Style) {
        let (start, length) = (from.x + from.width / 2, to.x.saturating_sub(from.x));
        if from.is_empty() || to.is_empty() {
            return;
        }
        if from.y == to.y {
            self.repeat(Rect::new(start, from.y, length, 1), level, length, style);
        }
        let rows = from.y.abs_diff(to.y);
        for step in 1..rows {
            let (y, glyph) =
                if to.y > from.y { (from.y + step, "\\") } else { (from.y - step, "/") };
            let x = start + length / 2 + 2 * step - rows;
            self.put(Rect::new(x, y, 1, 1), glyph, style);
        }
    }

    fn stops(&mut self, grid: &Grid, view: &TrailView) {
        for (leg, stops) in view.legs.iter().enumerate() {
            let open = |lane: usize| {
                stops[..lane].iter().filter(|it| it.standing != Standing::Closed).count()
            };
            for (lane, stop) in stops.iter().enumerate() {
                let place = grid.stop(leg, lane, stops.len());
                let mark = match stop.standing {
                    Standing::Closed => &Text::muted(DOT),
                    _ => &stop.marks[grid.mark],
                };
                self.clear(place);
                self.line_centred(place, mark);
                if view.cursor == (leg, lane) {
                    self.restyle(place, self.theme.selection());
                }
                if view.cursor.0 == leg && stop.standing != Standing::Closed {
                    self.spots.add(place, Spot::Row(steps(open(view.cursor.1), open(lane))));
                }
            }
        }
    }
}
