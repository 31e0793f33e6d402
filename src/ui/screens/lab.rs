use ratatui::layout::Rect;

use super::{split_bottom, split_left, split_top};
use crate::ui::painter::{Painter, after, cells, narrowed};
use crate::view::{LabPage, LabView, Spot, Text, Tone};

impl Painter<'_> {
    pub(super) fn lab(&mut self, area: Rect, view: &LabView) {
        let [tabs, area] = split_top(area, 1);
        self.tabs(after(tabs, 1), view);
        match &view.page {
            LabPage::Odds { odds, lengths, combatants } => {
                let [panel, rest] = split_top(area, 4);
                self.odds_panel(panel, odds);
                let [table, chart] = if rest.width >= 140 && combatants.total > 12 {
                    split_left(rest, rest.width / 2)
                } else {
                    split_top(rest, cells(combatants.total + 3).min(rest.height * 11 / 20))
                };
                self.list(table, combatants);
                self.histogram(chart, lengths);
            }
            LabPage::Line { chart, reading } => {
                let area = self.reading(area, reading);
                self.line_chart(area, chart);
            }
            LabPage::Curves { chart, table } => {
                let [plot, figures] = split_bottom(area, cells(table.total.max(1) + 3));
                self.curves(plot, chart);
                self.list(figures, table);
            }
            LabPage::Heat { map, reading } => {
                let area = self.reading(area, reading);
                self.heat_map(area, map);
            }
            LabPage::Ranking { ranking, reading } => {
                let area = self.reading(area, reading);
                self.ranking(area, ranking);
            }
            LabPage::Tables { tables, reading } => {
                let mut area = self.reading(area, reading);
                for (table, after_it) in tables.iter().zip((0..cells(tables.len())).rev()) {
                    let share = area.height.div_ceil(after_it + 1);
                    let height =
                        if after_it == 0 { share } else { share.min(cells(table.total + 3)) };
                    let [own, rest] = split_top(area, height);
                    self.list(own, table);
                    area = rest;
                }
            }
        }
    }

    fn tabs(&mut self, mut area: Rect, view: &LabView) {
        let snug: usize = view.tabs.iter().map(|name| name.len() + " 1  ".len()).sum();
        let gap = u16::from(cells(snug + view.tabs.len()) <= area.width);
        let lead = if cells(snug) <= area.width { " " } else { "" };
        for (place, name) in view.tabs.iter().enumerate() {
            let style = match place == view.tab {
                true => self.theme.tone(Tone::Accent).reversed(),
                false => self.theme.tone(Tone::Plain),
            };
            let rest = self.put(area, &format!("{lead}{} {name} ", place + 1), style);
            let digit = char::from(b'1' + place as u8);
            self.spots.add(narrowed(area, area.width - rest.width), Spot::Letter(digit));
            area = after(rest, gap);
        }
    }

    /// Writes what a chart says at the foot of `area`, and gives the rest for the chart.
    fn reading(&mut self, area: Rect, reading: &[Text]) -> Rect {
        let [chart, panel] = split_bottom(area, self.height_of(reading, area.width - 4) + 2);
        let inside = self.padded_panel(panel, &Text::default(), false);
        self.paragraph(inside, reading);
        chart
    }
}
