//! A battle on its stage, with the panels under it.

use ratatui::layout::Rect;

use super::{split_bottom, split_left, split_top};
use crate::ui::painter::{Painter, cells};
use crate::ui::typeset::text_width;
use crate::view::{BattleView, HandView, StageView};

/// The narrowest log that is worth keeping beside a menu.
const LEAST_LOG: u16 = 26;

impl Painter<'_> {
    pub(super) fn arena(&mut self, area: Rect, stage: &StageView, view: &BattleView) {
        let (panel_rows, card_rows) = match area.height {
            48.. => (22, 8),
            43.. => (20, 8),
            33.. => (15, 6),
            26.. => (13, 6),
            21.. => (10, 4),
            _ => (7, 3),
        };
        let [above, panels] = split_top(area, (area.height - panel_rows).min(34));
        self.stage(above, stage);

        let menu = view.hand.as_ref().filter(|hand| hand.in_front);
        match (&view.summary, menu) {
            (Some(summary), _) if view.log.picked.is_none() => {
                let wanted = cells(summary.tallies.total + 3).clamp(6, 12);
                let rows = if wanted + 4 <= panels.height { wanted } else { panels.height };
                let [top, rest] = split_top(panels, rows);
                if panels.width >= 116 {
                    let [left, graph] = split_left(top, top.width * 7 / 10);
                    self.summary(left, summary);
                    self.chance_graph(graph, &view.graph);
                    self.log(rest, &view.log);
                } else {
                    self.summary(top, summary);
                    self.record(rest, view);
                }
            }
            (_, Some(menu)) if view.log.picked.is_none() => {
                self.choice(panels, card_rows, menu, view)
            }
            _ => {
                let [cards, rest] = split_top(panels, card_rows);
                self.battle_cards(cards, view);
                self.record(rest, view);
            }
        }
    }

    /// The log, and the graph beside it.
    fn record(&mut self, area: Rect, view: &BattleView) {
        let width = if area.width >= 100 { area.width * 7 / 20 } else { 28 };
        let width = width.max(cells(text_width(&view.graph.title) + 4)).min(area.width);
        let [log, graph] = split_left(area, area.width - width);
        self.log(log, &view.log);
        self.chance_graph(graph, &view.graph);
    }

    /// The menu comes first. The log, the cards and the graph have what room it leaves.
    fn choice(&mut self, area: Rect, card_rows: u16, hand: &HandView, view: &BattleView) {
        let menu = &hand.menu;
        let menu_rows = Self::moves_height(hand, menu.total);
        let has_cards = area.height >= card_rows + menu_rows.clamp(9, 14);
        let [cards, area] = split_top(area, if has_cards { card_rows } else { 0 });
        self.battle_cards(cards, view);

        let needed = Self::list_width(menu).max(cells(text_width(&menu.title)) + 1) + 3;
        // In steps, so that the layout holds still while the figures in the menu change.
        let width = needed.next_multiple_of(6).max(area.width * 2 / 5);
        let [list, rest] = match area.width.checked_sub(width) {
            Some(LEAST_LOG..) if menu_rows + 5 > area.height || area.width >= 100 => {
                split_left(area, width)
            }
            _ if menu_rows + 3 <= area.height => split_top(area, menu_rows),
            _ => split_top(area, area.height),
        };
        self.moves(list, hand);
        if rest.width >= 78 {
            self.record(rest, view);
        } else if rest.height >= 13 {
            let [log, graph] = split_bottom(rest, 6);
            self.log(log, &view.log);
            self.chance_graph(graph, &view.graph);
        } else {
            self.log(rest, &view.log);
            // There is no room for the graph, but there is for what it comes to.
            let panel = if rest.is_empty() { list } else { rest };
            let chance = view.graph.title.clone().and(view.graph.basis.clone());
            let fits = text_width(&chance) + 4 <= panel.width.into();
            self.footnote(if fits { panel } else { list }, &chance);
        }
    }
}
