//! The keys of the d20 hero's form.

use super::fields::Field;
use super::{Builder, Command, changes};
use crate::app::binding::{Binding, Step, bind, bind_all, letter};
use crate::app::key::Key;
use crate::domain::d20::ChoiceKey;

fn ac_keys() -> Binding<Command> {
    let keys = [('[', Step::Previous), (']', Step::Next)];
    let keys = keys.map(|(key, step)| (Key::Char(key), Command::MoveAc(step)));
    bind_all(keys, "foe's AC", "Move the armor class that its damage is measured against")
}

impl Builder {
    pub(super) fn keys(&self) -> Vec<Binding<Command>> {
        let finish = bind(Key::Ctrl('s'), "finish", "Finish from any field", Command::Finish);
        let moves = Step::binding("move", Command::Move)
            .also(Key::Tab, Command::Move(Step::Next))
            .also(Key::BackTab, Command::Move(Step::Previous));
        if self.picking.is_some() {
            let take = match self.takes_several() {
                true => bind(
                    Key::Enter,
                    "take or drop",
                    "Take it or give it up; typing finds one",
                    Command::Take,
                ),
                false => bind(Key::Enter, "take", "Take this one; typing finds one", Command::Take),
            };
            return vec![take, moves, ac_keys(), finish];
        }
        let mut all = vec![match self.focus {
            Field::Done => bind(Key::Enter, "finish", "Finish", Command::Open),
            field if field.turns() => {
                bind(Key::Enter, "next", "Go to the next field", Command::Open).quiet()
            }
            _ => bind(Key::Enter, "change", "Change this choice", Command::Open),
        }];
        if self.focus.turns() {
            let turns = [
                (Key::Left, Command::Turn(Step::Previous)),
                (Key::Right, Command::Turn(Step::Next)),
            ];
            let turn = bind_all(turns, "change", "Change this; a number can be typed too");
            let digits = ('0'..='9')
                .zip(0..)
                .filter(|_| changes::number(self.focus, &self.member).is_some());
            all.push(
                digits.fold(turn, |turn, (key, digit)| {
                    turn.also(Key::Char(key), Command::Digit(digit))
                }),
            );
        }
        if matches!(self.focus, Field::Listed(ChoiceKey::Weapons | ChoiceKey::Armor)) {
            all.push(letter('m', "magic", "Make it +1, +2, +3, or plain again", Command::Enchant));
        }
        let reset =
            bind(Key::Backspace, "typical", "Leave this to a typical player again", Command::Reset);
        all.extend([
            finish,
            letter('+', "level up", "Raise it a level, and see what is new", Command::Raise),
            ac_keys(),
            reset.also(Key::Delete, Command::Reset),
            moves,
        ]);
        all
    }
}
