//! The Lab: the odds of a scenario, and what to change in it.

mod balance;
mod builds;
mod danger;
mod encounter;
mod knobs;
mod matchups;
mod matters;
mod odds;
mod sweep;

use self::balance::BalancePage;
use self::builds::BuildsPage;
use self::danger::DangerPage;
use self::encounter::EncounterPage;
use self::matchups::MatchupsPage;
use self::matters::MattersPage;
use self::odds::OddsPage;
use self::sweep::SweepPage;
use crate::analysis::{Knob, Play, Question};
use crate::app::binding::{Binding, Step, bind, bind_all, letter};
use crate::app::context::Context;
use crate::app::describe::{page, progress, scenario_title};
use crate::app::errand::{FileTask, Lane, Reply};
use crate::app::key::Key;
use crate::app::screen::{Draft, Layer, Origin, Screen};
use crate::domain::model::member::Member;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::text::printable;
use crate::view::{Body, LabView, Text, Tone};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Odds,
    Sweep,
    Balance,
    Matters,
    Danger,
    Encounter,
    Matchups,
    Builds,
}

impl Tab {
    fn has_best_play(self) -> bool {
        matches!(self, Self::Odds | Self::Sweep | Self::Balance | Self::Matchups)
    }
}

const TABS: [(Tab, &str); 8] = [
    (Tab::Odds, "Odds"),
    (Tab::Sweep, "Sweep"),
    (Tab::Balance, "Balance"),
    (Tab::Matters, "Matters"),
    (Tab::Danger, "Danger"),
    (Tab::Encounter, "Encounter"),
    (Tab::Matchups, "Matchups"),
    (Tab::Builds, "Builds"),
];

/// Where the work of the open tab stands.
#[derive(Debug, Clone, Default, PartialEq)]
enum Work {
    #[default]
    Idle,
    Running(f64),
    /// Cancelled or refused, and why.
    Stopped(String),
}

pub struct Lab {
    scenario: Scenario,
    /// What it was before each change that was applied here.
    earlier: Vec<Scenario>,
    /// How the party plays, on the pages that have best play.
    play: Play,
    /// The chance that is swept, balanced and aimed at.
    question: Question,
    tab: Tab,
    work: Work,
    odds: OddsPage,
    sweep: SweepPage,
    balance: BalancePage,
    matters: MattersPage,
    danger: DangerPage,
    encounter: EncounterPage,
    matchups: MatchupsPage,
    builds: BuildsPage,
}

pub enum Command {
    Show(Tab),
    SwitchPlay,
    NextQuestion,
    Stop,
    Resume,
    Apply(Vec<(Knob, i64)>),
    Undo,
    Odds(odds::Command),
    Sweep(sweep::Command),
    Balance(balance::Command),
    Matters(matters::Command),
    Danger(danger::Command),
    Encounter(encounter::Command),
    Matchup(Side, Step),
    Builds(builds::Command),
}

impl Lab {
    /// Whether the open page has a sampled chance that follows the party's play.
    fn shows_a_sample(&self) -> bool {
        let curve = match self.tab {
            Tab::Odds => return self.odds.is_sampled(),
            Tab::Sweep => &self.sweep.result,
            Tab::Balance => &self.balance.curve,
            Tab::Matchups => {
                return self.matchups.result.iter().flatten().any(|it| !it.party_wins.is_exact());
            }
            Tab::Matters | Tab::Danger | Tab::Encounter | Tab::Builds => &None,
        };
        curve.iter().flat_map(|curve| &curve.points).any(|point| !point.party_wins.is_exact())
    }

    pub fn new(scenario: Scenario) -> Self {
        let knob = knobs::likeliest(&scenario);
        let (sweep, balance) = (SweepPage::new(knob, &scenario), BalancePage::new(knob));
        let (earlier, work, odds, matters, danger, encounter, matchups) = Default::default();
        Self {
            scenario,
            earlier,
            play: Play::Auto,
            tab: Tab::Odds,
            work,
            odds,
            sweep,
            balance,
            matters,
            danger,
            encounter,
            matchups,
            builds: BuildsPage::default(),
            question: Question::PartyWins,
        }
    }

    /// Starts whatever work the open tab still needs, in place of any other.
    fn start(&mut self, cx: &mut Context<'_, Self>) {
        cx.cancel(Lane::Odds);
        cx.cancel(Lane::Study);
        let job = match self.tab {
            Tab::Odds => self.odds.job(&self.scenario, self.play, cx),
            Tab::Sweep => self.sweep.job(&self.scenario, self.play, self.question),
            Tab::Balance => self.balance.job(&self.scenario, self.play, self.question),
            Tab::Matters => self.matters.job(&self.scenario),
            Tab::Danger => self.danger.job(&self.scenario),
            Tab::Encounter if self.encounter.creatures.is_none() => {
                return cx.store(FileTask::ListCreatures);
            }
            Tab::Encounter => self.encounter.job(&self.scenario, self.question),
            Tab::Builds => self.builds.job(&self.scenario, &cx.content()),
            Tab::Matchups => self.matchups.job(&self.scenario, self.play, self.question),
        };
        self.work = if job.is_some() { Work::Running(0.0) } else { Work::Idle };
        job.into_iter().for_each(|job| cx.compute(job));
    }

    fn switch_to(&mut self, tab: Tab, cx: &mut Context<'_, Self>) {
        self.tab = tab;
        self.start(cx);
    }

    fn set_scenario(&mut self, scenario: Scenario, cx: &mut Context<'_, Self>) {
        // With an entry gone or back, a knob would mean another's number.
        if !scenario.entries().map(Member::name).eq(self.scenario.entries().map(Member::name)) {
            let knob = knobs::likeliest(&scenario);
            (self.sweep, self.balance) = (SweepPage::new(knob, &scenario), BalancePage::new(knob));
        }
        self.scenario = scenario;
        cx.cancel(Lane::Chances);
        (self.odds, self.matters, self.danger, self.matchups) = Default::default();
        self.builds.result = None;
        self.encounter.forget();
        self.sweep.forget();
        self.balance.forget();
        self.start(cx);
    }

    fn apply(&mut self, values: &[(Knob, i64)], cx: &mut Context<'_, Self>) {
        match Knob::apply_all(&self.scenario, values) {
            Ok(scenario) if scenario == self.scenario => {
                cx.inform("That is how it stands already.")
            }
            Ok(scenario) => {
                let told = values
                    .iter()
                    .map(|(knob, value)| format!("{} is now {value}", knob.label(&self.scenario)));
                cx.inform(format!(
                    "{}. u undoes that; Esc leads to Setup, where s saves.",
                    Vec::from_iter(told).join(", ")
                ));
                self.earlier.push(self.scenario.clone());
                self.set_scenario(scenario, cx);
            }
            Err(error) => cx.warn(error),
        }
    }

    /// What a page says in place of its figures, while it has none.
    fn pending(&self) -> Text {
        match &self.work {
            Work::Stopped(why) => Text::new(Tone::Warning, why),
            _ => Text::muted("Working…"),
        }
    }
}

impl Screen for Lab {
    type Command = Command;
    /// The scenario with the changes that were applied.
    type Output = Scenario;

    fn bindings(&self) -> Vec<Binding<Command>> {
        let mut bindings = match self.tab {
            Tab::Odds => self.odds_commands(),
            Tab::Sweep => self.sweep_commands(),
            Tab::Balance => self.balance_commands(),
            Tab::Matters => self.matters_commands(),
            Tab::Danger => self.danger_commands(),
            Tab::Encounter => self.encounter_commands(),
            Tab::Matchups => self.matchups_commands(),
            Tab::Builds => self.builds_commands(),
        };
        if matches!(self.tab, Tab::Sweep | Tab::Balance | Tab::Encounter | Tab::Matchups) {
            let name = ["wins", "drops", "deaths"][self.question.next() as usize];
            let help = "Ask about the party's wins, anyone dropping or anyone dying";
            bindings.insert(bindings.len().min(2), letter('a', name, help, Command::NextQuestion));
        }
        match self.work {
            Work::Running(_) => {
                bindings.insert(0, letter('c', "cancel", "Stop the work", Command::Stop))
            }
            Work::Stopped(_) => {
                bindings.insert(0, letter('c', "again", "Start the work again", Command::Resume))
            }
            Work::Idle => {}
        }
        if self.tab.has_best_play() {
            let other = if self.play == Play::Auto { "best play" } else { "automatic" };
            let help = "Switch the party between automatic and best play";
            bindings.push(letter('b', other, help, Command::SwitchPlay));
        }
        if !self.earlier.is_empty() {
            bindings.push(letter(
                'u',
                "undo",
                "Undo the last change that was applied",
                Command::Undo,
            ));
        }
        let beside = |step: Step| Command::Show(TABS[step.around(self.tab as usize, TABS.len())].0);
        let numbered =
            ('1'..).zip(TABS).map(|(key, (tab, _))| (Key::Char(key), Command::Show(tab)));
        bindings.extend([
            bind(Key::Tab, "page", "Go to the next page", beside(Step::Next))
                .also(Key::BackTab, beside(Step::Previous)),
            bind_all(numbered, "page", "Go to a page by its number").quiet(),
        ]);
        bindings
    }

    fn open(&mut self, cx: &mut Context<'_, Self>) {
        self.start(cx);
    }

    fn run(&mut self, command: Command, cx: &mut Context<'_, Self>) {
        match command {
            Command::Show(tab) => self.switch_to(tab, cx),
            Command::SwitchPlay => {
                self.play = if self.play == Play::Auto { Play::Best } else { Play::Auto };
                self.set_scenario(self.scenario.clone(), cx);
            }
            Command::NextQuestion => {
                self.question = self.question.next();
                self.set_scenario(self.scenario.clone(), cx);
            }
            Command::Stop => {
                cx.cancel(Lane::Odds);
                cx.cancel(Lane::Study);
                self.work = Work::Stopped("Cancelled.".into());
            }
            Command::Resume => self.start(cx),
            Command::Apply(values) => self.apply(&values, cx),
            Command::Undo => {
                self.earlier.pop().map_or((), |earlier| self.set_scenario(earlier, cx))
            }
            Command::Odds(command) => self.run_odds_command(command, cx),
            Command::Sweep(command) => self.run_sweep_command(command, cx),
            Command::Balance(command) => self.run_balance_command(command, cx),
            Command::Matters(command) => self.run_matters_command(command, cx),
            Command::Danger(command) => self.run_danger_command(command, cx),
            Command::Encounter(command) => self.run_encounter_command(command, cx),
            Command::Builds(command) => self.run_builds_command(command, cx),
            Command::Matchup(side, step) => self.matchups.step(side, step),
        }
    }

    fn back(&mut self, cx: &mut Context<'_, Self>) {
        cx.finish(self.scenario.clone());
    }

    fn receive(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match (reply, self.tab) {
            (Reply::Progress(done), _) => self.work = Work::Running(done),
            (Reply::Failed(why), _) => self.work = Work::Stopped(format!("No answer: {why}.")),
            (Reply::Finished(Lane::Odds), _) => {
                self.odds.finish();
                self.work = Work::Idle;
            }
            (Reply::Finished(Lane::Study), _) => self.start(cx),
            (Reply::Odds(odds), _) => self.odds.learn(odds),
            (Reply::Showcase(showcase), _) => self.odds.showcase = Some(showcase),
            (Reply::Sweep(sweep), Tab::Balance) => self.balance.curve = Some(sweep),
            (Reply::Sweep(sweep), _) => self.sweep.result = Some(sweep),
            (Reply::Balance(balance), _) => self.balance.result = Some(*balance),
            (Reply::Sensitivity(sensitivity), _) => self.matters.result = Some(sensitivity),
            (Reply::Danger(danger), _) => self.danger.result = Some(danger),
            (Reply::Creatures(creatures), _) => {
                self.encounter.creatures = Some(creatures);
                self.start(cx);
            }
            (Reply::Encounter(offers), _) => self.encounter.result = Some(offers),
            (Reply::Builds(builds), _) => self.builds.result = Some(builds),
            (Reply::Matchups(odds), _) => self.matchups.result = Some(odds),
            (Reply::Report(path, text), _) => cx.store(FileTask::SaveReport(path, text)),
            (Reply::ReportSaved(Ok(path)), _) => {
                cx.inform(format!("Saved {}", printable(&path.to_string_lossy())))
            }
            (Reply::ReportSaved(Err(error)), _) => cx.warn(format!("Not saved: {error}")),
            _ => {}
        }
    }

    fn names(&self) -> Vec<(String, String)> {
        danger::verdict_names()
    }

    fn show(&self) -> Layer {
        let body = match self.tab {
            Tab::Odds => self.odds_page(),
            Tab::Sweep => self.sweep_page(),
            Tab::Balance => self.balance_page(),
            Tab::Matters => self.matters_page(),
            Tab::Danger => self.danger_page(),
            Tab::Encounter => self.encounter_page(),
            Tab::Matchups => self.matchups_page(),
            Tab::Builds => self.builds_page(),
        };
        let status = match self.work {
            Work::Running(done) => progress(done),
            Work::Stopped(_) => Text::new(Tone::Warning, "stopped"),
            Work::Idle if self.earlier.is_empty() => Text::default(),
            Work::Idle => Text::new(Tone::Warning, "changed"),
        };
        let play = match self.play {
            Play::Best if self.shows_a_sample() => {
                Text::new(Tone::Accent, "best play: a lower bound")
            }
            Play::Best if self.tab.has_best_play() => Text::new(Tone::Accent, "best play"),
            _ => Text::muted("automatic play"),
        };
        let status = status.and(play);
        let view =
            LabView { tabs: TABS.map(|(_, name)| name).into(), tab: self.tab as usize, page: body };
        let mut page = page("Lab", status, Body::Lab(Box::new(view)));
        page.title = page.title.and(Text::plain(scenario_title(self.scenario.name())));
        Layer::Page(page)
    }

    fn draft(&self) -> Option<Draft> {
        let unsaved = (!self.earlier.is_empty()).then(|| "the changes made in the Lab".into());
        Some(Draft { origin: Origin::NeverShelved, unsaved })
    }
}
