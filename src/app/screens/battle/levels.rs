//! A move that grows is one row of the menu, whatever slot or amount is paid for it.

use std::cmp::Reverse;

use super::BattleScreen;
use crate::app::binding::Step;
use crate::domain::engine::{Action, CompiledMove, Slot};
use crate::view::{Text, Tone};

impl BattleScreen {
    pub(super) fn own_move(&self, action: Action) -> Option<&CompiledMove> {
        let Action::Own { index: slot, .. } = action else { return None };
        Some(self.battle.cast().lineup()[self.state.actor()].own_move(slot))
    }

    /// The place of its move in the list that its maker was given.
    pub(super) fn listed_slot(&self, action: Action) -> Option<Slot> {
        let Action::Own { index: slot, .. } = action else { return None };
        Some(self.own_move(action)?.variant.map_or(slot, |variant| variant.of))
    }

    /// Whether they differ in nothing but their targets and their prices.
    pub(super) fn share_a_row(&self, one: Action, other: Action) -> bool {
        one.is_same_move(other)
            || self.listed_slot(one).is_some_and(|slot| self.listed_slot(other) == Some(slot))
    }

    /// The same move on the same target at each price that can be paid, from the least.
    pub(super) fn levels(&self, action: Action) -> Vec<Action> {
        let (lineup, Some((slot, target))) =
            (self.battle.cast().lineup(), self.listed_slot(action).zip(action.target()))
        else {
            return vec![action];
        };
        let larger = &lineup[self.state.actor()].own_move(slot).larger;
        let all =
            std::iter::once(&slot).chain(larger).map(|slot| Action::Own { index: *slot, target });
        all.filter(|it| self.state.allows(lineup, *it)).collect()
    }

    /// An amount of healing starts at the least that does the most good. A spell starts as it is.
    pub(super) fn fitting_level(&self, action: Action) -> Action {
        if !self.own_move(action).is_some_and(|own| own.aid.heals && !own.takes_slot && own.grows) {
            return action;
        }
        let healing = |it: &Action| {
            let forecasts = self.state.forecast(self.battle.cast().lineup(), *it);
            Reverse(forecasts.first().map(|first| *first.healing.start()))
        };
        self.levels(action).into_iter().min_by_key(healing).unwrap_or(action)
    }

    pub(super) fn change_level(&mut self, step: Step) {
        let Some(selected) = self.selected_action() else { return };
        let levels = self.levels(selected);
        let place = levels.iter().position(|it| *it == selected).unwrap_or(0);
        levels.get(step.from(place, levels.len())).into_iter().for_each(|it| self.consider(*it));
    }

    /// `<3>` after the name of a move that has other levels or amounts.
    pub(super) fn level_mark(&self, action: Action) -> Text {
        let (levels, Some(own)) = (self.levels(action), self.own_move(action)) else {
            return Text::default();
        };
        let points = own.spends.map(|cost| cost.points);
        let figure = own.nature.spell_level.filter(|_| own.takes_slot).map(u16::from).or(points);
        match figure.filter(|_| levels.len() > 1) {
            Some(figure) => Text::muted(" <").then(Tone::Magic, figure).then(Tone::Muted, ">"),
            None => Text::default(),
        }
    }
}
