//! The trail of a hunt, and for terminals that cannot paint its map, a chart of stops in lanes.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;

use super::{split_bottom, split_top};
use crate::ui::painter::{Painter, after, below, cells, centred, row};
use crate::ui::palette::Colours;
use crate::ui::spots::steps;
use crate::ui::theme::{DOT, METER_FULL, RULE};
use crate::ui::typeset::text_width;
use crate::view::{Card, Facing, MapLeg, Mood, Size, Spot, Standing, Text, Tone, TrailView};

/// The cells of a short mark and of a word, and the least path between two.
const MARKS: [u16; 2] = [4, 7];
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
    fn new(inside: Rect, legs: &[MapLeg]) -> Self {
        let gaps = cells(legs.len()).saturating_sub(1).max(1);
        let lanes = cells(legs.iter().map(|leg| leg.stops.len()).max().unwrap_or(1));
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
        let area = centred(area, 200, 46);
        let has_shades = matches!(self.theme.colours, Colours::True | Colours::Indexed);
        let is_painted = has_shades && self.theme.shows_pixels();
        let rows = match (is_painted, area.height) {
            (true, 40..) => 20,
            (true, 32..) => 17,
            (true, 27..) => 14,
            (true, 22..) => 12,
            (true, 20..) => 11,
            (false, 34..) => 13,
            (false, 28..) => 9,
            _ => 7,
        };
        let [map, mut rest] = split_top(area, rows);
        if is_painted && rows >= 11 {
            // Words on the map need no legend.
            let [map, legend] = split_bottom(map, u16::from(area.width < 113));
            self.line(after(row(map, 0), 1), &view.party);
            self.map(below(map, 1), view);
            self.line_centred(legend, &view.legend);
        } else {
            self.chart_of_trail(map, view);
        }
        let air = u16::from(area.height >= 34);
        let heading_rows = self.height_of(&view.heading, area.width - 2) + 2 * air;
        let [heading, cards] = split_top(rest, heading_rows);
        if cards.height >= 12
            && cards.width >= 24 * cells(view.cards.len())
            && !view.cards.is_empty()
        {
            self.paragraph(heading.inner(Margin::new(1, air)), &view.heading);
            // A card with more to say is wider.
            let words = |card: &Card| cells(card.lines.iter().map(text_width).sum()).max(120);
            let widths = view.cards.iter().map(|card| Constraint::Fill(words(card)));
            for (area, card) in Layout::horizontal(widths).split(cards).iter().zip(&view.cards) {
                self.card(*area, card);
            }
            return;
        }
        // The picture of the stop gives way before any word does.
        let all = [&view.heading[..], &view.lines].concat();
        let stop = view.legs.get(view.cursor.0).and_then(|leg| leg.stops.get(view.cursor.1));
        rest = rest.inner(Margin::new(1, 0));
        let fits = |size: &Size| {
            size.rows() <= rest.height
                && self.height_of(&all, rest.width - size.side() - 2) <= rest.height
        };
        if let Some((stop, size)) = stop.zip([Size::Small, Size::Tiny].into_iter().find(fits)) {
            let place = Rect { width: size.side(), height: size.rows(), ..rest };
            self.portrait(place, &stop.picture, (size, Facing::Right), Mood::Calm);
            rest = after(rest, size.side() + 2);
        }
        self.lines_of_stop(rest, &all);
    }

    /// Each line wraps while that leaves a row for every later one.
    fn lines_of_stop(&mut self, mut area: Rect, lines: &[Text]) {
        for (place, line) in lines.iter().enumerate() {
            let room = area.height.saturating_sub(cells(lines.len() - place - 1));
            let line = std::slice::from_ref(line);
            if self.height_of(line, area.width) <= room {
                area = self.paragraph(area, line);
            } else {
                self.line(row(area, 0), &line[0]);
                area = below(area, 1);
            }
        }
    }

    fn chart_of_trail(&mut self, area: Rect, view: &TrailView) {
        let grid = Grid::new(self.panel(area, &view.party, false), &view.legs);
        if grid.mark == 0 {
            self.footnote(area, &view.legend);
        }
        self.paths(&grid, &view.legs);
        self.stops(&grid, view);
    }

    fn paths(&mut self, grid: &Grid, legs: &[MapLeg]) {
        for (leg, pair) in legs.windows(2).enumerate() {
            for (lane, stop) in pair[0].stops.iter().enumerate() {
                for (next, to) in
                    stop.next.iter().filter_map(|it| Some((*it, pair[1].stops.get(*it)?)))
                {
                    let (tone, glyph) = match (stop.standing, to.standing) {
                        (Standing::Walked, Standing::Walked) => (Tone::Accent, METER_FULL),
                        (Standing::Walked, Standing::Next) => (Tone::Accent, RULE),
                        (Standing::Closed, _) | (_, Standing::Closed) => continue,
                        _ => (Tone::Muted, RULE),
                    };
                    let ends = [
                        grid.stop(leg, lane, pair[0].stops.len()),
                        grid.stop(leg + 1, next, pair[1].stops.len()),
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
        for (leg, MapLeg { stops, .. }) in view.legs.iter().enumerate() {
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
