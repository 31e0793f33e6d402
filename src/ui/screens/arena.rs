//! A battle on its stage, with the panels under it. The log is never left out.

use ratatui::layout::Rect;

use super::{split_bottom, split_left, split_top};
use crate::ui::painter::{Painter, after, cells, row, scroll_to};
use crate::ui::typeset::text_width;
use crate::view::{BattleView, HandView, StageView, Text, Tone};

/// From this width on, the log stands beside a menu, and not over it.
const WIDE: u16 = 110;
const LEAST_LOG_BESIDE: u16 = 44;
/// Under this height, play by hand has rules in place of borders.
const TALL: u16 = 30;

impl Painter<'_> {
    pub(super) fn arena(&mut self, area: Rect, stage: &StageView, view: &BattleView) {
        let hand = view.hand.as_ref().filter(|_| view.summary.is_none());
        if let Some(hand) = hand.filter(|_| area.width < WIDE || area.height < TALL) {
            return self.small_arena(area, stage, hand, view);
        }
        let (panel_rows, card_rows) = match area.height {
            48.. => (22, 8),
            43.. => (20, 8),
            33.. => (15, 6),
            26.. => (13, 6),
            21.. => (10, 4),
            _ => (7, 3),
        };
        let [above, panels] = split_top(area, (area.height - panel_rows).min(34));
        let [strip, above] = split_top(above, 1);
        self.strip(strip, stage);
        self.stage(above, stage);

        match (&view.summary, hand.filter(|hand| hand.in_front)) {
            (Some(summary), _) if view.log.picked.is_none() => {
                let wanted = cells(summary.tallies.total + 3).clamp(6, 12);
                let rows = if wanted + 4 <= panels.height { wanted } else { panels.height };
                let [top, rest] = split_top(panels, rows);
                if let Some(chances) = view.graph.as_ref().filter(|_| panels.width >= 116) {
                    let [left, graph] = split_left(top, top.width * 7 / 10);
                    self.summary(left, summary);
                    self.chance_graph(graph, chances);
                    self.log(rest, &view.log);
                } else {
                    self.summary(top, summary);
                    self.record(rest, view);
                }
            }
            (_, Some(hand)) => self.choice(panels, card_rows, hand, view),
            _ => {
                let [cards, rest] = split_top(panels, card_rows);
                self.battle_cards(cards, view);
                self.record(rest, view);
            }
        }
    }

    /// The stage, the log and the menu, each across the whole width, so that no line is cut.
    fn small_arena(&mut self, area: Rect, stage: &StageView, hand: &HandView, view: &BattleView) {
        let panel_rows = (area.height / 2).clamp(8, 20);
        let [above, panels] = split_bottom(area, panel_rows);
        self.stage(above, stage);

        let least_log = if panel_rows >= 11 { 4 } else { 3 };
        let wanted = match hand.in_front {
            true => cells(hand.menu.total + 2) + u16::from(!hand.reason.is_empty()),
            false => {
                if area.height >= 22 {
                    6
                } else {
                    4
                }
            }
        };
        let [log, under] = split_bottom(panels, wanted.min(panel_rows - least_log));
        let inside = self.rule(log, &view.log.title);
        self.log_lines(inside, &view.log);
        let title = if stage.hint.is_some() { 0 } else { cells(text_width(&view.log.title)) + 5 };
        self.strip(after(row(log, 0), title), stage);
        if !hand.in_front {
            self.battle_cards(under, view);
            return self.chance_note(under, 0, view);
        }
        let (border, inside) = (row(under, 0), self.rule(under, &hand.menu.title));
        let rows = self.moves_within(inside, hand);
        let taken = text_width(&hand.menu.title) + 3;
        let top = scroll_to(hand.menu.selected, hand.menu.total, rows);
        let is_hidden = |place: &usize| !(top..top + usize::from(rows)).contains(place);
        let hidden =
            (0..hand.ready).filter(is_hidden).filter_map(|place| hand.menu.rows.get(place));
        let keyed =
            |cells: &Vec<Text>| cells[1].clone().then(Tone::Plain, " ").append(cells[0].clone());
        let hidden = Vec::from_iter(hidden.map(keyed));
        let more = |count: usize| {
            let rest = (count < hidden.len())
                .then(|| Text::muted(format!("{} more", hidden.len() - count)));
            hidden[..count].iter().cloned().chain(rest).fold(Text::default(), Text::and)
        };
        let fits = |note: &Text| taken + text_width(note) + 4 <= border.width.into();
        match (0..=hidden.len()).rev().map(more).find(fits).filter(|note| !note.is_empty()) {
            Some(note) => self.footnote(border, &note),
            None => self.chance_note(border, taken, view),
        }
    }

    /// There is no room for the graph, but there may be for what it comes to.
    fn chance_note(&mut self, panel: Rect, taken: usize, view: &BattleView) {
        let Some(graph) = &view.graph else { return };
        let notes = [graph.title.clone().and(graph.basis.clone()), graph.title.clone()];
        let fits =
            |note: &Text| !note.is_empty() && taken + text_width(note) + 4 <= panel.width.into();
        notes.iter().filter(|note| fits(note)).take(1).for_each(|note| self.footnote(panel, note));
    }

    /// The log, and the graph beside it.
    fn record(&mut self, area: Rect, view: &BattleView) {
        let Some(chances) = &view.graph else { return self.log(area, &view.log) };
        let width = if area.width >= 100 { area.width * 7 / 20 } else { 28 };
        let width = width.max(cells(text_width(&chances.title) + 4)).min(area.width);
        let [log, graph] = split_left(area, area.width - width);
        self.log(log, &view.log);
        self.chance_graph(graph, chances);
    }

    /// The menu beside the log. The cards and the graph have what room they leave.
    fn choice(&mut self, area: Rect, card_rows: u16, hand: &HandView, view: &BattleView) {
        let menu = &hand.menu;
        let has_cards =
            area.height >= card_rows + Self::moves_height(hand, menu.total).clamp(9, 14);
        let [cards, area] = split_top(area, if has_cards { card_rows } else { 0 });
        self.battle_cards(cards, view);

        let needed = Self::list_width(menu).max(cells(text_width(&menu.title)) + 1) + 3;
        // In steps, so that the layout holds still while the figures in the menu change.
        let width = needed.next_multiple_of(6).max(area.width * 2 / 5);
        let [list, rest] = split_left(area, width.min(area.width - LEAST_LOG_BESIDE));
        self.moves(list, hand);
        if rest.width >= 78 {
            self.record(rest, view);
        } else if let Some(chances) = view.graph.as_ref().filter(|_| rest.height >= 13) {
            let [log, graph] = split_bottom(rest, 6);
            self.log(log, &view.log);
            self.chance_graph(graph, chances);
        } else {
            self.log(rest, &view.log);
            self.chance_note(rest, 0, view);
        }
    }
}
