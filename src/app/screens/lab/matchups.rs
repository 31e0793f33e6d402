//! The Lab's page of each of the party against each of the foes.

use super::{Command as LabCommand, Lab};
use crate::analysis::{Matchups, Odds, Play, Question};
use crate::app::binding::{Binding, Step, bind_all};
use crate::app::errand::Job;
use crate::app::key::Key;
use crate::domain::model::party::Party;
use crate::domain::model::scenario::{Scenario, Side};
use crate::view::{HeatMap, LabPage, Text, Tone};

#[derive(Default)]
pub struct MatchupsPage {
    table: Option<Matchups>,
    pub result: Option<Vec<Odds>>,
    /// A row and a column.
    cursor: [usize; 2],
}

impl MatchupsPage {
    pub fn job(&mut self, scenario: &Scenario, play: Play, question: Question) -> Option<Job> {
        let [mut party, foes] = Side::BOTH.map(|side| {
            let entries = scenario.sided_entries().filter(|(own, _)| *own == side);
            Vec::from_iter(entries.map(|(_, member)| Party::of(vec![member.clone()])))
        });
        let members = scenario.members(Side::Party).to_vec();
        party
            .extend((members.len() > 1).then(|| Party { name: "The whole party".into(), members }));
        self.table = Matchups::new(&scenario.to_builder(), [&party, &foes]).ok();
        let table = self.table.clone().filter(|_| self.result.is_none())?;
        Some(Job::Matchups(table, play, question))
    }

    pub fn step(&mut self, side: Side, step: Step) {
        let count = self.table.as_ref().map_or(0, |table| table.names[side as usize].len());
        self.cursor[side as usize] = step.from(self.cursor[side as usize], count);
    }
}

impl Lab {
    pub(super) fn matchups_commands(&self) -> Vec<Binding<LabCommand>> {
        let moves = [
            (Key::Left, Side::Foes, Step::Previous),
            (Key::Right, Side::Foes, Step::Next),
            (Key::Up, Side::Party, Step::Previous),
            (Key::Down, Side::Party, Step::Next),
        ];
        let moves = moves.map(|(key, side, step)| (key, LabCommand::Matchup(side, step)));
        vec![bind_all(moves, "read", "Read another matchup")]
    }

    pub(super) fn matchups_page(&self) -> LabPage {
        let (page, question) = (&self.matchups, self.question);
        let [party, foes] =
            page.table.as_ref().map(|table| table.names.clone()).unwrap_or_default();
        let ([row, column], odds) = (page.cursor, page.result.as_deref().unwrap_or_default());
        let pair = party.get(row).zip(foes.get(column)).map(|(one, other)| {
            Text::new(Tone::Party, one).then(Tone::Muted, " against ").then(Tone::Foes, other)
        });
        let figures = odds.get(row * foes.len() + column).map_or(self.pending(), |odds| {
            let chance = format!("{} {}", question.heading(), question.of(odds).with_method());
            Text::new(Tone::Party, chance)
                .and(Text::muted(format!("{:.1} rounds", odds.mean_rounds)))
        });
        let map = HeatMap {
            title: Text::muted(format!("{}, with each alone against each", question.subject())),
            chances: odds.iter().map(|odds| Some(question.of(odds).chance())).collect(),
            columns: foes,
            rows: party,
            marked: (column, row),
            is_risk: question != Question::PartyWins,
        };
        LabPage::Heat { map, reading: vec![pair.unwrap_or_default(), figures] }
    }
}
