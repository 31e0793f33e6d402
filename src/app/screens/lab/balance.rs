//! The Lab's balance page.

use super::{Command as LabCommand, Lab, knobs};
use crate::analysis::{Balance, Knob, Play, Question, Span, Sweep};
use crate::app::binding::{Binding, bind, bind_all, letter};
use crate::app::context::Context;
use crate::app::dialog::Prompt;
use crate::app::errand::Job;
use crate::app::key::Key;
use crate::domain::model::scenario::Scenario;
use crate::domain::text::{counted, grouped};
use crate::view::{Icon, LabPage, LineChart, Text, Tone};

/// An exact curve is cheap, and is drawn finely enough to show its steps.
const EXACT_POINTS: u32 = 151;
const SAMPLED_POINTS: u32 = 31;
const TARGET_STEP: f64 = 5.0;

pub struct BalancePage {
    knob: Knob,
    span: Option<Span>,
    target_percent: f64,
    pub result: Option<Balance>,
    /// A sweep around the result, to show it on.
    pub curve: Option<Sweep>,
}

pub enum Command {
    AskForField,
    SetField(Knob),
    AskForRange,
    SetRange(Option<Span>),
    AskForTarget,
    SetTarget(f64),
}

impl BalancePage {
    pub fn new(knob: Knob) -> Self {
        Self { knob, span: None, target_percent: 50.0, result: None, curve: None }
    }

    pub fn forget(&mut self) {
        (self.result, self.curve) = (None, None);
    }

    pub fn job(&self, scenario: &Scenario, play: Play, question: Question) -> Option<Job> {
        let Some(result) = &self.result else {
            let (knob, span, target) = (self.knob, self.span, self.target_percent / 100.0);
            return Some(Job::Balance {
                scenario: scenario.clone(),
                knob,
                span,
                target,
                play,
                question,
            });
        };
        let balanced = self.knob.apply(scenario, result.value).ok()?;
        let points = if result.odds.party_wins.is_exact() { EXACT_POINTS } else { SAMPLED_POINTS };
        let axis = knobs::axis_through_present(self.knob, &balanced, points);
        (!knobs::is_complete(self.curve.as_ref()))
            .then(|| Job::Sweep(balanced, vec![axis], play, question))
    }
}

pub fn target_prompt(
    question: Question,
    current: f64,
    then: impl Fn(f64) -> LabCommand + 'static,
) -> Prompt<LabCommand> {
    Prompt::new("Target", format!("{}, in percent:", question.subject()), current, move |text| {
        let percent = text.trim_end_matches('%').trim().parse::<f64>().ok();
        let percent = percent.filter(|percent| (0.0..=100.0).contains(percent));
        let percent = percent.ok_or("The target must be a number from 0 to 100.")?;
        Ok(then(percent))
    })
}

impl Lab {
    pub(super) fn balance_commands(&self) -> Vec<Binding<LabCommand>> {
        let (of, page) = (LabCommand::Balance, &self.balance);
        let apply = page.result.iter().map(|result| {
            let apply = LabCommand::Apply(vec![(result.knob, result.value)]);
            bind(Key::Enter, "apply", "Give the scenario this value", apply)
        });
        let nudge = |by: f64| of(Command::SetTarget((page.target_percent + by).clamp(0.0, 100.0)));
        let nudges = [(Key::Char('+'), nudge(TARGET_STEP)), (Key::Char('-'), nudge(-TARGET_STEP))];
        let others = [
            letter('f', "field", "Choose the field to change", of(Command::AskForField)),
            letter('t', "target", "Set the chance to aim at", of(Command::AskForTarget)),
            letter('r', "range", "Try every value of a range", of(Command::AskForRange)),
            bind_all(nudges, "5%", "Raise or lower the target by 5 points"),
        ];
        apply.chain(others).collect()
    }

    pub(super) fn run_balance_command(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        let (of, page) = (LabCommand::Balance, &mut self.balance);
        match command {
            Command::AskForField => {
                return cx.offer(knobs::menu(&self.scenario, page.knob, &[], |knob| {
                    of(Command::SetField(knob))
                }));
            }
            Command::AskForRange => {
                let (if_empty, then) =
                    ("it searches outward", move |span| of(Command::SetRange(span)));
                return cx.offer(knobs::range_prompt(
                    &self.scenario,
                    page.knob,
                    page.span,
                    if_empty,
                    then,
                ));
            }
            Command::AskForTarget => {
                return cx.offer(target_prompt(self.question, page.target_percent, move |it| {
                    of(Command::SetTarget(it))
                }));
            }
            Command::SetField(knob) => {
                (page.knob, page.span) = (knob, None);
                knobs::tell_caveats(&[knob], &self.scenario, cx);
            }
            Command::SetRange(span) => page.span = span,
            Command::SetTarget(percent) => page.target_percent = percent,
        }
        page.forget();
        self.start(cx);
    }

    pub(super) fn balance_page(&self) -> LabPage {
        let (page, scenario) = (&self.balance, &self.scenario);
        let range = page.span.map_or("searching outward".into(), |span| format!("within {span}"));
        let question = Text::muted("Aim at ")
            .then(Tone::Strong, format!("{}%", page.target_percent))
            .then(Tone::Muted, " by changing ")
            .then(Tone::Strong, page.knob.label(scenario))
            .then(
                Tone::Muted,
                format!(" from {}, {range}.", knobs::present_value(page.knob, scenario)),
            );
        let mut reading = vec![question];
        reading.extend(match &page.result {
            Some(result) => answer(result, page.knob.value(scenario)),
            None => [self.pending(), Text::default(), Text::default()],
        });
        let span = page.curve.as_ref().map(|curve| curve.axes[0].span);
        let chart = LineChart {
            marked: page
                .result
                .as_ref()
                .filter(|_| span.is_some())
                .map(|result| (result.value, result.odds.asked().chance())),
            target: Some(page.target_percent / 100.0),
            ..knobs::line_chart(scenario, self.question, page.knob, span, page.curve.as_ref())
        };
        LabPage::Line { chart, reading }
    }
}

fn answer(result: &Balance, present: Option<i64>) -> [Text; 3] {
    let advice = match result.reached {
        false => "The nearest is",
        true if present == Some(result.value) => "Leave it at",
        true => "Make it",
    };
    let found =
        Text::badge(Tone::Accent, Icon::Star, format!("{advice} {}", grouped(result.value)))
            .then(Tone::Plain, format!(": {} ", result.odds.question.then().to_lowercase()))
            .then(Tone::Party, result.odds.asked().with_method());
    let neighbours = result.neighbours.iter().fold(Text::default(), |text, point| {
        text.and(Text::labelled(&format!("{}:", point.values[0]), point.asked()))
    });
    let tried = counted(result.values_tried as u64, "value");
    let caveat = match (result.reached, result.nearer_may_exist) {
        (false, _) => Text::new(
            Tone::Warning,
            format!("The target is out of reach in {tried}. f tries another field."),
        ),
        (true, true) => {
            Text::muted(format!("It tried {tried}. A nearer one may exist: r tries a whole range."))
        }
        (true, false) => Text::muted(format!("This is the nearest of all {tried}.")),
    };
    [found, Text::muted("Beside it  ").append(neighbours), caveat]
}
