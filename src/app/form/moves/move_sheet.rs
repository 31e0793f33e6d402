//! The form for one move.

use super::condition::ConditionSheet;
use super::known::{Known, Suggestions};
use super::{blow, effects, timing};
use crate::app::binding::{Binding, bind};
use crate::app::context::Context;
use crate::app::describe::move_card;
use crate::app::form::field_walk::{FieldWalk, items, joined, row};
use crate::app::form::inputs::{Inputs, Slot};
use crate::app::form::screen::Form;
use crate::app::form::sheet::{Button, Reading, Row, Section, Sheet};
use crate::app::form::tabletop::name;
use crate::app::key::Key;
use crate::app::screen::{Origin, Screen};
use crate::domain::model::moves::{Act, BasicMove, Condition, MoveKind, MoveSpec, Step, limits};
use crate::domain::text::same_name;
use crate::view::Card;

const STEPS: Slot = Slot::Labelled("Steps");

pub struct MoveSheet {
    pub start: MoveSpec,
    pub known: Known,
}

fn does_nothing(act: &Act) -> bool {
    *act == Act { aim: act.aim, targets: act.targets, check: act.check.clone(), ..Act::default() }
}

impl MoveSheet {
    fn name(&self, field_walk: &mut FieldWalk<'_>, own: &mut String) {
        let row = Row::new(Slot::Name, "Name", "Up to 64 characters, in any script.");
        field_walk.text(row, own.clone(), own, name);
        if *own == self.start.name {
            return;
        }
        if self.known.own.iter().any(|other| same_name(other.name(), own)) {
            field_walk.refuse("another of its moves has this name");
        } else if BasicMove::named(own).is_some() {
            field_walk.refuse("this is the name of a basic move");
        }
    }

    fn steps(&self, field_walk: &mut FieldWalk<'_>, name: &str, steps: &mut Vec<Step>) {
        let earlier = steps.clone();
        let step = |typed: &str| match earlier.iter().find(|old| same_name(old.name(), typed)) {
            _ if same_name(typed, name) => Err("a move cannot be one of its own steps".into()),
            Some(old) => Ok(old.clone()),
            None => self.known.step(typed),
        };
        let guide = "The moves that it makes one after another, with commas between. Their own \
                     limits do not count.";
        let shown = joined(steps, |step| step.name().into());
        field_walk
            .text(row("Steps", guide).of_items(), shown, steps, |t| items(t, limits::STEPS, step));
        if steps.is_empty() {
            field_walk.refuse("name at least one move");
        }
    }

    fn field_walk<'a>(&self, inputs: &'a Inputs) -> (MoveSpec, FieldWalk<'a>) {
        let (mut spec, mut field_walk, known) =
            (self.start.clone(), FieldWalk::new(inputs), &self.known);
        if let MoveKind::Basic(basic) = spec.kind {
            timing::when(&mut field_walk, known, &mut spec);
            field_walk.end_section(basic.name(), "Done");
            return (spec, field_walk);
        }
        self.name(&mut field_walk, &mut spec.name);
        let had_steps = spec.act().is_none();
        let guide = "Steps are other moves made in a row, such as a bite and two claws.";
        let kind = field_walk.place(row("Kind", guide), &["one effect", "steps"], had_steps.into());
        match (had_steps, kind == 1) {
            (false, true) => spec.kind = MoveKind::Steps(Vec::new()),
            (true, false) => spec.kind = MoveKind::Act(Box::default()),
            _ => {}
        }
        match &mut spec.kind {
            MoveKind::Act(act) => effects::main(&mut field_walk, known, act),
            MoveKind::Steps(steps) => self.steps(&mut field_walk, &spec.name, steps),
            MoveKind::Basic(_) => {}
        }
        field_walk.end_section("What it does", "On to its limits");
        timing::all(&mut field_walk, known, &mut spec);
        let button = if kind == 1 { "Done" } else { "On to riders and more" };
        field_walk.end_section("When and how often", button);
        if let MoveKind::Act(act) = &mut spec.kind {
            effects::further(&mut field_walk, known, act);
            field_walk.end_section("Riders and more", "Done");
            if does_nothing(act) && spec.trigger.is_none() {
                field_walk.reading.warn(effects::DAMAGE, "So far it does nothing");
            }
        }
        (spec, field_walk)
    }
}

impl Sheet for MoveSheet {
    type Value = MoveSpec;

    fn title(&self) -> String {
        "Move".into()
    }

    fn origin(&self) -> Origin {
        Origin::NeverShelved
    }

    fn defaults(&self) -> Inputs {
        self.field_walk(&Inputs::default()).1.defaults
    }

    fn sections(&self, inputs: &Inputs) -> Vec<Section> {
        self.field_walk(inputs).1.sections
    }

    fn read(&self, inputs: &Inputs, reading: &mut Reading) -> MoveSpec {
        let (spec, field_walk) = self.field_walk(inputs);
        reading.append(field_walk.reading);
        spec
    }

    fn preview(&self, spec: &MoveSpec) -> Card {
        move_card(self.known.text(spec))
    }

    fn suggestions(&self, slot: Slot) -> Suggestions {
        match slot {
            STEPS => self.known.suggest_steps(),
            timing::WHEN | timing::NEEDS => self.known.suggest_clauses(),
            timing::SPENDS | effects::GAINS => self.known.suggest_pools(),
            effects::CURES | effects::EXPLOITS => self.known.suggest_conditions(),
            _ if blow::INFLICTS.contains(&slot) => self.known.suggest_conditions(),
            _ => Vec::new(),
        }
    }

    fn follow(&self, _: Slot, inputs: &mut Inputs) {
        inputs.suggest_all(self.field_walk(inputs).1.defaults);
    }

    fn actions(&self, focus: Slot, _: &Inputs) -> Vec<Binding<Button>> {
        let help = "Make a condition of the typed name, or change the one that has it";
        let edit = bind(Key::Ctrl('o'), "condition", help, Button::Open(focus));
        blow::INFLICTS.contains(&focus).then_some(edit).into_iter().collect()
    }

    fn act<F: Screen<Command: From<Button>>>(
        &mut self,
        action: Button,
        inputs: &mut Inputs,
        cx: &mut Context<'_, F>,
    ) {
        match action {
            Button::Open(slot) => {
                let typed = inputs.text(slot);
                let start = self.known.condition(typed).cloned();
                let start =
                    start.unwrap_or_else(|_| Condition::new(name(typed).unwrap_or_default()));
                let form = Form::new(ConditionSheet(start));
                cx.ask(form, move |made| Button::TakeCondition(slot, Box::new(made)).into());
            }
            Button::TakeCondition(slot, condition) => {
                inputs.set(slot, condition.name());
                self.known.learn(*condition);
                self.follow(slot, inputs);
            }
            _ => {}
        }
    }
}
