//! Playing by hand: the selected move and its target.

use super::BattleScreen;
use super::coach::Coaching;
use super::commands::Command;
use crate::app::binding::{Binding, Step, bind, bind_all, letter};
use crate::app::key::Key;
use crate::domain::chance::Roller;
use crate::domain::engine::{Action, Id, Slot};
use crate::domain::model::battlefield::Range;
use crate::domain::model::scenario::Side;
use crate::view::Text;

#[derive(Default)]
pub struct Hand {
    /// The sides whose heroes are played at the keyboard.
    pub sides: [bool; 2],
    /// Unless one is picked, the selection rests on what automatic play would do.
    picked: Option<Action>,
    /// Of each side. An enemy stays the target until it falls or the player picks another.
    last_targets: [Option<Id>; 2],
    /// Each move that can be made, and its cells in the menu.
    pub rows: Vec<(Action, Vec<Text>)>,
    pub coaching: Coaching,
}

impl Hand {
    pub fn is_on(&self) -> bool {
        self.sides.contains(&true)
    }

    pub fn has_coach(&self) -> bool {
        self.coaching.is_on()
    }

    /// For a new moment of the battle.
    pub fn reset(&mut self) {
        self.picked = None;
        self.coaching.reset();
    }
}

impl BattleScreen {
    fn legal_actions(&self) -> impl Iterator<Item = Action> {
        let lineup = self.battle.cast().lineup();
        let has_melee = self.chooser().is_some_and(|hero| {
            let steps = lineup[hero].kit.listed().iter().flat_map(|own| &own.steps);
            let mut acts = steps.filter_map(|step| step.does.act());
            acts.any(|act| act.nature.range == Some(Range::Melee))
        });
        let all = self.chooser().into_iter().flat_map(move |_| self.state.legal_actions(lineup));
        // Breaking through gains nothing for one who has no melee move.
        all.filter(move |action| has_melee || *action != Action::BreakThrough)
    }

    /// Each move once: on the coach's target, the selected one, the last one of that side, or else the first.
    pub(super) fn actions(&self) -> Vec<Action> {
        let (selected, mut all) = (self.selected_action(), Vec::from_iter(self.legal_actions()));
        all.sort_by_key(|action| self.listed_slot(*action).unwrap_or(Slot::MAX));
        let starred = self.hand.coaching.advice().map(|advice| advice.recommended);
        let rank = |action: &&Action| {
            let was_aimed_at =
                action.target().is_some() && self.hand.last_targets.contains(&action.target());
            (
                Some(**action) != selected,
                Some(**action) != starred,
                !was_aimed_at,
                action.target() != selected.and_then(Action::target),
            )
        };
        let moves = all.chunk_by(|one, other| self.share_a_row(*one, *other));
        let best = moves.filter_map(|aims| aims.iter().min_by_key(rank).copied());
        let is_settled = |action| Some(action) == selected || Some(action) == starred;
        best.map(|action| if is_settled(action) { action } else { self.fitting_level(action) })
            .collect()
    }

    pub(super) fn selected_action(&self) -> Option<Action> {
        self.chooser()?;
        self.hand.picked.or_else(|| {
            let usual =
                self.state.automatic_action(self.battle.cast().lineup(), &mut Roller::new(0));
            let again = |action: &Action| {
                action.is_same_move(usual)
                    && action.target().is_some()
                    && self.hand.last_targets.contains(&action.target())
            };
            // Automatic play may wait where a hero by hand has to move.
            // Breaking through costs a blow, so Enter alone never does it.
            self.legal_actions().min_by_key(|action| {
                (*action == Action::BreakThrough, !again(action), *action != usual)
            })
        })
    }

    fn pick(&mut self, action: Action) {
        // What was aimed at is kept across a move that picks nobody, such as a quick one on oneself.
        for action in self.selected_action().into_iter().chain([action]) {
            let has_choice = self.legal_actions().filter(|it| it.is_same_move(action)).count() > 1;
            if let Some(target) = action.target().filter(|_| has_choice) {
                self.hand.last_targets[self.battle.cast()[target].side as usize] = Some(target);
            }
        }
        (self.hand.picked, self.inspected) = (Some(action), None);
    }

    pub(super) fn selected_row(&self) -> usize {
        let selected = self.selected_action();
        self.hand.rows.iter().position(|(action, _)| Some(*action) == selected).unwrap_or(0)
    }

    pub(super) fn select(&mut self, step: Step) {
        let place = step.around(self.selected_row(), self.hand.rows.len());
        if let Some((action, _)) = self.hand.rows.get(place) {
            self.pick(*action);
        }
    }

    /// The selected move on each that it can be aimed at, from the left of the stage.
    pub(super) fn aims(&self) -> Vec<Action> {
        let selected = self.selected_action();
        let mut aims = Vec::from_iter(
            self.legal_actions().filter(|it| selected.is_some_and(|own| own.is_same_move(*it))),
        );
        aims.sort_by_key(|it| it.target().map(|id| self.place_in_line(id)));
        let side = aims.first().and_then(|it| it.target()).map(|id| self.battle.cast()[id].side);
        if side == Some(Side::Party) {
            aims.reverse();
        }
        aims
    }

    pub(super) fn aim(&mut self, step: Step) {
        let (aims, selected) = (self.aims(), self.selected_action());
        let place = aims.iter().position(|action| Some(*action) == selected).unwrap_or(0);
        if let Some(action) = aims.get(step.around(place, aims.len())) {
            self.pick(*action);
        }
    }

    /// Selects a move without making it.
    pub(super) fn consider(&mut self, action: Action) {
        if self.legal_actions().any(|legal| legal == action) {
            self.pick(action);
        }
    }

    pub(super) fn choose(&mut self, action: Action) {
        self.pick(action);
        // Which ally needs help is worked out anew for each move.
        self.hand.last_targets[self.battle.cast()[self.state.actor()].side as usize] = None;
        self.has_unsaved_moves = self.hunt.is_none();
        self.pace.restart();
        self.advance(Some(action));
    }

    /// Whether the side arrows aim. Where there is nobody to choose from, or turns to step along, they step.
    pub(super) fn arrows_aim(&self) -> bool {
        let has_several = |side| self.in_sight(&self.state, side).len() > 1;
        self.chooser().is_some()
            && self.cursor == self.battle.turn_count()
            && Side::BOTH.into_iter().any(has_several)
    }

    pub(super) fn hand_commands(&self) -> Vec<Binding<Command>> {
        let Some(selected) = self.selected_action() else { return Vec::new() };
        let help = "Make the selected move; the key beside a move makes it at once";
        let act = bind(Key::Enter, "act", help, Command::Choose(selected));
        let shortcuts = self
            .hand
            .rows
            .iter()
            .filter_map(|(action, _)| Some((self.shortcut(*action)?, *action)));
        let act = shortcuts
            .fold(act, |act, (key, action)| act.also(Key::Char(key), Command::Choose(action)));
        let both = |[back, on]: [Key; 2], command: fn(Step) -> Command| {
            [(back, command(Step::Previous)), (on, command(Step::Next))]
        };
        let coach = match self.hunt {
            Some(_) => "Show the chance to win after each move. It is noted on the score",
            None => "Show or hide this side's chance to win after each move",
        };
        let mut bindings = vec![
            act,
            bind_all(both([Key::Up, Key::Down], Command::Select), "move", "Choose a move"),
        ];
        let brackets = both([Key::Char('['), Key::Char(']')], Command::Aim);
        if self.arrows_aim() {
            let aim = bind_all(
                both([Key::Left, Key::Right], Command::Aim),
                "target",
                "Choose its target; also [ and ]",
            );
            bindings
                .push(brackets.into_iter().fold(aim, |aim, (key, command)| aim.also(key, command)));
        } else if self.aims().len() > 1 {
            bindings.push(bind_all(brackets, "target", "Choose its target"));
        }
        if self.levels(selected).len() > 1 {
            let keys = |keys: [char; 2]| both(keys.map(Key::Char), Command::Level);
            let level =
                bind_all(keys(['<', '>']), "level", "Pay less or more for it; also , and .");
            bindings.insert(
                2,
                keys([',', '.']).into_iter().fold(level, |all, (key, it)| all.also(key, it)),
            );
        }
        bindings.push(letter('c', "coach", coach, Command::Coach));
        bindings
    }
}
