//! Screens that offer a few cards, or look back on a few moments.

use ratatui::layout::{Layout, Rect};

use super::{columns, split_bottom, split_left, split_top};
use crate::ui::painter::{Painter, after, cells, centred};
use crate::ui::spots::steps;
use crate::ui::typeset::text_width;
use crate::view::{Card, ChronicleHead, ChronicleView, CrossroadsView, Spot};

const NARROWEST_CARD: u16 = 18;

impl Painter<'_> {
    pub(super) fn crossroads(&mut self, area: Rect, view: &CrossroadsView) {
        let area = centred(area, 150, if area.height >= 44 { 44 } else { 28 });
        let [hero, omen] = [&view.hero, &view.omen];
        let head_rows = |left: &u16| {
            self.card_height(hero, *left).max(self.card_height(omen, area.width - left))
        };
        let least = if area.height >= 28 { 10 } else { 7 };
        let lefts = [11, 9, 7].map(|twentieths| area.width * twentieths / 20);
        let left = lefts.into_iter().min_by_key(|left| head_rows(left).max(least)).unwrap_or(0);
        let [head, rest] = split_top(area, head_rows(&left).clamp(least, least + 2));
        let [hero, omen] = split_left(head, left);
        self.card(hero, &view.hero);
        self.card(omen, &view.omen);
        let [question, options] = split_top(rest, if rest.height >= 22 { 3 } else { 1 });
        self.line(after(centred(question, question.width, 1), 1), &view.question);
        let focus = view.options.iter().position(|card| card.focused).unwrap_or(0);
        let areas = self.option_areas(options, &view.options, focus);
        self.matching_cards(&areas, &view.options);
        for (place, area) in areas.into_iter().enumerate() {
            self.spots.add(area, Spot::Beside(steps(focus, place)));
        }
    }

    /// Side by side and alike, but that a card whose words need it is wider. Where not all can be, the
    /// one in `focus` is.
    fn option_areas(&self, area: Rect, cards: &[Card], focus: usize) -> Vec<Rect> {
        let needed = |card: &Card| {
            let least = (cells(text_width(&card.title)) + 4).max(NARROWEST_CARD);
            let fits = |width: &u16| self.card_height(card, *width) <= area.height;
            (least..area.width).find(fits).unwrap_or(area.width)
        };
        let mut widths = Vec::from_iter(cards.iter().map(needed));
        while widths.iter().sum::<u16>() > area.width {
            let others =
                widths.iter().enumerate().filter(|it| it.0 != focus && *it.1 > NARROWEST_CARD / 2);
            let widest = others.max_by_key(|it| it.1).map_or(focus, |it| it.0);
            let Some(width) = widths[widest].checked_sub(1) else { break };
            widths[widest] = width;
        }
        for _ in widths.iter().sum::<u16>()..area.width {
            widths.iter_mut().min().into_iter().for_each(|width| *width += 1);
        }
        Layout::horizontal(widths).split(area).to_vec()
    }

    pub(super) fn chronicle(&mut self, area: Rect, view: &ChronicleView) {
        let detail_rows = self.height_of(&view.detail.lines, area.width - 4).clamp(3, 8) + 2;
        let [rest, detail] = split_bottom(area, detail_rows);
        let list_rows = cells(view.moments.total.max(1) + 3).min(rest.height.saturating_sub(7));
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
