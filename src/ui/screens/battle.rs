//! The battle and the armor trial.

use ratatui::layout::{Constraint, Layout, Rect};

use super::{columns, split_bottom, split_left, split_top};
use crate::ui::painter::{Painter, after, cells, narrowed, row, scroll_to};
use crate::ui::typeset::{text_width, width};
use crate::ui::widgets::list::NAME_END;
use crate::ui::widgets::tags::{first_tags_within, tags_within};
use crate::view::{
    BattleView, Card, HandView, Intent, Mood, SideView, Spot, SummaryView, Tag, Text, Tone,
    TrialView,
};

/// From this width on, the graph and the action menu stand beside the log.
const WIDE: u16 = 120;
const LEAST_CARD: u16 = 27;
const LEAST_LOG_AND_GRAPH: u16 = 8;

impl Painter<'_> {
    pub(super) fn battle(&mut self, area: Rect, view: &BattleView) {
        let is_wide = area.width >= WIDE && area.height >= 26;
        let longest = view.sides.iter().map(|side| side.rows.len()).max().unwrap_or(0);
        let side_rows = cells(longest).min(area.height / 5) + 2;
        let card_rows = match area.height - side_rows {
            36.. if area.width >= 150 => 18,
            23.. if area.width >= 100 => 10,
            _ => 6,
        };
        let menu_rows = view.hand.as_ref().filter(|_| !is_wide).map_or(0, HandView::panel_height);
        let card_rows = menu_rows.min(area.height - side_rows - LEAST_LOG_AND_GRAPH).max(card_rows);
        let summary_rows = if view.summary.is_some() { 10 } else { 0 };
        let [stage, rest] = split_top(area, (side_rows + card_rows).max(summary_rows));
        let menu = view.hand.as_ref().filter(|_| view.summary.is_none());

        if let Some(summary) = &view.summary {
            let [sides, under] = split_top(stage, if card_rows >= 18 { side_rows } else { 0 });
            self.sides(sides, view);
            self.summary(under, summary);
        } else {
            let [sides, cards] = split_top(stage, side_rows);
            self.sides(sides, view);
            match menu.filter(|hand| hand.in_front && !is_wide) {
                Some(hand) => self.menu_over_cards(cards, hand, view),
                None => self.battle_cards(cards, view),
            }
        }

        let [log, mut graph] = if is_wide {
            split_left(rest, rest.width - (rest.width * 2 / 5).max(58))
        } else if view.graph.is_none() {
            split_bottom(rest, 0)
        } else {
            split_bottom(rest, ((rest.height + 1) / 3).clamp(3, 7))
        };
        if let Some(hand) = menu.filter(|_| is_wide) {
            let [menu, under] =
                split_bottom(graph, view.graph.as_ref().map_or(0, |_| (graph.height / 3).max(3)));
            self.moves(menu, hand);
            graph = under;
        }
        self.log(log, &view.log);
        view.graph.iter().for_each(|chances| self.chance_graph(graph, chances));
    }

    /// The enemy's card keeps its place if the menu leaves room for it.
    fn menu_over_cards(&mut self, area: Rect, hand: &HandView, view: &BattleView) {
        let beside = area.width.saturating_sub(hand.panel_width()).min(31);
        if beside < LEAST_CARD {
            return self.moves(area, hand);
        }
        let [left, right] = split_left(area, area.width - beside);
        self.moves(left, hand);
        self.card(right, &view.cards[view.faced]);
    }

    pub(super) fn battle_cards(&mut self, area: Rect, view: &BattleView) {
        let weights = if area.width >= 100 { [34, 36, 30] } else { [25, 28, 27] };
        let inspected =
            view.cards.iter().position(|card| card.focused).filter(|_| area.width < 100);
        // In a narrow place, the one who is inspected takes the room of the other side's card.
        let weights =
            inspected.map_or(weights, |at| [53 * u16::from(at == 0), 53 * u16::from(at == 1), 27]);
        let areas: [Rect; 3] = Layout::horizontal(weights.map(Constraint::Fill)).areas(area);
        // Under a stage, which shows who they are, narrow cards keep their room for words.
        let is_narrow = area.width < 100 && view.stage.is_some();
        for (area, card) in areas.into_iter().zip(&view.cards).filter(|it| !it.0.is_empty()) {
            let portrait = card.portrait.clone().filter(|_| !is_narrow);
            self.card(area, &Card { portrait, ..card.clone() });
        }
    }

    fn sides(&mut self, area: Rect, view: &BattleView) {
        for (area, side) in
            columns(area, 2).into_iter().zip(&view.sides).filter(|_| !area.is_empty())
        {
            self.side(area, side);
        }
    }

    fn side(&mut self, area: Rect, side: &SideView) {
        let inside = self.panel(area, &side.title, false);
        let names = side.rows.iter().map(|row| width(&row.name)).max().unwrap_or(0);
        let name_width = cells(names).min(inside.width * 3 / 10);
        let figures = side.rows.iter().map(|row| row.gauge.figures_width()).max().unwrap_or(0);
        let spare = inside.width.saturating_sub(name_width + figures + 4);
        let bar = (spare * 9 / 20).min(30);

        let top = scroll_to(side.focus, side.rows.len(), inside.height);
        for (y, combatant) in (0..inside.height).zip(&side.rows[top..]) {
            let line = row(inside, y);
            self.line(line, &combatant.marker);
            let name = narrowed(after(line, 2), name_width);
            self.line_with_its_end(name, &Text::new(side.tone, &combatant.name), NAME_END - 1);
            let rest = after(line, name_width + 3);
            self.gauge(narrowed(rest, bar), &combatant.gauge);
            self.line(after(rest, bar + 1), &combatant.gauge.figures());

            let rest = after(rest, bar + figures + 2);
            let (room, intent) = (usize::from(rest.width), combatant.intent.as_ref());
            let short = |it: &Intent| {
                let target = it.target.within(room.saturating_sub(text_width(&it.amount) + 1));
                Text::joined([it.amount.clone(), target], " ")
            };
            let beside = |intent: &Text| room.saturating_sub(text_width(intent) + 1);
            let leaves_room = |intent: &Text| {
                text_width(intent) <= room
                    && first_tags_within(&combatant.tags, beside(intent), Tag::in_short)
                        .1
                        .is_empty()
            };
            let intent = intent.map(Intent::in_full).filter(leaves_room).or(intent.map(short));
            let room = intent.as_ref().map_or(room, beside);
            let tags = Some(tags_within(&combatant.tags, room)).filter(|it| text_width(it) <= room);
            self.line(rest, &Text::joined(tags.into_iter().chain(intent), " "));
            self.spots.add(line, Spot::Combatant(combatant.id));
            match combatant.mood {
                Mood::Calm => {}
                Mood::Struck => self.restyle(name, self.theme.flash()),
                Mood::Dead => self.restyle(line, self.theme.tone(Tone::Muted)),
            }
        }
        if side.rows.len() > inside.height.into() {
            let shown =
                format!("{}-{} of {}", top + 1, top + usize::from(inside.height), side.rows.len());
            self.footnote(area, &Text::muted(shown));
        }
    }

    pub(super) fn summary(&mut self, area: Rect, summary: &SummaryView) {
        let [verdict, tallies] = split_left(area, area.width / 2);
        self.card(verdict, &summary.verdict);
        self.list(tallies, &summary.tallies);
    }

    pub(super) fn trial(&mut self, area: Rect, view: &TrialView) {
        let [cards, log] = split_top(area, if area.height >= 38 { 18 } else { 10 });
        for (area, card) in columns(cards, view.cards.len()).into_iter().zip(&view.cards) {
            self.card(area, card);
        }
        self.log(log, &view.log);
    }
}
