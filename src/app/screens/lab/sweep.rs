//! The Lab's sweep page: one field as a line, or two as a heat map.

use super::{Command as LabCommand, Lab, knobs};
use crate::analysis::{Axis, Knob, POINT_LIMIT, Play, Point, Question, Span, Sweep};
use crate::app::binding::{Binding, Step, bind, bind_all, letter};
use crate::app::context::Context;
use crate::app::errand::Job;
use crate::app::key::Key;
use crate::domain::model::scenario::Scenario;
use crate::view::{HeatMap, LabPage, LineChart, Text, Tone};

const LINE_POINTS: u32 = 41;
const MAP_POINTS: u32 = 12;

pub struct SweepPage {
    /// The first runs across, and the second down.
    axes: Vec<Axis>,
    /// A place on each axis.
    cursor: [usize; 2],
    pub result: Option<Sweep>,
}

pub enum Command {
    Move(usize, Step),
    AskForField(usize),
    SetField(usize, Knob),
    AskForRange(usize),
    SetRange(usize, Option<Span>),
    DropSecond,
}

impl SweepPage {
    pub fn new(knob: Knob, scenario: &Scenario) -> Self {
        Self::over(vec![knobs::axis_through_present(knob, scenario, LINE_POINTS)], scenario)
    }

    /// With the cursor nearest to the scenario as it stands.
    fn over(axes: Vec<Axis>, scenario: &Scenario) -> Self {
        let nearest = |axis: &Axis| {
            let (values, now) = (axis.span.values(), axis.knob.anchor(scenario));
            (0..values.len()).min_by_key(|place| values[*place].abs_diff(now))
        };
        let cursor = [0, 1].map(|place| axes.get(place).and_then(nearest).unwrap_or(0));
        Self { axes, cursor, result: None }
    }

    pub fn forget(&mut self) {
        self.result = None;
    }

    pub fn job(&self, scenario: &Scenario, play: Play, question: Question) -> Option<Job> {
        (!knobs::is_complete(self.result.as_ref()))
            .then(|| Job::Sweep(scenario.clone(), self.axes.clone(), play, question))
    }

    fn length(&self, axis: usize) -> usize {
        self.axes.get(axis).map_or(1, |axis| axis.span.count() as usize)
    }

    fn point(&self, [across, down]: [usize; 2]) -> Option<&Point> {
        self.result.as_ref()?.points.get(across * self.length(1) + down)
    }

    fn values_at_cursor(&self) -> Vec<(Knob, i64)> {
        self.axes
            .iter()
            .zip(self.cursor)
            .map(|(axis, at)| (axis.knob, axis.span.values()[at]))
            .collect()
    }
}

impl Lab {
    pub(super) fn sweep_commands(&self) -> Vec<Binding<LabCommand>> {
        let of = LabCommand::Sweep;
        let moving = |(key, axis, step)| (key, of(Command::Move(axis, step)));
        let mut moves = vec![(Key::Left, 0, Step::Previous), (Key::Right, 0, Step::Next)];
        let has_second = self.sweep.axes.len() > 1;
        if has_second {
            moves.extend([(Key::Up, 1, Step::Previous), (Key::Down, 1, Step::Next)]);
        }
        let moves =
            bind_all(moves.into_iter().map(moving), "read", "Read the chart at another point")
                .also(Key::Home, of(Command::Move(0, Step::First)))
                .also(Key::End, of(Command::Move(0, Step::Last)));
        let apply = LabCommand::Apply(self.sweep.values_at_cursor());
        let mut bindings = vec![
            moves,
            letter('f', "field", "Choose the field that runs across", of(Command::AskForField(0))),
            letter('r', "range", "Set its range", of(Command::AskForRange(0))),
            letter(
                'F',
                "2nd field",
                "Choose a second field, for a heat map",
                of(Command::AskForField(1)),
            ),
            bind(Key::Enter, "apply", "Give the scenario the values at this point", apply),
        ];
        if has_second {
            bindings.extend([
                letter(
                    'R',
                    "2nd range",
                    "Set the second field's range",
                    of(Command::AskForRange(1)),
                ),
                letter('x', "one field", "Drop the second field", of(Command::DropSecond)),
            ]);
        }
        bindings
    }

    pub(super) fn run_sweep_command(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        let (scenario, mut axes) = (&self.scenario, self.sweep.axes.clone());
        let usual = |knob, axes: usize| {
            knobs::axis_through_present(
                knob,
                scenario,
                if axes > 1 { MAP_POINTS } else { LINE_POINTS },
            )
        };
        match command {
            Command::Move(axis, step) => {
                self.sweep.cursor[axis] =
                    step.from(self.sweep.cursor[axis], self.sweep.length(axis));
                return;
            }
            Command::AskForField(axis) => {
                let other = Vec::from_iter(axes.get(1 - axis).map(|other| other.knob));
                let then = |knob| LabCommand::Sweep(Command::SetField(axis, knob));
                return cx.offer(knobs::menu(
                    scenario,
                    axes[axis.min(axes.len() - 1)].knob,
                    &other,
                    then,
                ));
            }
            Command::AskForRange(axis) => {
                let then = move |span| LabCommand::Sweep(Command::SetRange(axis, span));
                let Axis { knob, span } = axes[axis];
                return cx.offer(knobs::range_prompt(
                    scenario,
                    knob,
                    Some(span),
                    "one is chosen for you",
                    then,
                ));
            }
            Command::SetField(axis, knob) if axis < axes.len() => {
                axes[axis] = usual(knob, axes.len())
            }
            Command::SetField(_, knob) => {
                if axes[0].span.count() > (2 * MAP_POINTS).into() {
                    axes[0] = usual(axes[0].knob, 2);
                }
                axes.push(usual(knob, 2));
            }
            Command::SetRange(axis, span) => {
                axes[axis].span = span.unwrap_or_else(|| usual(axes[axis].knob, axes.len()).span);
            }
            Command::DropSecond => axes.truncate(1),
        }
        knobs::tell_caveats(&Vec::from_iter(axes.iter().map(|axis| axis.knob)), scenario, cx);
        self.sweep = SweepPage::over(axes, scenario);
        self.start(cx);
    }

    pub(super) fn sweep_page(&self) -> LabPage {
        let (page, scenario) = (&self.sweep, &self.scenario);
        let values = page.values_at_cursor();
        let point = page.point(page.cursor);
        let place = values.iter().fold(Text::default(), |text, &(knob, value)| {
            let now = Text::muted(format!(" (now {})", knobs::present_value(knob, scenario)));
            text.and(
                Text::plain(knob.label(scenario))
                    .then(Tone::Accent, format!(" {value}"))
                    .append(now),
            )
        });
        let figures = point.map_or(self.pending(), |point| {
            let wins = Text::new(
                Tone::Party,
                format!("{} {}", self.question.heading(), point.asked().with_method()),
            );
            wins.and(Text::muted(format!("{:.1} rounds", point.mean_rounds)))
        });
        let reading = vec![place, figures];
        let [across, down] = &page.axes[..] else {
            let Axis { knob, span } = page.axes[0];
            let chart =
                knobs::line_chart(scenario, self.question, knob, Some(span), page.result.as_ref());
            let marked = point.map(|point| (point.values[0], point.asked().chance()));
            return LabPage::Line { chart: LineChart { marked, ..chart }, reading };
        };
        let cells = (0..page.length(1))
            .flat_map(|down| (0..page.length(0)).map(move |across| [across, down]));
        let title = Text::labelled("across", across.knob.label(scenario));
        let map = HeatMap {
            title: title.and(Text::labelled("down", down.knob.label(scenario))),
            columns: across.span.values().iter().map(i64::to_string).collect(),
            rows: down.span.values().iter().map(i64::to_string).collect(),
            is_risk: self.question != Question::PartyWins,
            chances: cells
                .take(POINT_LIMIT as usize)
                .map(|cell| Some(page.point(cell)?.asked().chance()))
                .collect(),
            marked: (page.cursor[0], page.cursor[1]),
        };
        LabPage::Heat { map, reading }
    }
}
