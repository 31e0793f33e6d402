//! The party's chance over a battle, as a line in braille.

use ratatui::layout::Rect;

use crate::ui::painter::{Painter, after, cells, narrowed, row};
use crate::ui::theme::{DOT, Glyphs};
use crate::ui::typeset::text_width;
use crate::view::{ChanceGraph, Icon, Spot, Text, Tone};

/// The graph is at least this many turns wide, so that its first few are not stretched across it.
const LEAST_SPAN: usize = 16;
/// The bit of each dot of a braille cell, by its column and its row.
const DOTS: [[u32; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];

/// Places and chances as dots, of which a cell has 2 across and 4 down.
struct Plot {
    area: Rect,
    span: usize,
}

impl Plot {
    fn last_dot(&self) -> f64 {
        f64::from(self.area.width * 2 - 1)
    }

    fn column(&self, place: usize) -> u16 {
        (place as f64 / self.span as f64 * self.last_dot()).round() as u16 / 2
    }

    fn place(&self, dot: u16) -> f64 {
        f64::from(dot) / self.last_dot() * self.span as f64
    }

    fn depth(&self, chance: f64) -> u16 {
        ((1.0 - chance.clamp(0.0, 1.0)) * f64::from(self.area.height * 4 - 1)).round() as u16
    }

    fn cell(&self, column: u16, line: u16) -> Rect {
        narrowed(after(row(self.area, line), column), 1)
    }
}

/// The chance between two places, where both are known.
fn chance_at(chances: &[Option<f64>], place: f64) -> Option<f64> {
    let before = (*chances.get(place as usize)?)?;
    let next = chances.get(place as usize + 1).copied().flatten();
    match next {
        Some(next) => Some(before + (next - before) * place.fract()),
        None => (place.fract() < 0.25).then_some(before),
    }
}

fn leader(chance: f64) -> Tone {
    if chance >= 0.5 { Tone::Party } else { Tone::Foes }
}

impl Painter<'_> {
    pub fn chance_graph(&mut self, area: Rect, graph: &ChanceGraph) {
        let whole = graph.title.clone().and(graph.basis.clone());
        let is_roomy = text_width(&whole) + 4 <= area.width.into();
        let mut inside = self.panel(area, if is_roomy { &whole } else { &graph.title }, false);
        if !is_roomy {
            self.footnote(area, &graph.basis);
        }
        if inside.height >= 4 && inside.width >= 30 {
            let muted = self.theme.tone(Tone::Muted);
            self.put(row(inside, 0), "100", muted);
            self.put(row(inside, inside.height / 2), " 50", muted);
            self.put(row(inside, inside.height - 1), "  0", muted);
            inside = after(inside, 4);
        }
        if inside.is_empty() || graph.chances.is_empty() {
            return;
        }
        let last = graph.chances.len() - 1;
        let plot = Plot { area: inside, span: last.max(LEAST_SPAN) };
        let even = match (self.theme.glyphs, inside.height % 2) {
            (Glyphs::Ascii, _) => DOT,
            (Glyphs::Unicode, 0) => "⠁",
            (Glyphs::Unicode, _) => "⠄",
        };
        self.repeat(row(inside, inside.height / 2), even, inside.width, self.theme.border(false));
        self.curve(&plot, graph);

        for &place in &graph.turning_points {
            if let Some(chance) = graph.chances.get(place).copied().flatten() {
                let cell = plot.cell(plot.column(place), plot.depth(chance) / 4);
                self.line(cell, &Text::default().icon(Tone::Accent, Icon::TurningPoint));
            }
        }
        if let Some(place) = graph.marked {
            let foot = Rect { y: inside.bottom(), ..plot.cell(plot.column(place), 0) };
            let covered = cells(text_width(&graph.basis) + 3) * u16::from(!is_roomy);
            if foot.x + covered < area.right() {
                self.line(foot, &Text::default().icon(Tone::Accent, Icon::Raised));
            }
        }
        for column in 0..inside.width {
            let place = (plot.place(column * 2).round() as usize).min(last);
            self.spots.add(narrowed(after(inside, column), 1), Spot::Moment(place));
        }
    }

    /// The line, over a wash of the leading side's colour between it and an even chance.
    fn curve(&mut self, plot: &Plot, graph: &ChanceGraph) {
        let mut previous = None;
        for column in 0..plot.area.width {
            let mut dots = vec![0; plot.area.height.into()];
            let mut latest = None;
            for (half, bits) in (0..).zip(DOTS) {
                let chance = chance_at(&graph.chances, plot.place(column * 2 + half));
                let depth = chance.map(|chance| plot.depth(chance));
                if let Some(depth) = depth {
                    let from = previous.unwrap_or(depth);
                    for dot in from.min(depth)..=from.max(depth) {
                        dots[usize::from(dot / 4)] |= bits[usize::from(dot % 4)];
                    }
                }
                (previous, latest) = (depth, chance.or(latest));
            }
            let Some(chance) = latest else { continue };
            let is_to_come = graph.now.is_some_and(|now| column > plot.column(now));
            let (level, even) = (plot.depth(chance), plot.area.height * 2);
            for (line, dots) in (0..).zip(dots) {
                let (cell, middle) = (plot.cell(column, line), line * 4 + 2);
                if dots != 0 {
                    let glyph = match self.theme.glyphs {
                        Glyphs::Unicode => char::from_u32(0x2800 + dots).unwrap_or('*'),
                        Glyphs::Ascii => '*',
                    };
                    let side = if middle == even {
                        leader(chance)
                    } else {
                        leader(f64::from(middle < even))
                    };
                    let style = self.theme.tone(if is_to_come { Tone::Muted } else { side });
                    self.put(cell, glyph.encode_utf8(&mut [0; 4]), style);
                }
                if (level.min(even)..=level.max(even)).contains(&middle) && !is_to_come {
                    self.buffer.set_style(cell, self.theme.wash(leader(chance)));
                }
            }
        }
    }
}
