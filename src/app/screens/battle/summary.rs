//! How a battle ended, and what each combatant did in it.

use super::BattleScreen;
use crate::app::binding::Step;
use crate::app::describe::side_tone;
use crate::app::log::sentence;
use crate::domain::engine::{Id, Life, Outcome};
use crate::domain::model::scenario::Side;
use crate::domain::text::grouped;
use crate::narration::ending;
use crate::view::{Align, Card, Icon, List, SummaryView, Text, Tone};

impl BattleScreen {
    /// Shown once the last blow has faded, unless a combatant is being inspected.
    pub(super) fn summary(&self) -> Option<SummaryView> {
        let outcome =
            self.outcome().filter(|_| self.pace.beats().is_none() && self.inspected.is_none())?;
        Some(SummaryView { verdict: self.verdict(outcome), tallies: self.tally_list() })
    }

    /// Moves through the summary's rows, where there are more than fit.
    pub(super) fn scroll_summary(&mut self, step: Step) {
        self.tally_row = step.from(self.tally_row, self.listed_in_summary().len());
    }

    /// Everyone, but for those who could have been summoned and did nothing.
    fn listed_in_summary(&self) -> Vec<Id> {
        let lineup = self.battle.cast().lineup();
        let is_idle =
            |id: &Id| self.tallies.get(id.index()).is_none_or(|it| it.dealt + it.taken == 0);
        lineup.ids().filter(|id| lineup[*id].footing.reserve.is_none() || !is_idle(id)).collect()
    }

    fn verdict(&self, outcome: Outcome) -> Card {
        let cast = self.battle.cast();
        let won = |id: &Id| outcome.winner.is_none_or(|side| cast[*id].side == side);
        let champion =
            cast.lineup().ids().filter(won).max_by_key(|id| self.tallies[id.index()].dealt);
        let sole_winner =
            champion.filter(|_| cast.lineup().size() == 2 && outcome.winner.is_some());
        let is_duel = cast.combatants().iter().all(|combatant| combatant.hero().is_some());
        let title = match (outcome.winner, sole_winner.filter(|_| is_duel)) {
            (_, Some(id)) => {
                Text::badge(side_tone(cast[id].side), Icon::Star, format!("{} wins", cast[id].name))
            }
            (Some(Side::Party), _) => Text::badge(Tone::Party, Icon::Star, "Victory"),
            (Some(Side::Foes), _) => Text::badge(Tone::Foes, Icon::Death, "Defeat"),
            (None, _) => Text::new(Tone::Strong, "Draw"),
        };
        let mut lines = vec![sentence(&ending(outcome))];
        lines.extend(champion.map(|id| {
            let name = Text::new(side_tone(cast[id].side), &cast[id].name);
            name.then(Tone::Plain, format!(" dealt {}.", grouped(self.tallies[id.index()].dealt)))
        }));
        lines.extend(self.win_chances.at(0).map(|chance| {
            Text::muted(format!(
                "At the start, the party's chance on automatic play was {}.",
                chance.with_method()
            ))
        }));
        Card {
            title,
            // On the stage the winners are in sight already.
            portrait: champion
                .filter(|_| self.preferences.compact)
                .map(|id| self.wardrobe.portrait(id)),
            lines,
            ..Card::default()
        }
    }

    fn tally_list(&self) -> List {
        let combatants = self.battle.cast().combatants();
        let listed = self.listed_in_summary();
        let list = List::new(listed.len(), self.tally_row, |row| {
            let place = listed[row].index();
            let (combatant, tally) = (&combatants[place], self.tallies[place]);
            vec![
                Text::new(side_tone(combatant.side), &combatant.name),
                Text::plain(grouped(tally.dealt)),
                Text::plain(grouped(tally.taken)),
                match self.state.statuses()[place].life {
                    Life::Dead => Text::badge(Tone::Muted, Icon::Death, "dead"),
                    Life::Down | Life::Stable => Text::new(Tone::Warning, "down"),
                    Life::Waiting | Life::Coming => Text::muted("never met"),
                    Life::Gone => Text::muted("fled"),
                    Life::Out => Text::new(Tone::Bad, "out"),
                    Life::Standing => {
                        Text::new(Tone::Good, grouped(self.state.statuses()[place].hit_points))
                    }
                },
            ]
        });
        let align = [Align::Left, Align::Right, Align::Right, Align::Right];
        let list = list.titled("Summary").headed(&["", "Dealt", "Taken", "Left"], &align);
        List { focused: self.tally_row > 0, ..list }
    }
}
