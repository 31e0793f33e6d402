//! Charts made of bars.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;

use crate::ui::painter::{Painter, after, below, cells, narrowed, row, scroll_to};
use crate::ui::spots::steps;
use crate::ui::theme::{ARMOR_BAR, AXIS, BAR, DARK, FULL, LIGHT, RISING, RULE};
use crate::ui::typeset::text_width;
use crate::view::{Histogram, Icon, OddsPanel, RankedBar, Ranking, Spot, Text, Tone};

impl Painter<'_> {
    /// A bar that rises from the foot of `area` to `fraction` of its height, and is never unseen.
    fn column(&mut self, area: Rect, fraction: f64, style: Style) {
        let eighths = (fraction * f64::from(area.height) * 8.0).round().max(1.0) as u16;
        for level in 0..area.height.min(eighths.div_ceil(8)) {
            let glyph = RISING[usize::from((eighths - level * 8).min(8))];
            self.repeat(row(area, area.height - 1 - level), glyph, area.width, style);
        }
    }

    pub fn odds_panel(&mut self, area: Rect, odds: &OddsPanel) {
        let inside = self.padded_panel(area, &odds.title, false);
        let Some((party, foes)) = odds.shares else {
            self.paragraph(inside, std::slice::from_ref(&odds.left));
            return;
        };
        if !odds.footnote.is_empty() {
            self.footnote(area, &odds.footnote);
        }
        let labels = row(inside, 1);
        let share = |chance: f64| (chance * f64::from(inside.width)).round() as u16;
        let rest = self.repeat(inside, FULL, share(party), self.theme.fill(Tone::Party));
        let draw = share(1.0 - foes).saturating_sub(share(party));
        let rest = self.repeat(rest, LIGHT, draw, self.theme.tone(Tone::Muted));
        self.repeat(rest, DARK, rest.width, self.theme.fill(Tone::Foes));
        self.line_right(labels, &odds.right);
        let rest = self.line(labels, &odds.left);
        let between = narrowed(rest, rest.width.saturating_sub(cells(text_width(&odds.right))));
        if text_width(&odds.middle) + 2 <= between.width.into() || inside.height < 3 {
            self.line_centred(between, &odds.middle);
        } else {
            self.paragraph(below(inside, 2), std::slice::from_ref(&odds.middle));
        }
    }

    pub fn histogram(&mut self, area: Rect, histogram: &Histogram) {
        let inside = self.padded_panel(area, &histogram.title, false);
        let [plot, axis] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(after(inside, 4));
        let per_bar = histogram.chances.len().div_ceil(plot.width.max(1).into()).max(1);
        let bars: Vec<f64> =
            histogram.chances.chunks(per_bar).map(|bar| bar.iter().sum()).collect();
        let Some(tallest) = bars.iter().copied().reduce(f64::max) else { return };
        let wide = (plot.width / cells(bars.len())).clamp(1, 10);
        let muted = self.theme.tone(Tone::Muted);
        self.put(row(inside, 0), &format!("{:.0}%", (tallest * 100.0).min(99.0)), muted);
        let mut next_label = 0;
        for (place, chance) in bars.iter().enumerate() {
            let x = cells(place) * wide;
            let bar = narrowed(after(plot, x), if wide > 2 { wide - 1 } else { wide });
            if *chance > 0.0 {
                self.column(bar, chance / tallest, self.theme.fill(Tone::Armor));
            }
            let label = (histogram.first + place * per_bar).to_string();
            if x >= next_label && x + cells(label.len()) <= axis.width {
                let inset = bar.width.saturating_sub(cells(label.len())) / 2;
                self.put(after(axis, x + inset), &label, muted);
                next_label = x + cells(label.len()) + 1;
            }
        }
    }

    pub fn ranking(&mut self, area: Rect, ranking: &Ranking) {
        let inside = self.panel(area, &ranking.title, false);
        let widest = |text: fn(&RankedBar) -> &Text| {
            cells(ranking.bars.iter().map(|bar| text_width(text(bar))).max().unwrap_or(0))
        };
        let label = widest(|bar| &bar.label).min(inside.width / 2);
        let figure = widest(|bar| &bar.figure);
        let reach =
            ranking.bars.iter().map(|bar| bar.change.abs() + bar.margin).fold(1e-9, f64::max);
        let top = scroll_to(ranking.selected, ranking.bars.len(), inside.height);
        for (y, (place, bar)) in (0..inside.height).zip(ranking.bars.iter().enumerate().skip(top)) {
            let line = row(inside, y);
            self.spots.add(line, Spot::Row(steps(ranking.selected, place)));
            self.line_with_its_end(narrowed(after(line, 2), label), &bar.label, label * 2 / 3);
            self.line_right(narrowed(after(line, label + 4), figure), &bar.figure);
            if place == ranking.selected {
                self.line(line, &Text::default().icon(Tone::Accent, Icon::Pointer));
                self.restyle(narrowed(after(line, 1), label + 2), self.theme.selection());
            }
            let plot = after(line, label + figure + 5);
            self.diverging_bar(plot, bar.change / reach, bar.margin / reach);
        }
        if ranking.bars.len() > inside.height.into() {
            let position = format!("{}/{}", ranking.selected + 1, ranking.bars.len());
            self.footnote(area, &Text::muted(position));
        }
    }

    /// A bar from the middle to `change`, which runs from -1 to 1, and a whisker of `margin` past it.
    fn diverging_bar(&mut self, area: Rect, change: f64, margin: f64) {
        let half = area.width.saturating_sub(2) / 2;
        let reach = |amount: f64| ((amount * f64::from(half)).round() as u16).min(half);
        let (sure, whole) = (reach((change.abs() - margin).max(0.0)), reach(change.abs()));
        let tone = if change >= 0.0 { Tone::Party } else { Tone::Foes };
        let muted = self.theme.tone(Tone::Muted);
        self.repeat(after(area, half), AXIS, 1, muted);
        for step in 1..=reach(change.abs() + margin) {
            let (glyph, style) = match step {
                _ if step <= sure => (BAR, self.theme.fill(tone)),
                _ if step <= whole => (ARMOR_BAR, self.theme.fill(tone)),
                _ => (RULE, muted),
            };
            let x = if change >= 0.0 { half + step } else { half - step };
            self.repeat(after(area, x), glyph, 1, style);
        }
    }
}
