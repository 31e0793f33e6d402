//! From a field of a move, a condition or a rule to the editor of what it holds, and back.

use super::inputs::{Inputs, Slot};
use super::keys::slot;
use super::rules::RuleList;
use super::screen::Form;
use super::sheet::{Button, Sheet};
use super::walked::{Part, Walked};
use crate::app::context::Context;
use crate::app::screen::Screen;
use crate::domain::model::moves::{Act, Condition, MoveSpec, Step};
use crate::domain::schema::datum::Held;
use crate::domain::schema::shape::{Names, Naming, Shape};

impl<T: Part> Walked<T> {
    pub(super) fn take_trip<F: Screen<Command: From<Button>>>(
        &mut self,
        action: Button,
        inputs: &mut Inputs,
        cx: &mut Context<'_, F>,
    ) {
        let (own, known) = (self.walk(inputs).0, self.known.clone());
        match action {
            Button::Open(at) => {
                let (typed, name) = (inputs.text(at), inputs.text(Slot::Name));
                let name = Naming::Own.read(typed).or(Naming::Own.read(name));
                match Self::declared(at).map(|key| &key.shape) {
                    Some(Shape::Condition) => {
                        let blank = || Condition::new(Naming::Own.read(typed).unwrap_or_default());
                        let start = known.condition(typed).unwrap_or_else(|_| blank());
                        let form = Form::new(Walked { start, known });
                        cx.ask(form, move |made| Button::TakeCondition(at, Box::new(made)).into());
                    }
                    Some(Shape::Step) => {
                        let start = match known.step(typed) {
                            Ok(Step::Row(row)) => *row,
                            Ok(Step::Own(own)) => {
                                return cx.inform(format!(
                                    "{own} is one of its own moves: edit it there."
                                ));
                            }
                            Err(_) => {
                                MoveSpec::of(name.unwrap_or("Strike".into()), Act::default().into())
                            }
                        };
                        let form = Form::new(Walked { start, known });
                        cx.ask(form, move |made| Button::TakeMove(at, Box::new(made)).into());
                    }
                    _ => {
                        let rules = T::keys().find("rules").and_then(|key| Vec::of(key.get(&own)));
                        let list = RuleList::new(
                            inputs.text(Slot::Name),
                            rules.unwrap_or_default(),
                            known,
                        );
                        cx.ask(list, |rules| Button::TakeRules(rules).into());
                    }
                }
            }
            Button::TakeCondition(at, condition) => {
                inputs.set(at, condition.name());
                self.known.learn(*condition);
            }
            Button::TakeMove(at, spec) => {
                inputs.set(at, spec.name());
                self.known.learn_move(*spec);
            }
            Button::TakeRules(rules) => {
                let rules = rules.datum();
                if let Some(key) = T::keys().find("rules").filter(|key| key.get(&own) != rules) {
                    key.set(&mut self.start, rules);
                    inputs.touch(slot(key.path));
                }
            }
            _ => {}
        }
        self.follow(Slot::Name, inputs);
    }
}
