//! The Lab's page of what matters most.

use super::sweep::SweepPage;
use super::{Command as LabCommand, Lab, Tab, balance};
use crate::analysis::{Influence, Knob, Sensitivity, points};
use crate::app::binding::{Binding, Step, bind, letter};
use crate::app::context::Context;
use crate::app::errand::Job;
use crate::app::key::Key;
use crate::domain::model::scenario::Scenario;
use crate::view::{LabPage, RankedBar, Ranking, Text, Tone};

/// A smaller change would be written as 0.0 points.
const LEAST_CHANGE: f64 = 0.0005;

#[derive(Default)]
pub struct MattersPage {
    pub result: Option<Sensitivity>,
    selected: usize,
}

pub enum Command {
    Move(Step),
    Balance(Knob),
    Sweep(Knob),
}

impl MattersPage {
    pub fn job(&self, scenario: &Scenario) -> Option<Job> {
        self.result.is_none().then(|| Job::Sensitivity(scenario.clone()))
    }

    fn effects(&self) -> &[Influence] {
        let ranked = self.result.as_ref().map_or(&[][..], |result| &result.effects);
        &ranked[..ranked.partition_point(|effect| effect.change.abs() >= LEAST_CHANGE)]
    }
}

fn bar(effect: &Influence, scenario: &Scenario) -> RankedBar {
    let step = format!(" {} → {}", effect.from, effect.to);
    let margin = effect.margin.map(|margin| format!(" ±{}", points(margin))).unwrap_or_default();
    RankedBar {
        label: Text::plain(effect.knob.label(scenario)).then(Tone::Muted, step),
        figure: Text::new(Tone::Strong, format!("{:+.1}", effect.change * 100.0))
            .then(Tone::Muted, margin),
        change: effect.change,
        margin: effect.margin.unwrap_or(0.0),
    }
}

impl Lab {
    pub(super) fn matters_commands(&self) -> Vec<Binding<LabCommand>> {
        let Some(effect) = self.matters.effects().get(self.matters.selected) else {
            return Vec::new();
        };
        let of = LabCommand::Matters;
        vec![
            Step::binding("move", |step| LabCommand::Matters(Command::Move(step))),
            bind(
                Key::Enter,
                "balance by it",
                "Balance the fight by this number",
                of(Command::Balance(effect.knob)),
            ),
            letter('s', "sweep it", "Sweep this number", of(Command::Sweep(effect.knob))),
        ]
    }

    pub(super) fn run_matters_command(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        match command {
            Command::Move(step) => {
                self.matters.selected =
                    step.from(self.matters.selected, self.matters.effects().len());
            }
            Command::Balance(knob) => {
                self.tab = Tab::Balance;
                self.run_balance_command(balance::Command::SetField(knob), cx);
            }
            Command::Sweep(knob) => {
                self.sweep = SweepPage::new(knob, &self.scenario);
                self.switch_to(Tab::Sweep, cx);
            }
        }
    }

    pub(super) fn matters_page(&self) -> LabPage {
        let ranking = Ranking {
            title: Text::new(
                Tone::Strong,
                "What one small step does to the party's chance, in points",
            ),
            bars: self.matters.effects().iter().map(|effect| bar(effect, &self.scenario)).collect(),
            selected: self.matters.selected,
        };
        let reading = self.matters.result.as_ref().map_or(self.pending(), |result| {
            let now = Text::muted("As it stands, the party wins ")
                .then(Tone::Party, result.party_wins.with_method());
            let shown = self.matters.effects();
            now.then(
                Tone::Muted,
                match shown.iter().any(|effect| effect.margin.is_some()) {
                    _ if shown.is_empty() => {
                        ". That is too one-sided for any small step to matter: try page 3."
                    }
                    true => ". ± marks a sampled step.",
                    false => ". Every step is exact.",
                },
            )
        });
        LabPage::Ranking { ranking, reading: vec![reading] }
    }
}
