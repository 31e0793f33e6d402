//! Screens that show two sides before they fight.

use ratatui::layout::Rect;

use super::{columns, split_bottom, split_left};
use crate::ui::painter::{Painter, cells, centred};
use crate::view::{SetupView, Spot, VersusView};

impl Painter<'_> {
    pub(super) fn setup(&mut self, area: Rect, view: &SetupView) {
        let [area, odds] = split_bottom(area, 4);
        let longest = view.sides.iter().map(|side| side.total).max().unwrap_or(0);
        let card_rows = match area.height.saturating_sub(cells(longest.min(8)) + 2) {
            24.. => 18,
            10.. => 10,
            _ => 7,
        };
        let [sides, cards] = split_bottom(area, card_rows);
        for ((area, side), way) in columns(sides, 2).into_iter().zip(&view.sides).zip([-1, 1]) {
            self.spots.add(area, Spot::Beside(way));
            self.list(area, side);
        }
        let [selected, terms] = split_left(cards, cards.width * 2 / 3);
        self.card(selected, &view.selected);
        self.card(terms, &view.terms);
        self.odds_panel(odds, &view.odds);
    }

    pub(super) fn versus(&mut self, area: Rect, view: &VersusView) {
        let menu_rows = cells(view.menu.total) + 2;
        let [area, menu] = split_bottom(centred(area, 150, 22 + menu_rows), menu_rows);
        let [cards, odds] = split_bottom(area, 4);
        for (area, card) in columns(cards, 2).into_iter().zip(&view.cards) {
            self.card(area, card);
        }
        self.odds_panel(odds, &view.odds);
        self.list(menu, &view.menu);
    }
}
