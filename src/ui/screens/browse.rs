//! Screens that are a list and what is selected in it.

use ratatui::layout::Rect;

use super::{split_bottom, split_left, split_top};
use crate::ui::painter::{Painter, cells};
use crate::ui::typeset::text_width;
use crate::view::{BestiaryView, BrowserView, Text, Tone};

impl Painter<'_> {
    pub(super) fn browser(&mut self, area: Rect, view: &BrowserView) {
        let problem_rows = match self.height_of(&view.problems, area.width - 4) {
            0 => 0,
            rows => rows.min(area.height / 4) + 2,
        };
        let [area, problems] = split_bottom(area, problem_rows);
        let title = Text::new(Tone::Bad, format!("Could not be read: {}", view.problems.len()));
        let inside = self.padded_panel(problems, &title, false);
        self.paragraph(inside, &view.problems);

        // A list of bare names leaves its room to the card, and one of nothing has no card.
        let width = match view.list.header.is_empty() && view.odds.is_none() {
            _ if view.list.total == 0 && view.detail.lines.is_empty() => area.width,
            true => (Self::list_width(&view.list) + 3)
                .max(cells(text_width(&view.list.title)) + 4)
                .clamp(26, area.width * 11 / 20),
            false => area.width * 11 / 20,
        };
        let [left, right] = split_left(area, width);
        let [filter, list] = split_top(left, if view.filter.is_some() { 3 } else { 0 });
        if let Some(input) = &view.filter {
            let inside = self.padded_panel(filter, &Text::plain("Filter"), input.cursor.is_some());
            self.input(inside, input);
        }
        self.list(list, &view.list);

        let [detail, odds] = split_bottom(right, if view.odds.is_some() { 5 } else { 0 });
        self.card(detail, &view.detail);
        if let Some(panel) = &view.odds {
            self.odds_panel(odds, panel);
        }
    }

    pub(super) fn bestiary(&mut self, area: Rect, view: &BestiaryView) {
        let [left, right] = split_left(area, (area.width * 3 / 10).clamp(22, 40));
        let [families, family_rules] =
            split_top(left, cells(view.families.total + 2).min(left.height / 2));
        self.list(families, &view.families);
        self.card(family_rules, &view.family_rules);

        let [creature, rest] = split_top(right, if right.height >= 34 { 18 } else { 10 });
        let [weapon, log] = split_top(rest, if rest.height >= 18 { 10 } else { 6 });
        self.card(creature, &view.creature);
        self.card(weapon, &view.weapon);
        self.log(log, &view.log);
    }
}
