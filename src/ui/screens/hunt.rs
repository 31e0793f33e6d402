//! Screens that offer a few cards, or look back on a few moments.

use ratatui::layout::Rect;

use super::{columns, split_bottom, split_left, split_top};
use crate::ui::painter::{Painter, after, cells, centred};
use crate::ui::spots::steps;
use crate::view::{ChronicleHead, ChronicleView, CrossroadsView, Spot};

impl Painter<'_> {
    pub(super) fn crossroads(&mut self, area: Rect, view: &CrossroadsView) {
        let area = centred(area, 150, if area.height >= 44 { 44 } else { 28 });
        let [head, rest] = split_top(area, if area.height >= 28 { 10 } else { 7 });
        let [hero, omen] = split_left(head, head.width * 11 / 20);
        self.card(hero, &view.hero);
        self.card(omen, &view.omen);
        let [question, options] = split_top(rest, if rest.height >= 22 { 3 } else { 1 });
        self.line(after(centred(question, question.width, 1), 1), &view.question);
        let focus = view.options.iter().position(|card| card.focused).unwrap_or(0);
        let areas = columns(options, view.options.len());
        self.matching_cards(&areas, &view.options);
        for (place, area) in areas.into_iter().enumerate() {
            self.spots.add(area, Spot::Beside(steps(focus, place)));
        }
    }

    pub(super) fn chronicle(&mut self, area: Rect, view: &ChronicleView) {
        let detail_rows = self.height_of(&view.detail.lines, area.width - 4).clamp(3, 6) + 2;
        let [rest, detail] = split_bottom(area, detail_rows);
        let list_rows = cells(view.moments.total.max(1) + 3).min(rest.height.saturating_sub(6));
        let [head, moments] = split_top(rest, (rest.height - list_rows).min(18));
        match &view.head {
            ChronicleHead::Graph(graph) => self.chance_graph(head, graph),
            ChronicleHead::Cards(cards) => {
                for (area, card) in columns(head, 2).into_iter().zip(cards.iter()) {
                    self.card(area, card);
                }
            }
        }
        self.list(moments, &view.moments);
        self.card(detail, &view.detail);
    }
}
