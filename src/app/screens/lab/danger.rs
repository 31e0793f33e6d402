//! The Lab's page of how deadly it is.

use std::path::PathBuf;

use super::{Command as LabCommand, Lab};
use crate::analysis::{Danger, Left, Question, Ruling, Verdict};
use crate::app::binding::{Binding, Step, bind_all, letter};
use crate::app::context::Context;
use crate::app::dialog::Prompt;
use crate::app::errand::Job;
use crate::app::key::Key;
use crate::app::screens::battle::BattleScreen;
use crate::domain::battle::Battle;
use crate::domain::model::scenario::Scenario;
use crate::domain::text::counted;
use crate::report::{Audience, Format};
use crate::view::{Align, LabPage, List, Text, Tone};

#[derive(Default)]
pub struct DangerPage {
    pub result: Option<Box<Danger>>,
    member: usize,
    wave: usize,
    /// Whether the lower table is what is left, and not how play moves the odds.
    shows_left: bool,
}

pub enum Command {
    Move(Step),
    Wave(Step),
    Watch(u64),
    SwitchTable,
    AskForReport(Audience),
    Report(PathBuf, Format, Audience),
}

impl DangerPage {
    pub fn job(&self, scenario: &Scenario) -> Option<Job> {
        self.result.is_none().then(|| Job::Danger(scenario.clone()))
    }
}

pub fn verdict_text(ruling: &Ruling) -> Text {
    let tone = match ruling.verdict {
        Some(Verdict::Trivial | Verdict::Easy) => Tone::Good,
        Some(Verdict::Risky | Verdict::Hard | Verdict::Stalemate) | None => Tone::Warning,
        Some(Verdict::Deadly | Verdict::Overwhelming) => Tone::Bad,
    };
    Text::new(tone, ruling.word())
}

/// Each verdict with its threshold, for the explain key.
pub fn verdict_names() -> Vec<(String, String)> {
    let all = Verdict::WORST_FIRST.map(|it| format!("{}, {}", it.word(), it.rule())).join("; ");
    let told = format!("The verdict is the first that holds: {all}.");
    Verdict::WORST_FIRST.map(|it| (it.word().into(), told.clone())).into()
}

fn report_prompt(audience: Audience) -> Prompt<LabCommand> {
    let message = "The file to write: a web page ending in .html, or Markdown in .md.";
    let (title, usual) = match audience {
        Audience::GameMaster => ("Save a report", "report.html"),
        Audience::Players => ("Save a report for the players", "players.html"),
    };
    Prompt::new(title, message, usual, move |path| {
        let format = Format::of(path.trim_matches(['"', '\'']).as_ref());
        let format = format.map_err(|error| format!("Not that: {error}."))?;
        Ok(LabCommand::Danger(Command::Report(path.into(), format, audience)))
    })
}

impl Lab {
    pub(super) fn danger_commands(&self) -> Vec<Binding<LabCommand>> {
        let (of, mut bindings) = (LabCommand::Danger, Vec::new());
        if let Some(danger) = &self.danger.result {
            let helps = [
                ('t', "Watch a typical battle"),
                ('l', "Watch a lucky battle"),
                ('d', "Watch a disastrous battle"),
            ];
            for ((key, help), example) in helps.into_iter().zip(&danger.examples) {
                bindings.push(letter(key, example.kind, help, of(Command::Watch(example.seed))));
            }
            let waves = [(Key::Left, Step::Previous), (Key::Right, Step::Next)];
            let waves = waves.map(|(key, step)| (key, of(Command::Wave(step))));
            let waves = bind_all(waves, "wave", "See what is left after another wave");
            let shows_left = self.danger.shows_left;
            let other = if shows_left { "spread" } else { "left" };
            let help = "Switch between how play moves the odds, and what is left after a win";
            bindings.push(letter('s', other, help, of(Command::SwitchTable)));
            bindings.extend((shows_left && danger.waves.len() > 1).then_some(waves));
        }
        bindings.extend([
            letter(
                'r',
                "report",
                "Save a page to share",
                of(Command::AskForReport(Audience::GameMaster)),
            ),
            letter(
                'R',
                "players",
                "Save one that hides the foes' numbers",
                of(Command::AskForReport(Audience::Players)),
            ),
            Step::binding("move", |step| LabCommand::Danger(Command::Move(step))).quiet(),
        ]);
        bindings
    }

    pub(super) fn run_danger_command(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        let page = &mut self.danger;
        let (members, waves) =
            page.result.as_ref().map_or((0, 0), |it| (it.party.len(), it.waves.len()));
        match command {
            Command::Move(step) => page.member = step.from(page.member, members),
            Command::Wave(step) => page.wave = step.from(page.wave, waves),
            Command::Watch(seed) => {
                cx.open(BattleScreen::watching(Battle::new(&self.scenario, seed), cx.motion()))
            }
            Command::SwitchTable => page.shows_left = !page.shows_left,
            Command::AskForReport(audience) => cx.offer(report_prompt(audience)),
            Command::Report(path, format, audience) => {
                cx.inform("Working out the report. Stay on this page until it is saved.");
                cx.compute(Job::Report(self.scenario.clone(), path, format, audience));
            }
        }
    }

    pub(super) fn danger_page(&self) -> LabPage {
        let DangerPage { result: Some(danger), member, wave, shows_left } = &self.danger else {
            return LabPage::Tables {
                tables: vec![List::default()],
                reading: vec![self.pending()],
            };
        };
        let verdict =
            verdict_text(&danger.ruling).then(Tone::Plain, format!(". {}", danger.ruling.meaning));
        if danger.ruling.verdict.is_none() {
            return LabPage::Tables { tables: vec![List::default()], reading: vec![verdict] };
        }
        let perils = List::new(danger.party.len(), *member, |place| {
            let it = &danger.party[place];
            let [drops, dies] = [it.drops, it.dies].map(|chance| Text::plain(chance.with_margin()));
            vec![Text::new(Tone::Party, &it.name), drops, dies, Text::muted(it.drop_causes(3))]
        });
        let perils = perils.titled(format!("In {}", counted(danger.battles, "battle"))).headed(
            &["", "Drops", "Dies", "Dropped by"],
            &[Align::Left, Align::Right, Align::Right],
        );
        let members = danger.waves.get(*wave).map_or(&[][..], |wave| &wave.members);
        let left = List::new(members.len(), *member, |place| {
            let (name, left) = &members[place];
            let meter = Text::default().meter(Tone::Good, left[0].share(), 8);
            let rest = Text::muted(Left::listed(&left[1..]));
            vec![Text::new(Tone::Party, name), meter, Text::plain(left[0].figure()), rest]
        });
        let when = match danger.odds.waves.len() {
            1 => "a win".into(),
            waves => format!("winning wave {} of {waves}", wave + 1),
        };
        let left =
            List { focused: false, align: vec![Align::Left, Align::Left, Align::Right], ..left }
                .titled(format!("Mean hit points and more, left after {when}"))
                .or_else_say("The party won none of these battles.");

        let selected = &danger.party[*member];
        let death = match selected.death_causes() {
            causes if causes.is_empty() => {
                format!("{} died in none of these battles.", selected.name)
            }
            causes => format!("{} is killed by {causes}.", selected.name),
        };
        let mut reading =
            vec![verdict.and(Text::muted(danger.ruling.rule.clone().unwrap_or_default()))];
        reading.extend(danger.rule_book.iter().map(|book| {
            // The spread needs the room on a small screen.
            let why = book.difference.as_ref().filter(|_| *shows_left);
            Text::plain(book.sentence())
                .then(Tone::Muted, why.map(|it| format!(" {it}")).unwrap_or_default())
        }));
        match shows_left {
            true => reading.extend([Text::plain(danger.toll.sentence()), Text::muted(death)]),
            false => reading.extend(danger.spread.advice().map(Text::plain)),
        }
        let warnings = danger.caveats.iter().cloned().chain(self.scenario.left_out_note());
        reading.extend(warnings.map(|warning| Text::new(Tone::Warning, warning)));
        LabPage::Tables {
            tables: vec![perils, if *shows_left { left } else { spread(danger) }],
            reading,
        }
    }
}

fn spread(danger: &Danger) -> List {
    let stated = [("As stated".into(), &danger.odds)].into_iter();
    let rows = Vec::from_iter(stated.chain(danger.spread.rows()));
    let list = List::new(rows.len(), 0, |place| {
        let (name, odds) = &rows[place];
        let tone = if place == 0 { Tone::Strong } else { Tone::Plain };
        let chances = Question::ALL.map(|it| Text::new(tone, it.of(odds).with_margin()));
        [Text::new(tone, name)].into_iter().chain(chances).collect()
    });
    let [wins, drops, dies] = Question::ALL.map(Question::heading);
    List { focused: false, ..list }
        .titled(format!("How play moves it ({})", danger.odds.party_wins.method()))
        .headed(&["", wins, drops, dies], &[Align::Left, Align::Right, Align::Right, Align::Right])
}
