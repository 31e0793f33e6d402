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
use crate::domain::class::Blow;
use crate::domain::engine::{Action, Id, Lethality, State, WeaponPosition, take_turn};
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
        Some(self.hand.picked.unwrap_or(usual))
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
            };
            if shortcuts.iter().all(|(taken, _)| *taken != key) {
                shortcuts.push((key, action));
            }
        }
        shortcuts
    }

    pub(super) fn hand_commands(&self) -> Vec<Binding<Command>> {
        let Some(selected) = self.selected_action() else { return Vec::new() };
        let help = "Take the selected action; or a attack, g guard, p prepare, x expose, d drink";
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
            let (hero, enemies) = (&lineup[id], lineup.side(lineup[id].side.enemy()).count());
            let has_potions = lineup.fresh()[id.index()].potions > 0;
            enemies * (1 + usize::from(hero.exposes))
                + 1
                + usize::from(hero.has_spell)
                + usize::from(has_potions)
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
            let label = Text::plain(action_label(cast, action));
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

    /// What an action would do, found by playing it on a copy.
    fn prospect(&self, hero: Id, action: Action) -> Text {
        let lineup = self.battle.cast().lineup();
        match action {
            Action::Attack(target) => {
                let forecast = self.state.forecast(lineup, target);
                let damage = match forecast.damage.into_inner() {
                    (least, most) if least == most => least.to_string(),
                    (least, most) => format!("{least}-{most}"),
                };
                let hit =
                    Text::plain(format!("{}%", forecast.hit_percent)).then(Tone::Muted, " hit, ");
                hit.then(Tone::Accent, damage).then(Tone::Plain, " ").append(
                    match forecast.lethality {
                        Lethality::Never => Text::default(),
                        Lethality::Possible => Text::badge(Tone::Warning, Icon::Death, "may kill"),
                        Lethality::Certain => Text::badge(Tone::Bad, Icon::Death, "kills"),
                    },
                )
            }
            Action::Drink => {
                let mut after = self.state.clone();
                take_turn(lineup, &mut after, Some(action), &mut Roller::new(0));
                let healed = after[hero].hit_points - self.state[hero].hit_points;
                Text::new(Tone::Good, format!("+{healed}")).then(Tone::Muted, " hit points")
            }
            Action::Prepare => {
                Text::muted(format!("then a sure {}", lineup[hero].dice(Blow::Spell)))
            }
            Action::Expose(_) => {
                Text::muted(format!("then hit for {}", lineup[hero].dice(Blow::Strong)))
            }
            Action::Guard => self.guard_prospect(hero),
        }
    }

    /// What a guard does to the hardest blow that is coming, and whether an opening is of any use.
    fn guard_prospect(&self, hero: Id) -> Text {
        let lineup = self.battle.cast().lineup();
        let next_blow = |id: &&Id| {
            let now = &self.state[**id];
            let is_strong = now.weapon == WeaponPosition::Raised || now.opening;
            lineup[**id].dice(Blow::chosen(now.spell_prepared, is_strong)).highest()
        };
        let enemies = self.state.living(lineup[hero].side.enemy());
        let Some(&enemy) = enemies.iter().max_by_key(next_blow) else { return Text::default() };
        let [open, guarded] =
            [false, true].map(|guard| self.state.worst_blow(lineup, enemy, hero, guard));
        let gains = lineup[hero].dice(Blow::Plain) != lineup[hero].dice(Blow::Strong);
        let opening = gains
            .then(|| Text::plain(" ").append(Text::badge(Tone::Good, Icon::Opening, "opening")));
        let blow = Text::muted(format!("blow {open} → ")).then(Tone::Armor, guarded);
        blow.append(opening.unwrap_or_default())
    }

    fn coach_figure(&self, action: Action) -> Text {
        let CoachAnswer::Given(advice) = &self.hand.coach_answer else { return Text::default() };
        let figure = chance_meter(advice.chance_after(action).as_ref(), 0);
        let star =
            (advice.recommended == action).then(|| Text::default().icon(Tone::Accent, Icon::Star));
        star.unwrap_or_else(|| Text::plain(" ")).append(figure)
    }
}
