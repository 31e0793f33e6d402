//! The keys of a battle.

use super::BattleScreen;
use super::commands::{Command, Dice};
use crate::app::binding::{Binding, Step, bind, bind_all, letter};
use crate::app::key::Key;
use crate::app::log::Scroll;
use crate::app::pace::Tempo;
use crate::domain::model::scenario::Side;

impl BattleScreen {
    pub(super) fn commands(&self) -> Vec<Binding<Command>> {
        let mut bindings = match (self.outcome(), self.chooser(), &self.asking) {
            (Some(_), ..) => self.ending_commands(),
            (None, _, Some(asking)) => self.answer_commands(asking),
            (None, Some(_), None) => self.hand_commands(),
            (None, None, None) => {
                let pause = letter(' ', self.pace.toggle_name(), "Pause, or go on", Command::Pause);
                let hurry =
                    bind(Key::Enter, "hurry", "Go straight to your next move", Command::Hurry);
                std::iter::once(pause).chain(self.hand.is_on().then_some(hurry)).collect()
            }
        };
        bindings.extend(self.run_binding());
        if self.hunt.is_none() {
            self.add_time_travel(&mut bindings);
        }
        if self.outcome().is_none() {
            bindings.extend(self.take_over_commands());
            bindings.push(Tempo::binding(Command::Tempo));
            let end =
                letter('e', "end", "Skip to the end, by automatic play; also End", Command::ToEnd);
            bindings.push(end.also(Key::End, Command::ToEnd));
        }
        if self.battle.cast().combatants().iter().any(|it| it.traits().tactic.weighs()) {
            let help = "Have the log say why each move was chosen, or stop that";
            bindings.push(letter('W', "why", help, Command::TellWhy));
        }
        let inspect = bind(
            Key::Tab,
            "inspect",
            "Inspect each combatant in turn",
            Command::Inspect(Step::Next),
        );
        bindings.push(inspect.also(Key::BackTab, Command::Inspect(Step::Previous)));
        let (name, help) = match self.preferences.compact {
            true => ("stage", "Show the stage; this is remembered"),
            false => ("compact", "Show lists in place of the stage; this is remembered"),
        };
        bindings.push(letter('z', name, help, Command::SwitchView));
        bindings.push(Scroll::binding(Command::Scroll));
        bindings
    }

    fn ending_commands(&self) -> Vec<Binding<Command>> {
        let steps = [(Key::Up, Step::Previous), (Key::Down, Step::Next)];
        let rows = steps.map(|(key, step)| (key, Command::ScrollSummary(step)));
        let rows = bind_all(rows, "rows", "Move through the summary").quiet();
        if self.hunt.is_some() {
            return vec![
                bind(Key::Enter, "go on", "Go on with the hunt", Command::Leave),
                letter('v', "review", "See the turning points", Command::Review),
                rows,
            ];
        }
        vec![
            letter('r', "rematch", "Fight again with fresh dice", Command::Restart(Dice::Fresh)),
            letter(
                'o',
                "same dice",
                "Fight over again with the same dice",
                Command::Restart(Dice::Same),
            ),
            letter('v', "review", "See the turning points, and try them again", Command::Review),
            letter('s', "save", "Save the replay", Command::Save),
            rows,
        ]
    }

    fn add_time_travel(&self, bindings: &mut Vec<Binding<Command>>) {
        if self.scroll.picked.is_some() {
            bindings.insert(
                0,
                bind(Key::Enter, "go there", "Rewind to the picked line", Command::ToPickedLine),
            );
        }
        let steps = [(Key::Left, Command::Backward), (Key::Right, Command::Forward)];
        let step = bind_all(steps, "step", "Step back or forward by one turn; also h and l");
        bindings.extend((!self.arrows_aim()).then_some(step));
        let has_future = self.cursor < self.battle.turn_count();
        let rewound = |binding: Binding<Command>| {
            if has_future && !self.pace.playing { binding } else { binding.quiet() }
        };
        if self.outcome().is_none() {
            bindings.extend([
                rewound(letter(
                    'o',
                    "same dice",
                    "Play on from here with the same dice",
                    Command::PlayOn(Dice::Same),
                )),
                rewound(letter(
                    'f',
                    "fresh dice",
                    "Play on from here with fresh dice",
                    Command::PlayOn(Dice::Fresh),
                )),
                letter('s', "save", "Save the replay so far", Command::Save).quiet(),
                letter('S', "save moment", "Save this moment as a scenario", Command::SaveMoment)
                    .quiet(),
            ]);
        }
        if self.hand.is_on() {
            bindings.push(letter('u', "undo", "Go back to your last choice", Command::Undo));
        }
        bindings.extend([
            letter('G', "round", "Go to a round", Command::AskForRound).quiet(),
            bind(Key::Home, "start", "Go to the start", Command::ToStart).quiet(),
        ]);
    }

    /// `t` is for the first side that has heroes, and `T` for the second.
    fn take_over_commands(&self) -> impl Iterator<Item = Binding<Command>> {
        let sides = Side::BOTH.into_iter().filter(|side| self.has_heroes(*side));
        sides.zip(['t', 'T']).map(|(side, key)| {
            let (name, help) = match (side, self.hand.sides[side as usize]) {
                (Side::Party, false) => ("take over", "Play the party's heroes by hand"),
                (Side::Party, true) => ("auto", "Hand the party back to automatic play"),
                (Side::Foes, false) => ("take foes", "Play the foes' heroes by hand"),
                (Side::Foes, true) => ("auto foes", "Hand the foes back to automatic play"),
            };
            letter(key, name, help, Command::TakeOver(side))
        })
    }
}
