//! Odds that arrive from the background.

use crate::analysis::{Estimate, Odds, OddsOptions};
use crate::app::context::Context;
use crate::app::errand::{Job, Lane};
use crate::app::screen::Screen;
use crate::domain::model::scenario::{Scenario, ScenarioBuilder};
use crate::domain::text::counted;
use crate::view::{OddsPanel, Text, Tone};

/// The odds of whatever a screen shows just now. Those of anything earlier are never shown.
#[derive(Debug, Clone, Default)]
pub enum LiveOdds {
    #[default]
    Awaited,
    Known(Odds),
    /// Why there are none.
    Absent(String),
}

impl LiveOdds {
    pub fn ask<S: Screen>(
        scenario: &Scenario,
        options: OddsOptions,
        cx: &mut Context<'_, S>,
    ) -> Self {
        cx.compute(Job::Odds(scenario.clone(), options));
        Self::Awaited
    }

    /// Quick odds of a scenario in the making, or else what it lacks.
    pub fn of_draft<S: Screen>(draft: &ScenarioBuilder, cx: &mut Context<'_, S>) -> Self {
        match draft.clone().build() {
            Ok(scenario) => Self::ask(&scenario, OddsOptions::quick(), cx),
            Err(error) => {
                cx.cancel(Lane::Odds);
                Self::Absent(format!("None yet: {error}."))
            }
        }
    }

    pub fn known(&self) -> Option<&Odds> {
        match self {
            Self::Known(odds) => Some(odds),
            _ => None,
        }
    }

    pub fn panel(&self) -> OddsPanel {
        let title = Text::new(Tone::Strong, "Odds");
        let odds = match self {
            Self::Known(odds) => odds,
            Self::Awaited => {
                return OddsPanel {
                    title, left: Text::muted("Working…"), ..OddsPanel::default()
                };
            }
            Self::Absent(why) => {
                return OddsPanel { title, left: Text::muted(why), ..OddsPanel::default() };
            }
        };
        let method = match odds.party_wins.battles() {
            Some(battles) => format!("sampled, {}", counted(battles, "battle")),
            None => "exact".into(),
        };
        let draw = (odds.draw.chance() >= 0.001).then(|| Text::labelled("draw", odds.draw));
        OddsPanel {
            title: title.and(Text::muted(method)),
            shares: Some((odds.party_wins.chance(), odds.foes_win.chance())),
            left: Text::new(Tone::Party, format!("Party {}", odds.party_wins.with_margin())),
            middle: draw
                .unwrap_or_default()
                .and(Text::muted(format!("{:.1} rounds", odds.mean_rounds))),
            right: Text::new(Tone::Foes, format!("Foes {}", odds.foes_win)),
            footnote: risks(odds),
        }
    }
}

/// What a win may cost. For a lone hero who cannot get up again, that is only the chance to lose.
fn risks(odds: &Odds) -> Text {
    let is_a_loss = |risk: Estimate| (risk.chance() - odds.foes_win.chance()).abs() < 1e-9;
    if is_a_loss(odds.anyone_drops) && is_a_loss(odds.anyone_dies) {
        return Text::default();
    }
    Text::labelled("anyone drops", odds.anyone_drops)
        .and(Text::labelled("anyone dies", odds.anyone_dies))
}

/// A chance as a small meter and a figure. A sampled one has its margin.
pub fn chance_meter(estimate: Option<&Estimate>, cells: u16) -> Text {
    let Some(estimate) = estimate else { return Text::muted("…") };
    let tone = match estimate.chance() {
        ..0.35 => Tone::Bad,
        ..0.65 => Tone::Warning,
        _ => Tone::Good,
    };
    let figure = format!(" {}", estimate.with_margin());
    Text::default().meter(tone, estimate.chance(), cells).then(Tone::Strong, figure)
}
