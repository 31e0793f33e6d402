//! The menu of a hero by hand: one row for each move, on the target that is aimed at.

use super::BattleScreen;
use crate::app::describe::side_tone;
use crate::domain::classic::class::Blow;
use crate::domain::engine::{Action, CompiledMove, Id};
use crate::domain::model::moves::{Aim, BasicMove};
use crate::domain::text::counted;
use crate::narration::explain::{MoveText, pool_points};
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
            Action::FallBack | Action::BreakThrough => return None,
            Action::Drink => 'd',
            Action::Wait => 'w',
            Action::Use { slot, .. } => {
                let moves = &self.battle.cast().lineup()[self.chooser()?].kit.moves;
                let number = moves[..=slot.into()].iter().filter(|own| is_chosen(own)).count();
                char::from_digit(number as u32, 10)?
            }
        })
    }

    pub(super) fn hand_view(&self) -> Option<HandView> {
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
            lineup[id].kit.moves.iter().filter(has_row).count().max(1)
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
            let label = if matches!(action, Action::Use { .. }) && !self.preferences.compact {
                name
            } else {
                &label
            };
            let key = Text::new(Tone::Accent, self.shortcut(action).unwrap_or(' '));
            (action, vec![Text::plain(label), key, self.prospect(hero, action)])
        };
        self.actions().into_iter().map(row).collect()
    }

    /// The rows of the moves that cannot be made, each with the reason.
    fn unready_rows(&self, hero: Id) -> impl Iterator<Item = Vec<Text>> {
        let (lineup, state) = (self.battle.cast().lineup(), &self.state);
        let is_offered = move |slot| {
            self.hand
                .rows
                .iter()
                .any(|(action, _)| action.is_same_move(Action::Use { slot, target: hero }))
        };
        let own = lineup[hero].kit.moves.iter().zip(0..);
        let unready = own.filter(move |(own, slot)| is_chosen(own) && !is_offered(*slot));
        unready.map(move |(own, _)| {
            let lacking =
                own.spends.filter(|cost| state.pool_points(lineup, hero, cost.pool) < cost.points);
            let reason = match (state.turns_until_ready(lineup, hero, own), lacking) {
                _ if own.uses.is_some_and(|uses| state.counter(lineup, hero, uses) == 0) => {
                    "used up".into()
                }
                (turns @ 1.., _) => format!("ready in {}", counted(turns, "turn")),
                (0, Some(cost)) => {
                    let pool = &lineup[hero].kit.pools[usize::from(cost.pool)];
                    format!("needs {}", pool_points(cost.points.into(), &pool.name))
                }
                _ if state.is_recharging(lineup, hero, own) => "waits to recharge".into(),
                _ if own.quick && own.needs.is_empty() => "one quick move a turn".into(),
                _ if own.aim == Aim::Enemy => "no target suits it".into(),
                _ => "not possible yet".into(),
            };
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
            Action::FallBack => "to the back rank; you still act".into(),
            Action::BreakThrough => "reach their back, and take a blow; you still act".into(),
            Action::Use { slot, .. } => {
                moves.get(usize::from(slot)).map_or_else(String::new, |spec| {
                    let text =
                        MoveText::new(spec, moves).attacking_with(Some(profile.dice(Blow::Plain)));
                    [Some(text.effect()), text.limits()]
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
