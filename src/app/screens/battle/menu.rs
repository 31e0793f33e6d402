//! The menu of a hero by hand: one row for each move, on the target that is aimed at.

use super::BattleScreen;
use crate::app::describe::side_tone;
use crate::domain::classic::class::Blow;
use crate::domain::engine::{Action, CompiledMove, Id};
use crate::domain::model::moves::BasicMove;
use crate::narration::explain::MoveText;
use crate::narration::{action_label, action_name};
use crate::view::{HandView, List, Text, Tone};

/// Whether it is one of a hero's own moves that can be chosen.
fn is_chosen(own: &CompiledMove) -> bool {
    own.basic.is_none() && own.is_chosen
}

impl BattleScreen {
    /// The key that makes a move at once.
    pub(super) fn shortcut(&self, action: Action) -> Option<char> {
        Some(match action {
            Action::Attack(_) => 'a',
            Action::Expose(_) => 'x',
            Action::Prepare => 'p',
            Action::Guard => 'g',
            Action::Drink => 'd',
            Action::Wait => 'w',
            Action::FallBack => 'b',
            Action::BreakThrough => 'B',
            Action::Own { .. } => {
                let moves = self.battle.cast().lineup()[self.chooser()?].kit.listed();
                let earlier = moves.get(..=usize::from(self.listed_slot(action)?))?;
                let number = earlier.iter().filter(|own| is_chosen(own)).count();
                char::from_digit(number as u32, 10)?
            }
        })
    }

    pub(super) fn hand_view(&self) -> Option<HandView> {
        if let Some(asking) = &self.asking {
            let ((menu, about), longest) = (self.question_menu(asking), self.longest_menu().max(4));
            let (ready, in_front) = (menu.total, self.inspected.is_none());
            return Some(HandView {
                menu,
                ready,
                about,
                reason: Text::default(),
                longest,
                in_front,
            });
        }
        self.hand.is_on().then(|| HandView {
            menu: self.menu(),
            ready: self.hand.rows.len(),
            about: self.about_selected(),
            reason: self.coach_reason(),
            longest: self.longest_menu(),
            in_front: self.chooser().is_some() && self.inspected.is_none(),
        })
    }

    fn longest_menu(&self) -> usize {
        let lineup = self.battle.cast().lineup();
        let length = |id: Id| {
            let has_row = |own: &&CompiledMove| match own.basic {
                Some(BasicMove::Expose) => lineup[id].exposes,
                Some(BasicMove::Prepare) => lineup[id].has_spell,
                Some(BasicMove::Drink) => lineup.fresh()[id.index()].potions > 0,
                _ => own.is_chosen,
            };
            lineup[id].kit.listed().iter().filter(has_row).count().max(1)
                + usize::from(lineup.has_field())
        };
        let by_hand = |id: &Id| lineup[*id].is_played && self.hand.sides[lineup[*id].side as usize];
        lineup.ids().filter(by_hand).map(length).max().unwrap_or(0)
    }

    /// The rows of the moves that can be made, but for the coach's figures.
    pub(super) fn menu_rows(&self, hero: Id) -> Vec<(Action, Vec<Text>)> {
        let cast = self.battle.cast();
        let row = |action| {
            let (name, label) = (action_name(cast, hero, action), action_label(cast, hero, action));
            // The stage shows whom it is aimed at, where a longer label would crowd the figures out.
            let label = if matches!(action, Action::Own { .. }) && !self.preferences.compact {
                name
            } else {
                &label
            };
            let key = Text::new(Tone::Accent, self.shortcut(action).unwrap_or(' '));
            (
                action,
                vec![
                    Text::plain(label).append(self.level_mark(action)),
                    key,
                    self.prospect(hero, action),
                ],
            )
        };
        self.actions().into_iter().map(row).collect()
    }

    /// The rows of the moves that cannot be made, each with the reason.
    fn unready_rows(&self, hero: Id) -> impl Iterator<Item = Vec<Text>> {
        let is_offered =
            |slot| self.hand.rows.iter().any(|(it, _)| self.listed_slot(*it) == Some(slot));
        let own = self.battle.cast().lineup()[hero].kit.listed().iter().zip(0..);
        let unready = own.filter(move |(own, slot)| is_chosen(own) && !is_offered(*slot));
        unready.map(move |(own, slot)| {
            let reason = self.hindrance(own, self.moves_of(hero).get(usize::from(slot)));
            vec![Text::muted(&own.name), Text::default(), Text::muted(reason)]
        })
    }

    fn menu(&self) -> List {
        let Some(hero) = self.chooser() else {
            return List::default().titled("Your move").or_else_say("Others are acting.");
        };
        let cast = self.battle.cast();
        let ready = self.hand.rows.iter().map(|(action, cells)| {
            cells.iter().cloned().chain([self.coach_figure(*action)]).collect()
        });
        let rows: Vec<Vec<Text>> = ready.chain(self.unready_rows(hero)).collect();
        let title =
            Text::new(side_tone(cast[hero].side), &cast[hero].name).then(Tone::Strong, "'s move");
        let title = self.pools(hero, &self.state).fold(title, Text::and).and(self.coach_status());
        List { title, ..List::new(rows.len(), self.selected_row(), |place| rows[place].clone()) }
    }

    fn about_selected(&self) -> Text {
        let Some((hero, action)) = self.chooser().zip(self.selected_action()) else {
            return Text::default();
        };
        let (moves, profile) = (self.moves_of(hero), &self.battle.cast().lineup()[hero]);
        Text::muted(match action {
            Action::FallBack => "Melee cannot reach you there while your front holds.".into(),
            Action::BreakThrough => "Their back rank is open to you until your turn ends.".into(),
            Action::Own { .. } => {
                let unreached = self.reach_in_words(&self.beyond_reach(action));
                let spec = self.listed_slot(action).and_then(|slot| moves.get(usize::from(slot)));
                spec.map_or_else(String::new, |spec| {
                    let text =
                        MoveText::new(spec, moves).attacking_with(Some(profile.dice(Blow::Plain)));
                    [unreached.map(|why| format!("{why}.")), Some(text.effect()), text.limits()]
                        .into_iter()
                        .flatten()
                        .collect::<Vec<_>>()
                        .join(" ")
                })
            }
            Action::Guard => {
                "Halves damage until your next turn. If you are attacked, you gain an opening."
                    .into()
            }
            Action::Prepare => "Makes your next Attack a spell, which cannot be avoided.".into(),
            Action::Expose(_) => "It is vulnerable for the rest of the battle.".into(),
            Action::Attack(_) | Action::Drink | Action::Wait => String::new(),
        })
    }
}
