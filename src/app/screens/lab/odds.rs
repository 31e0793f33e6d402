//! The Lab's odds page.

use super::{Command as LabCommand, Lab, Work};
use crate::analysis::{Fate, Odds, OddsOptions, Play, Showcase};
use crate::app::binding::{Binding, Step, letter};
use crate::app::context::Context;
use crate::app::describe::{LiveOdds, chance_meter, side_tone};
use crate::app::errand::Job;
use crate::app::screens::battle::BattleScreen;
use crate::domain::battle::Battle;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::{Scenario, Side};
use crate::view::{Align, Histogram, LabPage, List, Text, Tone};

#[derive(Default)]
pub struct OddsPage {
    odds: LiveOdds,
    is_final: bool,
    pub showcase: Option<Showcase>,
    selected: usize,
}

pub enum Command {
    Move(Step),
    /// Watch the battle that this picks.
    Watch(fn(&Showcase) -> Option<u64>),
}

impl OddsPage {
    pub fn job(&self, scenario: &Scenario, play: Play, cx: &mut Context<'_, Lab>) -> Option<Job> {
        if self.showcase.is_none() {
            cx.compute(Job::Showcase(scenario.clone()));
        }
        (!self.is_final).then(|| Job::Odds(scenario.clone(), OddsOptions::default().play(play)))
    }

    pub fn is_sampled(&self) -> bool {
        self.odds.known().is_some_and(|odds| !odds.party_wins.is_exact())
    }

    pub fn learn(&mut self, odds: Odds) {
        self.odds = LiveOdds::Known(odds);
    }

    pub fn finish(&mut self) {
        self.is_final = true;
    }
}

fn fate_row(fate: &Fate) -> Vec<Text> {
    vec![
        Text::new(side_tone(fate.side), &fate.name),
        chance_meter(Some(&fate.survives), 12),
        Text::plain(format!("{:.1}", fate.hit_points_left)),
        Text::plain(format!("{:.1}", fate.damage_dealt)),
    ]
}

/// A row for each combatant. In a day of several waves, each wave's foes stand under its chances.
fn fate_rows(scenario: &Scenario, odds: &Odds) -> Vec<Vec<Text>> {
    let mut fates = odds.combatants.iter().map(fate_row);
    if scenario.waves().is_empty() {
        return fates.collect();
    }
    let heads = |members: &[Member]| members.iter().map(|member| member.count() as usize).sum();
    let mut rows = Vec::from_iter(fates.by_ref().take(heads(scenario.members(Side::Party))));
    let later = scenario.waves().iter().map(|wave| &wave.foes[..]);
    let waves = [scenario.members(Side::Foes)].into_iter().chain(later).zip(&odds.waves);
    for ((foes, chances), number) in waves.zip(1..) {
        let chances =
            Text::labelled("reached", chances.reached).and(Text::labelled("won", chances.won));
        rows.push(vec![Text::new(Tone::Strong, format!("Wave {number}")), chances]);
        rows.extend(fates.by_ref().take(heads(foes)));
    }
    rows
}

fn histogram(odds: &Odds) -> Histogram {
    let [first, low, middle, high, last] =
        [0.001, 0.05, 0.5, 0.95, 0.999].map(|share| odds.rounds_at(share) as usize);
    let spread = Text::muted(format!("median {middle}, and 9 in 10 take {low} to {high}"));
    Histogram {
        title: Text::new(Tone::Strong, "Rounds").and(spread),
        first,
        chances: odds.lengths.get(first.saturating_sub(1)..last).unwrap_or_default().to_vec(),
    }
}

impl Lab {
    pub(super) fn odds_commands(&self) -> Vec<Binding<LabCommand>> {
        let watch = |pick| LabCommand::Odds(Command::Watch(pick));

        vec![
            letter(
                'w',
                "watch a win",
                "Watch a typical win; these three are played automatically",
                watch(|seeds| seeds.typical_win),
            ),
            letter('l', "a loss", "Watch a typical loss", watch(|seeds| seeds.typical_loss)),
            letter('n', "closest", "Watch the closest battle", watch(|seeds| seeds.closest)),
            Step::binding("move", |step| LabCommand::Odds(Command::Move(step))).quiet(),
        ]
    }

    pub(super) fn run_odds_command(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        let page = &mut self.odds;
        match command {
            Command::Move(step) => {
                let rows =
                    page.odds.known().map_or(0, |odds| fate_rows(&self.scenario, odds).len());
                page.selected = step.from(page.selected, rows);
            }
            Command::Watch(pick) => match page.showcase.as_ref().map(pick) {
                Some(Some(seed)) => {
                    cx.open(BattleScreen::watching(Battle::new(&self.scenario, seed), cx.motion()))
                }
                Some(None) => cx.inform("None of the battles that were tried went that way."),
                None => cx.inform("Still looking for one. Try again in a moment."),
            },
        }
    }

    pub(super) fn odds_page(&self) -> LabPage {
        let odds = self.odds.odds.known();
        let mut panel = self.odds.odds.panel();

        if odds.is_none() && matches!(self.work, Work::Stopped(_)) {
            panel.left = self.pending();
        }
        if let Some(note) = self.scenario.left_out_note() {
            panel.title = panel.title.and(Text::new(Tone::Warning, note));
        }
        let rows = odds.map(|odds| fate_rows(&self.scenario, odds)).unwrap_or_default();
        let align = [Align::Left, Align::Left, Align::Right, Align::Right];
        let combatants = List::new(rows.len(), self.odds.selected, |place| rows[place].clone())
            .headed(&["Combatant", "Survives", "Mean HP left", "Mean damage"], &align);
        LabPage::Odds {
            odds: panel,
            lengths: odds.map(histogram).unwrap_or_default(),
            combatants: Box::new(List { focused: self.odds.selected > 0, ..combatants }),
        }
    }
}
