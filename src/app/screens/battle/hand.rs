//! Playing by hand: the action menu, and the coach's figures in it.

use std::sync::{Arc, Mutex};

use super::BattleScreen;
use super::commands::Command;
use crate::analysis::{Advice, Coach, Patience};
use crate::app::binding::{Binding, Step, bind, bind_all, letter};
use crate::app::context::Context;
use crate::app::describe::{chance_meter, side_tone};
use crate::app::effect::{Job, Lane};
use crate::app::key::Key;
use crate::domain::battle::Cast;
use crate::domain::chance::Roller;
use crate::domain::engine::{Action, CompiledMove, Id, State};
use crate::domain::moves::{Aim, BasicMove};
use crate::narration::action_label;
use crate::view::{HandView, Icon, List, Text, Tone};

#[derive(Default)]
pub struct Hand {
    /// The sides whose heroes are played at the keyboard.
    pub sides: [bool; 2],
    /// Unless one is picked, the selection rests on what automatic play would do.
    picked: Option<Action>,
    last_target: Option<Id>,
    /// Present while the coach is on.
    coach: Option<Arc<Mutex<Coach>>>,
    coach_answer: CoachAnswer,
}

#[derive(Default)]
enum CoachAnswer {
    #[default]
    Unasked,
    Awaited,
    Given(Advice),
}

impl Hand {
    pub fn is_on(&self) -> bool {
        self.sides.contains(&true)
    }

    /// For a new moment of the battle.
    pub fn reset(&mut self) {
        (self.picked, self.coach_answer) = (None, CoachAnswer::Unasked);
    }

    pub fn toggle_coach(&mut self, cast: &Arc<Cast>) {
        let hire = || Arc::new(Mutex::new(Coach::new(Arc::clone(cast), Patience::ASKED)));
        self.coach = self.coach.is_none().then(hire);
        self.coach_answer = CoachAnswer::Unasked;
    }

    /// For a rematch, whose creatures may be others.
    pub fn recast(&mut self, cast: &Arc<Cast>) {
        if self.coach.take().is_some() {
            self.toggle_coach(cast);
        }
    }

    /// Asks the coach about `choice`, the state in which a hero is to choose, if there is one.
    pub fn consult(&mut self, choice: Option<&State>, cx: &mut Context<'_, BattleScreen>) {
        match (self.coach.as_ref().zip(choice), &self.coach_answer) {
            (Some((coach, state)), CoachAnswer::Unasked) => {
                cx.compute(Job::Advise(Arc::clone(coach), state.clone()));
                self.coach_answer = CoachAnswer::Awaited;
            }
            (Some(_), _) => {}
            (None, _) => {
                cx.cancel(Lane::Study);
                self.coach_answer = CoachAnswer::Unasked;
            }
        }
    }

    pub fn hear(&mut self, advice: Advice) {
        self.coach_answer = CoachAnswer::Given(advice);
    }
}

impl BattleScreen {
    fn actions(&self) -> Vec<Action> {
        let legal = |_| self.state.legal_actions(self.battle.cast().lineup());
        self.chooser().into_iter().flat_map(legal).collect()
    }

    pub(super) fn selected_action(&self) -> Option<Action> {
        self.chooser()?;
        let lineup = self.battle.cast().lineup();
        let usual = match self.state.automatic_action(lineup, &mut Roller::new(0)) {
            attack @ Action::Attack(_) => {
                let again = self.hand.last_target.map(Action::Attack);
                again.filter(|again| self.state.allows(lineup, *again)).unwrap_or(attack)
            }
            other => other,
        };
        // Automatic play may wait where a hero by hand has to move.
        let usual = Some(usual).filter(|usual| self.state.allows(lineup, *usual));
        self.hand.picked.or(usual).or_else(|| self.state.legal_actions(lineup).next())
    }

    pub(super) fn select(&mut self, step: Step) {
        let (actions, selected) = (self.actions(), self.selected_action());
        let place = actions.iter().position(|action| Some(*action) == selected).unwrap_or(0);
        self.hand.picked = actions.get(step.around(place, actions.len())).copied();
        self.inspected = None;
    }

    pub(super) fn choose(&mut self, action: Action) {
        self.hand.last_target = action.target().or(self.hand.last_target);
        (self.inspected, self.has_unsaved_moves) = (None, self.hunt.is_none());
        self.pace.restart();
        self.advance(Some(action));
    }

    /// The letter of each kind of action, aimed at the selected target or else the first.
    fn shortcuts(&self) -> Vec<(char, Action)> {
        let aimed_at = self.selected_action().and_then(Action::target).or(self.hand.last_target);
        let mut actions = self.actions();
        actions.sort_by_key(|action| action.target() != aimed_at);
        let mut shortcuts: Vec<(char, Action)> = Vec::new();
        for action in actions {
            let key = match action {
                Action::Attack(_) => 'a',
                Action::Expose(_) => 'x',
                Action::Prepare => 'p',
                Action::Guard => 'g',
                Action::Drink => 'd',
                Action::Wait => 'w',
                Action::Use { slot, .. } => match char::from_digit(u32::from(slot) + 1, 10) {
                    Some(digit) => digit,
                    None => continue,
                },
            };
            if shortcuts.iter().all(|(taken, _)| *taken != key) {
                shortcuts.push((key, action));
            }
        }
        shortcuts
    }

    pub(super) fn hand_commands(&self) -> Vec<Binding<Command>> {
        let Some(selected) = self.selected_action() else { return Vec::new() };
        let help = "Take the selected action; or a attack, g guard, p prepare, x expose, d drink, or a move's digit";
        let act = bind(Key::Enter, "act", help, Command::Choose(selected));
        let with_shortcut = |act: Binding<Command>, (key, action)| {
            act.also(Key::Char(key), Command::Choose(action))
        };
        let moves =
            [(Key::Up, Command::Select(Step::Previous)), (Key::Down, Command::Select(Step::Next))];
        let coach = match self.hunt {
            Some(_) => "Show the chance to win after each action. It is noted on the score",
            None => "Show or hide this side's chance to win after each action",
        };
        vec![
            self.shortcuts().into_iter().fold(act, with_shortcut),
            bind_all(moves, "choose", "Choose an action"),
            letter('c', "coach", coach, Command::Coach),
        ]
    }

    pub(super) fn hand_view(&self) -> Option<HandView> {
        let in_front = self.chooser().is_some() && self.inspected.is_none();
        self.hand.is_on().then(|| HandView {
            menu: self.menu(),
            longest: self.longest_menu(),
            in_front,
        })
    }

    fn longest_menu(&self) -> usize {
        let lineup = self.battle.cast().lineup();
        let length = |id: Id| {
            let (hero, enemies) =
                (&lineup[id], self.state.present(lineup, lineup[id].side.enemy()).count());
            let has_potions = lineup.fresh()[id.index()].potions > 0;
            let rows = |own: &CompiledMove| match (own.basic, own.aim) {
                (Some(BasicMove::Expose), _) => enemies * usize::from(hero.exposes),
                (Some(BasicMove::Prepare), _) => hero.has_spell.into(),
                (Some(BasicMove::Drink), _) => has_potions.into(),
                _ if own.trigger.is_some() => 0,
                (_, Aim::Enemy) if own.reach < u8::MAX => enemies,
                (_, Aim::Ally) => self.state.present(lineup, hero.side).count(),
                _ => 1,
            };
            hero.kit.moves.iter().map(rows).sum::<usize>().max(1)
        };
        let by_hand = |id: &Id| lineup[*id].is_hero && self.hand.sides[lineup[*id].side as usize];
        lineup.ids().filter(by_hand).map(length).max().unwrap_or(0)
    }

    fn menu(&self) -> List {
        let Some(hero) = self.chooser() else {
            return List::default().titled("Your move").or_else_say("Others are acting.");
        };
        let (cast, actions, shortcuts) = (self.battle.cast(), self.actions(), self.shortcuts());
        let selected = actions.iter().position(|action| Some(*action) == self.selected_action());
        let list = List::new(actions.len(), selected.unwrap_or(0), |place| {
            let action = actions[place];
            let key = shortcuts.iter().find(|(_, own)| *own == action).map_or(' ', |(key, _)| *key);
            let label = Text::plain(action_label(cast, hero, action));
            vec![
                label,
                Text::new(Tone::Accent, key),
                self.prospect(hero, action),
                self.coach_figure(action),
            ]
        });
        let coach = match &self.hand.coach_answer {
            CoachAnswer::Unasked => String::new(),
            CoachAnswer::Awaited => "the coach is thinking…".into(),
            CoachAnswer::Given(advice) => format!("coach: {}", advice.basis.describe()),
        };
        let title =
            Text::new(side_tone(cast[hero].side), &cast[hero].name).then(Tone::Strong, "'s move");
        List { title: title.and(Text::muted(coach)), ..list }
    }

    fn coach_figure(&self, action: Action) -> Text {
        let CoachAnswer::Given(advice) = &self.hand.coach_answer else { return Text::default() };
        let figure = chance_meter(advice.chance_after(action).as_ref(), 0);
        let star =
            (advice.recommended == action).then(|| Text::default().icon(Tone::Accent, Icon::Star));
        star.unwrap_or_else(|| Text::plain(" ")).append(figure)
    }
}
