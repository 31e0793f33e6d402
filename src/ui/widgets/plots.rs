//! The party's chance along one field or over two.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType, Widget};

use crate::ui::painter::{Painter, after, cells, centred, narrowed, row, scroll_to};
use crate::ui::theme::{POINT, is_drawing};
use crate::ui::typeset::text_width;
use crate::view::{Curves, HeatMap, LineChart, Text, Tone};

impl Painter<'_> {
    pub fn line_chart(&mut self, area: Rect, chart: &LineChart) {
        let inside = self.padded_panel(area, &chart.title, false);
        if chart.points.is_empty() {
            return;
        }
        let (from, to) = (chart.from as f64, chart.to.max(chart.from + 1) as f64);
        let place = |&(value, chance): &(i64, f64)| (value as f64, chance * 100.0);
        let curve: Vec<_> = chart.points.iter().map(place).collect();
        let marked: Vec<_> = chart.marked.iter().map(place).collect();
        let level = chart.target.unwrap_or(0.5) * 100.0;
        let guide = [(from, level), (to, level)];
        let muted = self.theme.tone(Tone::Muted);
        let line =
            || Dataset::default().marker(self.theme.chart_marker()).graph_type(GraphType::Line);
        let sets = vec![
            line().style(self.theme.fill(Tone::Warning)).data(&guide),
            line().style(self.theme.tone(Tone::Party)).data(&curve),
            Dataset::default()
                .marker(Marker::Custom(POINT))
                .style(self.theme.fill(Tone::Accent))
                .data(&marked),
        ];
        let middle = match (from + to) / 2.0 {
            middle if middle.fract() == 0.0 => middle.to_string(),
            _ => String::new(),
        };
        let values = [from.to_string(), middle, to.to_string()];
        Chart::new(sets)
            .x_axis(Axis::default().bounds([from, to]).labels(values).style(muted))
            .y_axis(Axis::default().bounds([0.0, 100.0]).labels(["0%", "50%", "100%"]).style(muted))
            .render(inside, self.buffer);
    }

    pub fn curves(&mut self, area: Rect, chart: &Curves) {
        let inside = self.padded_panel(area, &chart.title, false);
        let all = || chart.curves.iter().flat_map(|curve| &curve.points);
        let (Some(from), Some(to)) = (all().map(|it| it.0).min(), all().map(|it| it.0).max())
        else {
            return;
        };
        let top = (all().map(|it| it.1).fold(1.0, f64::max) / 10.0 - 1e-9).ceil() * 10.0;
        let place = |&(x, y): &(u32, f64)| (f64::from(x), y);
        let placed = Vec::from_iter(chart.curves.iter().map(|curve| {
            let marked = Vec::from_iter(curve.marked.iter().map(place));
            (curve, Vec::from_iter(curve.points.iter().map(place)), marked)
        }));
        let lines = placed.iter().map(|(curve, points, _)| {
            let line = Dataset::default().marker(self.theme.chart_marker());
            line.graph_type(GraphType::Line).style(self.theme.tone(curve.tone)).data(points)
        });
        let marks = placed.iter().map(|(curve, _, marked)| {
            let mark = Dataset::default().marker(Marker::Custom(curve.mark));
            mark.style(self.theme.tone(curve.tone)).data(marked)
        });
        let axis = |from: f64, to: f64| {
            let middle = Some((from + to) / 2.0).filter(|it| it.fract() == 0.0);
            let labels = [Some(from), middle, Some(to)]
                .map(|it| it.map(|it| it.to_string()).unwrap_or_default());
            Axis::default().bounds([from, to]).labels(labels).style(self.theme.tone(Tone::Muted))
        };
        Chart::new(lines.chain(marks).collect())
            .x_axis(axis(from.into(), to.max(from + 1).into()))
            .y_axis(axis(0.0, top))
            .render(inside, self.buffer);
    }

    /// Scrolls to keep the marked cell in sight.
    pub fn heat_map(&mut self, area: Rect, map: &HeatMap) {
        let inside = self.padded_panel(area, &map.title, false);
        let digits = |labels: &[String]| {
            cells(labels.iter().map(|it| text_width(&Text::plain(it))).max().unwrap_or(0))
        };
        let margin = digits(&map.rows).min(inside.width / 3) + 1;
        let [grid, axis] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)])
            .areas(after(inside, margin));
        let wide = (grid.width / cells(map.columns.len().max(1))).clamp(2, 24);
        let tall = (grid.height / cells(map.rows.len().max(1))).clamp(1, 6);
        let left = scroll_to(map.marked.0, map.columns.len(), grid.width / wide);
        let top = scroll_to(map.marked.1, map.rows.len(), grid.height / tall);
        let columns = || (0..grid.width / wide).map(|x| x * wide).zip(left..map.columns.len());

        for (y, place) in (0..grid.height / tall).map(|y| y * tall).zip(top..map.rows.len()) {
            let label = narrowed(row(inside, y + (tall - 1) / 2), margin - 1);
            self.line_right(label, &Text::muted(&map.rows[place]));
            for (x, column) in columns() {
                let cell = Rect::new(grid.x + x, grid.y + y, wide, tall);
                let chance = map.chances.get(place * map.columns.len() + column).copied().flatten();
                self.heat_cell(cell, chance, map.is_risk, (column, place) == map.marked);
            }
        }
        // A number is shown whole or not at all, but the start of a name says enough.
        let every = if wide >= 10 { 1 } else { (digits(&map.columns) + 1).div_ceil(wide) };
        let axis = Rect { y: axis.y.min(grid.y + tall * cells(map.rows.len())), ..axis };
        for (x, column) in columns().step_by(every.into()) {
            let label = narrowed(after(axis, x), wide * every);
            match every {
                1 => self.line_centred(label, &Text::muted(&map.columns[column])),
                _ => _ = self.line(label, &Text::muted(&map.columns[column])),
            }
        }
        self.footnote(area, &self.heat_legend(map.is_risk));
    }

    /// The colours always run from bad for the party to good.
    fn heat(&self, is_risk: bool, chance: f64) -> (&'static str, Tone) {
        self.theme.heat(if is_risk { 1.0 - chance } else { chance })
    }

    fn heat_cell(&mut self, cell: Rect, chance: Option<f64>, is_risk: bool, marked: bool) {
        if let Some(chance) = chance {
            let (glyph, tone) = self.heat(is_risk, chance);
            let style =
                if is_drawing(glyph) { self.theme.fill(tone) } else { self.theme.tone(tone) };
            for line in cell.rows() {
                self.repeat(line, glyph, line.width, style);
            }
        }
        // Never 0 or 100, which are for what is proved.
        let figure = chance.filter(|_| cell.width >= 6).map(|chance| match chance * 100.0 {
            ..1.0 => "<1".to_owned(),
            ..=99.0 => format!("{:.0}", chance * 100.0),
            _ => ">99".to_owned(),
        });
        let label = match figure {
            figure if marked => {
                Text::new(Tone::Accent, format!("[{}]", figure.unwrap_or_default()))
            }
            Some(figure) => Text::plain(figure),
            None => return,
        };
        let place = centred(cell, cells(text_width(&label)), 1);
        self.clear(place);
        self.line(place, &label);
        if let Some(chance) = chance.filter(|_| !marked) {
            self.restyle(place, self.theme.tone(self.heat(is_risk, chance).1).reversed());
        }
    }

    fn heat_legend(&self, is_risk: bool) -> Text {
        let bands = [(0.1, "0"), (0.3, "20"), (0.5, "40"), (0.7, "60"), (0.9, "80")];
        let legend = bands.into_iter().fold(Text::default(), |legend, (chance, label)| {
            let (glyph, tone) = self.heat(is_risk, chance);
            legend
                .then(Tone::Muted, format!("{label} "))
                .then(tone, glyph.repeat(2))
                .then(tone, " ")
        });
        legend.then(Tone::Muted, "100%")
    }
}
