//! A battle as a view.

use std::ops::Range;

use super::BattleScreen;
use crate::app::describe::{page, scenario_title};
use crate::app::log::narrated;
use crate::domain::model::scenario::Side;
use crate::domain::text::grouped;
use crate::narration::{ending, narrate_changes, news, opening, starters};
use crate::view::{BattleView, Beat, Body, LogLine, Page, Text, Tone};

impl BattleScreen {
    pub(super) fn page(&self) -> Page {
        // The compact view has no use for a wind-up.
        let lead = if self.preferences.compact { Beat::IMPACT } else { 0.0 };
        let moment = self.script.at(self.pace.beats(), lead);
        // The log and the graph do not give a blow away before it lands.
        let told = self.cursor - usize::from(moment.is_untold && self.cursor > 0);
        let log_length =
            if told < self.cursor { self.opening_length() + told } else { self.log_length() };
        let shows_chances =
            self.hunt.is_none() || self.hand.has_coach() || self.outcome().is_some();
        let view = BattleView {
            stage: (!self.preferences.compact).then(|| self.stage(&moment)),
            sides: match self.preferences.compact {
                true => Side::BOTH.map(|side| self.side(side, &moment)),
                false => Default::default(),
            },
            cards: self.cards(&moment),
            faced: self.chooser().map_or(Side::Foes, |hero| self.battle.cast()[hero].side.enemy())
                as usize,
            hand: self.hand_view(),
            summary: self.summary(),
            is_inspecting: self.inspected.is_some(),
            log: self.scroll.view(log_length, |places| self.log_lines(places)),
            graph: shows_chances.then(|| {
                let furthest = if self.cursor < self.furthest { self.furthest } else { told };
                self.win_chances.graph_at(told, furthest)
            }),
        };
        let title = scenario_title(self.battle.cast().scenario().name());
        page(title, self.status(), Body::Battle(Box::new(view)))
    }

    fn status(&self) -> Text {
        let round = self.outcome().map_or(self.state.round(), |outcome| outcome.rounds);
        let place = match (&self.hunt, self.battle.turn_count()) {
            (Some(hunt), _) => format!("night {}", hunt.night()),
            (None, turns) if turns > self.cursor => {
                format!("turn {} of {}", grouped(self.cursor as u64), grouped(turns as u64))
            }
            (None, _) => format!("seed {}", self.battle.seed_after(self.cursor)),
        };
        let doing = match (self.outcome(), self.chooser()) {
            (Some(_), _) => Text::muted("over"),
            _ if self.asking.is_some() => Text::new(Tone::Accent, "your call"),
            (None, Some(_)) => Text::new(Tone::Accent, "your move"),
            (None, None) if self.pace.playing => Text::muted(self.pace.label()),
            (None, None) => Text::new(Tone::Warning, self.pace.label()),
        };
        Text::new(Tone::Strong, format!("Round {round}")).and(Text::muted(place)).and(doing)
    }

    /// The title, an entry for each who starts, and one for all that follows before the first turn.
    pub(super) fn opening_length(&self) -> usize {
        starters(self.battle.cast()).count() + 2
    }

    pub(super) fn log_length(&self) -> usize {
        self.opening_length()
            + self.cursor
            + usize::from(self.outcome().is_some() || self.asking.is_some())
    }

    /// The lines of each entry at `places`.
    fn log_lines(&self, places: Range<usize>) -> Vec<Vec<LogLine>> {
        let before_turns = self.opening_length();
        let mut entries = Vec::new();
        if places.start < before_turns {
            let mut lines = opening(&self.battle);
            for (line, id) in lines[1..].iter_mut().zip(starters(self.battle.cast())) {
                if let Some((facts, habits)) = line.spans.last_mut().zip(self.habits(id)) {
                    facts.1 = format!(": {habits}");
                }
            }
            let start = lines.split_off(before_turns - 1);
            let all = lines.into_iter().map(|line| vec![line]).chain([start]);
            entries.extend(all.take(places.end).skip(places.start));
        }
        let turn = |place: usize| place.saturating_sub(before_turns).min(self.cursor);
        let turns = self.battle.walk(turn(places.start)..turn(places.end), self.tells_why);
        entries.extend(turns.map(|turn| news(self.battle.cast(), &turn)));
        entries.extend(
            self.outcome().filter(|_| places.end == self.log_length()).map(|end| vec![ending(end)]),
        );
        entries.extend(self.asking.iter().filter(|_| places.end == self.log_length()).map(
            |asking| {
                let (so_far, round) = (&asking.pending, Some(self.state.round()));
                narrate_changes(self.battle.cast(), &so_far.changes, so_far.state.wave(), round)
            },
        ));
        let digits = self.state.round().to_string().len();
        entries
            .iter()
            .map(|lines| lines.iter().map(|line| narrated(line, digits)).collect())
            .collect()
    }
}
