//! A battle on its stage, with the panels under it. The log is never left out.

use ratatui::layout::{Margin, Rect};

use super::{split_bottom, split_left, split_top};
use crate::ui::painter::{Painter, after, below, cells, narrowed, row};
use crate::ui::typeset::text_width;
use crate::view::{BattleView, HandView, StageView, Text, Tone};

/// From this width on, the log stands beside a menu, and not over it.
const WIDE: u16 = 110;
const LEAST_LOG_BESIDE: u16 = 44;
/// Under this height, play by hand has rules in place of borders.
const TALL: u16 = 30;
/// The rows that the log keeps under a menu or a summary.
const LEAST_LOG: u16 = 3;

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
            21.. if view.hand.is_some() => (area.height / 2, 4),
            21.. => (10, 4),
            _ => (7, 3),
        };
        let [above, panels] = split_top(area, (area.height - panel_rows).min(34));
        // A hand that has just been put down had no strip, and the stage holds still.
        let has_strip = view.hand.is_none() || area.width >= WIDE && area.height >= TALL;
        let [strip, above] = split_top(above, has_strip.into());
        self.strip(strip, stage);
        self.stage(above, stage);

        match (&view.summary, hand.filter(|hand| hand.in_front)) {
            (Some(summary), _) if view.log.picked.is_none() => {
                let wanted = cells(summary.tallies.total + 3).clamp(6, 12);
                let [top, rest] = split_top(panels, wanted.min(panels.height - LEAST_LOG).max(6));
                if rest.height < LEAST_LOG + 2 {
                    self.summary(top, summary);
                    self.log_lines(rest, &view.log);
                } else if let Some(chances) = view.graph.as_ref().filter(|_| panels.width >= 116) {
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

    /// The stage, the menu and the log, each across the whole width, so that no line is cut. While
    /// others act the log grows upward, and its last line stays where it is.
    fn small_arena(&mut self, area: Rect, stage: &StageView, hand: &HandView, view: &BattleView) {
        let [above, panels] = split_bottom(area, (area.height / 2).clamp(8, 20));
        self.stage(above, stage);
        if view.is_inspecting {
            let [cards, log] =
                split_bottom(panels, panels.height.saturating_sub(10).min(LEAST_LOG));
            self.battle_cards(cards, view);
            return self.log_lines(log, &view.log);
        }
        if !hand.in_front || view.log.picked.is_some() {
            let inside = self.rule_of_turns(panels, &view.log.title, stage, view);
            return match view.log.picked {
                Some(_) => self.log_lines(inside, &view.log),
                None => self.packed_log(inside, &view.log),
            };
        }
        let inside = self.rule_of_turns(panels, &hand.title, stage, view);
        let least_log = LEAST_LOG - u16::from(inside.height < 10);
        let rows = hand.own_height(inside.height - least_log - 1);
        let [list, rest] = split_top(inside, rows);
        self.move_list(list, hand);

        let (hint_rows, has_threat) = (u16::from(stage.hint.is_some()), !hand.threat.0.is_empty());
        let wanted = self.height_of(&[hand.note.in_full()], area.width - 2);
        let most = match hand.is_note_needed {
            true => wanted.min(rest.height - least_log + 1),
            false => 1 + u16::from(rest.height >= 6 + u16::from(has_threat)),
        };
        let [note, log] = split_top(rest, most);
        self.buffer.set_style(note, self.theme.wash(Tone::Magic));
        self.fullest(note.inner(Margin::new(1, 0)), &hand.note);
        let spare = log.height.saturating_sub(hint_rows);
        let rows = u16::from(spare >= LEAST_LOG) + u16::from(spare >= LEAST_LOG + 2);
        let [threat, log] = split_top(log, if has_threat { rows } else { 0 });
        self.buffer.set_style(threat, self.theme.wash(Tone::Foes));
        self.fullest(threat.inner(Margin::new(1, 0)), &hand.threat);
        self.strip(Rect { height: hint_rows, ..log }, stage);
        self.packed_log(below(log, hint_rows), &view.log);
    }

    /// A titled line with the chance to win and the order of turns, as far as they fit.
    fn rule_of_turns(
        &mut self,
        area: Rect,
        title: &Text,
        stage: &StageView,
        view: &BattleView,
    ) -> Rect {
        let (inside, taken) = (self.rule(area, title), text_width(title) + 3);
        let noted = self.chance_note(row(area, 0), taken, view);
        let free = after(narrowed(row(area, 0), area.width - noted), cells(taken) + 2);
        let later = |count: usize| {
            let names = stage.order.iter().skip(1).take(count).cloned();
            Text::muted("then ").append(Text::joined(names, ", "))
        };
        let mut orders = (1..stage.order.len()).rev().map(later);
        if let Some(order) = orders.find(|it| text_width(it) + 4 <= free.width.into()) {
            self.footnote(free, &order);
        }
        inside
    }

    /// There is no room for the graph, but there may be for what it comes to. Gives the cells taken.
    fn chance_note(&mut self, panel: Rect, taken: usize, view: &BattleView) -> u16 {
        let notes = view
            .graph
            .iter()
            .flat_map(|graph| [graph.title.clone().and(graph.basis.clone()), graph.title.clone()]);
        let fits =
            |note: &Text| !note.is_empty() && taken + text_width(note) + 4 <= panel.width.into();
        notes.into_iter().find(fits).map_or(0, |note| {
            self.footnote(panel, &note);
            cells(text_width(&note)) + 3
        })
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
        let has_cards = area.height >= card_rows + hand.panel_height().clamp(9, 14);
        let [cards, area] = split_top(area, if has_cards { card_rows } else { 0 });
        self.battle_cards(cards, view);

        // A hero's own moves take what they may, so that the layout holds still from turn to turn.
        let needed = if hand.longest[0] > 0 { 68 } else { hand.panel_width().next_multiple_of(6) };
        let width = needed.max(area.width * 2 / 5);
        let [list, rest] = split_left(area, width.min(area.width - LEAST_LOG_BESIDE));
        self.moves(list, hand);
        let has_threat = !hand.threat.0.is_empty() && rest.height >= 11;
        let [threat, rest] =
            split_top(rest, if has_threat { 5 - u16::from(rest.width >= 78) } else { 0 });
        let inside = self.padded_panel(threat, &Text::new(Tone::Strong, "Coming"), false);
        self.fullest(inside, &hand.threat);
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
