//! The table: the order of turns and the log, beside the odds and a stat block, over the entry.

use ratatui::layout::Rect;

use super::{split_bottom, split_left, split_top};
use crate::ui::painter::{Painter, after, cells, narrowed, row, scroll_to};
use crate::ui::typeset::text_width;
use crate::ui::widgets::list::NAME_END;
use crate::ui::widgets::tags::tags_within;
use crate::view::{Icon, Passage, SeatRow, Spot, TableView, Text, Tone};

/// With its borders.
const LEAST_LOG: u16 = 5;

impl Painter<'_> {
    pub(super) fn table(&mut self, area: Rect, view: &TableView) {
        // A question that its border cuts is said again in full.
        let is_cut = cells(text_width(&view.question)) + 4 > area.width;
        let asked = (is_cut && view.input.text.is_empty()).then(|| view.question.clone());
        let remark = &Vec::from_iter(asked.into_iter().chain([view.remark.clone()]));
        let [area, entry] =
            split_bottom(area, 3 + self.height_of(remark, area.width - 4).clamp(1, 3));
        let inside = self.padded_panel(entry, &view.question, true);
        let [line, under] = split_top(inside, 1);
        self.input(line, &view.input);
        self.paragraph(under, remark);

        let [area, reminders] =
            split_bottom(area, cells(view.reminders.len()).min(area.height / 5));
        for (y, text) in (0..reminders.height).zip(&view.reminders) {
            self.line(after(row(reminders, y), 2), text);
        }
        if let Some(first) = view.opened_at {
            return self.passage(area, &view.stat_block, first, "PgDn");
        }

        let [left, right] = split_left(area, area.width - (area.width * 2 / 5).min(64));
        let rows = cells(view.order.len() + 2).min(left.height.saturating_sub(LEAST_LOG));
        let [order, log] = split_top(left, rows);
        self.order(order, view);
        self.log(log, &view.log);

        let rows = self.height_of(&view.chances.lines, right.width - 4).max(2) + 2;
        let [chances, stat_block] = split_top(right, rows);
        self.passage(chances, &view.chances, 0, "");
        self.passage(stat_block, &view.stat_block, 0, "Ctrl-O");
    }

    /// `key` shows more, if there is any.
    fn passage(&mut self, area: Rect, passage: &Passage, first: usize, key: &str) {
        let inside = self.padded_panel(area, &passage.title, false);
        let lines = passage.lines.get(first..).unwrap_or_default();
        self.paragraph(inside, lines);
        if self.height_of(lines, inside.width) > inside.height && !key.is_empty() {
            self.footnote(area, &Text::new(Tone::Accent, key).then(Tone::Muted, " more"));
        }
    }

    fn order(&mut self, area: Rect, view: &TableView) {
        let inside = self.panel(area, &Text::new(Tone::Strong, "Order"), false);
        let widest =
            |of: fn(&SeatRow) -> usize| cells(view.order.iter().map(of).max().unwrap_or(0));
        let is_wide = inside.width >= 64;
        let initiative = widest(|it| it.initiative.len());
        let name = widest(|it| text_width(&it.name)).min(inside.width * 3 / 10 + 1);
        let (bar, figures) = (inside.width / 8, widest(|it| text_width(&it.figures)));
        let ac = if is_wide { widest(|it| text_width(&it.ac)) } else { 0 };
        let (focus, is_picked) = view.focus;
        let top = scroll_to(focus, view.order.len(), inside.height);
        for (y, (place, seat)) in (0..inside.height).zip(view.order.iter().enumerate().skip(top)) {
            let mut rest = row(inside, y);
            self.spots.add(rest, Spot::Combatant(seat.seat));
            let mut column = |width: u16| {
                let own = narrowed(rest, width);
                rest = after(rest, width + u16::from(width > 0));
                own
            };
            let [marker, number, label, gauge, points, armor] =
                [1, initiative, name, bar, figures, ac].map(&mut column);
            if seat.is_turn {
                self.line(marker, &Text::default().icon(Tone::Accent, Icon::Pointer));
            }
            self.line_right(number, &Text::muted(&seat.initiative));
            self.line_with_its_end(label, &seat.name, NAME_END);
            if is_picked && place == focus {
                self.restyle(label, self.theme.selection());
            }
            self.gauge(gauge, &seat.gauge);
            self.line_right(points, &seat.figures);
            self.line(armor, &seat.ac);
            self.line(rest, &tags_within(&seat.tags, rest.width.into()));
        }
        let unseen = view.order.len().saturating_sub(inside.height.into());
        if unseen > 0 {
            self.footnote(area, &Text::muted(format!("{unseen} more")));
        }
    }
}
